"""The first readings at which a Bayes factor reaches a threshold, without visiting them all.

The log Bayes factor is convex in (ones, zeros). Over a stretch of readings the path stays in a
hexagon, so its greatest value is at most that at the corners. The hexagon is symmetric about its
centre, so its least value is at least twice the centre's less that greatest. Stretches whose
bounds stay short of the threshold are dropped, and the others are split.
"""

import math

import numpy as np

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.order import ones_after
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.progress import Progress, ignore_progress

from .updating import log_bayes_factors

_PIECES = 8
_BATCH = 512
_TIE = 1e-11
"""A factor of exactly 2 reaches a threshold of 2, whichever way its logarithm was rounded."""


def _bounds(prior: Prior, null: float, data: Data, starts: Ints, ends: Ints) -> Floats:
    """The log factor at each stretch's end, an upper bound on it, and a lower bound."""
    first, last = np.split(ones_after(data, np.concatenate([starts, ends])), 2)
    length, ones = ends - starts, last - first
    zeros = length - ones
    # The longest runs of ones and of zeros. An even spread keeps within 1 of a straight line.
    up, flat = ones * 1.0, zeros * 1.0
    if not data.readings:
        up = np.minimum(up, length / np.maximum(zeros, 1))
        flat = np.minimum(flat, length / np.maximum(ones, 1))
    points = [
        (last, ends),
        (first, starts),
        (first + up, starts + up),
        (first, starts + flat),
        (last - up, ends - up),
        (last, ends - flat),
        (first + ones / 2, starts + length / 2),
    ]
    logs = log_bayes_factors(prior, null, *np.array(points).swapaxes(0, 1))
    highest = logs[:-1].max(axis=0)
    # A null of 0 or 1 that a reading has refuted stays refuted.
    lowest = np.where(np.isinf(logs[1]), np.inf, -np.inf)
    np.subtract(2 * logs[-1], highest, out=lowest, where=np.isfinite(highest))
    return np.array([logs[0], highest, lowest])


def first_crossings(
    prior: Prior, null: float, data: Data, threshold: float, progress: Progress = ignore_progress
) -> tuple[int | None, int | None]:
    """When the factor is first `threshold` or more, and when first 1 / `threshold` or less."""
    level, never = math.log(threshold) - _TIE, data.trials + 1
    rise = fall = never
    cuts = np.unique(np.round(np.geomspace(1, never, 128) - 1).astype(np.int64))
    pending = [np.array([cuts[:-1], cuts[1:]])]
    while pending:
        starts, ends = pending.pop()
        if not len(starts) or starts[0] >= max(rise, fall):
            continue
        progress(starts[0] / never)
        at_end, highest, lowest = _bounds(prior, null, data, starts, ends)
        rise = int(ends[at_end >= level].min(initial=rise))
        fall = int(ends[at_end <= -level].min(initial=fall))
        in_doubt = ((highest >= level) & (starts < rise)) | ((lowest <= -level) & (starts < fall))
        in_doubt &= ends - starts > 1
        starts, ends = starts[in_doubt, None], ends[in_doubt, None]
        cuts = starts + (ends - starts) * np.arange(_PIECES + 1) // _PIECES
        pieces = np.array([cuts[:, :-1].ravel(), cuts[:, 1:].ravel()])
        pieces = pieces[:, pieces[0] < pieces[1]]
        pending += [pieces[:, at : at + _BATCH] for at in range(0, pieces.shape[1], _BATCH)][::-1]
    return (None if rise == never else rise), (None if fall == never else fall)

"""The posterior of an error rate.

Each split gives the rate a beta. There can be millions, so those that are nearly alike are pooled
into one beta with the same mean and variance.
"""

import math

import numpy as np

from ..arrays import Floats, Ints
from ..blocks.prior import Prior
from ..engine.posterior import Posterior
from ..progress import Progress
from .mixture import beta_mixture
from .split import Split, stage

_UNPOOLED_TERMS = 10_000
_MOST_POOLS = 100_000


class Pools:
    """Running moments of the betas put in each pool."""

    def __init__(self, count: int) -> None:
        self._moments = np.zeros((5, count))

    def add(self, pools: Ints, weights: Floats, a: Floats, b: Floats) -> None:
        strength = a + b
        p, q = weights * a / strength, weights * b / strength
        moments = weights, p, q, p * (a + 1) / (strength + 1), q * (b + 1) / (strength + 1)
        for total, moment in zip(self._moments, moments, strict=True):
            np.add.at(total, pools, moment)

    def betas(self) -> tuple[Floats, Floats, Floats]:
        """The weight and the two shapes of each pool in use."""
        used = self._moments.compress(self._moments[0] > 0, axis=1)
        p, q, p_squared, q_squared = used[1:] / used[0]
        strength = p * q / np.where(p < q, p_squared - p * p, q_squared - q * q) - 1
        return used[0] / used[0].sum(), p * strength, q * strength


def _pooled(
    split: Split, rate: Prior, positive: bool, progress: Progress
) -> tuple[Floats, Floats, Floats]:
    """Pools by strength, then by arcsin √mean in a fraction of the width at that strength."""
    x, y = (np.array(bound) for bound in split.bounds)
    a, b = np.broadcast_arrays(*split.rate_shapes(rate, x[:, None], y, positive=positive))
    corners, weakest = np.arctan(np.sqrt(a / b)), (a + b).min()
    spread, log_range = 2 * np.ptp(corners), math.log((a + b).max() / weakest)

    def widths(fraction: float) -> Floats:
        steps = np.arange(1, 2 + 5 * log_range / fraction) * fraction / 5
        return np.asarray(fraction / np.sqrt(weakest * np.exp(steps) + 1))

    fraction = max(0.1, 0.2 * math.sqrt((spread / widths(0.2)).sum() / _MOST_POOLS))
    width = widths(fraction)
    starts = np.concatenate([[0], np.cumsum((spread / width).astype(int) + 2)])
    pools = Pools(starts[-1])
    for true_ones, false_zeros, weights in split.terms(progress):
        a, b = split.rate_shapes(rate, true_ones, false_zeros, positive=positive)
        level = (np.log((a + b) / weakest) * (5 / fraction)).astype(int)
        place = (2 * (np.arctan(np.sqrt(a / b)) - corners.min()) / width[level]).astype(int)
        pools.add(starts[level] + place, weights, a, b)
    weights, a, b = pools.betas()
    # Pooling lowers a shape slightly, which must not turn a finite end into an infinite one.
    lift = np.maximum(np.maximum(rate.alpha / a, rate.beta / b), 1)
    a, b = (
        np.where(shape * lift < least * (1 + 1e-12), least, shape * lift)
        for shape, least in ((a, rate.alpha), (b, rate.beta))
    )
    return weights, a, b


def rate_posterior(split: Split, rate: Prior, *, positive: bool, progress: Progress) -> Posterior:
    """Of the false-negative rate if `positive`, and else of the false-positive rate."""
    if split.bulk.size > _UNPOOLED_TERMS:
        weights, a, b = _pooled(split, rate, positive, stage(progress, 0, 0.7))
    else:
        x, y, weights = (
            np.concatenate(parts) for parts in zip(*split.terms(progress), strict=True)
        )
        a, b = split.rate_shapes(rate, x, y, positive=positive)
    return beta_mixture(np.log(weights), a, b, stage(progress, 0.7, 0.7))

"""The number of ones from different coins, with every tail accurate relative to its own size.

The probabilities are the coefficients of ∏ (q + p x). An FFT would drown the small ones, and
adding a coin at a time in logs is too slow to drag. So halves are multiplied directly, in
stretches that are each tilted by e^(t·s) until they fit in a float. No step subtracts.
"""

import math
from functools import reduce

import numpy as np

from ..arrays import Floats

_FLOAT_RANGE = 690.0
_STRETCH_DEPTH = 200.0
"""How far, in logs, a stretch may fall below its tangent."""
_NEGLIGIBLE_DEPTH = _STRETCH_DEPTH + 40


def _product(odds: Floats) -> Floats:
    """The coefficients of ∏ (1 + odds x), a batch of coins at a time."""
    size = math.isqrt(len(odds)) + 1
    batches = np.zeros(size * (len(odds) // size + 1))
    batches[: len(odds)] = odds
    terms = np.zeros((size + 1, len(batches) // size))
    terms[0] = 1
    for step in batches.reshape(size, -1):
        terms[1:] += terms[:-1] * step
    return np.asarray(reduce(np.convolve, terms.T)[: len(odds) + 1])


def _tilted(logs: Floats, slope: float) -> tuple[int, float, Floats]:
    """The terms that matter after a tilt: where they start, their log scale, and their sizes."""
    tilted = logs - slope * np.arange(len(logs))
    top = tilted.max()
    kept = np.flatnonzero(tilted > top - _NEGLIGIBLE_DEPTH)
    return kept[0], top, np.exp(tilted[kept[0] : kept[-1] + 1] - top)


def _convolve_logs(left: Floats, right: Floats) -> Floats:
    """The log convolution of two log-concave sequences."""
    # The largest term of each sum lies on the envelope that merges both sequences' slopes.
    slopes = np.sort(np.concatenate([np.diff(left), np.diff(right)]))[::-1]
    envelope = np.concatenate([[0.0], np.cumsum(slopes)])
    counts = np.arange(len(envelope))
    intercepts = envelope[:-1] - slopes * counts[:-1]
    logs = np.empty(len(envelope))
    start = 0
    while start < len(logs):
        gaps = intercepts + slopes * start - envelope[start]
        tangent = np.flatnonzero(gaps < _STRETCH_DEPTH)[-1]
        line = slopes[tangent] * counts
        end = np.flatnonzero(intercepts[tangent] + line - envelope < _STRETCH_DEPTH + 1)[-1] + 1
        left_start, left_scale, left_terms = _tilted(left, slopes[tangent])
        right_start, right_scale, right_terms = _tilted(right, slopes[tangent])
        offset = left_start + right_start
        sums = np.convolve(left_terms, right_terms)[start - offset : end - offset]
        logs[start:end] = np.log(sums) + line[start:end] + (left_scale + right_scale)
        start = end
    return logs


def _log_product(log_odds: Floats) -> Floats:
    """The log coefficients of ∏ (1 + odds x), for sorted log odds."""
    count, centre = len(log_odds), log_odds.mean()
    if count * math.log(2) + np.abs(log_odds - centre).sum() / 2 < _FLOAT_RANGE:
        return np.asarray(
            np.log(_product(np.exp(log_odds - centre))) + centre * np.arange(count + 1)
        )
    return _convolve_logs(
        _log_product(log_odds[: count // 2]), _log_product(log_odds[count // 2 :])
    )


def log_poisson_binomial(ones: Floats, zeros: Floats) -> Floats:
    """log P(0 … N ones) for N coins with these chances of a one and of a zero."""
    in_doubt = (ones > 0) & (zeros > 0)
    log_zeros = np.log(zeros[in_doubt])
    log_odds = np.sort(np.log(ones[in_doubt]) - log_zeros)
    certain = np.count_nonzero(zeros == 0)
    logs = np.full(len(ones) + 1, -np.inf)
    doubtful = _log_product(log_odds) + log_zeros.sum() if len(log_odds) else 0.0
    logs[certain : certain + len(log_odds) + 1] = np.minimum(doubtful, 0.0)
    return logs

"""The number of ones from different coins, with every tail accurate relative to its own size.

The probabilities are the coefficients of ∏ (q + p x). An FFT would drown the small ones, and
adding a coin at a time in logs is too slow to drag. So halves are multiplied directly, in
stretches that are each tilted by e^(t·s) until they fit in a float. No step subtracts.
"""

import math
from bisect import bisect
from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np

from .arrays import Floats

_FLOAT_RANGE = 670.0
_BATCH = 80
_LOG_ROOT_TWO = math.log(2) / 2
"""Each coin's factor is divided by √2, which uses a float's range below 1 as well as above."""
_STRETCH_DEPTH = 200.0
"""How far, in logs, a stretch may fall below its tangent."""
_NEGLIGIBLE_DEPTH = _STRETCH_DEPTH + 40


def _groups(log_odds: Floats) -> list[Floats]:
    """Sorted log odds, halved until each group's coefficients fit in a float."""
    count = len(log_odds)
    room = _FLOAT_RANGE - count * _LOG_ROOT_TWO
    if room > 0 and np.abs(log_odds - log_odds.mean()).sum() / 2 < room:
        return [log_odds]
    return _groups(log_odds[: count // 2]) + _groups(log_odds[count // 2 :])


def _by_halves(multiply: Callable[[Floats, Floats], Floats], factors: list[Floats]) -> Floats:
    if not (half := len(factors) // 2):
        return factors[0]
    return multiply(_by_halves(multiply, factors[:half]), _by_halves(multiply, factors[half:]))


def _log_products(groups: list[Floats]) -> list[Floats]:
    """The log coefficients of each group's ∏ (1 + odds x).

    Groups are cut into batches, and every batch takes in its next coin in the same step.
    """
    size = min(_BATCH, max(map(len, groups)))
    edges = np.cumsum([0, *(math.ceil(len(group) / size) for group in groups)]).tolist()
    odds = np.zeros(edges[-1] * size)
    for group, edge in zip(groups, edges, strict=False):
        odds[edge * size :][: len(group)] = np.exp(group - group.mean())
    terms = np.zeros((size + 1, edges[-1]))
    terms[0] = math.exp(-size * _LOG_ROOT_TWO)
    for done, step in enumerate(odds.reshape(-1, size).T.copy(), 1):
        terms[1 : done + 1] += terms[:done] * step
    batches, products = list(terms.T.copy()), []
    for group, (start, end) in zip(groups, pairwise(edges), strict=True):
        centred = _by_halves(np.convolve, batches[start:end])[: len(group) + 1]
        products.append(np.log(centred) + group.mean() * np.arange(len(centred)))
        products[-1] += (end - start) * size * _LOG_ROOT_TWO
    return products


def _tilted(logs: Floats, line: Floats) -> tuple[int, float, Floats]:
    """The terms that matter after a tilt: where they start, their log scale, and their sizes."""
    tilted = logs - line[: len(logs)]
    top = tilted[tilted.argmax()]
    kept = (tilted > top - _NEGLIGIBLE_DEPTH).nonzero()[0]
    return kept[0], top, np.exp(tilted[kept[0] : kept[-1] + 1] - top)


def _convolve_logs(left: Floats, right: Floats) -> Floats:
    """The log convolution of two log-concave sequences."""
    # The largest term of each sum lies on the envelope that merges both sequences' slopes.
    falls = np.concatenate([left[:-1] - left[1:], right[:-1] - right[1:]])
    slopes = -np.sort(falls, kind="stable")
    envelope = np.concatenate([[0.0], slopes.cumsum()])
    counts = np.arange(len(envelope), dtype=float)

    def depth(tangent: int, count: int) -> float:
        """How far the envelope lies below a tangent. It grows with the gap between the two."""
        height = envelope.item(tangent) + slopes.item(tangent) * (count - tangent)
        return float(height - envelope.item(count))

    logs = np.empty(len(envelope))
    start = 0
    while start < len(logs):
        tangents = range(len(slopes))
        tangent = bisect(tangents, _STRETCH_DEPTH, start, key=partial(depth, count=start)) - 1
        end = bisect(range(len(logs)), _STRETCH_DEPTH + 1, tangent, key=partial(depth, tangent))
        line = slopes[tangent] * counts[: max(len(left), len(right), end)]
        left_start, left_scale, left_terms = _tilted(left, line)
        right_start, right_scale, right_terms = _tilted(right, line)
        offset = left_start + right_start
        sums = np.convolve(left_terms, right_terms)[start - offset : end - offset]
        logs[start:end] = np.log(sums) + line[start:end] + (left_scale + right_scale)
        start = end
    return logs


def log_poisson_binomial(ones: Floats, zeros: Floats) -> Floats:
    """The Poisson-binomial log probabilities of 0 … N ones, by divide-and-conquer convolution.

    `ones` holds each of N coins' chance of a one. `zeros` is 1 − `ones`, which rounding would lose.
    """
    in_doubt = (ones > 0) & (zeros > 0)
    log_zeros = np.log(zeros[in_doubt])
    log_odds = np.sort(np.log(ones[in_doubt]) - log_zeros)
    certain = np.count_nonzero(zeros == 0)
    logs = np.full(len(ones) + 1, -np.inf)
    doubtful = np.zeros(1)
    if len(log_odds):
        doubtful = _by_halves(_convolve_logs, _log_products(_groups(log_odds))) + log_zeros.sum()
    logs[certain : certain + len(log_odds) + 1] = np.minimum(doubtful, 0.0)
    return logs

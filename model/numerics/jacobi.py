"""Means over a beta distribution, by Gauss–Jacobi rules on windows that close in on the mass.

The rule's weight function absorbs a small shape's singularity. What is left is analytic, so the
error falls exponentially with the order: a window of ±7 sd takes about 24 nodes.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.special import betaln, roots_jacobi

from .arrays import Booleans, Floats, Ints
from .logs import exp_of, log_sum_exp

NEGLIGIBLE_LOG = -25.0
"""A window ends where the mass at a node is this far below the largest."""
TIGHT = 0.7
"""A window is settled once narrowing would keep this share of it."""
ORDER = 32

_SMOOTH_SHAPE = 4
_MAX_ROUNDS = 30
_NODES_AT_ONCE = 2**15

LogFactor = Callable[[Ints, Floats, Floats], Floats]
"""Takes the indices of some integrals, and x and 1 − x with a column for each of them."""


@lru_cache(maxsize=256)
def _unit_rule(order: int, a: float, b: float) -> Floats:
    """t, 1 − t and log weights on [0, 1], exact for tᵃ⁻¹ (1 − t)ᵇ⁻¹ times a polynomial."""
    with np.errstate(invalid="ignore", divide="ignore"):  # SciPy discards a 0/0 when a + b = 1.
        nodes, weights = roots_jacobi(order, b - 1, a - 1)
    t, rest = (1 + nodes) / 2, (1 - nodes) / 2
    logs = np.log(weights / weights.sum()) + betaln(a, b)
    return np.array([t, rest, logs - (a - 1) * np.log(t) - (b - 1) * np.log(rest)])


def nodes_in(low: Floats, high: Floats, a: float, b: float, order: int) -> tuple[Floats, ...]:
    """x, 1 − x, log weights and the log density of Beta(a, b), with a column for each window."""
    at_zero, at_one = (shape if shape < _SMOOTH_SHAPE else 1.0 for shape in (a, b))
    if at_zero == at_one == 1:
        t, rest, log_weights = _unit_rule(order, 1.0, 1.0)[..., None]
    else:
        rules = [_unit_rule(order, p, q) for p in (1.0, at_zero) for q in (1.0, at_one)]
        t, rest, log_weights = np.stack(rules, axis=-1)[..., 2 * (low == 0) + (high == 1)]
    width = high - low
    x, y = low + width * t, (1 - high) + width * rest
    log_density: Floats = np.full((1, 1), -betaln(a, b), float)
    for shape, side in ((a, x), (b, y)):
        if shape != 1:
            log_density = log_density + (shape - 1) * np.log(side)
    return x, y, log_weights + np.log(width), log_density


def snapped(low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """Windows with any end near 0 or 1 moved onto it, where a rule can allow for a singularity."""
    margin = (high - low) / 16
    return np.where(low < margin, 0.0, low), np.where(1 - high < margin, 1.0, high)


def narrowed(low: Floats, high: Floats, x: Floats, matters: Booleans) -> tuple[Floats, Floats]:
    """Each window cut down to the nodes that matter, and one more on each side."""
    count, columns = len(x), np.arange(len(low))
    steps = np.arange(count, dtype=np.int16)[:, None]
    # Several times as quick as argmax down columns.
    first, last = count - (matters * (count - steps)).max(axis=0), (matters * steps).max(axis=0)
    return snapped(
        np.where(first > 0, x[first - 1, columns], low),
        np.where(last < count - 1, x[last + 1 - count, columns], high),
    )


class Tilted(NamedTuple):
    """A beta density times each of many factors: the totals, and the distributions they make."""

    log_total: Floats
    mean: Floats
    variance: Floats
    low: Floats
    high: Floats
    """From `low` to `high` lies all but a negligible share of the mass."""


def _tilt_within(
    a: float, b: float, log_factor: LogFactor, rows: Ints, ends: Floats, order: int
) -> Floats:
    """The fields of `Tilted`, as rows, for the part of each integral between its `ends`."""
    found, left = np.concatenate([np.zeros((3, len(rows))), ends]), np.arange(len(rows))
    for _ in range(_MAX_ROUNDS):
        if not len(left):
            break
        low, high = found[3:, left]
        x, y, log_weights, log_density = nodes_in(low, high, a, b, order)
        logs = log_factor(rows[left], x, y) + (log_weights + log_density)
        top = logs.max(axis=0)
        logs -= top
        found[3:, left] = np.clip(narrowed(low, high, x, logs >= NEGLIGIBLE_LOG), *ends[:, left])
        masses = np.exp(np.maximum(logs, -60, out=logs), out=logs)
        total = masses.sum(axis=0)
        mean = np.einsum("ij,ij->j", masses, x) / total
        x = x - mean
        variance = np.einsum("ij,ij,ij->j", masses, x, x) / total
        found[:3, left] = top + np.log(total), mean, variance
        widths = found[4, left] - found[3, left]
        left = left[(widths < TIGHT * (high - low)) & (widths > 1e-11 * high)]
    return found


def _joined(parts: Floats) -> Floats:
    """The whole of each integral, from its `parts` along the second axis."""
    logs, means, variances, lows, highs = parts
    log_total = log_sum_exp(logs, axis=0)
    shares, matters = exp_of(logs - log_total), logs > log_total + NEGLIGIBLE_LOG
    mean = (shares * means).sum(axis=0)
    variance = (shares * (variances + (means - mean) ** 2)).sum(axis=0)
    ends = lows.min(axis=0, where=matters, initial=1), highs.max(axis=0, where=matters, initial=0)
    return np.array([log_total, mean, variance, *ends])


def tilt(
    a: float,
    b: float,
    log_factor: LogFactor,
    count: int,
    order: int = ORDER,
    cuts: Sequence[float] = (),
    windows: Floats | None = None,
) -> Tilted:
    """Integrates Beta(a, b) times each of `count` smooth factors.

    Between neighbouring `cuts`, a factor should have one peak and one scale. `windows` has a row
    of lower ends and a row of upper ones, and saves the search where the mass is known to lie.
    """
    windows = np.tile([[0.0], [1.0]], count) if windows is None else np.array(snapped(*windows))
    edges = np.array([0.0, *cuts, 1.0])[:, None]
    ends = windows[:, None].clip(edges[:-1], edges[1:])
    pieces, rows = np.nonzero(ends[0] < ends[1])
    parts, step = np.zeros((5, len(cuts) + 1, count)), _NODES_AT_ONCE // order
    parts[0] = -np.inf
    for first in range(0, len(rows), step):
        piece, row = pieces[first : first + step], rows[first : first + step]
        parts[:, piece, row] = _tilt_within(a, b, log_factor, row, ends[:, piece, row], order)
    return Tilted(*(_joined(parts) if cuts else parts[:, 0]))

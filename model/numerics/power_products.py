"""Integrals over [0, 1] of a product of powers of linear functions, many at once."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.polynomial.legendre import leggauss

from .arrays import Floats, Ints
from .jacobi import narrowed

NOTHING = -1e200
"""Stands for the log of 0, so that sums and differences stay finite."""

_MAX_ROUNDS = 20
_VALUES_AT_ONCE = 2**15


@cache
def _rule(order: int, is_singular: bool) -> tuple[Floats, Floats]:
    """Columns of 1 − s and s at Gauss–Legendre nodes, and the weights."""
    x, weights = leggauss(order)
    s, weights = (1 + x) / 2, weights / 2
    if is_singular:
        s, weights = s * s * (3 - 2 * s), weights * 6 * s * (1 - s)
    return np.array([s[::-1], s]).T, weights


def log_integrals(
    powers: Floats,
    ends: Floats,
    order: int,
    is_singular: bool,
    log_factor: Callable[[Ints, Floats], Floats] | None = None,
) -> Floats:
    """`powers` has a row for each function, and `ends` holds their values at 0 and at 1.

    The last axis runs over the integrals. `log_factor` takes some of their indices, and s with a
    column for each. If `is_singular`, a change of variable smooths powers down to −½ at the ends.
    Where few nodes hold the mass, the window closes in on them.
    """
    places, weights = _rule(order, is_singular)
    count, step = powers.shape[1], _VALUES_AT_ONCE // (order * len(powers)) + 1
    totals, (low, high) = np.empty(count), np.tile([[0.0], [1.0]], count)
    left = np.arange(count)
    for _ in range(_MAX_ROUNDS):
        if not len(left):
            break
        logs = np.empty((order, len(left)))
        for first in range(0, len(left), step):
            some = slice(first, first + step)
            values = places @ ends[..., some].reshape(2, -1)
            values = np.log(values, out=values).reshape(order, len(powers), -1)
            np.einsum("ijk,jk->ik", values, powers[:, some], out=logs[:, some])
        if log_factor:
            logs += log_factor(left, places @ [low, high])
        top = logs.max(axis=0)
        logs -= top
        matters = logs > -order
        masses = np.exp(np.maximum(logs, -60, out=logs), out=logs)
        totals[left] = top + np.log((weights @ masses) * (high - low))
        wide = np.flatnonzero(matters.sum(axis=0, dtype=np.int8) < order // 2)
        if not len(wide):
            break
        nodes = np.broadcast_to(places[:, 1:], (order, len(wide)))
        kept = np.array(narrowed(np.zeros(len(wide)), np.ones(len(wide)), nodes, matters[:, wide]))
        shrinks = np.flatnonzero(kept[1] - kept[0] < 0.8)
        wide, kept = wide[shrinks], kept[:, shrinks]
        low, high = low[wide] * (1 - kept) + high[wide] * kept
        ends = ends[0][:, wide] * (1 - kept[:, None]) + ends[1][:, wide] * kept[:, None]
        left, powers = left[wide], powers[:, wide]
    return totals

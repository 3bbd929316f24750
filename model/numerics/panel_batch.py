"""Quantiles of many densities on [0, 1] at once, by the method of `Panels`.

One density at a time would spend nearly all its time in calls on small arrays.
"""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.special import log_expit, logit

from .arrays import Floats, Ints
from .legendre import ORDER, TO_SERIES, WEIGHTS, cdf_powers, nodes_between, panel_quantile

LogLikelihood = Callable[[Ints, Floats], Floats]
"""Takes each point's density, by its index, and its logit, as flat arrays."""

_MAX_ROUNDS = 24
_MAX_PANELS = 200
_TAIL_MARGIN = 32
"""A panel's error is far below its estimate, but a tail that is left out is not."""


def _first_panels(windows: Floats, reach: float) -> tuple[Ints, Floats]:
    """Rows, and three panels for each: even in arcsin √x, and `reach` logits long at 0 or 1."""
    low, high = np.arcsin(np.sqrt(windows))
    edges = logit(np.sin(low + (high - low) * np.array([[0], [0.36], [0.64], [1]])) ** 2)
    edges[0] = np.where(windows[0] > 0, edges[0], edges[1] - reach)
    edges[3] = np.where(np.isfinite(edges[3]), edges[3], edges[2] + reach)
    return np.tile(np.arange(len(low)), 3), np.array([edges[:-1].ravel(), edges[1:].ravel()])


def batch_quantiles(
    alpha: float,
    beta: float,
    log_likelihood: LogLikelihood,
    windows: Floats,
    levels: Sequence[float],
    tolerance: float,
) -> tuple[Floats, Floats]:
    """The posteriors of x ~ Beta(`alpha`, `beta`), under each of many likelihoods.

    `windows` has a row of lower ends and a row of upper ones, which hold the mass. Returns the log
    integrals of xᵅ⁻¹ (1 − x)ᵝ⁻¹ times each likelihood, and the quantiles' logits, a row a level.
    """
    count = windows.shape[1]
    rows, ends = _first_panels(windows, -np.log(tolerance) + 4.5)
    logs = np.zeros((0, ORDER))
    for rounds_left in reversed(range(_MAX_ROUNDS)):
        z = nodes_between(*ends[:, len(logs) :])
        new = log_likelihood(rows[len(logs) :].repeat(ORDER), z.ravel()).reshape(z.shape)
        new += alpha * log_expit(z) + beta * log_expit(-z)
        logs, tops = np.concatenate([logs, new]), np.full(count, -1e300)
        np.maximum.at(tops, rows, logs.max(axis=1))
        lengths = ends[1] - ends[0]
        heights = np.exp(np.maximum(logs - tops[rows, None], -600))
        series = heights @ TO_SERIES * (lengths / 2)[:, None]
        totals = np.bincount(rows, 2 * series[:, 0], count)
        allowed = np.where(np.bincount(rows) < _MAX_PANELS, tolerance * totals, np.inf)[rows]
        halved = (np.abs(series[:, -2:]).sum(axis=1) > allowed) & (lengths > 1e-11)
        order = np.lexsort((ends[0], rows))
        starts = np.searchsorted(rows[order], np.arange(count + 1))
        # Where a window reaches 0 or 1, panels go on outwards until what is left is negligible.
        first, last = order[starts[:-1]], order[starts[1:] - 1]
        first = first[
            (windows[0] == 0) & (heights[first, 0] > allowed[first] * min(alpha, 1) / _TAIL_MARGIN)
        ]
        last = last[
            (windows[1] == 1) & (heights[last, -1] > allowed[last] * min(beta, 1) / _TAIL_MARGIN)
        ]
        if not (rounds_left and (halved.any() or len(first) or len(last))):
            break
        (left, right), middle = ends[:, halved], ends[:, halved].mean(axis=0)
        below, above = ends[0, first], ends[1, last]
        added = (
            (left, middle),
            (middle, right),
            (below - 3 * np.maximum(lengths[first], abs(below)), below),
            (above, above + 3 * np.maximum(lengths[last], abs(above))),
        )
        rows = np.concatenate([rows[~halved], rows[halved], rows[halved], rows[first], rows[last]])
        ends, logs = np.hstack([ends[:, ~halved], *added]), logs[~halved]

    shares = (2 * series[:, 0] / totals[rows])[order]
    before = shares.cumsum() - shares
    wanted = before[starts[:-1]] + np.array(levels)[:, None]
    places = (before.searchsorted(wanted, "right") - 1).clip(starts[:-1], starts[1:] - 1)
    found = order[places]
    masses = heights[found] * WEIGHTS * (lengths[found] / 2 / totals)[..., None]
    u = panel_quantile(cdf_powers(masses), wanted - before[places])
    return tops + np.log(totals), ends[0, found] + (u + 1) / 2 * lengths[found]

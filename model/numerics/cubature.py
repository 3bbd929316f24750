"""Many integrals over a rectangle, or over its half above the diagonal, refined all at once.

The integrand is given by its log, which stays smooth where the integrand itself is a needle or
a ridge. So the log's curvature shows where mass could hide between the nodes.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.polynomial import legendre
from numpy.typing import NDArray

from .arrays import Floats, Ints
from .logs import log_of

LogIntegrand = Callable[[Ints, Floats, Floats], Floats]
"""Takes the integral's index, x and y, as flat arrays."""

Span = tuple[float, float]
"""An axis's range. With equal ends the axis is fixed, and is not integrated over."""

_ORDER = 11
CELL_NODES = _ORDER**2
_LOG_TOLERANCE = math.log(1e-7)
_MAX_ROUNDS = 40
_FIRST_WIDTH = 3.0
_BATCH = 256


@dataclass(frozen=True)
class _Rule:
    """Gauss–Lobatto on [0, 1]. Its end nodes see mass that is pressed against an edge."""

    nodes: Floats
    weights: Floats
    tail: Floats
    """Takes values to their last two Legendre coefficients."""
    bend: Floats
    """Takes values to their heights above the chord between their neighbours."""


@cache
def _rule(is_fixed: bool) -> _Rule:
    if is_fixed:
        return _Rule(np.zeros(1), np.ones(1), np.zeros((1, 2)), np.zeros((1, 1)))
    # The roots are real, but NumPy 2.5 and later give them a complex type.
    inner = np.sort(legendre.Legendre.basis(_ORDER - 1).deriv().roots().real)
    x = np.concatenate([[-1], inner, [1]])
    to_series = np.linalg.inv(legendre.legvander(x, _ORDER - 1))
    bend = np.zeros((_ORDER, _ORDER))
    for node in range(_ORDER):
        middle = min(max(node, 1), _ORDER - 2)
        share = (x[middle] - x[middle - 1]) / (x[middle + 1] - x[middle - 1])
        bend[middle - 1 : middle + 2, node] = share - 1, 1, -share
    return _Rule((x + 1) / 2, to_series[0], to_series[-2:].T, bend)


_CELL = np.dtype(
    [
        ("owner", int),  # The integral that it belongs to.
        ("low", float, 2),
        ("high", float, 2),
        ("roof", float),  # Where finite, the second axis is y's share of the way from x up to this.
        ("mass", float),  # A log.
        ("doubt", float, 2),  # The log of the mass that each axis may have wrong.
        ("bend", float, 2),
    ]
)

Cells = NDArray[np.void]


class AdaptiveCubature:
    """With `above_diagonal`, the two spans must be equal, and only y > x counts."""

    def __init__(
        self, log_integrand: LogIntegrand, spans: tuple[Span, Span], above_diagonal: bool
    ) -> None:
        self._log_integrand = log_integrand
        self._above_diagonal = above_diagonal
        self._rules = [_rule(low == high) for low, high in spans]
        first = np.zeros(1, _CELL)
        first["low"], first["high"] = np.transpose(spans)
        first["roof"] = np.inf
        while (wide := first["high"] - first["low"] > _FIRST_WIDTH).any():
            first = self._split(first, wide)
        self._first = first
        self._cells = first[:0]
        self._count = 0

    def _is_triangle(self, cells: Cells) -> NDArray[np.bool_]:
        on_diagonal = (cells["low"][:, 0] == cells["low"][:, 1]) & np.isinf(cells["roof"])
        return np.asarray(on_diagonal & self._above_diagonal)

    def _as_wedges(self, cells: Cells, chosen: NDArray[np.bool_]) -> Cells:
        """The same cells, with the chosen triangles measured up from the diagonal."""
        cells = cells.copy()
        cells["roof"][chosen] = cells["high"][chosen, 1]
        cells["low"][chosen, 1], cells["high"][chosen, 1] = 0, 1
        return cells

    def _split(self, cells: Cells, axes: NDArray[np.bool_]) -> Cells:
        # A triangle is quartered, unless its mass lies in a thin layer along the diagonal.
        cells = self._as_wedges(cells, self._is_triangle(cells) & ~axes[:, 0])
        axes = axes | self._is_triangle(cells)[:, None]
        for axis in (0, 1):
            cut = axes[:, axis]
            middle = (cells["low"][cut, axis] + cells["high"][cut, axis]) / 2
            upper = cells[cut]
            upper["low"][:, axis] = cells["high"][cut, axis] = middle
            cells, axes = np.concatenate([cells, upper]), np.concatenate([axes, axes[cut]])
        is_below = (cells["high"][:, 1] <= cells["low"][:, 0]) & np.isinf(cells["roof"])
        return np.compress(~(is_below & self._above_diagonal), cells)

    def _nodes(self, cells: Cells) -> tuple[Ints, Floats, Floats, Floats, Floats]:
        """At [cell, i, j]: the owner, x, y, the cell's area as seen there, and the log."""
        cells = self._as_wedges(cells, self._is_triangle(cells))
        low, high = cells["low"].T[..., None, None], cells["high"].T[..., None, None]
        across, up = self._rules
        x = low[0] + (high[0] - low[0]) * across.nodes[:, None]
        roof = cells["roof"][:, None, None]
        floor, scale = np.where(np.isinf(roof), 0, x), np.where(np.isinf(roof), 1, abs(roof - x))
        y = floor + scale * (low[1] + (high[1] - low[1]) * up.nodes)
        width = high[0] - low[0] if len(across.nodes) > 1 else 1.0
        height = scale * (high[1] - low[1]) if len(up.nodes) > 1 else 1.0
        owner, x, y, area = np.broadcast_arrays(cells["owner"][:, None, None], x, y, width * height)
        logs = self._log_integrand(owner.ravel(), x.ravel(), y.ravel()).reshape(x.shape)
        return owner, x, y, area, logs

    def _measure(self, cells: Cells) -> None:
        *_, area, logs = self._nodes(cells)
        top = logs.max(axis=(1, 2))
        values = np.exp(logs - top[:, None, None]) * area
        across, up = self._rules
        mass = values @ up.weights @ across.weights + 1e-300
        cells["mass"] = top + np.log(mass)
        log_area = np.log(area.max(axis=(1, 2)))
        for axis, (rule, other) in enumerate([(across, up), (up, across)]):
            along, heights = values.swapaxes(axis + 1, 2), logs.swapaxes(axis + 1, 2)
            # The rule is exact to twice the series' degree, so its error is the tail's square.
            tail = abs(along @ rule.tail).sum(axis=2) @ other.weights
            error = top + np.log(np.minimum(tail / mass, 1) * tail + 1e-300)
            bends = heights @ rule.bend
            hidden = np.where(bends > 1, heights + bends, -np.inf).max(axis=(1, 2))
            cells["doubt"][:, axis] = np.maximum(error, hidden + log_area)
            cells["bend"][:, axis] = abs(bends).max(axis=(1, 2))

    def _log_totals(self, cells: Cells) -> Floats:
        tops = np.full(self._count, -np.inf)
        np.maximum.at(tops, cells["owner"], cells["mass"])
        shares = np.exp(cells["mass"] - tops[cells["owner"]])
        return np.asarray(tops + log_of(np.bincount(cells["owner"], shares, self._count)))

    def add(self, count: int) -> Floats:
        """The logs of the next `count` integrals."""
        fresh = np.tile(self._first, count)
        fresh["owner"] = self._count + np.arange(count).repeat(len(self._first))
        self._count += count
        cells = fresh[:0]
        for rounds_left in reversed(range(_MAX_ROUNDS)):
            for start in range(0, len(fresh), _BATCH):
                self._measure(fresh[start : start + _BATCH])
            cells = np.concatenate([cells, fresh])
            totals = self._log_totals(cells)
            rough = cells["doubt"] > totals[cells["owner"], None] + _LOG_TOLERANCE
            unsettled = rough.any(axis=1)
            if not (unsettled.any() and rounds_left):
                break
            # Halving along a thin ridge, as well as across it, would multiply the cells.
            rough &= (
                cells["bend"] >= cells["bend"].max(axis=1, where=rough, initial=0)[:, None] / 16
            )
            cells, fresh = cells[~unsettled], self._split(cells[unsettled], rough[unsettled])
        self._cells = np.concatenate([self._cells, cells])
        return totals[-count:]

    def weighted_nodes(self, shares: Floats) -> Iterator[tuple[Ints, Floats, Floats, Floats]]:
        """Batches of owners, x, y and weights. Each integral's weights add up to its share."""
        totals = self._log_totals(self._cells)
        owners = self._cells["owner"]
        cells = self._cells[
            abs(shares[owners]) * np.exp(self._cells["mass"] - totals[owners]) > 1e-12
        ]
        rule = np.outer(*(rule.weights for rule in self._rules))
        for start in range(0, len(cells), _BATCH):
            owner, x, y, area, logs = self._nodes(cells[start : start + _BATCH])
            weights = shares[owner] * np.exp(logs - totals[owner]) * area * rule
            kept = abs(weights) > 1e-14
            yield owner[kept], x[kept], y[kept], weights[kept]

"""Adaptive cubature: many integrals over a rectangle, or its half above the diagonal, at once.

Each subregion gets a product Gauss–Lobatto rule, and is halved until its estimated error is small.
The integrand is given by its log, which stays smooth where the integrand itself is a narrow peak or
ridge. So the log's curvature shows where mass could lie between the nodes.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.polynomial import legendre
from numpy.typing import NDArray

from .arrays import Floats, Ints
from .logs import log_sum_exp_runs

LogIntegrand = Callable[[Ints, Floats, Floats], Floats]
"""Takes the integral's index, x and y, as flat arrays."""

Span = tuple[float, float]
"""An axis's range. With equal ends the axis is fixed, and is not integrated over."""

_ORDER = 11
_LOG_TOLERANCE = math.log(1e-7)
_MAX_ROUNDS = 40
_FIRST_WIDTH = 3.0
_BATCH = 1024


@dataclass(frozen=True)
class _Rule:
    """Gauss–Lobatto on [0, 1]. Its end nodes see mass that is pressed against an edge."""

    nodes: Floats
    weights: Floats
    tail: Floats
    """Takes values to their last two Legendre coefficients."""
    curvature: Floats
    """Takes values to their heights above the chord between their neighbours."""
    from_even: Floats
    """Takes values at the even nodes to the polynomial through them, at all the nodes."""
    even_tail: Floats
    """Takes those values to their last two Legendre coefficients, of which the first is scaled."""


@cache
def _rule(is_fixed: bool) -> _Rule:
    if is_fixed:
        no_tail = np.zeros((1, 2))
        return _Rule(np.zeros(1), np.ones(1), no_tail, np.zeros((1, 1)), np.ones((1, 1)), no_tail)
    # The roots are real, but NumPy 2.5 and later give them a complex type.
    inner = np.sort(legendre.Legendre.basis(_ORDER - 1).deriv().roots().real)
    x = np.concatenate([[-1], inner, [1]])
    to_series = np.linalg.inv(legendre.legvander(x, _ORDER - 1))
    curvature = np.zeros((_ORDER, _ORDER))
    for node in range(_ORDER):
        middle = min(max(node, 1), _ORDER - 2)
        share = (x[middle] - x[middle - 1]) / (x[middle + 1] - x[middle - 1])
        curvature[middle - 1 : middle + 2, node] = share - 1, 1, -share
    even = np.linalg.inv(legendre.legvander(x[::2], _ORDER // 2))
    from_even, even_tail = legendre.legvander(x, _ORDER // 2) @ even, even[-2:].T * [0.05, 1]
    return _Rule((x + 1) / 2, to_series[0], to_series[-2:].T, curvature, from_even, even_tail)


_SUBREGION = np.dtype(
    [
        ("integral", int),  # Its index.
        ("low", float, 2),
        ("high", float, 2),
        ("y_limit", float),  # If finite, axis 2 is (y − x) / (y_limit − x).
        ("log_mass", float),
        ("log_error", float, 2),  # Estimated, along each axis.
        ("curvature", float, 2),
        ("stored", int, 2),  # The batch and the row that hold its log integrand.
    ]
)

Subregions = NDArray[np.void]


class AdaptiveCubature:
    """A growing set of integrals of exp(`log_integrand`) over the same two `spans`.

    Each subregion's error is held under about 1e-7 of its integral. With `above_diagonal`, the two
    spans must be equal, and only y > x counts.
    """

    def __init__(
        self, log_integrand: LogIntegrand, spans: tuple[Span, Span], above_diagonal: bool
    ) -> None:
        self._log_integrand = log_integrand
        self._above_diagonal = above_diagonal
        self._rules = [_rule(low == high) for low, high in spans]
        self.shape = tuple(len(rule.nodes) for rule in self._rules)
        """The integrand is given whole subregions, each a table of nodes of this shape."""
        first = np.zeros(1, _SUBREGION)
        first["low"], first["high"] = np.transpose(spans)
        first["y_limit"] = np.inf
        while (wide := first["high"] - first["low"] > _FIRST_WIDTH).any():
            first = self._split(first, wide)
        self._first = first
        self._regions = first[:0]
        self._count = 0
        self._logs: list[Floats] = []

    def _is_triangle(self, regions: Subregions) -> NDArray[np.bool_]:
        on_diagonal = (regions["low"][:, 0] == regions["low"][:, 1]) & np.isinf(regions["y_limit"])
        return np.asarray(on_diagonal & self._above_diagonal)

    def _mapped_from_diagonal(self, regions: Subregions, chosen: NDArray[np.bool_]) -> Subregions:
        """The same subregions, with each chosen triangle mapped onto a rectangle."""
        regions = regions.copy()
        regions["y_limit"][chosen] = regions["high"][chosen, 1]
        regions["low"][chosen, 1], regions["high"][chosen, 1] = 0, 1
        return regions

    def _split(self, regions: Subregions, axes: NDArray[np.bool_]) -> Subregions:
        # A triangle is quartered, unless its mass lies in a thin layer along the diagonal.
        regions = self._mapped_from_diagonal(regions, self._is_triangle(regions) & ~axes[:, 0])
        axes = axes | self._is_triangle(regions)[:, None]
        for axis in (0, 1):
            cut = axes[:, axis]
            middle = (regions["low"][cut, axis] + regions["high"][cut, axis]) / 2
            upper = regions[cut]
            upper["low"][:, axis] = regions["high"][cut, axis] = middle
            regions, axes = np.concatenate([regions, upper]), np.concatenate([axes, axes[cut]])
        is_below = (regions["high"][:, 1] <= regions["low"][:, 0]) & np.isinf(regions["y_limit"])
        return np.compress(~(is_below & self._above_diagonal), regions)

    def _nodes(self, regions: Subregions) -> tuple[Ints, Floats, Floats, Floats]:
        """At [subregion, i, j]: the integral's index, x, y and the Jacobian."""
        regions = self._mapped_from_diagonal(regions, self._is_triangle(regions))
        low, high = regions["low"].T[..., None, None], regions["high"].T[..., None, None]
        across, up = self._rules
        x = low[0] + (high[0] - low[0]) * across.nodes[:, None]
        y_limit = regions["y_limit"][:, None, None]
        base, scale = (
            np.where(np.isinf(y_limit), 0, x),
            np.where(np.isinf(y_limit), 1, abs(y_limit - x)),
        )
        y = base + scale * (low[1] + (high[1] - low[1]) * up.nodes)
        width = high[0] - low[0] if len(across.nodes) > 1 else 1.0
        height = scale * (high[1] - low[1]) if len(up.nodes) > 1 else 1.0
        integral, x, y, area = np.broadcast_arrays(
            regions["integral"][:, None, None], x, y, width * height
        )
        return integral, x, y, area

    def _estimate(self, regions: Subregions) -> None:
        """Fills in each subregion's mass, and its error and curvature along each axis."""
        integral, x, y, area = self._nodes(regions)
        logs = self._log_integrand(integral.ravel(), x.ravel(), y.ravel()).reshape(x.shape)
        regions["stored"][:, 0], regions["stored"][:, 1] = len(self._logs), np.arange(len(logs))
        self._logs.append(logs)
        top = logs.max(axis=(1, 2))
        values = np.exp(logs - top[:, None, None]) * area
        across, up = self._rules
        mass = values @ up.weights @ across.weights + 1e-300
        regions["log_mass"] = top + np.log(mass)
        log_area = np.log(area.max(axis=(1, 2)))
        for axis, (rule, other) in enumerate([(across, up), (up, across)]):
            along, log_values = values.swapaxes(axis + 1, 2), logs.swapaxes(axis + 1, 2)
            # The rule is exact to twice the series' degree, so its error is the tail's square.
            tail = abs(along @ rule.tail).sum(axis=2) @ other.weights
            error = top + np.log(np.minimum(tail / mass, 1) * tail + 1e-300)
            curvatures = log_values @ rule.curvature
            hidden = np.where(curvatures > 1, log_values + curvatures, -np.inf).max(axis=(1, 2))
            regions["log_error"][:, axis] = np.maximum(error, hidden + log_area)
            regions["curvature"][:, axis] = abs(curvatures).max(axis=(1, 2))

    def relative_errors(self, logs: Floats) -> Floats:
        """Roughly, the rule's error on subregions with these log integrands, a table each.

        The integrand need not be much more exact: such a subregion is halved, or is negligible.
        """
        across, up = self._rules
        values = np.exp((logs - logs.max(axis=(1, 2), keepdims=True)).clip(-50))
        tails = np.maximum(
            abs(values @ up.tail).sum(axis=2) @ across.weights,
            abs(across.tail.T @ values).sum(axis=1) @ up.weights,
        )
        return np.asarray(np.minimum(tails / (values @ up.weights @ across.weights), 1) ** 2)

    def filled_in(self, even: Floats) -> tuple[Floats, Floats]:
        """Interpolates subregions from every other node along both axes, with each node's error."""
        across, up = self._rules
        tails = across.even_tail.T @ even, even @ up.even_tail
        sizes = np.stack([abs(tail).max(axis=(1, 2)) for tail in tails], axis=1)
        errors = np.tensordot(sizes, np.indices(self.shape, float) % 2, 1)
        return across.from_even @ even @ up.from_even.T, errors

    def _log_totals(self, regions: Subregions) -> Floats:
        """The log of each integral over these subregions."""
        order = np.argsort(regions["integral"], kind="stable")
        present, starts = np.unique(regions["integral"][order], return_index=True)
        totals = np.full(self._count, -np.inf)
        totals[present] = log_sum_exp_runs(regions["log_mass"][order], starts)
        return totals

    def add(self, count: int) -> Floats:
        """Computes the next `count` integrals, and returns their logs."""
        fresh = np.tile(self._first, count)
        fresh["integral"] = self._count + np.arange(count).repeat(len(self._first))
        self._count += count
        regions = fresh[:0]
        for rounds_left in reversed(range(_MAX_ROUNDS)):
            for start in range(0, len(fresh), _BATCH):
                self._estimate(fresh[start : start + _BATCH])
            regions = np.concatenate([regions, fresh])
            totals = self._log_totals(regions)
            inaccurate = regions["log_error"] > totals[regions["integral"], None] + _LOG_TOLERANCE
            unsettled = inaccurate.any(axis=1)
            if not (unsettled.any() and rounds_left):
                break
            # Halving along a thin ridge, as well as across it, would multiply the subregions.
            inaccurate &= (
                regions["curvature"]
                >= regions["curvature"].max(axis=1, where=inaccurate, initial=0)[:, None] / 16
            )
            regions, fresh = (
                regions[~unsettled],
                self._split(regions[unsettled], inaccurate[unsettled]),
            )
        self._regions = np.concatenate([self._regions, regions])
        return totals[-count:]

    def weighted_nodes(self, shares: Floats) -> Iterator[tuple[Ints, Floats, Floats, Floats]]:
        """Batches of integral indices, x, y and weights, for taking means.

        The weights of integral i add up to `shares[i]`.
        """
        totals = self._log_totals(self._regions)
        integrals = self._regions["integral"]
        regions = self._regions[
            abs(shares[integrals]) * np.exp(self._regions["log_mass"] - totals[integrals]) > 1e-12
        ]
        rule = np.outer(*(rule.weights for rule in self._rules))
        for start in range(0, len(regions), _BATCH):
            some = regions[start : start + _BATCH]
            integral, x, y, area = self._nodes(some)
            logs = np.array([self._logs[batch][row] for batch, row in some["stored"]])
            weights = shares[integral] * np.exp(logs - totals[integral]) * area * rule
            kept = abs(weights) > 1e-14
            yield integral[kept], x[kept], y[kept], weights[kept]

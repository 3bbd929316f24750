"""Sums over thousands of patterns at many values of θ, c0 and c1, to a tolerance: a tree code.

The patterns are held in nested boxes. For each value, or node, a box is replaced by a few proxy
points if that is known to be accurate enough, and is otherwise opened.

A node is given by two columns, `zero` and `one`. Times a pattern's ones, zeros and 1, they give
log((1 − θ) L0) and log(θ L1). Their difference, the `leads`, gives its log odds.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.logs import log_add_exp

from .proxies import DEGREES, PaduaPoints, degree_places, octaves, padua_points

_TERMS_AT_ONCE = 30_000
FEW_PATTERNS = 100
"""So few are quicker to sum than to plan for."""
_LEAF = 600
_STEEPEST = 1e4
"""Past this log likelihood ratio for one reading, a sum of log odds would cancel."""
_LARGEST_LOG = 600.0
_SIZES = np.array([(degree + 1) * (degree + 2) // 2 for degree in DEGREES])


def _slices(count: int, terms_each: int) -> Iterator[slice]:
    """Few enough at a time to stay in the cache."""
    step = 1 + _TERMS_AT_ONCE // terms_each
    return (slice(start, start + step) for start in range(0, count, step))


def _softplus_sums(leads: Floats, points: Floats, weights: Floats) -> Floats:
    """At each node, the weighted sum over the points of log(1 + odds)."""
    sums = np.zeros(leads.shape[1])
    is_extreme = (abs(points).max(axis=1) @ abs(leads)).max() > _LARGEST_LOG
    for part in _slices(len(sums), len(weights)):
        logs = points.T @ leads[:, part]
        if is_extreme:  # Both limits keep exp finite and off its slow path.
            if logs.max() > _LARGEST_LOG:
                sums[part] = weights @ np.maximum(logs - _LARGEST_LOG, 0)
            logs.clip(-_LARGEST_LOG, _LARGEST_LOG, out=logs)
        sums[part] += weights @ np.log1p(np.exp(logs, out=logs), out=logs)
    return sums


def _chance_sums(leads: Floats, points: Floats, weights: Floats) -> Floats:
    """At [truth, point]: the weighted sum over the nodes of the chance of that truth."""
    sums = np.zeros((2, points.shape[1]))
    for part in _slices(len(weights), points.shape[1]):
        odds = points.T @ leads[:, part]
        np.exp(odds.clip(-300, 300, out=odds), out=odds)
        of_zero = 1 / (1 + odds)
        sums[0] += of_zero @ weights[part]
        sums[1] += np.multiply(odds, of_zero, out=odds) @ weights[part]
    return sums


class PatternTree:
    """A box of patterns. `counts` has rows of ones, zeros and 1, and `items` their weights."""

    def __init__(self, counts: Floats, items: Floats) -> None:
        self._counts, self._items = counts, items
        self.totals = counts @ items
        readings = counts[0] + counts[1]
        # The box leans with the patterns' share of ones, so that it fits them closely.
        share = (counts[0].sum() + 0.5) / (readings.sum() + 1)
        places = np.array([readings, counts[0] - share * readings])
        middle, half = (places.max(axis=1) + places.min(axis=1)) / 2, np.ptp(places, axis=1) / 2
        self._places = (places - middle[:, None]) / np.maximum(half, 1e-300)[:, None]
        axes = np.array([[share, 1 - share, 0], [1, -1, 0]])
        self._frame = np.vstack([half[:, None] * axes, middle @ axes + [0, 0, 1]])
        """Takes leads to the log odds' slopes along the box's two axes, and its middle value."""
        self._worthwhile = int(np.searchsorted(_SIZES, len(items)))
        # Widths are compared as they move the log odds of an item that is in doubt.
        sizes = np.log2(readings + 1)
        is_long = np.ptp(sizes) > 2 * half[1] / np.sqrt(share * (1 - share) * (middle[0] + 1))
        self._cut = sizes - (sizes.max() + sizes.min()) / 2 if is_long else self._places[1]

    @cached_property
    def _halves(self) -> list[tuple[Ints, "PatternTree"]]:
        if len(self._items) <= _LEAF:
            return []
        halves = np.flatnonzero(self._cut > 0), np.flatnonzero(self._cut <= 0)
        return [(half, PatternTree(self._counts[:, half], self._items[half])) for half in halves]

    def _chebyshev(self) -> Floats:
        """At [axis, pattern, degree]."""
        return np.asarray(chebvander(self._places.clip(-1, 1), DEGREES[-1]))

    @cached_property
    def _proxy_weights(self) -> dict[PaduaPoints, Floats]:
        across, up = self._chebyshev()
        moments = (across.T * self._items) @ up
        rules = map(padua_points, DEGREES[1 : self._worthwhile])
        return {rule: moments[rule.terms] @ rule.to_series for rule in rules}

    def _plan(
        self, leads: Floats, tolerances: Ints
    ) -> tuple[Floats, list[tuple[PaduaPoints, Ints]], Ints]:
        """The leads in the box's frame, the nodes that each set of proxies serves, and the rest."""
        local = self._frame @ leads
        choices = degree_places(local[2], abs(local[0]) + abs(local[1]), tolerances)
        order = np.argsort(choices, kind="stable")
        ends = np.searchsorted(choices[order], np.arange(self._worthwhile, dtype=np.uint8), "right")
        served = [
            (padua_points(degree), order[start:end])
            for degree, start, end in zip(DEGREES[1:], ends, ends[1:], strict=False)
            if end > start
        ]
        return local, served, order[ends[-1] :]

    def exact_log_likelihood(self, zero: Floats, one: Floats) -> Floats:
        """At each node, from every pattern."""
        leads = one - zero
        if abs(leads).max() < _STEEPEST:
            return np.asarray(self.totals @ zero + _softplus_sums(leads, self._counts, self._items))
        logs, counts = np.empty(leads.shape[1]), self._counts.T
        for part in _slices(len(logs), len(counts)):
            logs[part] = self._items @ log_add_exp(counts @ zero[:, part], counts @ one[:, part])
        return logs

    def _log_likelihood(self, terms: Floats, tolerances: Ints) -> Floats:
        zero, one = terms
        local, served, rest = self._plan(one - zero, tolerances - int(np.log2(self.totals[2])))
        # Measured from the likelier truth, so that little is left to add and nothing cancels.
        logs: Floats = np.where(local[2] > 0, self.totals @ one, self.totals @ zero)
        local *= np.copysign(1, -local[2])
        for rule, some in served:
            weights = self._proxy_weights[rule]
            logs[some] += _softplus_sums(local.take(some, axis=1), rule.points, weights)
        if len(rest):
            terms, tolerances = terms.take(rest, axis=2), tolerances[rest]
            parts = [half._log_likelihood(terms, tolerances) for _, half in self._halves]
            logs[rest] = np.add(*parts) if parts else self.exact_log_likelihood(*terms)
        return logs

    def log_likelihood(self, terms: Floats, tolerances: Floats) -> Floats:
        """At each node, with each box held to its tolerance. `terms` holds `zero` and `one`."""
        return self._log_likelihood(terms, octaves(tolerances))

    def _chances(self, leads: Floats, weights: Floats, tolerances: Ints) -> Floats:
        local, served, rest = self._plan(leads, tolerances)
        series, is_decided = np.zeros((2, *[DEGREES[-1] + 1] * 2)), np.ones(len(weights), bool)
        for rule, some in served:
            values = _chance_sums(local.take(some, axis=1), rule.points, weights[some])
            series[:, *rule.terms] += values @ rule.to_series.T
            is_decided[some] = False
        is_decided[rest] = False
        decided = np.bincount(local[2] > 0, weights * is_decided, 2)
        sums: Floats = decided[:, None].astype(float).repeat(len(self._items), axis=1)
        if served:
            across, up = self._chebyshev()
            sums += ((across @ series) * up).sum(axis=2)
        if len(rest):
            leads, weights, tolerances = leads.take(rest, axis=1), weights[rest], tolerances[rest]
            for places, half in self._halves:
                sums[:, places] += half._chances(leads, weights, tolerances)
            if not self._halves:
                sums += _chance_sums(leads, self._counts, weights)
        return sums

    def chances(self, leads: Floats, weights: Floats, tolerances: Floats) -> Floats:
        """At [truth, pattern]: the weighted sum over the nodes of the chance of that truth."""
        if len(self._items) <= FEW_PATTERNS:
            return _chance_sums(leads, self._counts, weights)
        return self._chances(leads, weights, octaves(tolerances))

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

from .proxies import DEGREES, PaduaPoints, degree_places, octaves, padua_points

_TERMS_AT_ONCE = 30_000
FEW_PATTERNS = 100
"""So few are quicker to sum than to plan for."""
_WORTH_OPENING = 300_000
"""Fewer terms than this take less time than opening a box does."""
_WIDE, _LONGEST = 20.0, 3.0
"""In sds of the ones, and in octaves of the readings."""
_DECIDED = 27.0
"""Past these log odds, the other term adds about 1e-12 to an item's log likelihood."""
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
        share = self._share = (counts[0].sum() + 0.5) / (readings.sum() + 1)
        places = np.array([readings, counts[0] - share * readings])
        middle, half = (places.max(axis=1) + places.min(axis=1)) / 2, np.ptp(places, axis=1) / 2
        self._places = (places - middle[:, None]) / np.maximum(half, 1e-300)[:, None]
        axes = np.array([[share, 1 - share, 0], [1, -1, 0]])
        self._frame = np.vstack([half[:, None] * axes, middle @ axes + [0, 0, 1]])
        """Takes leads to the log odds' slopes along the box's two axes, and its middle value."""
        self._worthwhile = int(np.searchsorted(_SIZES, len(items)))

    @cached_property
    def _halves(self) -> list[tuple[Ints, "PatternTree"]]:
        readings, share = self._counts[0] + self._counts[1], self._share
        sizes, excess = np.log2(readings + 1), self._counts[0] - share * readings
        # Octaves of readings and sds of ones move the log odds of a doubtful item about alike.
        sds = np.ptp(excess) / np.sqrt(
            share * (1 - share) * (readings.max() / 2 + readings.min() / 2 + 1)
        )
        # A wide box that reached down to few readings would hold even odds at nearly every node.
        if np.ptp(sizes) > (sds if sds < _WIDE else _LONGEST):
            is_above = sizes > (sizes.max() + sizes.min()) / 2
        else:
            is_above = self._places[1] > 0
        halves = np.flatnonzero(is_above), np.flatnonzero(~is_above)
        return [(half, PatternTree(self._counts[:, half], self._items[half])) for half in halves]

    def _opened(self, nodes: int) -> list[tuple[Ints, "PatternTree"]]:
        """The halves, or none if the patterns are better summed as they are."""
        size = len(self._items)
        return self._halves if size > 2 * FEW_PATTERNS and size * nodes > _WORTH_OPENING else []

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
        leads, counts, items = one - zero, self._counts.T, self._items
        if (counts.max(axis=0) @ abs(leads)).max() < _LARGEST_LOG:
            return np.asarray(self.totals @ zero + _softplus_sums(leads, self._counts, items))
        # Log odds this large would cancel, and most patterns then need only their larger term.
        logs = np.empty(leads.shape[1])
        for part in _slices(len(logs), len(items)):
            terms, gaps = counts @ zero[:, part], counts @ one[:, part]
            logs[part] = items @ np.maximum(terms, gaps)
            np.abs(np.subtract(gaps, terms, out=gaps), out=gaps)
            if np.count_nonzero(is_near := gaps < _DECIDED) > gaps.size / 4:
                np.negative(np.minimum(gaps, _LARGEST_LOG, out=gaps), out=gaps)
                logs[part] += items @ np.log1p(np.exp(gaps, out=gaps), out=gaps)
            else:
                near = np.flatnonzero(is_near)
                terms.fill(0)
                terms.ravel()[near] = np.log1p(np.exp(-gaps.take(near)))
                logs[part] += items @ terms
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
            halves = self._opened(len(rest))
            parts = [half._log_likelihood(terms, tolerances) for _, half in halves]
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
            for places, half in (halves := self._opened(len(rest))):
                sums[:, places] += half._chances(leads, weights, tolerances)
            if not halves:
                sums += _chance_sums(leads, self._counts, weights)
        return sums

    def chances(self, leads: Floats, weights: Floats, tolerances: Floats) -> Floats:
        """At [truth, pattern]: the weighted sum over the nodes of the chance of that truth."""
        if len(self._items) <= FEW_PATTERNS:
            return _chance_sums(leads, self._counts, weights)
        return self._chances(leads, weights, octaves(tolerances))

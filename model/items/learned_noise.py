"""Learning uncertain error rates from repeats, by nested adaptive quadrature.

At each of a few rates θ, the likelihood is integrated over c0 and c1. Where a small grid gives the
same sum as the patterns do, or the integrand is negligible, the grid stands in for them.
"""

from collections.abc import Iterator

import numpy as np
from scipy.special import log_expit

from noisycoin.model.blocks.noise import Noise
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.cubature import AdaptiveCubature
from noisycoin.model.numerics.logs import log_add_exp
from noisycoin.model.progress import Progress

from .error_axes import ErrorAxes, chance_of_order
from .interpolated_likelihood import interpolated_posterior
from .pattern_grids import WHOLE_GRIDS, PatternGrid, pattern_grids
from .patterns import Patterns
from .result import Moments, PatternFit

_LEAST_CHANCE_OF_ORDER = 1e-3
_TERMS_AT_ONCE = 30_000
_DECIDED = 25.0
"""Past these log odds, the other term adds about 1e-11 to an item's log likelihood."""
_USUAL_NODES = 300_000
_GRID_TOLERANCE = 2e-5
"""Between two grids' log likelihoods at the peak. The finer, which is used, errs far less."""
_PER_RULE_ERROR = 50.0
"""They may also differ by this many times the error of the rule that integrates them."""
_STEEPEST = 1e4
"""Past this log likelihood ratio for one reading, a grid's sums would cancel."""
_BEST_GAIN = 40.0
"""A grid seldom errs this many times less than the one before, so hopeless ones are skipped."""
_LARGEST_LOG = 600.0


def _slices(count: int, terms_each: int, multiple: int = 1) -> Iterator[slice]:
    """Few enough at a time to stay in the cache."""
    step = multiple * (1 + _TERMS_AT_ONCE // (multiple * terms_each))
    return (slice(start, start + step) for start in range(0, count, step))


def _softplus_sums(leads: Floats, counts: Floats, items: Floats) -> Floats:
    """At each node, the sum over the items of log(1 + odds)."""
    sums = np.zeros(len(leads))
    for rows in _slices(len(leads), len(items) + 1):
        logs = leads[rows] @ counts
        # Both limits keep exp finite and off its slow path.
        if logs.max(initial=0) > _LARGEST_LOG:
            sums[rows] = np.maximum(logs - _LARGEST_LOG, 0) @ items
            np.minimum(logs, _LARGEST_LOG, out=logs)
        if logs.min(initial=0) < -_LARGEST_LOG:
            np.maximum(logs, -_LARGEST_LOG, out=logs)
        np.exp(logs, out=logs)
        logs += 1
        sums[rows] += np.log(logs, out=logs) @ items
    return sums


def _on_grid(grid: PatternGrid, zero: Floats, one: Floats, points: slice) -> Floats:
    """What these points add to the log likelihood at each node."""
    counts, items = grid.counts[:, points], grid.items[points]
    return np.asarray(zero @ (counts @ items) + _softplus_sums(one - zero, counts, items))


def _chances(leads: Floats, counts: Floats) -> tuple[Floats, Floats]:
    """At [node, pattern]: the chances of a 0 and of a 1."""
    odds = np.exp((leads @ counts).clip(-300, 300))
    of_zero = 1 / (1 + odds)
    return of_zero, odds * of_zero


class _JointPosterior:
    """The posterior of θ, c0 and c1, with c1 > c0."""

    def __init__(self, axes: ErrorAxes, patterns: Patterns, progress: Progress) -> None:
        self._axes, self._progress, self._nodes_done = axes, progress, 0
        self._counts = np.array([patterns.ones, patterns.zeros, np.ones(len(patterns.items))])
        self._items, self._grids = patterns.items.astype(float), pattern_grids(patterns)
        self._totals, share = self._counts * self._items, patterns.successes / patterns.trials
        self._centring = np.array([[1, share, 0], [-1, 1 - share, 0], [0, 0, 1]])
        centred = np.linalg.solve(self._centring, self._counts)
        self._parts = [(each.clip(0), each.clip(None, 0)) for each in (self._counts, centred)]
        self._z, self._tops = np.empty(0), np.empty(0)
        self._integrals = AdaptiveCubature(self._log_integrand, axes.spans, axes.above_diagonal)

    def _advance(self, nodes: int) -> None:
        """The total is not known beforehand, so the bar slows as it fills."""
        self._nodes_done += nodes
        self._progress(self._nodes_done / (self._nodes_done + _USUAL_NODES))

    def _terms(self, integral: Ints, chances: list[Floats]) -> tuple[Floats, Floats]:
        """A row a node. Times `_counts`, they give each pattern's log((1 − θ) L0) and log(θ L1)."""
        zero = np.column_stack([chances[0], log_expit(-self._z)[integral]])
        return zero, np.column_stack([chances[1], log_expit(self._z)[integral]])

    def _log_products(self, zero: Floats, one: Floats) -> Floats:
        """A pattern that is decided at all these nodes adds only a linear term, which is cheap."""
        leads = one - zero
        # Bounds on ones and zeros apart would be loose, as their weights rise and fall together.
        is_gentle = bool(abs(leads).max() < _STEEPEST)
        centred = leads @ self._centring if is_gentle else leads
        low, high = centred.min(axis=0), centred.max(axis=0)
        above, below = self._parts[is_gentle]
        is_one = low @ above + high @ below > _DECIDED
        is_zero = high @ above + low @ below < -_DECIDED
        logs: Floats = one @ (self._totals @ is_one) + zero @ (self._totals @ is_zero)
        undecided = np.flatnonzero(~(is_one | is_zero))
        counts, items = self._counts.take(undecided, axis=1), self._items[undecided]
        if is_gentle:
            logs += zero @ (counts @ items) + _softplus_sums(leads, counts, items)
            return logs
        for part in _slices(len(items), len(leads)):
            logs += log_add_exp(zero @ counts[:, part], one @ counts[:, part]) @ items[part]
        return logs

    def _excess(self, integral: Ints, logs: Floats, errors: Floats) -> Floats:
        """For each subregion, the `errors` of its `logs` as a multiple of what is allowed."""
        peaks = logs.max(axis=1)
        np.maximum.at(self._tops, integral, peaks - 10 * errors.max(axis=1))
        depths = (self._tops[integral, None] - logs).clip(0)
        roughness = _PER_RULE_ERROR * self._integrals.relative_errors(logs)[:, None]
        allowed = _GRID_TOLERANCE * np.exp(np.minimum(depths, 50))
        allowed += roughness * np.exp(np.minimum(peaks[:, None] - logs, 50))
        return np.asarray((errors / np.minimum(allowed, 0.1 + depths / 5)).max(axis=1))

    def _log_integrand(self, integral: Ints, x: Floats, y: Floats) -> Floats:
        self._advance(len(x))
        chances, log_prior = self._axes.at(x, y, self._z[integral] > 0)
        zero, one = self._terms(integral, chances)
        # A subregion's nodes are all summed the same way, so that its integrand stays smooth.
        nodes = np.arange(len(x)).reshape(-1, self._integrals.subregion_nodes)
        logs, is_open = np.zeros(len(x)), np.ones(len(nodes), bool)
        is_hopeful = abs(one - zero)[nodes].max(axis=(1, 2)) < _STEEPEST
        settled = log_prior.copy()
        for level, grid in enumerate(self._grids):
            if not len(some := nodes[tried := is_open & is_hopeful]):
                break
            self._advance(0)
            rows, size = some.ravel(), len(grid.items) - len(grid.outliers)
            terms = zero[rows], one[rows]
            if level == WHOLE_GRIDS:  # The finer grids all have the same outliers.
                settled[rows] += _on_grid(grid, *terms, slice(size, None))
            finer = (_on_grid(grid, *terms, slice(size)) + settled[rows]).reshape(some.shape)
            errors, logs[some] = abs(finer - logs[some]), finer
            if level:
                excess = self._excess(integral[some[:, 0]], finer, errors)
                is_open[tried] = excess > 1
                is_hopeful[tried] = excess < _BEST_GAIN ** (len(self._grids) - 1 - level)

        def sum_exactly(wanted: Ints) -> None:
            for part in _slices(len(wanted), len(self._items) * wanted.shape[1]):
                rows = wanted[part].ravel()
                logs[rows] = self._log_products(zero[rows], one[rows]) + log_prior[rows]
                self._advance(0)

        rest, is_sparse = nodes[is_open], self._integrals.is_sparse
        if self._grids and len(rest):
            # Over a small subregion the log is nearly a polynomial, which a few nodes settle.
            sum_exactly(rest[:, is_sparse])
            logs[rest], error = self._integrals.filled_in(logs[rest[:, is_sparse]])
            excess = self._excess(integral[rest[:, 0]], logs[rest], error[:, None])
            rest = rest[excess > 1][:, ~is_sparse]
        sum_exactly(rest)
        np.maximum.at(self._tops, integral[nodes[is_open, 0]], logs[nodes[is_open]].max(axis=1))
        return logs

    def log_likelihood(self, z: Floats) -> Floats:
        """The log likelihood of θ at these logits, with the error rates integrated out."""
        self._z = np.append(self._z, z)
        self._tops = np.append(self._tops, np.full(len(z), -np.inf))
        return self._integrals.add(len(z))

    def _sum_chances(self, leads: Floats, weights: Floats) -> Floats:
        """Each pattern's weighted sum over the nodes of its chances of a 0 and of a 1."""
        sums, is_open = np.zeros((2, len(self._items))), np.ones(len(leads), bool)
        is_gentle = abs(leads).max(axis=1) < _STEEPEST
        for grid in self._grids[1:]:
            probes, to_probes = grid.probes
            on_grid, some = np.zeros(len(grid.items)), np.flatnonzero(is_open & is_gentle)
            for part in _slices(len(some), len(grid.items)):
                rows = some[part]
                found = _chances(leads[rows], grid.counts)[1]
                errors = abs(found @ to_probes - _chances(leads[rows], self._counts[:, probes])[1])
                errors = errors.max(axis=1)
                is_open[rows] = (errors > 1e-7) & (errors * abs(weights[rows]) > 5e-12)
                on_grid += (weights[rows] * ~is_open[rows]) @ found
            of_one = grid.interpolate(on_grid)
            sums += weights[some] @ ~is_open[some] - of_one, of_one
        is_open &= abs(weights) > 1e-12
        leads, weights = leads[is_open], weights[is_open]
        for run in _slices(len(leads), len(self._items), 128):
            self._advance(0)
            for part in _slices(len(self._items), len(weights[run])):
                chances = _chances(leads[run], self._counts[:, part])
                sums[:, part] += [weights[run] @ each for each in chances]
        return sums

    def means(self, shares: Floats) -> tuple[Floats, list[Moments]]:
        """Each pattern's log odds, and c0 and c1, given the weight of each θ."""
        sums, moments, origin = np.zeros((2, len(self._items))), np.zeros((3, 2)), None
        for integral, x, y, weights in self._integrals.weighted_nodes(shares):
            chances = self._axes.at(x, y, self._z[integral] > 0)[0]
            zero, one = self._terms(integral, chances)
            sums += self._sum_chances(one - zero, weights)
            rates = np.exp([chances[0][:, 0], chances[1][:, 0]])
            # Measured from one of the nodes, so that a needle's variance does not cancel.
            origin = rates[:, abs(weights).argmax()] if origin is None else origin
            moments += (rates - origin[:, None]) ** np.arange(3)[:, None, None] @ weights
        shift, square = moments[1:] / moments[0]
        spreads = np.sqrt(np.maximum(square - shift**2, 0))
        estimates = list(map(Moments, (origin + shift).clip(0, 1).tolist(), spreads.tolist()))
        return np.diff(np.log(sums.clip(1e-130)), axis=0)[0], estimates


def fit_learned(prior: Prior, noise: Noise, patterns: Patterns, progress: Progress) -> PatternFit:
    """Fits the rate, the items and the uncertain error rates together.

    The labels could otherwise swap, so it imposes c1 > c0, or c1 < c0 where the priors all but rule
    the usual order out.
    """
    is_inverted = chance_of_order(noise) < _LEAST_CHANCE_OF_ORDER
    # An inverted channel is an ordinary one with its ones and zeros exchanged.
    sign = -1 if is_inverted else 1
    read = Patterns(patterns.readings, patterns.zeros, patterns.items) if is_inverted else patterns
    axes = ErrorAxes(noise, sign)
    joint = _JointPosterior(axes, read, progress)
    rate, shares = interpolated_posterior(prior, joint.log_likelihood)
    logits, estimates = joint.means(shares)
    given = Channel.of(noise)
    c0, c1 = (
        Moments(known, 0.0) if is_known else found.complement() if is_inverted else found
        for is_known, known, found in zip(
            axes.are_known, (given.c0, given.c1), estimates, strict=True
        )
    )
    return PatternFit(patterns, rate, logits, (c0, c1))

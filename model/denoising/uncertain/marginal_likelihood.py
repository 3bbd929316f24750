"""φ's likelihood with both error rates integrated out, for pools of one size, at any N.

The readings' likelihood is a beta density of p, the chance of a positive result. Given φ, p is
linear in the two rates, so the product of three densities is integrated over a plane. The narrowest
of the three is the outer variable. The other two then lie on a line, whose ends are known exactly,
so neither a huge sample nor the edge of a range can fall between nodes.
"""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.special import betaln, expit, xlogy

from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.deviance import likelihood_window
from noisycoin.model.numerics.power_products import NOTHING, log_integrals

from .samples import Sample, phi_windows, pool_chances

Case = tuple[Sample, Noise]

_LEAST_SHAPE = 0.5
_SIGNS = np.array([1.0, -1.0, -1.0])[:, None]
_TINY = 1e-300


def _beta(rate: float | UncertainRate) -> list[float]:
    """A stretched beta's low end, span and shapes, then the controls that it leaves out."""
    if not isinstance(rate, UncertainRate):
        return [rate, 0, 1, 1, 0, 0, 0]
    beta, span = rate.beta_factor, rate.high - rate.low
    controls = [0.0, 0.0, 0.0]
    if rate.is_stretched and rate.tested:
        controls = [rate.tested - rate.correct, rate.correct, rate.tilted().log_total[0]]
    return [rate.low, span, beta.alpha, beta.beta, *controls]


def has_marginal_likelihood(sample: Sample, noise: Noise) -> bool:
    """A smaller shape makes a spike that only the rules of a `RateGrid` allow for."""
    shapes = _beta(noise.false_positive)[2:4] + _beta(noise.false_negative)[2:4]
    return len(sample.pools) == 1 and noise.is_uncertain and min(shapes) >= _LEAST_SHAPE


class MarginalLikelihood:
    """For many cases that differ only in their counts and their controls.

    Each density is cut off where its log is the case's `drops` below its peak. Arrays have a row
    for the false-positive rate, the false-negative rate and p, and a column for each case.
    """

    def __init__(self, cases: Sequence[Case], drops: Floats, order: int) -> None:
        self._size = cases[0][0].pools[0].size
        known = {rate: _beta(rate) for rate in {r for _, noise in cases for r in noise.rates}}
        fields = [
            [*(known[rate] for rate in noise.rates), [0, 1, ones + 1, zeros + 1, 0, 0, 0]]
            for ((_, ones, zeros),), noise in ((sample.pools, noise) for sample, noise in cases)
        ]
        self._fields: Floats = np.array(fields, float).T
        low, span, a, b, wrong, right, log_controls = self._fields.reshape(7, -1)
        self._log_scales = -(betaln(a, b) + log_controls).reshape(3, -1).sum(axis=0)
        self._has_controls = bool((wrong + right).any())
        drops = np.tile(drops, 3)
        if self._has_controls:
            # Controls that conflict with the beta draw the rate into the tails of both.
            drops = drops + xlogy(wrong, wrong) + xlogy(right, right) - log_controls
            drops -= xlogy(wrong + right, wrong + right)
        ends = likelihood_window(a, b, drops)
        if self._has_controls:
            others = (likelihood_window(wrong, right, drops) - low) / np.maximum(span, _TINY)
            ends = np.where(wrong + right > 0, others.clip(*ends), ends)
        self._places = ends.reshape(2, 3, -1)
        self._ends = np.sort(self._places * _SIGNS, axis=0)
        # Any rates keep p from 0 to 1, but rounding may not.
        self._ends[:, 2] += [[-1e-15], [1e-15]]
        shapes = self._fields[2:4, :2]
        # A power at an end is made smooth by a change of variable, which needs more nodes.
        self._is_singular = bool((shapes % 1)[shapes < 2].any())
        self._order = order * 3 // 2 if self._is_singular else order

    @property
    def windows(self) -> Floats:
        """The least and the greatest φ, as rows, that the densities' windows allow."""
        low, span = self._fields[:2]
        alarms, misses, p = (low + span * self._places).swapaxes(0, 1)
        return phi_windows(p, alarms, 1 - misses[::-1], self._size)

    def _integrate(
        self,
        fields: Floats,
        places: Floats,
        log_factor: Callable[[Ints, Floats], Floats] | None = None,
    ) -> Floats:
        """The mean of some variables' densities, as each runs between its two signed `places`."""
        low, span, a, b, wrong, right, _ = fields
        powers, values = [a - 1, b - 1], [np.abs(places)]
        if self._has_controls:
            powers, values = [*powers, wrong, right], [*values, low + span * values[0]]
        ends = np.concatenate([side for each in values for side in (each, 1 - each)], axis=1)
        np.maximum(ends, _TINY, out=ends)
        return log_integrals(
            np.concatenate(powers), ends, self._order, self._is_singular, log_factor
        )

    def __call__(self, cases: Ints, z: Floats) -> Floats:
        """The log likelihood of these cases at φ with these logits, as a density of p."""
        z = z.clip(-200, 200)
        true, false = pool_chances(self._size, expit(z), expit(-z))
        low, span = self._fields[:2, :, cases]
        # With signed places u, the plane is Σ slope × u = total.
        slopes = span * np.array([false, true + _TINY, np.ones(len(z))])
        total = -false * low[0] - true * (1 - low[1])
        ends = self._ends[..., cases]
        ranks, points = (slopes * (ends[1] - ends[0])).argsort(axis=0), np.arange(len(z))
        fields, slopes = self._fields[:, ranks, cases], slopes[ranks, points]
        ends = ends[:, ranks, points]
        terms = slopes * ends

        def along_lines(some: Ints, rest: Floats) -> Floats:
            """The log integral over the two wider variables, whose terms add up to `rest`."""
            inner, solved = terms.take(some, axis=2)[:, 1:].swapaxes(0, 1)
            both = (rest - solved[::-1]).clip(*inner), (rest - inner).clip(*solved)
            places = np.array(both).swapaxes(0, 1)
            places /= slopes[1:].take(some, axis=1)
            logs = self._integrate(fields[:, 1:].take(some, axis=2), places)
            return _times_length(logs, places[:, 0])

        def over_planes() -> Floats:
            first, last = ((total - terms[::-1, 1:].sum(axis=1)) / slopes[0]).clip(*ends[:, 0])
            # The integrand has a kink where a line runs into a corner, so the rule is split there.
            corners = ((total - terms[:, 1] - terms[::-1, 2]) / slopes[0]).clip(first, last)
            corners = np.where((ends[:, 1] % 1 == 0) & (ends[::-1, 2] % 1 == 0), corners, first)
            edges = np.sort([first, *corners, last], axis=0)
            piece, at = np.nonzero(edges[1:] > edges[:-1])
            places = np.array([edges[piece, at], edges[piece + 1, at]])
            rests = total[at] - slopes[0, at] * places

            def log_factor(some: Ints, s: Floats) -> Floats:
                rest = rests[0, some] * (1 - s) + rests[1, some] * s
                return along_lines(np.tile(at[some], len(s)), rest.ravel()).reshape(s.shape)

            means = self._integrate(fields[:, :1, at], places[:, None], log_factor)
            logs = np.full(len(z), NOTHING)
            np.logaddexp.at(logs, at, _times_length(means, places))
            return logs

        # A known rate is the narrowest variable, and leaves a single line.
        logs = over_planes() if span.all() else along_lines(points, total)
        return np.asarray(logs - np.log(slopes[2]) + self._log_scales[cases])


def _times_length(log_means: Floats, ends: Floats) -> Floats:
    length = ends[1] - ends[0]
    return np.where(length > 0, log_means + np.log(np.abs(length) + _TINY), NOTHING)

"""The joint posterior of the two error rates, by quadrature, for any kind of rate and readings.

Given both rates, each sample's φ is a one-dimensional integral. A product Gauss–Jacobi rule over
the rates joins them. It closes in on the mass, and then gains nodes until neighbouring ones differ
by about a standard error, so that a mixture over the nodes is smooth.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from noisycoin.model.blocks.noise import Noise
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.jacobi import ORDER, Tilted
from noisycoin.model.numerics.logs import exp_of, log_sum_exp
from noisycoin.model.progress import Progress, ignore_progress, stage

from .other_samples import OtherSamples
from .rate_axis import SEARCH_ORDER, RateAxis
from .samples import LOG_LEFT_OUT, Sample

MOST_NODES = 160_000
_MOST_WORK = 900_000
"""Nodes times the kinds of reading: about two seconds."""
_LEAST_ORDER, _MOST_ORDER = 24, 2048
_LOG_ALIASING = 18.0
_THINNING_ERROR = 3e-4


def reading_chances(alarms: tuple[Floats, Floats], misses: tuple[Floats, Floats]) -> Floats:
    """The `rates` that a `Sample` takes, from each error rate and its complement."""
    return np.array(np.broadcast_arrays(alarms[0], misses[1], alarms[1], misses[0])).reshape(4, -1)


class RateGrid:
    """The posterior on the nodes of two axes: the false-positive and the false-negative rate."""

    def __init__(
        self,
        axes: Sequence[RateAxis],
        samples: Sequence[Sample],
        progress: Progress = ignore_progress,
        order: int = ORDER,
        others: OtherSamples | None = None,
    ) -> None:
        self.axes, self.samples, self._others = tuple(axes), samples, others
        first, second = axes[0].nodes[:, :, None], axes[1].nodes[:, None, :]
        self.shape = axes[0].size, axes[1].size
        self.rates = reading_chances((first[1], first[2]), (second[1], second[2]))
        self.given: dict[Sample, Tilted] = {}
        """Each sample's φ at each node."""
        self.log_likelihood = others.log_likelihood(axes) if others else np.zeros(self.shape)
        alike = Counter(samples)
        self.kinds = sum(len(sample.pools) * (1 + len(sample.cuts)) for sample in alike)
        """Pool sizes times pieces of integrals, to which the work is proportional."""
        for index, (sample, count) in enumerate(alike.items()):
            progress(index / len(alike))
            self.given[sample] = sample.given(self.rates, order)
            self.log_likelihood += count * self.given[sample].log_total.reshape(self.shape)
        self._log_density = self.log_likelihood + first[4] + second[4]
        logs = self._log_density + first[3] + second[3]
        self.log_evidence = log_sum_exp(logs)
        """Of the readings in order, so with no binomial coefficient."""
        self.log_weights = logs - self.log_evidence
        self.weights = exp_of(self.log_weights).ravel()

    @property
    def noise(self) -> Noise:
        return Noise(self.axes[0].stated, self.axes[1].stated)

    def on(
        self, axes: Sequence[RateAxis], progress: Progress = ignore_progress, order: int = ORDER
    ) -> "RateGrid":
        """The same posterior on other nodes."""
        return RateGrid(axes, self.samples, progress, order, self._others)

    def without(self, sample: Sample) -> OtherSamples:
        own = self.given[sample].log_total.reshape(self.shape)
        return OtherSamples(self.axes, self.log_likelihood - own)

    @property
    def _free(self) -> list[int]:
        """The axes of uncertain rates."""
        return [index for index, size in enumerate(self.shape) if size > 1]

    def _end_rises(self, index: int) -> Floats:
        """How much the log likelihood rises over the last step to each end of an axis."""
        along = self.log_likelihood.swapaxes(0, index)
        return np.maximum(along[[0, -1]] - along[[1, -2]], 0)

    @cached_property
    def _log_bounds(self) -> Floats:
        """The log weights, with the slope carried on to any mass pressed against an end."""
        rises = np.zeros(self.shape)
        for index in self._free:
            axis = self.axes[index]
            near, far = np.abs(axis.nodes[0, [[0, -1], [1, -2]]] - axis.window)[..., None]
            rises.swapaxes(0, index)[[0, -1]] += self._end_rises(index) * (near / (far - near))
        room = sum(sample.best_log_likelihood for sample in self.samples) - self.log_likelihood
        rises = np.minimum(rises, np.maximum(room, 0))
        return np.asarray(np.minimum(self.log_weights + rises, 0))

    def narrowed_axes(self) -> list[RateAxis]:
        masses = (self._log_bounds.max(axis=1 - index) for index in (0, 1))
        return [axis.narrowed_to(logs) for axis, logs in zip(self.axes, masses, strict=True)]

    @cached_property
    def _allowance(self) -> Floats:
        """One over the squared step, in sds, that each node can bear. Light nodes bear more."""
        slack = _LOG_ALIASING + self.log_weights - self.log_weights.max()
        return np.asarray(np.maximum(slack, 0) / (2 * math.pi**2))

    def shortfall(self, sample: Sample) -> Floats:
        """How many times more nodes each axis needs, for the mixture of this sample's φ."""
        given, needs = self.given[sample], np.zeros(2)
        means = given.mean.reshape(self.shape)
        allowance = self._allowance / (given.variance.reshape(self.shape) + 1e-300)
        for index in self._free:
            along, bearable = (each.swapaxes(0, index) for each in (means, allowance))
            steps = (along[1:] - along[:-1]) ** 2
            needs[index] = (steps * np.minimum(bearable[1:], bearable[:-1])).max()
        return np.sqrt(needs)

    def wanted_orders(self, *, for_mixtures: bool) -> Floats:
        """The nodes that each axis needs, from the curvature of the log density."""
        needs = np.zeros(2)
        for index in self._free:
            logs, allowance = (a.swapaxes(0, index) for a in (self._log_density, self._allowance))
            # In the nodes' own spacing a power of the distance to an end looks curved too.
            bends = np.abs(logs[1:-3] + logs[3:-1] - 2 * logs[2:-2]) * allowance[2:-2]
            # A Gauss rule's error on an exponential is about exp(−24 / its rise at the end).
            slack = _LOG_ALIASING + self._log_bounds.swapaxes(0, index)[[0, -1]]
            needs[index] = max(bends.max(), (self._end_rises(index) * slack).max() / 24)
        if for_mixtures:
            needs += np.max([self.shortfall(sample) for sample in self.given], axis=0) ** 2
            needs = np.maximum(needs, 9 * np.any([self._has_tail(each) for each in self.given], 0))
        return np.asarray(np.sqrt(needs) * self.shape)

    def _has_tail(self, sample: Sample) -> list[bool]:
        """Whether φ's spread soars at an end of each axis, as it does towards a blind test."""
        variance = self.given[sample].variance.reshape(self.shape)
        weights, least = self.weights.reshape(self.shape), 1e-5 * self.moments(sample)[1] ** 2
        found = [False, False]
        for index in self._free:
            ends, inner = (variance.take(places, index) for places in ([0, -1], [1, -2]))
            found[index] = (weights.take([0, -1], index) * ends)[ends > 2 * inner].sum() > least
        return found

    def moments(self, sample: Sample) -> tuple[float, float]:
        """The posterior mean and sd of a sample's φ."""
        given = self.given[sample]
        mean = float(self.weights @ given.mean)
        return mean, math.sqrt(self.weights @ (given.variance + (given.mean - mean) ** 2))

    def thinned(self, most: int) -> "RateGrid":
        """The same posterior on about `most` nodes, or up to 9 times as many if it needs them."""
        for nodes in (most, 3 * most, 9 * most):
            if len(self.weights) <= nodes:
                return self
            thin = self.on(self.axes_with(np.array(self.shape, float), nodes))
            if abs(thin.log_evidence - self.log_evidence) < _THINNING_ERROR:
                break
        return thin

    def axes_with(self, wanted: Floats, most: int) -> list[RateAxis]:
        """The axes with these orders, or as near as `most` nodes in all allow."""
        is_free = np.array(self.shape) > 1
        least = np.where(is_free, min(_LEAST_ORDER, max(math.isqrt(most), 16)), 1)
        orders = np.where(is_free, np.clip(wanted, least, _MOST_ORDER), 1)
        if orders.prod() > most:
            orders = np.maximum(orders * math.sqrt(most / orders.prod()), least)
            orders = np.minimum(orders, np.maximum(most / orders[::-1], least))
        # Rules are cached, so few orders are used.
        steps = np.maximum(2 ** np.floor(np.log2(orders) - 3), 4)
        rounded = (np.ceil(orders / steps) * steps).astype(int).tolist()
        axes = [replace(axis, order=n) for axis, n in zip(self.axes, rounded, strict=True)]
        if (orders >= wanted).all():
            return axes
        # The likelihood falls in a step where a rate passes the least or the greatest share.
        counts = [sample.commonest[1:] for sample in self.samples if sample.tested]
        shares = sorted((a / (a + b), math.sqrt(a * b / (a + b) ** 3)) for a, b in counts)
        shares = shares[:1] + shares[-1:]
        return [axes[0].cut_at(shares), axes[1].cut_at([(1 - p, sd) for p, sd in shares])]


def _closed_in(grid: RateGrid, progress: Progress, order: int = SEARCH_ORDER) -> RateGrid:
    """With windows that fit the mass."""
    while (axes := grid.narrowed_axes()) != list(grid.axes):
        grid = grid.on(axes, progress, order)
    return grid


def _first_look(noise: Noise, samples: Sequence[Sample], progress: Progress) -> RateGrid:
    """`_closed_in`, from where the priors have their mass, or wider if the readings conflict."""
    drop = sum(math.log1p(each.tested * each.commonest.size) / 2 for each in samples) - LOG_LEFT_OUT
    drop += sum(len(sample.pools) for sample in samples) + 2
    axes = [RateAxis.round_prior(rate, drop) for rate in noise.rates]
    grid = _closed_in(RateGrid(axes, samples, progress, SEARCH_ORDER), progress)
    needed = sum(each.best_log_likelihood for each in samples) - grid.log_evidence - LOG_LEFT_OUT
    wider = [RateAxis.round_prior(rate, max(needed, drop)) for rate in noise.rates]
    return grid if wider == axes else _closed_in(grid.on(wider, progress, SEARCH_ORDER), progress)


def fit_rates(
    noise: Noise,
    samples: Sequence[Sample],
    progress: Progress = ignore_progress,
    *,
    for_mixtures: bool = True,
    most_nodes: int = MOST_NODES,
    others: OtherSamples | None = None,
) -> RateGrid:
    """The error rates' posterior, given samples that share them.

    Without `for_mixtures` it is good for means and the evidence, and not for φ's density.
    """
    if not noise.is_uncertain:
        return RateGrid([RateAxis(rate) for rate in noise.rates], samples, progress)
    if others:
        pairs = zip(others.axes, noise.rates, strict=True)
        axes = [replace(axis, stated=rate, order=2 * SEARCH_ORDER) for axis, rate in pairs]
        grid = _closed_in(RateGrid(axes, samples, order=SEARCH_ORDER, others=others), progress)
    else:
        grid = _first_look(noise, samples, stage(progress, 0, 0.2))
    most = min(most_nodes, _MOST_WORK // max(grid.kinds, 1))
    if grid.wanted_orders(for_mixtures=False).max() > 4 * _LEAST_ORDER and most > 10_000:
        # A closer look may show that one of two peaks, or much of a window, is empty.
        axes = [replace(axis, order=3 * SEARCH_ORDER) for axis in grid.axes]
        part = stage(progress, 0.2, 0.2)
        grid = _closed_in(grid.on(axes, part, SEARCH_ORDER), part)
    part = stage(progress, 0.2, 1)
    for turn in range(4):
        wanted = grid.wanted_orders(for_mixtures=for_mixtures)
        finer = grid.axes_with(np.maximum(1.05 * wanted, grid.shape), most)
        if (
            turn
            and max(new.size / old.size for new, old in zip(finer, grid.axes, strict=True)) < 1.3
        ):
            break
        grid = grid.on(finer, part)
        changes = zip(axes := grid.narrowed_axes(), finer, strict=True)
        if any(np.ptp(new.window) < 0.3 * np.ptp(old.window) for new, old in changes):
            axes = [replace(axis, order=_LEAST_ORDER) for axis in axes]
            grid = _closed_in(grid.on(axes, part), part, ORDER)
    return grid

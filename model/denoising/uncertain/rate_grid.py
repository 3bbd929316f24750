"""The joint posterior of the two error rates, by quadrature, for any kind of rate and readings.

Given both rates, each sample's φ is a one-dimensional integral. A product Gauss–Jacobi rule over
the rates joins them. It closes in on the mass, and then gains nodes until neighbouring ones differ
by about a standard error, so that a mixture over the nodes is smooth.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.jacobi import ORDER, TIGHT, Tilted, narrowed, nodes_in
from noisycoin.model.numerics.logs import exp_of, log_sum_exp
from noisycoin.model.progress import Progress, ignore_progress, stage

from .samples import Sample

MOST_NODES = 160_000
_MOST_WORK = 900_000
"""Nodes times the kinds of reading: about two seconds."""
_SEARCH_ORDER, _LEAST_ORDER, _MOST_ORDER = 14, 24, 2048
_LOG_ALIASING = 18.0


@dataclass(frozen=True)
class RateAxis:
    """Nodes for one error rate. `window` is on the scale that runs from 0 to 1 over its range."""

    stated: float | UncertainRate
    order: int = _SEARCH_ORDER
    window: tuple[float, float] = (0.0, 1.0)

    @cached_property
    def nodes(self) -> Floats:
        """Rows: the place in the range, the rate, 1 − the rate, the log weight, the log prior."""
        if not isinstance(rate := self.stated, UncertainRate):
            return np.array([0.0, rate, 1 - rate, 0.0, 0.0])[:, None]
        beta = rate if rate.is_stretched else rate.shapes
        low, high = np.array(self.window)[:, None]
        t, rest, log_weights, log_prior = nodes_in(low, high, beta.alpha, beta.beta, self.order)
        wrong, right = rate.stretch(t, rest)
        if rate.is_stretched and rate.tested:
            log_prior = log_prior + rate.log_controls(wrong, right) - rate.tilted().log_total
        return np.array(np.broadcast_arrays(t, wrong, right, log_weights, log_prior))[..., 0]

    @property
    def size(self) -> int:
        return int(self.nodes.shape[1])

    def narrowed_to(self, log_masses: Floats) -> "RateAxis":
        """With a smaller window, if the masses at the nodes leave much of this one empty."""
        if self.size == 1:
            return self
        ends = np.array(self.window)[:, None]
        low, high = narrowed(ends[0], ends[1], self.nodes[0][:, None], log_masses[:, None])
        is_settled = high[0] - low[0] >= TIGHT * (self.window[1] - self.window[0])
        return self if is_settled else replace(self, window=(float(low[0]), float(high[0])))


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
    ) -> None:
        self.axes, self.samples = tuple(axes), samples
        first, second = axes[0].nodes[:, :, None], axes[1].nodes[:, None, :]
        self.shape = axes[0].size, axes[1].size
        self.rates = reading_chances((first[1], first[2]), (second[1], second[2]))
        self.given: dict[Sample, Tilted] = {}
        """Each sample's φ at each node."""
        self.log_likelihood = np.zeros(self.shape)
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

    def narrowed_axes(self) -> list[RateAxis]:
        # Mass can be pressed against an end, beyond the last node, so the slope is carried on.
        rises = np.zeros(self.shape)
        for index in np.flatnonzero(np.array(self.shape) > 1).tolist():
            along = np.moveaxis(self.log_likelihood, index, 0)
            np.moveaxis(rises, index, 0)[[0, -1]] += (along[[0, -1]] - along[[1, -2]]).clip(0) / 4
        room = sum(sample.best_log_likelihood for sample in self.samples) - self.log_likelihood
        logs = np.minimum(self.log_weights + np.minimum(rises, room.clip(0)), 0)
        masses = (log_sum_exp(logs, axis=1 - index) for index in (0, 1))
        return [axis.narrowed_to(logs) for axis, logs in zip(self.axes, masses, strict=True)]

    @cached_property
    def _allowance(self) -> Floats:
        """One over the squared step, in sds, that each node can bear. Light nodes bear more."""
        slack = _LOG_ALIASING + self.log_weights - self.log_weights.max()
        return np.asarray(np.maximum(slack, 0) / (2 * math.pi**2))

    def shortfall(self, sample: Sample) -> Floats:
        """How many times more nodes each axis needs, for the mixture of this sample's φ."""
        information = sample.information(self.rates, self.given[sample].mean)
        needs = np.zeros(2)
        for index, axis in enumerate(self.axes):
            if axis.size > 1:
                steps = np.expand_dims(np.gradient(axis.nodes[1]) ** 2, 1 - index)
                squares = information[index].reshape(self.shape) * steps
                needs[index] = (squares * self._allowance).max()
        return np.sqrt(needs)

    def wanted_orders(self, *, for_mixtures: bool) -> Floats:
        """The nodes that each axis needs, from the curvature of the log density."""
        needs = np.zeros(2)
        for index, axis in enumerate(self.axes):
            if axis.size > 1:
                # In the nodes' own spacing a power of the distance to an end looks curved too.
                inner = np.arange(2, axis.size - 2)
                bends = np.abs(np.diff(self._log_density, 2, axis=index)).take(inner - 1, index)
                needs[index] = (bends * self._allowance.take(inner, index)).max()
        if for_mixtures and self.given:
            needs += np.max([self.shortfall(sample) for sample in self.given], axis=0) ** 2
            needs = np.maximum(needs, 9 * np.any([self._has_tail(each) for each in self.given], 0))
        return np.asarray(np.sqrt(needs) * self.shape)

    def _has_tail(self, sample: Sample) -> list[bool]:
        """Whether φ's spread soars at an end of each axis, as it does towards a blind test."""
        variance = self.given[sample].variance.reshape(self.shape)
        weights, least = self.weights.reshape(self.shape), 1e-5 * self.moments(sample)[1] ** 2
        found = [False, False]
        for index in np.flatnonzero(np.array(self.shape) > 1).tolist():
            ends, inner = (variance.take(places, index) for places in ([0, -1], [1, -2]))
            found[index] = (weights.take([0, -1], index) * ends)[ends > 2 * inner].sum() > least
        return found

    def moments(self, sample: Sample) -> tuple[float, float]:
        """The posterior mean and sd of a sample's φ."""
        given = self.given[sample]
        mean = float(self.weights @ given.mean)
        return mean, math.sqrt(self.weights @ (given.variance + (given.mean - mean) ** 2))

    def thinned(self, most: int) -> "RateGrid":
        """The same posterior on about `most` nodes or fewer."""
        if len(self.weights) <= most:
            return self
        return RateGrid(_with_orders(self.axes, np.array(self.shape, float), most), self.samples)


def _with_orders(axes: Sequence[RateAxis], wanted: Floats, most: int) -> list[RateAxis]:
    """Axes with these orders, or as near as `most` nodes in all allow."""
    is_free = np.array([axis.size > 1 for axis in axes])
    least = np.where(is_free, min(_LEAST_ORDER, max(math.isqrt(most), 16)), 1)
    orders = np.where(is_free, np.clip(wanted, least, _MOST_ORDER), 1)
    if orders.prod() > most:
        orders = np.maximum(orders * math.sqrt(most / orders.prod()), least)
        orders = np.minimum(orders, np.maximum(most / orders[::-1], least))
    # Rules are cached, so few orders are used.
    steps = np.maximum(2 ** np.floor(np.log2(orders) - 3), 4)
    rounded = (np.ceil(orders / steps) * steps).astype(int).tolist()
    return [replace(axis, order=order) for axis, order in zip(axes, rounded, strict=True)]


def _closed_in(
    axes: list[RateAxis], samples: Sequence[Sample], progress: Progress, order: int = _SEARCH_ORDER
) -> RateGrid:
    """A rough grid whose windows fit the mass."""
    while True:
        grid = RateGrid(axes, samples, progress, order)
        if (axes := grid.narrowed_axes()) == list(grid.axes):
            return grid


def fit_rates(
    noise: Noise,
    samples: Sequence[Sample],
    progress: Progress = ignore_progress,
    *,
    for_mixtures: bool = True,
    most_nodes: int = MOST_NODES,
) -> RateGrid:
    """The error rates' posterior, given samples that share them.

    Without `for_mixtures` it is good for means and the evidence, and not for φ's density.
    """
    axes = [RateAxis(noise.false_positive), RateAxis(noise.false_negative)]
    if not noise.is_uncertain:
        return RateGrid(axes, samples, progress)
    grid = _closed_in(axes, samples, stage(progress, 0, 0.2))
    most = min(most_nodes, _MOST_WORK // max(grid.kinds, 1))
    if grid.wanted_orders(for_mixtures=False).max() > 4 * _LEAST_ORDER and most > 10_000:
        # A closer look may show that one of two peaks, or much of a window, is empty.
        axes = [replace(axis, order=3 * _SEARCH_ORDER) for axis in grid.axes]
        grid = _closed_in(axes, samples, stage(progress, 0.2, 0.2))
    for turn in range(4):
        wanted = grid.wanted_orders(for_mixtures=for_mixtures)
        finer = _with_orders(grid.axes, np.maximum(1.05 * wanted, grid.shape), most)
        if (
            turn
            and max(new.size / old.size for new, old in zip(finer, grid.axes, strict=True)) < 1.3
        ):
            break
        grid = RateGrid(finer, samples, stage(progress, 0.2, 1))
        pairs = zip(axes := grid.narrowed_axes(), finer, strict=True)
        if any(np.ptp(new.window) < 0.3 * np.ptp(old.window) for new, old in pairs):
            axes = [replace(axis, order=_LEAST_ORDER) for axis in axes]
            grid = _closed_in(axes, samples, stage(progress, 0.2, 1), ORDER)
    return grid

"""Fresh bits with uncertain noise, by summing over latent counts.

The latent counts are x and y: how many of the ones, and of the zeros, have a true bit of 1. Given
them, φ and both rates are independent betas. Joseph, Gyorkos and Coupal (1995) sample these counts;
here they are summed out. Each sum is over a mixture of binomials, so `strided` can skip most of its
terms.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.logs import exp_of, log_of, log_sum_exp
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.progress import Progress, ignore_progress, stage

from .confusion_table import CountGrid, TableFactors
from .mixture import beta_mixture
from .strides import CORE_STRIDE

_USUAL_FURTHER_READINGS = 100
_NEGLIGIBLE_LOG = -60.0
_WIDE_TERMS = 2 * 10**6


def is_quick(noise: Noise, data: Data) -> bool:
    """Whether both fits take under about 10 ms."""
    if noise.is_stretched:
        return data.trials <= 1000
    return not noise.is_uncertain or (
        data.trials <= 10_000 and data.successes * data.failures <= 2 * 10**6
    )


def is_small(noise: Noise, data: Data) -> bool:
    """Whether the rates' posteriors, too, are quick enough for a drag."""
    rarer = min(data.successes, data.failures)
    return not noise.is_uncertain or (data.trials <= 5000 and rarer <= 60)


def updated(prior: Prior, events: Ints, others: Ints) -> tuple[Floats, Floats]:
    """The shapes of a beta prior after `events` successes and `others` failures."""
    return prior.alpha + events.astype(float), prior.beta + others.astype(float)


def _convolve(grids: list[CountGrid], step: int, progress: Progress) -> tuple[Ints, Floats]:
    """Each k that occurs, all multiples of `step`, and log Σ f(x) g(k − x).

    The terms are too many to hold at once, so one pass finds each k's largest, and a second adds
    them up relative to it.
    """
    grids = [replace(grid, x=grid.x // step, y=-(-grid.y // step)) for grid in grids]
    size = max(grid.x[-1] + grid.y[-1] for grid in grids) + 1
    top, sums = np.full(size, -np.inf), np.zeros(size)
    done = np.cumsum([0, *(grid.size for grid in grids * 2)]) / sum(2 * grid.size for grid in grids)
    for index, grid in enumerate(grids * 2):
        for _, k, logs in grid.blocks(stage(progress, done[index], done[index + 1])):
            if index < len(grids):
                np.maximum.at(top, k.ravel(), logs.ravel())
            else:
                logs -= top.take(k)
                terms = np.exp(np.maximum(logs, -100, out=logs), out=logs)
                np.add.at(sums, k.ravel(), terms.ravel())
    found = np.flatnonzero(sums)
    return found * step, top[found] + np.log(sums[found])


def _span(counts: Ints, matters: NDArray[np.bool_]) -> tuple[int, int]:
    return int(counts[matters].min()), int(counts[matters].max())


class _Marginals(NamedTuple):
    """The posterior probability of each x and each y of a grid."""

    grid: CountGrid
    of_x: Floats
    of_y: Floats
    coarseness: float

    @property
    def bounds(self) -> tuple[tuple[int, int], tuple[int, int]]:
        least = math.exp(_NEGLIGIBLE_LOG)
        return _span(self.grid.x, self.of_x > least), _span(self.grid.y, self.of_y > least)


class _Convolution:
    """f ∗ g, which the prior of φ does not change."""

    def __init__(self, noise: Noise, data: Data, progress: Progress) -> None:
        self.factors = TableFactors(noise, data.successes, data.failures, _USUAL_FURTHER_READINGS)
        corners, others = self.factors.aligned_grids()
        parts = [_convolve([corners], 1, stage(progress, 0, 0))]
        if others:
            parts.append(_convolve(others, CORE_STRIDE, stage(progress, 0, 0.8)))
        self.k: Ints = np.concatenate([k for k, _ in parts])
        self.logs: Floats = np.concatenate([logs for _, logs in parts])
        self._trials = data.trials

    def mixture(self, prior: Prior, log_weights: Floats, progress: Progress) -> Posterior:
        return beta_mixture(log_weights, *updated(prior, self.k, self._trials - self.k), progress)

    @cached_property
    def likelihood(self) -> Posterior:
        logs = self.logs + self.factors.log_h(Prior(1, 1))[self.k]
        return self.mixture(Prior(1, 1), logs - log_sum_exp(logs), ignore_progress)


class LatentCounts:
    """The posterior of x and y: the ones and the zeros whose true bit is 1."""

    def __init__(
        self,
        prior: Prior,
        noise: Noise,
        data: Data,
        progress: Progress = ignore_progress,
        convolution: _Convolution | None = None,
    ) -> None:
        self.prior, self.noise = prior, noise
        self.ones, self.zeros, self.trials = data.successes, data.failures, data.trials
        self.convolution = convolution or _Convolution(noise, data, progress)
        self.factors, self._k = self.convolution.factors, self.convolution.k
        self.log_h = self.factors.log_h(prior)
        """With f and g, this gives the posterior probability of x and y."""
        self.log_evidence = log_sum_exp(self._log_weights())
        self.log_h -= self.log_evidence
        self.phi = self.convolution.mixture(prior, self._log_weights(), stage(progress, 0.8, 0.8))

    def _log_weights(self) -> Floats:
        return self.convolution.logs + self.log_h[self._k]

    @property
    def likelihood(self) -> Posterior:
        """φ's likelihood scaled to an area of 1, which is its posterior under a flat prior."""
        return self.phi if self.prior == Prior(1, 1) else self.convolution.likelihood

    def _marginals_at(self, coarseness: float) -> _Marginals:
        low, high = _span(self._k, self._log_weights() > _NEGLIGIBLE_LOG)
        # One step further, since a cell that is nearly always empty still has a mean.
        low, high = low - 1, high + 1
        grid = self.factors.grid(coarseness)
        grid = grid.within((low - self.zeros, high), (low - self.ones, high))
        of_x, of_y = np.zeros(len(grid.x)), np.zeros(len(grid.y))
        for rows, k, logs in grid.blocks():
            logs += self.log_h.take(k)
            weights = exp_of(logs)
            of_x[rows] = weights.sum(axis=1)
            of_y += weights.sum(axis=0)
        return _Marginals(grid, of_x, of_y, coarseness)

    @cached_property
    def _marginals(self) -> _Marginals:
        """A very wide posterior needs fewer terms, which shows in their still adding up to 1."""
        if (grid := self.factors.grid()).size > _WIDE_TERMS:
            coarse = self._marginals_at(2)
            if abs(coarse.of_x.sum() - 1) < 1e-9 and grid.within(*coarse.bounds).size > _WIDE_TERMS:
                return coarse
        return self._marginals_at(1)

    def imputed_log_odds(self) -> tuple[float | None, float | None]:
        """Posterior log odds that the bit is 1 behind a one, and behind a zero, if there is one."""

        def log_odds(weights: Floats, true: Ints, readings: int) -> float | None:
            logs = log_of([weights @ true, weights @ (readings - true)])
            return float(logs[0] - logs[1]) if readings else None

        grid, of_x, of_y, _ = self._marginals
        return log_odds(of_x, grid.x, self.ones), log_odds(of_y, grid.y, self.zeros)

    @cached_property
    def bounds(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """The ranges of x and y that hold all but a negligible share of the posterior."""
        return self._marginals.bounds

    @property
    def coarseness(self) -> float:
        """How much longer the strides may be."""
        return self._marginals.coarseness

    @cached_property
    def bulk(self) -> CountGrid:
        """The grid within `bounds`, for means over the posterior."""
        return self.factors.grid(self.coarseness).within(*self.bounds)

    def terms(self) -> Iterator[tuple[Ints, Ints, Floats]]:
        """The latent counts that matter, a block at a time: x, y and their probability."""
        grid = self.bulk
        for rows, k, logs in grid.blocks():
            logs += self.log_h.take(k)
            row, column = np.nonzero(logs > -40)
            yield grid.x[rows][row], grid.y[column], np.exp(logs[row, column])

    def conditional_means(self) -> Iterator[tuple[Floats, Floats, Floats]]:
        """Blocks of weights, with the means of φ and of a `Sample`'s rates given x and y."""
        for x, y, weights in self.terms():
            pairs = []
            for rate, positive in zip(self.noise.rates, (False, True), strict=True):
                if isinstance(rate, UncertainRate):
                    shapes = np.array(self.rate_shapes(rate.shapes, x, y, positive=positive))
                else:
                    shapes = np.outer([rate, 1 - rate], np.ones(len(x)))
                pairs.append(shapes / shapes.sum(axis=0))
            (alarms, clears), (misses, hits) = pairs
            phi = (self.prior.alpha + x + y) / (self.prior.strength + self.trials)
            yield weights, phi, np.array([alarms, hits, clears, misses])

    def rate_shapes(
        self, rate: Prior, x: Ints, y: Ints, *, positive: bool
    ) -> tuple[Floats, Floats]:
        """The shapes of an error rate's posterior given x and y, from its prior `rate`.

        It is the false-negative rate if `positive`, and else the false-positive rate.
        """
        wrong, right = (y, x) if positive else (self.ones - x, self.zeros - y)
        return updated(rate, wrong, right)


latest_latent_counts: dict[tuple[Prior, Noise, int, int], LatentCounts] = {}


def latent_counts_of(
    prior: Prior, noise: Noise, data: Data, progress: Progress = ignore_progress
) -> LatentCounts:
    """`LatentCounts`, with only the latest cached for other views, as one can take 100 MB."""
    key = (prior, noise, data.trials, data.successes)
    latent = latest_latent_counts.get(key)
    if latent is None:
        # A new prior, as in a drag, keeps the convolution.
        olds = latest_latent_counts.copy()
        kept = next((olds[old].convolution for old in olds if old[1:] == key[1:]), None)
        del olds
        latest_latent_counts.clear()
        latent = latest_latent_counts[key] = LatentCounts(prior, noise, data, progress, kept)
    return latent

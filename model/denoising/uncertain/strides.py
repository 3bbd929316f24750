"""A sum over 0 … n in about 6 √n terms, for any mixture of binomials on that range.

A binomial of standard deviation σ is summed to about 1e-11 by every (σ / 1.2)th term. So the
stride doubles from each end towards the middle, with smooth steps that keep that accuracy.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from noisycoin.model.numerics.arrays import Floats, Ints

CORE_STRIDE = 32
_TRANSITION_SDS = 7
_LEAST_WEIGHT = 1e-10

Strides = tuple[Ints, Floats]
"""The counts to visit, and their log weights."""


class _Doubling(NamedTuple):
    """The smooth step to a longer stride, at `start` from each end and with an sd of `step`."""

    stride: int
    start: float
    step: float

    def share(self, counts: Ints, trials: int) -> Floats:
        """How much of each term is left to this stride and longer ones."""
        depths, shares = np.minimum(counts, trials - counts), np.ones(len(counts))
        rising = np.flatnonzero(depths < self.start + 9 * self.step)
        shares[rising] = ndtr((depths[rising] - self.start) / self.step)
        return shares


def _doublings(trials: int, coarseness: float = 1) -> Iterator[_Doubling]:
    stride = 2
    while 4 * (variance := (1.45 * stride / coarseness**2 + 8.5) * stride) < trials:
        step = stride * (1.5 + stride / (32 * coarseness**2))
        start = trials / 2 * (1 - math.sqrt(1 - 4 * variance / trials))
        if start + _TRANSITION_SDS * step > trials / 2:
            return
        yield _Doubling(stride, start, step)
        stride *= 2


def _visited(counts: Ints, weights: Floats) -> Strides:
    matters = weights > _LEAST_WEIGHT
    return counts[matters], np.log(weights[matters])


@lru_cache(maxsize=16)
def strided(trials: int, extra: int = 0, coarseness: float = 1) -> Strides:
    """The counts to visit and their log weights, for any n from `trials` to `trials + extra`.

    A coarseness of 2 halves the terms, and suits only mixtures far wider than a binomial.
    """
    weights = np.ones(trials + extra + 1)
    for doubling in _doublings(trials, coarseness):
        stride, half = doubling.stride, doubling.stride // 2
        moved_weight = half * doubling.share(np.arange(0, len(weights), half), trials)
        weights[::stride] += moved_weight[::2]
        weights[half::stride] -= moved_weight[1::2]
    return _visited(np.arange(len(weights)), weights)


def ends_and_cores(trials: int) -> tuple[Strides, list[Strides]]:
    """`strided` in two parts: the ends, and the core whose strides are at least `CORE_STRIDE`.

    A stride may start anywhere, so there is a core for each remainder. Any one completes the sum.
    """
    counts, log_weights = strided(trials)
    doubling = next((each for each in _doublings(trials) if each.stride == CORE_STRIDE), None)
    if doubling is None:
        return (counts, log_weights), []
    weights, share = np.exp(log_weights), doubling.share(counts, trials)
    in_core = (counts % CORE_STRIDE == 0) & (share > _LEAST_WEIGHT / CORE_STRIDE**2)
    core, full = counts[in_core], np.where(share < 1, CORE_STRIDE, weights)[in_core]
    weights[in_core] -= full * share[in_core]
    shifted = core + np.arange(CORE_STRIDE)[:, None]
    cores = [_visited(each, full * doubling.share(each, trials)) for each in shifted]
    return _visited(counts, weights), cores

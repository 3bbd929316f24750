"""A sum over 0 … n in about 6 √n terms, for any mixture of binomials on that range.

A binomial of standard deviation σ is summed to about 1e-11 by every (σ / 1.2)th term. So the
stride doubles from each end towards the middle, with smooth steps that keep that accuracy.
"""

import math
from functools import lru_cache

import numpy as np
from scipy.special import ndtr

from noisycoin.model.numerics.arrays import Floats, Ints

_TRANSITION_SDS = 7


@lru_cache(maxsize=16)
def strided(trials: int, extra: int = 0, coarseness: float = 1) -> tuple[Ints, Floats]:
    """The counts to visit and their log weights, for any n from `trials` to `trials + extra`.

    A coarseness of 2 halves the terms, and suits only mixtures far wider than a binomial.
    """
    weights = np.ones(trials + extra + 1)
    half = 1
    while True:
        stride = 2 * half
        variance = (1.45 * stride / coarseness**2 + 8.5) * stride
        step = stride * (1.5 + stride / (32 * coarseness**2))
        if 4 * variance >= trials:
            break
        start = trials / 2 * (1 - math.sqrt(1 - 4 * variance / trials))
        if start + _TRANSITION_SDS * step > trials / 2:
            break
        counts = np.arange(0, len(weights), half)
        moved_weight = half * ndtr((np.minimum(counts, trials - counts) - start) / step)
        weights[::stride] += moved_weight[::2]
        weights[half::stride] -= moved_weight[1::2]
        half = stride
    visited = np.flatnonzero(weights > 1e-10)
    return visited, np.log(weights[visited])

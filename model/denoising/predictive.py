"""The number of ones in some further readings."""

from functools import lru_cache

import numpy as np
from scipy.special import binom

from noisycoin.model.numerics.arrays import Floats

MAX_FURTHER_READINGS = 1000


@lru_cache(maxsize=8)
def _outcomes(readings: int) -> tuple[Floats, Floats]:
    ones = np.arange(readings + 1.0)
    return np.stack([ones, readings - ones], axis=1), binom(readings, ones)


def mixed_binomial(readings: int, weights: Floats, one: Floats, zero: Floats) -> Floats:
    """P(0 … `readings` ones), where each weight has its own chances of a one and a zero.

    Several sets of weights, as columns, give a row each. Quick, up to `MAX_FURTHER_READINGS`.
    `special.log_binomial` has no such limit.
    """
    counts, ways = _outcomes(readings)
    chances = np.array([one, zero])
    logs = np.log(chances, out=np.full(chances.shape, -1e300), where=chances > 0)
    return np.asarray(ways * (np.exp(counts @ logs) @ weights).T)

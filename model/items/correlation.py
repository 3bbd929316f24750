"""Errors that go together: what n readings are worth, and how ρ is learned.

An item that fools every rater looks easy, so readings alone show only part of ρ. They can show
well enough whether there is any. Gold labels show all of it.
"""

import math

import numpy as np
from scipy.special import log_expit

from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.logs import log_sum_exp

_GRID = np.linspace(0, 1, 101)[:-1]
_SLAB = _GRID * (1 - _GRID) ** 4
_PRIOR = np.append(0.5, 0.5 * _SLAB[1:] / _SLAB.sum())
"""Even odds that errors are independent. Otherwise Beta(2, 5), whose mode is 0.2."""
_SHARES_SEEN = (np.arange(400) + 0.5) / 400
_MOST_SEEN = 0.5
_LIKELY_INDEPENDENT = 0.8


def design_effect(readings: Floats | float, correlation: Floats | float) -> Floats:
    """How many readings of one item it takes to match one independent reading (Kish 1965)."""
    return np.asarray(1 + np.maximum(readings - 1, 0) * correlation)


def worth(readings: Floats | float, correlation: float) -> Floats:
    """The number of independent readings that these are worth: n / (1 + (n − 1) ρ)."""
    return np.asarray(readings / design_effect(readings, correlation))


def readings_log_likelihood(seen: float, sd: float) -> Floats:
    """On the grid of ρ. The readings show a share of ρ, which is equally likely to be any."""
    if math.isinf(sd):
        return np.zeros(len(_GRID))
    misses = (min(max(seen, 0), _MOST_SEEN) - np.outer(_GRID, _SHARES_SEEN)) / sd
    return log_sum_exp(-(misses**2) / 2, axis=1)


def gold_log_likelihood(truth: Floats, base: Floats, evidence: Floats, readings: Floats) -> Floats:
    """On the grid of ρ: how well it forecasts gold rows from their `base` log odds and readings."""
    sign = 2 * truth - 1
    return np.array(
        [log_expit(sign * (base + evidence / design_effect(readings, rho))).sum() for rho in _GRID]
    )


def estimate(log_likelihood: Floats) -> float:
    """The posterior mean of ρ, or 0 where the odds are 4 to 1 that errors are independent."""
    weights = _PRIOR * np.exp(log_likelihood - log_likelihood.max())
    weights /= weights.sum()
    return 0.0 if weights[0] > _LIKELY_INDEPENDENT else float(weights @ _GRID)

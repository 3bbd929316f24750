"""Other ways to state a beta prior."""

import math

from scipy.special import betaincc, btdtria

from noisycoin.model.errors import InputError
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.numerics.roots import bracketed_newton
from noisycoin.model.text import formatting

from .fields import MAX_SHAPE, MIN_SHAPE
from .prior import Prior

TAIL = 0.025
"""What "95% sure" leaves on each side."""

PRESETS = {
    "Flat": Prior(1, 1),
    "Jeffreys": Prior(0.5, 0.5),
    "Probably fair": Prior(10, 10),
    "Surely fair": Prior(200, 200),
    "Probably low": Prior(1, 9),
    "Probably high": Prior(9, 1),
    "One end or the other": Prior(0.1, 0.1),
}


def _prior(alpha: float, beta: float) -> Prior:
    shapes = [formatting.rounded(shape, 9) for shape in (alpha, beta)]
    if not all(MIN_SHAPE <= shape <= MAX_SHAPE for shape in shapes):
        raise InputError("That needs a shape outside the limits, 0.0001 to 1e9.")
    return Prior(*shapes)


def prior_with_mean(mean: float, strength: float) -> Prior:
    return _prior(mean * strength, (1 - mean) * strength)


def sure_ends(prior: Prior) -> tuple[float, float]:
    """The ends from which `prior_between` gives this prior."""
    if prior.alpha == 1 and prior.beta != 1:
        return 0.0, -math.expm1(math.log(2 * TAIL) / prior.beta)
    if prior.beta == 1 and prior.alpha != 1:
        return (2 * TAIL) ** (1 / prior.alpha), 1.0
    density = beta_distribution(prior.alpha, prior.beta)
    return density.ppf(TAIL), density.ppf(1 - TAIL)


def prior_between(low: float, high: float) -> Prior:
    """The beta that is 95% sure of `low` to `high`, with equal tails.

    An end at 0 or 1 has no tail. The density is then level there, and the other tail is 5%.
    """
    if not 0 <= low < high <= 1:
        raise InputError("The ends must lie between 0 and 1, with the lower one first.")
    if low == 0 or high == 1:
        alpha = math.log(2 * TAIL) / math.log(low) if low else 1
        return _prior(alpha, math.log(2 * TAIL) / math.log1p(-high) if high < 1 else 1)

    def alpha_for(beta: float) -> float:
        return float(btdtria(TAIL, beta, low))

    def excess(log_beta: float) -> tuple[float, float]:
        beta = math.exp(log_beta)
        return TAIL - float(betaincc(alpha_for(beta), beta, high)), 0.0

    limits = math.log(MIN_SHAPE / 2), math.log(2 * MAX_SHAPE)
    beta = math.exp(bracketed_newton(excess, *limits, 0.0, 1e-11))
    prior = _prior(alpha_for(beta), beta)
    if not abs(float(betaincc(prior.alpha, prior.beta, high)) - TAIL) < 1e-4:
        raise InputError("No beta prior within the limits has those ends.")
    return prior

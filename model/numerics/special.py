"""Binomial and beta log probabilities that stay accurate at counts and shapes of 1e9.

Differences of log-gammas lose six digits there. These use the saddle-point form (Loader, 2000),
in which the large terms cancel analytically. Each takes q = 1 − p too, since rounding loses it.
"""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaln

from .arrays import Floats

_HALF_LOG_TAU = 0.5 * math.log(math.tau)


def _stirling_error(x: Floats) -> Floats:
    inverse_square = 1 / (x * x)
    series = (1 / 12 - (1 / 360 - inverse_square / 1260) * inverse_square) / x
    return np.where(x > 50, series, gammaln(x) - (x - 0.5) * np.log(x) + x - _HALF_LOG_TAU)


def _deviance(count: Floats, expected: Floats) -> Floats:
    excess = (expected - count) / count
    log_ratio = np.where(excess > -0.5, np.log1p(excess), np.log(expected) - np.log(count))
    return count * (excess - log_ratio)


def log_beta_kernel(p: ArrayLike, q: ArrayLike, a: ArrayLike, b: ArrayLike) -> Floats:
    """log(pᵃ qᵇ / B(a, b)): the Beta(a, b) log density of logit p."""
    terms = np.empty((5, *np.broadcast(p, q, a, b).shape))
    terms[0], terms[1], terms[3], terms[4] = a, b, p, q
    terms[2] = terms[0] + terms[1]
    with np.errstate(divide="ignore"):
        parts = _stirling_error(terms[:3]) - 0.5 * np.log(terms[:3])
        parts[:2] += _deviance(terms[:2], terms[2] * terms[3:])
    return np.asarray(parts[2] - parts[0] - parts[1] - _HALF_LOG_TAU)


def log_binomial(ones: ArrayLike, trials: ArrayLike, p: ArrayLike, q: ArrayLike) -> Floats:
    """log Binomial(ones | trials, p), with q = 1 − p. It is −∞ where the count is impossible."""
    count = np.asarray(ones, float)
    zeros = np.subtract(trials, count)
    with np.errstate(divide="ignore", invalid="ignore"):
        log_p, log_q = np.log(p), np.log(q)
        inside = log_beta_kernel(p, q, count + 1, zeros + 1) - log_p - log_q - np.log1p(trials)
    at_an_end = np.where(np.where(np.equal(p, 0), count, zeros) == 0, 0.0, -np.inf)
    return np.where(np.isinf(log_p + log_q), at_an_end, np.minimum(inside, 0.0))


def log_beta_binomial(ones: ArrayLike, trials: ArrayLike, a: ArrayLike, b: ArrayLike) -> Floats:
    """log BetaBinomial(ones | trials, a, b), as likelihood × prior / posterior at one point."""
    after_a, after_b = np.add(a, ones), np.add(b, np.subtract(trials, ones))
    p, q = after_a / (after_a + after_b), after_b / (after_a + after_b)
    update = log_beta_kernel(p, q, a, b) - log_beta_kernel(p, q, after_a, after_b)
    return np.asarray(np.minimum(log_binomial(ones, trials, p, q) + update, 0.0))


def sigmoid(z: float) -> float:
    """The probability with log odds z."""
    small = math.exp(-abs(z))
    return (1.0 if z >= 0 else small) / (1 + small)


def log_odds(p: float) -> float:
    """The log odds of probability p, infinite at 0 and 1."""
    if p <= 0 or p >= 1:
        return math.copysign(math.inf, p - 0.5)
    return math.log(p) - math.log1p(-p)

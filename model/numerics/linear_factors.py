"""The posterior of a rate x under a beta prior and a likelihood ∏ (L0 (1 − x) + L1 x)^count.

One hidden bit is one factor, fresh bits are two, and items with repeats are one for each
pattern of readings. The cost depends on the number of factors, never on the counts.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, log_expit

from .arrays import Floats
from .panels import log_jacobian
from .posterior import Posterior
from .roots import bracketed_newton
from .special import log_beta_kernel, sigmoid

# Panel edges, in widths of the peak. A shape of 1e-4 spreads its mass over a million logits.
_DISTANCES = np.concatenate([[1.5, 3, 4.5, 6.5, 9.5, 14, 21], 2.0 ** np.arange(5, 28)])
_OFFSETS = np.concatenate([-_DISTANCES[::-1], [0.0], _DISTANCES])
_NEGLIGIBLE_LOG = -42.0


class _LogFactorProduct:
    """The log posterior density, relative to its peak so that large counts do not cancel.

    The first two factors are the prior's: x and 1 − x, with its shapes as their counts.
    """

    def __init__(self, counts: Floats, log_ratios: Floats) -> None:
        self._at_zero, self._at_one = expit(-log_ratios), expit(log_ratios)
        self._rises = np.tanh(log_ratios / 2)
        self._signed_counts = np.array([counts * (log_ratios > 0), counts * (log_ratios < 0)])
        guess = math.log(counts @ self._at_one) - math.log(counts @ self._at_zero)
        self.peak = bracketed_newton(self._imbalance, -60, 60, guess, 1e-6)
        self.p, self.q = sigmoid(self.peak), sigmoid(-self.peak)
        at_peak = self._at_zero * self.q + self._at_one * self.p
        self._slopes = self._rises / at_peak
        self.width = min(1.0, 1 / (self.p * self.q * math.sqrt(counts @ self._slopes**2)))
        self._log_zero = log_expit(-log_ratios) - np.log(at_peak)
        self._log_one = log_expit(log_ratios) - np.log(at_peak)
        self._powers = counts.copy()
        self._powers[:2] -= 1

    def _imbalance(self, z: float) -> tuple[float, float]:
        """A function of z that is 0 at the peak, and its derivative.

        It is the log ratio of the falling factors' gradient to the rising factors'. It only
        increases, so the density of z has exactly one peak.
        """
        p, q = sigmoid(z), sigmoid(-z)
        slopes = self._rises / (self._at_zero * q + self._at_one * p)
        up, down = (self._signed_counts @ slopes).tolist()
        up_curvature, down_curvature = (self._signed_counts @ (slopes * slopes)).tolist()
        return math.log(-down / up), p * q * (up_curvature / up - down_curvature / down)

    def __call__(self, z: Floats) -> Floats:
        shift = expit(z) - self.p if self.peak < 0 else self.q - expit(-z)
        changes = self._slopes[:, None] * shift
        logs = np.log1p(np.maximum(changes, -0.9))
        factor, node = np.nonzero(changes < -0.9)
        far = z[node]
        logs[factor, node] = np.logaddexp(
            self._log_zero[factor] + log_expit(-far), self._log_one[factor] + log_expit(far)
        )
        return self._powers @ logs

    def edges(self) -> Floats:
        """Panel edges that widen away from the peak, until the density is negligible."""
        z = self.peak + self.width * _OFFSETS
        logs = self(z) + log_jacobian(z)
        inside = np.flatnonzero(logs - logs[len(_DISTANCES)] > _NEGLIGIBLE_LOG)
        return np.asarray(z[max(inside[0] - 1, 0) : inside[-1] + 2])


@dataclass(frozen=True)
class Update:
    """A posterior, with the point p = 1 − q at which its density was scaled to 1."""

    posterior: Posterior
    alpha: float
    beta: float
    p: float
    q: float

    @property
    def log_scale(self) -> float:
        """What to add to the log likelihood at p to get the log evidence."""
        log_prior = log_beta_kernel(self.p, self.q, self.alpha, self.beta)
        return float(log_prior) - math.log(self.p * self.q) + self.posterior.log_normaliser


def update_beta(alpha: float, beta: float, counts: ArrayLike, log_ratios: ArrayLike) -> Update:
    """The posterior of x from a Beta(alpha, beta) prior and ∏ (L0 (1 − x) + L1 x)^count.

    `counts` holds each factor's power, and `log_ratios` its log(L1 / L0), which may be ±∞. The
    method is adaptive Gauss–Legendre quadrature over logit x, around the peak.
    """
    product = _LogFactorProduct(
        np.concatenate([[alpha, beta], counts], dtype=float),
        np.concatenate([[math.inf, -math.inf], log_ratios]),
    )
    return Update(Posterior(product, product.edges()), alpha, beta, product.p, product.q)


@lru_cache(maxsize=32)
def cached_update_beta(
    alpha: float, beta: float, counts: tuple[int, ...], log_ratios: tuple[float, ...]
) -> Update:
    """`update_beta`, remembered: a drag leaves some of a page's curves as they were."""
    return update_beta(alpha, beta, counts, log_ratios)


def beta_distribution(alpha: float, beta: float) -> Posterior:
    """Beta(alpha, beta): density ∝ x^(α−1) (1 − x)^(β−1) on [0, 1], with mean α / (α + β)."""
    return cached_update_beta(alpha, beta, (), ()).posterior

"""What a fit to patterns of readings gives."""

import math
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv, expit, ndtri

from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.numerics.special import log_odds
from noisycoin.model.text import formatting

from .patterns import Patterns

_RESOLVED_LOG_ODDS = -log_odds(1e-6)
_LARGEST_LOG_ODDS = -log_odds(1e-99)


def beta_interval(
    mean: ArrayLike, sd: ArrayLike, mass: float, is_pooled: bool = False
) -> tuple[Floats, Floats]:
    """The two ends of equal-tailed intervals, from betas with these moments.

    A beta's density falls to 0 at a perfect rate. That of a rate whose prior is learned from the
    crowd need not, so if it `is_pooled`, each end goes at least as far as a normal's would.
    """
    mean, sd = np.asarray(mean), np.asarray(sd)
    strength = np.clip(mean * (1 - mean) / (sd**2 + 1e-20) - 1, 0.1, 1e9)
    shapes = strength * mean, strength * (1 - mean)
    low, high = (betaincinv(*shapes, (1 + side * mass) / 2) for side in (-1, 1))
    margin = ndtri((1 + mass) / 2) * sd * is_pooled
    return np.fmin(low, mean - margin).clip(0), np.fmax(high, mean + margin).clip(None, 1)


@dataclass(frozen=True)
class Moments:
    """A posterior's mean and sd. A known rate has an sd of 0."""

    mean: float
    sd: float
    is_pooled: bool = field(default=False, repr=False)
    """Whether its prior was learned from the crowd."""

    def complement(self) -> "Moments":
        return replace(self, mean=1 - self.mean)

    def interval(self, mass: float = 0.95) -> tuple[float, float]:
        """The equal-tailed interval that these moments imply, which is approximate."""
        if not 0 < mass < 1:
            raise ValueError(f"`mass` must lie between 0 and 1, not {mass}")
        if not self.sd:
            return self.mean, self.mean
        low, high = beta_interval(self.mean, self.sd, mass, self.is_pooled)
        return float(low), float(high)


@dataclass(frozen=True, eq=False)
class PatternFit:
    patterns: Patterns
    rate: Posterior
    log_odds: Floats
    """Posterior log odds that an item of each pattern is truly 1."""
    learned: tuple[Moments, Moments] | None = None
    """c0 and c1, where they were learned from repeats."""
    is_exact: bool = True

    @property
    def chance_wrong(self) -> Floats:
        """For each pattern, the probability that an item's likelier value is not its true one."""
        return expit(-abs(self.log_odds))

    def chance_text(self, logit: float) -> str:
        """One of `log_odds` as a short probability, with no digits beyond its accuracy."""
        if self.learned and _RESOLVED_LOG_ODDS < abs(logit) < math.inf:
            return "> 0.999999" if logit > 0 else "< 0.000001"
        if _LARGEST_LOG_ODDS < abs(logit) < math.inf:
            return "> 1 − 1e-99" if logit > 0 else "< 1e-99"
        return formatting.chance(logit)

"""Distributions of the number of ones in N tosses, held as logs so that no tail is lost."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ..arrays import Floats, Ints
from ..blocks.many_tosses import Function
from ..one_toss.biases import BetaCoins, Biases, CoinBox
from ..special import log_beta_binomial, log_binomial
from .poisson_binomial import log_poisson_binomial

_TINY_SHAPE = 1e-40


@dataclass(frozen=True, eq=False)
class Counts:
    log_pmf: Floats
    biases: Biases
    one_coin_throughout: bool
    """One coin is picked and tossed N times. Otherwise each of N coins is tossed once."""

    @property
    def trials(self) -> int:
        return len(self.log_pmf) - 1

    @property
    def mean(self) -> float:
        return self.trials * self.biases.chances[0]

    @property
    def variance_parts(self) -> tuple[float, float]:
        """What comes from tossing known coins, and what from not knowing which was picked."""
        between = self.biases.between if self.one_coin_throughout else 0.0
        return self.trials * self.biases.within, self.trials**2 * between

    @property
    def variance(self) -> float:
        return sum(self.variance_parts)

    @property
    def sd(self) -> float:
        return math.sqrt(self.variance)

    @property
    def variance_ratio(self) -> float | None:
        """The variance over that of the binomial with the same mean."""
        one_toss = self.biases.within + self.biases.between
        return self.variance / (self.trials * one_toss) if one_toss else None

    @property
    def rho(self) -> float | None:
        """The correlation of two tosses picked at random: variance_ratio = 1 + (N − 1) ρ."""
        one_toss = self.biases.within + self.biases.between
        if not one_toss:
            return None
        share = self.biases.between / one_toss
        if self.one_coin_throughout:
            return share
        return 0.0 - share / (self.trials - 1) if self.trials > 1 else None

    @cached_property
    def _log_at_most(self) -> Floats:
        return np.minimum(np.logaddexp.accumulate(self.log_pmf), 0.0)

    @cached_property
    def _log_at_least(self) -> Floats:
        return np.minimum(np.logaddexp.accumulate(self.log_pmf[::-1])[::-1], 0.0)

    def logs(self, function: Function) -> Floats:
        """The log chance of exactly, at most or at least s ones, for s = 0 … N."""
        if function == "exactly":
            return self.log_pmf
        return self._log_at_most if function == "at_most" else self._log_at_least

    def log_odds(self, function: Function, ones: int) -> float:
        """The log odds of one such event, which tell 1 − 1e-400 from 1."""
        fewer = self._log_at_most[ones - 1] if ones > 0 else -math.inf
        more = self._log_at_least[ones + 1] if ones < self.trials else -math.inf
        against = {"exactly": np.logaddexp(fewer, more), "at_most": more, "at_least": fewer}
        return float(self.logs(function)[ones] - against[function])

    def quantiles(self, masses: Floats) -> Ints:
        cdf = np.exp(self._log_at_most)
        return np.asarray(np.searchsorted(cdf, masses * cdf[-1], side="right"))

    def draw(self, picking: np.random.Generator, tossing: np.random.Generator, size: int) -> Ints:
        if self.one_coin_throughout:
            return tossing.binomial(self.trials, self.biases.draw(picking, size))
        # Tossing 10,000 coins for each draw would take seconds.
        return self.quantiles(tossing.random(size))


@lru_cache(maxsize=4)
def log_ways(trials: int) -> Floats:
    """log C(N, s) for s = 0 … N."""
    halves = log_binomial(np.arange(trials + 1), trials, 0.5, 0.5)
    return halves + trials * math.log(2)


def binomial_mixture(trials: int, box: CoinBox) -> Counts:
    """One coin from the box, tossed N times. A box of one coin gives the binomial."""
    ones = np.arange(trials + 1.0)
    logs = np.log(box.weights)[:, None] + log_ways(trials)
    with np.errstate(divide="ignore"):
        logs[:, 1:] += np.log(box.ones)[:, None] * ones[1:]
        logs[:, :-1] += np.log(box.zeros)[:, None] * ones[:0:-1]
        top = np.maximum(logs.max(axis=0), -1e300)
        # The floor keeps exp off its slow path for underflow, far below any term that counts.
        total = np.exp(np.maximum(logs - top, -50.0)).sum(axis=0)
    log_pmf = np.where(top > -1e300, np.minimum(top + np.log(total), 0.0), -np.inf)
    return Counts(log_pmf, box, one_coin_throughout=True)


def beta_binomial(trials: int, coins: BetaCoins) -> Counts:
    """One coin from a beta, tossed N times."""
    # A mean held near 0 gives a tiny α, and the chance of any ones is then proportional to it.
    alpha = max(coins.alpha, _TINY_SHAPE)
    log_pmf = log_beta_binomial(np.arange(trials + 1), trials, alpha, coins.beta)
    log_pmf[1:] += math.log(coins.alpha / alpha)
    return Counts(log_pmf, coins, one_coin_throughout=True)


def poisson_binomial(box: CoinBox) -> Counts:
    """Every coin in the box, tossed once."""
    return Counts(log_poisson_binomial(box.ones, box.zeros), box, one_coin_throughout=False)

"""Distributions of the number of ones in N tosses, held as logs so that no tail is lost."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from scipy.special import gammaln

from noisycoin.model.blocks.many_tosses import Function
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.logs import exp_of, log_of, log_sum_exp
from noisycoin.model.numerics.poisson_binomial import log_poisson_binomial
from noisycoin.model.text import formatting

from .biases import BetaCoins, Biases, CoinBox


@dataclass(frozen=True, eq=False)
class CountDistribution:
    """The distribution of the number of ones. Its probabilities are computed on first use."""

    trials: int
    biases: Biases
    one_coin_throughout: bool = True
    """One coin is picked and tossed N times. Otherwise each of a box of N coins is tossed once."""

    @property
    def mean(self) -> float:
        return self.trials * self.biases.chances[0]

    @property
    def mean_text(self) -> str:
        """The mean, with digits enough to tell it from N."""
        shortfall, text = self.trials * self.biases.chances[1], formatting.number(self.mean)
        if shortfall and text == formatting.number(self.trials):
            return f"{self.trials:,} − {formatting.number(shortfall)}"
        return text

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
    def log_pmf(self) -> Floats:
        if isinstance(self.biases, BetaCoins):
            return _log_beta_binomial(self.trials, self.biases)
        if self.one_coin_throughout:
            return _log_mixture(self.trials, self.biases)
        return log_poisson_binomial(self.biases.ones, self.biases.zeros)

    @cached_property
    def pmf(self) -> Floats:
        return exp_of(self.log_pmf)

    def logs(self, function: Function) -> Floats:
        """The log chance of exactly, at most or at least s ones, for s = 0 … N."""
        if function == "exactly":
            return self.log_pmf
        order = slice(None, None, 1 if function == "at_most" else -1)
        return np.minimum(np.logaddexp.accumulate(self.log_pmf[order])[order], 0.0)

    def log_odds(self, function: Function, ones: int) -> float:
        return count_log_odds(self.log_pmf, function, ones)

    def quantiles(self, masses: Floats) -> Ints:
        cdf = self.pmf.cumsum()
        return np.asarray(np.searchsorted(cdf, masses * cdf[-1], side="right"))


def count_log_odds(log_pmf: Floats, function: Function, ones: int) -> float:
    """The log odds of exactly, at most or at least this many ones. They tell 1 − 1e-400 from 1."""
    first = 0 if function == "at_most" else ones
    stop = len(log_pmf) if function == "at_least" else ones + 1
    others = np.concatenate([log_pmf[:first], log_pmf[stop:]])
    return log_sum_exp(log_pmf[first:stop]) - log_sum_exp(others)


@lru_cache(maxsize=4)
def log_ways(trials: int) -> Floats:
    """log C(N, s) for s = 0 … N."""
    log_factorials = gammaln(np.arange(1.0, trials + 2))
    return np.asarray(log_factorials[-1] - log_factorials - log_factorials[::-1])


def _log_mixture(trials: int, box: CoinBox) -> Floats:
    """A box of one coin gives the binomial."""
    ones = np.arange(trials + 1.0)
    logs = np.log(box.weights)[:, None] + log_ways(trials)
    logs[:, 1:] += log_of(box.ones)[:, None] * ones[1:]
    logs[:, :-1] += log_of(box.zeros)[:, None] * ones[:0:-1]
    return np.minimum(log_sum_exp(logs, axis=0), 0.0)


def _log_beta_binomial(trials: int, coins: BetaCoins) -> Floats:
    """From the ratios of neighbours: for a whole row, far quicker than `special`'s formula."""
    ones = np.arange(float(trials))
    gains = np.log(coins.alpha + ones) - np.log1p(ones)
    losses = np.log(coins.beta + ones) - np.log1p(ones)
    logs = np.concatenate([[0.0], (gains - losses[::-1]).cumsum()])
    return np.asarray(logs - log_sum_exp(logs))

"""One hidden bit, read N times: θ ~ Beta(α, β), T ~ Bernoulli(θ), each reading a noisy T."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from noisycoin.model.blocks.checks import checked_count
from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.linear_factors import cached_update_beta
from noisycoin.model.numerics.logs import log_sum_exp
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.numerics.special import log_beta_binomial, log_binomial, sigmoid
from noisycoin.model.progress import Progress, ignore_progress

from .channel import Channel
from .predictive import MAX_FURTHER_READINGS, mixed_binomial


@dataclass(frozen=True)
class SingleBit:
    """The posterior of the model in which every reading is of one hidden bit, T."""

    theta: Posterior
    """The posterior of the bias of the coin that gave T."""
    log_odds: float
    """Posterior log odds that the hidden bit is 1."""
    log_evidence: float
    """log P(S | N) under this model."""
    _noise: Noise = field(repr=False)
    _data: Data = field(repr=False)
    _log_ratio: float = field(repr=False)

    @property
    def p_true(self) -> float:
        """Posterior probability that the hidden bit is 1."""
        return sigmoid(self.log_odds)

    def predictive(self, readings: int) -> Floats:
        """The probabilities of 0 … `readings` ones in that many further readings."""
        readings = checked_count("readings", readings, MAX_FURTHER_READINGS)
        weights = np.array([sigmoid(-self.log_odds), self.p_true])
        if self._noise.is_uncertain:
            return _uncertain_predictive(self._noise, self._data, weights, readings)
        return mixed_binomial(readings, weights, *_reading_chances(Channel.of(self._noise)))

    def likelihood(self) -> Posterior:
        """The likelihood of θ, scaled to an area of 1."""
        return cached_update_beta(1, 1, (1,), (self._log_ratio,)).posterior


def _reading_chances(channel: Channel) -> tuple[Floats, Floats]:
    """The chances of reading a one, and a zero, for T = 0 and T = 1."""
    return np.array([channel.c0, channel.c1]), np.array([1 - channel.c0, channel.false_negative])


def _log_errors(
    rate: float | UncertainRate, errors: ArrayLike, trials: int, seen: tuple[int, int] = (0, 0)
) -> Floats:
    """log P(`errors` in `trials` readings of one bit), having `seen` (wrong, right) ones."""
    if not isinstance(rate, UncertainRate):
        return log_binomial(errors, trials, rate, 1 - rate)
    if rate.is_stretched:
        wrong = np.asarray(errors, float)
        after = rate.tilted(wrong + seen[0], trials - wrong + seen[1]).log_total
        log_ways = log_binomial(wrong, trials, 0.5, 0.5) + trials * math.log(2)
        return np.asarray(log_ways + (after - rate.tilted(*seen).log_total).reshape(wrong.shape))
    shapes = rate.shapes
    return log_beta_binomial(errors, trials, shapes.alpha + seen[0], shapes.beta + seen[1])


def _uncertain_predictive(noise: Noise, data: Data, weights: Floats, readings: int) -> Floats:
    errors, seen = np.arange(readings + 1), (data.successes, data.failures)
    if_zero = _log_errors(noise.false_positive, errors, readings, seen)
    if_one = _log_errors(noise.false_negative, errors[::-1], readings, seen[::-1])
    return np.asarray(weights @ np.exp([if_zero, if_one]))


def fit_single_bit(
    prior: Prior, noise: Noise, data: Data, progress: Progress = ignore_progress
) -> SingleBit | None:
    """Fits the single-bit model in closed form. None where neither value of T can give the data.

    The likelihood of each T is binomial, or beta-binomial where its error rate is uncertain.
    """
    progress(0.0)
    channel = Channel.of(noise)
    if noise.is_uncertain:
        if_zero = float(_log_errors(noise.false_positive, data.successes, data.trials))
        if_one = float(_log_errors(noise.false_negative, data.failures, data.trials))
        log_likelihoods, log_ratio = (
            np.array([if_zero, if_one]),
            if_one - if_zero if data.trials else 0.0,
        )
    else:
        log_likelihoods = log_binomial(data.successes, data.trials, *_reading_chances(channel))
        log_ratio = channel.log_ratio_of(data.successes, data.failures)
    log_prior = np.log(np.array([prior.beta, prior.alpha]) / prior.strength)
    log_evidence = log_sum_exp(log_prior + log_likelihoods)
    if log_evidence == -math.inf:
        return None
    theta = cached_update_beta(prior.alpha, prior.beta, (1,), (log_ratio,)).posterior
    log_odds = prior.log_odds + log_ratio
    return SingleBit(theta, log_odds, log_evidence if data.trials else 0.0, noise, data, log_ratio)

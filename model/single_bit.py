"""One hidden bit, read N times: θ ~ Beta(α, β), T ~ Bernoulli(θ), each reading a noisy T."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .arrays import Floats
from .blocks.data import Data
from .blocks.noise import Noise
from .blocks.prior import Prior
from .channel import Channel
from .engine.linear_factors import update_beta
from .engine.posterior import Posterior
from .predictive import mixed_binomial
from .special import log_binomial, log_sum_exp, sigmoid


@dataclass(frozen=True)
class SingleBit:
    theta: Posterior
    log_odds: float
    """Of T = 1, given the data."""
    log_evidence: float
    predictive: Callable[[int], Floats]
    """P(0 … m ones) in m further readings."""
    likelihood: Callable[[], Posterior]
    """The likelihood of θ, scaled to an area of 1."""

    @property
    def p_true(self) -> float:
        return sigmoid(self.log_odds)


def fit_single_bit(prior: Prior, noise: Noise, data: Data) -> SingleBit | None:
    """The exact fit, or None where neither value of T can give the data."""
    channel = Channel.of(noise)
    one = np.array([channel.c0, channel.c1])
    zero = np.array([1 - channel.c0, channel.false_negative])
    log_prior = np.log(np.array([prior.beta, prior.alpha]) / prior.strength)
    log_evidence = log_sum_exp(log_prior + log_binomial(data.successes, data.trials, one, zero))
    if log_evidence == -math.inf:
        return None
    log_ratio = channel.log_ratio_of(data.successes, data.failures)
    log_odds = math.log(prior.alpha / prior.beta) + log_ratio
    weights = np.array([sigmoid(-log_odds), sigmoid(log_odds)])
    return SingleBit(
        theta=update_beta(prior.alpha, prior.beta, [1], [log_ratio]).posterior,
        log_odds=log_odds,
        log_evidence=log_evidence if data.trials else 0.0,
        predictive=lambda readings: mixed_binomial(readings, weights, one, zero),
        likelihood=lambda: update_beta(1, 1, [1], [log_ratio]).posterior,
    )

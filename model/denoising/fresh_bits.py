"""A fresh bit for each reading: φ ~ Beta(α, β), Uₙ ~ Bernoulli(φ), reading n a noisy Uₙ."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from scipy.special import expit

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.noise import Noise
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.linear_factors import cached_update_beta
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.numerics.special import sigmoid
from noisycoin.model.progress import Progress, ignore_progress

from .channel import Channel
from .predictive import mixed_binomial
from .uncertain.forecast import further_readings
from .uncertain.latent_counts import LatentCounts, latent_counts_of


@dataclass(frozen=True)
class FreshBits:
    phi: Posterior
    log_evidence: float
    log_odds_given_positive: float | None
    """That the bit behind a reading of one is 1. None where no reading is a one."""
    log_odds_given_negative: float | None
    predictive: Callable[[int], Floats]
    """P(0 … m ones) in m further readings."""
    likelihood: Callable[[], Posterior]
    """The likelihood of φ, scaled to an area of 1."""

    @property
    def p_true_given_positive(self) -> float | None:
        log_odds = self.log_odds_given_positive
        return None if log_odds is None else sigmoid(log_odds)

    @property
    def p_true_given_negative(self) -> float | None:
        log_odds = self.log_odds_given_negative
        return None if log_odds is None else sigmoid(log_odds)


def imputed_log_odds(rate: Posterior, log_ratio: float) -> float:
    """The log odds of a hidden bit whose readings, with this log(L1 / L0), are in the data."""
    z, weights = rate.quadrature()
    # Past ±600 the smaller side would underflow, and the odds just follow the ratio.
    shift = min(max(log_ratio, -600.0), 600.0)
    log_odds = math.log(weights @ expit(z + shift)) - math.log(weights @ expit(-z - shift))
    return log_odds + log_ratio - shift


def _fit_uncertain(latent: LatentCounts) -> FreshBits:
    given_positive, given_negative = latent.imputed_log_odds()
    return FreshBits(
        phi=latent.phi,
        log_evidence=min(latent.log_evidence, 0.0),
        log_odds_given_positive=given_positive,
        log_odds_given_negative=given_negative,
        predictive=lambda readings: further_readings(latent, readings).chances,
        likelihood=lambda: latent.likelihood,
    )


def fit_fresh_bits(
    prior: Prior, noise: Noise, data: Data, progress: Progress = ignore_progress
) -> FreshBits | None:
    """The exact fit, or None where the channel cannot give the data."""
    if noise.is_uncertain:
        return _fit_uncertain(latent_counts_of(prior, noise, data, progress))
    channel = Channel.of(noise)
    counts, log_ratios = (data.successes, data.failures), channel.log_ratios
    update = cached_update_beta(prior.alpha, prior.beta, counts, log_ratios)
    log_likelihood = channel.log_likelihood(*counts, update.p, update.q)
    if log_likelihood == -math.inf:
        return None
    phi = update.posterior

    def predictive(readings: int) -> Floats:
        z, weights = phi.quadrature(splits=math.ceil(math.sqrt(readings) / 4))
        return mixed_binomial(readings, weights, *channel.reading_chances(expit(z), expit(-z)))

    return FreshBits(
        phi=phi,
        log_evidence=min(log_likelihood + update.log_scale, 0.0) if data.trials else 0.0,
        log_odds_given_positive=imputed_log_odds(phi, log_ratios[0]) if counts[0] else None,
        log_odds_given_negative=imputed_log_odds(phi, log_ratios[1]) if counts[1] else None,
        predictive=predictive,
        likelihood=lambda: cached_update_beta(1, 1, counts, log_ratios).posterior,
    )

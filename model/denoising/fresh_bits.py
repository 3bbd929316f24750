"""A fresh bit for each reading: φ ~ Beta(α, β), Uₙ ~ Bernoulli(φ), reading n a noisy Uₙ."""

import math
from dataclasses import dataclass, field

import numpy as np
from scipy.special import expit

from noisycoin.model.blocks.checks import checked_count
from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.noise import Noise
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.linear_factors import cached_update_beta
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.numerics.special import log_binomial, sigmoid
from noisycoin.model.progress import Progress, ignore_progress

from .channel import Channel
from .predictive import MAX_FURTHER_READINGS, mixed_binomial
from .uncertain import further_tests, marginals
from .uncertain.forecast import further_readings
from .uncertain.large_sample import lone_phi_posterior
from .uncertain.latent_counts import LatentCounts, latent_counts_of
from .uncertain.rate_grid import RateGrid, fit_rates
from .uncertain.rates import latent_rate_posteriors
from .uncertain.samples import Pools, Sample


@dataclass(frozen=True)
class FreshBits:
    """The posterior of the model in which each reading has a hidden bit of its own."""

    phi: Posterior
    """The posterior of the true rate of ones."""
    log_evidence: float
    """log P(S | N) under this model."""
    log_odds_given_positive: float | None
    """Posterior log odds that the bit behind a reading of one is 1. None if there is no one."""
    log_odds_given_negative: float | None
    """The same for the bit behind a reading of zero."""
    _source: LatentCounts | RateGrid | tuple[Channel, Data] = field(repr=False)
    """What further questions are answered from: for plain betas, ranges or known rates."""

    @property
    def p_true_given_positive(self) -> float | None:
        """Posterior probability that the bit behind a one is 1. None if there is no one."""
        log_odds = self.log_odds_given_positive
        return None if log_odds is None else sigmoid(log_odds)

    @property
    def p_true_given_negative(self) -> float | None:
        """Posterior probability that the bit behind a zero is 1. None if there is no zero."""
        log_odds = self.log_odds_given_negative
        return None if log_odds is None else sigmoid(log_odds)

    def predictive(self, readings: int) -> Floats:
        """The probabilities of 0 … `readings` ones in that many further readings."""
        readings = checked_count("readings", readings, MAX_FURTHER_READINGS)
        if not readings:
            return np.ones(1)
        if isinstance(self._source, LatentCounts):
            return further_readings(self._source, readings)
        if isinstance(self._source, RateGrid):
            grid = self._source
            return further_tests.further_readings(grid, grid.samples[0], readings)
        z, weights = self.phi.quadrature(splits=math.ceil(math.sqrt(readings) / 4))
        chances = self._source[0].reading_chances(expit(z), expit(-z))
        return mixed_binomial(readings, weights, *chances)

    def likelihood(self) -> Posterior:
        """The likelihood of φ, scaled to an area of 1."""
        if isinstance(self._source, LatentCounts):
            return self._source.likelihood
        if isinstance(self._source, RateGrid):
            grid = self._source
            flat = Sample(1, 1, grid.samples[0].pools)
            if flat == grid.samples[0]:
                return self.phi
            return lone_phi_posterior(fit_rates(grid.noise, [flat]), flat)
        channel, data = self._source
        counts = data.successes, data.failures
        return cached_update_beta(1, 1, counts, channel.log_ratios).posterior

    def error_rates(self) -> dict[str, Posterior]:
        """The posterior of each uncertain rate, under its name in `Noise`."""
        if isinstance(self._source, RateGrid):
            return marginals.rate_posteriors(self._source)
        return (
            latent_rate_posteriors(self._source) if isinstance(self._source, LatentCounts) else {}
        )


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
        _source=latent,
    )


def _fit_stretched(prior: Prior, noise: Noise, data: Data, progress: Progress) -> FreshBits:
    sample = Sample(prior.alpha, prior.beta, (Pools(1, data.successes, data.failures),))
    grid = fit_rates(noise, [sample], progress)
    log_ways = float(log_binomial(data.successes, data.trials, 0.5, 0.5)) + data.trials * math.log(
        2
    )
    return FreshBits(
        lone_phi_posterior(grid, sample),
        min(grid.log_evidence + log_ways, 0.0) if data.trials else 0.0,
        *further_tests.imputed_log_odds(grid, sample),
        _source=grid,
    )


def fit_fresh_bits(
    prior: Prior, noise: Noise, data: Data, progress: Progress = ignore_progress
) -> FreshBits | None:
    """Fits the fresh-bits model. None where the channel cannot give the data.

    Known noise takes one-dimensional quadrature, and uncertain noise a sum over `LatentCounts`.
    A rate that is confined to a range has no such sum, and takes a `RateGrid`.
    """
    if noise.is_stretched:
        return _fit_stretched(prior, noise, data, progress)
    if noise.is_uncertain:
        return _fit_uncertain(latent_counts_of(prior, noise, data, progress))
    channel = Channel.of(noise)
    counts, log_ratios = (data.successes, data.failures), channel.log_ratios
    update = cached_update_beta(prior.alpha, prior.beta, counts, log_ratios)
    log_likelihood = channel.log_likelihood(*counts, update.p, update.q)
    if log_likelihood == -math.inf:
        return None
    phi = update.posterior
    return FreshBits(
        phi=phi,
        log_evidence=min(log_likelihood + update.log_scale, 0.0) if data.trials else 0.0,
        log_odds_given_positive=imputed_log_odds(phi, log_ratios[0]) if counts[0] else None,
        log_odds_given_negative=imputed_log_odds(phi, log_ratios[1]) if counts[1] else None,
        _source=(channel, data),
    )

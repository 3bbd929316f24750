"""What each prior learns from one noisy observation of every coefficient."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.special import expit, log_expit

from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.seeds import generators
from noisycoin.model.blocks.spike_and_slab import SpikeAndSlab
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.linear_factors import update_beta
from noisycoin.model.numerics.logs import log_sum_exp
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.pages.counts import log_ways

from .priors import Weighting, log_normal, spike_counts


@dataclass(frozen=True, eq=False)
class CoefficientPosteriors:
    """One prior's posterior for each coefficient."""

    weight_log_odds: Floats
    """The log odds that the coefficient is a spike, given all the observations but its own."""
    log_odds: Floats
    """The same, given its own too."""
    means: Floats
    sds: Floats
    log_spike_count: Floats
    """log P(0 … K spikes)."""

    @property
    def p_spike(self) -> Floats:
        return np.asarray(expit(self.log_odds))


@dataclass(frozen=True, eq=False)
class Learning:
    observed: Floats
    log_ratios: Floats
    """How much likelier each observation is under the spike than under the slab."""
    truth: Floats | None
    """The coefficients behind simulated observations."""
    true_spikes: int | None
    gamma: Posterior
    selected: int
    """Counted from 0."""
    selected_lambda: Posterior
    beliefs: dict[Weighting, CoefficientPosteriors]
    log_bayes_factor: float
    """The log Bayes factor for shared over local."""


class _Observations(NamedTuple):
    """All that does not depend on the prior."""

    observed: Floats
    truth: Floats | None
    true_spikes: int | None
    log_ratios: Floats
    forward: Floats
    """[k, m] is the log likelihood of m spikes among the first k coefficients."""


def _simulate(block: SpikeAndSlab) -> tuple[Floats, Floats, int]:
    """Observations, the coefficients behind them, and how many of those are spikes."""
    count = block.coefficients
    spikes = round(block.true_share * count)
    for_spikes, for_values, for_noise = generators(block.seed, 3)
    is_spike = for_spikes.random(count).argsort().argsort() < spikes
    truth = for_values.standard_normal(count) * np.where(is_spike, block.spike_sd, block.slab_sd)
    return truth + block.noise_sd * for_noise.standard_normal(count), truth, spikes


def _log_ratios(block: SpikeAndSlab, observed: Floats) -> Floats:
    spike_sd, slab_sd = (math.hypot(sd, block.noise_sd) for sd in (block.spike_sd, block.slab_sd))
    return log_normal(observed, spike_sd) - log_normal(observed, slab_sd)


@lru_cache(maxsize=2)
def _observations(block: SpikeAndSlab) -> _Observations:
    truth, true_spikes = None, None
    if block.observations:
        observed = np.array([row.value for row in block.observations], float)
    else:
        observed, truth, true_spikes = _simulate(block)
    log_ratios, count = _log_ratios(block, observed), len(observed)
    spike, slab = log_expit(log_ratios), log_expit(-log_ratios)
    before = np.full((count + 1, count + 2), -np.inf)
    before[0, 1] = 0.0
    for k in range(count):
        last = before[k, : k + 3]
        np.logaddexp(last[1:] + slab[k], last[:-1] + spike[k], out=before[k + 1, 1 : k + 3])
    return _Observations(observed, truth, true_spikes, log_ratios, before[:, 1:])


def _shared_log_odds(seen: _Observations, log_pattern: Floats) -> Floats:
    """Each `weight_log_odds`, where `log_pattern[m]` is the prior of any one pattern with m spikes.

    This backward pass joins the forward one to sum over all 2^K patterns. Quadrature over γ would
    lose the longest odds.
    """
    count = len(seen.log_ratios)
    spike, slab = log_expit(seen.log_ratios), log_expit(-seen.log_ratios)
    after = np.full((count, count + 1), -np.inf)
    after[-1] = log_pattern
    for k in range(count - 1, 0, -1):
        last = after[k, : k + 2]
        np.logaddexp(last[:-1] + slab[k], last[1:] + spike[k], out=after[k - 1, : k + 1])
    others = seen.forward[:-1, :-1]
    return log_sum_exp(others + after[:, 1:], axis=1) - log_sum_exp(others + after[:, :-1], axis=1)


def _beliefs(
    block: SpikeAndSlab, observed: Floats, log_ratios: Floats, before: Floats, log_joint: Floats
) -> CoefficientPosteriors:
    log_odds = before + log_ratios
    # Given its component, a coefficient is normal about a fixed share of its observation.
    in_spike, in_slab = (
        sd**2 / (sd**2 + block.noise_sd**2) for sd in (block.spike_sd, block.slab_sd)
    )
    spike, slab = expit(log_odds), expit(-log_odds)
    shrinkage = spike * in_spike + slab * in_slab
    variances = (
        shrinkage * block.noise_sd**2 + spike * slab * ((in_slab - in_spike) * observed) ** 2
    )
    count = log_joint - log_sum_exp(log_joint)
    return CoefficientPosteriors(before, log_odds, shrinkage * observed, np.sqrt(variances), count)


def learn(block: SpikeAndSlab, prior: Prior) -> Learning:
    observed, truth, true_spikes, log_ratios, forward = seen = _observations(block)
    count = len(observed)
    patterns = {
        weighting: counts.log_pmf - log_ways(count)
        for weighting, counts in spike_counts(count, prior).items()
    }
    shared_log_odds, log_likelihood = _shared_log_odds(seen, patterns["shared"]), forward[-1]
    log_odds = {"shared": shared_log_odds, "local": np.full(count, prior.log_odds)}
    joint = {weighting: log_likelihood + pattern for weighting, pattern in patterns.items()}
    selected = min(block.selected, count) - 1
    return Learning(
        observed=observed,
        log_ratios=log_ratios,
        truth=truth,
        true_spikes=true_spikes,
        gamma=update_beta(prior.alpha, prior.beta, np.ones(count), log_ratios).posterior,
        selected=selected,
        selected_lambda=update_beta(prior.alpha, prior.beta, [1], [log_ratios[selected]]).posterior,
        beliefs={
            name: _beliefs(block, observed, log_ratios, log_odds[name], joint[name])
            for name in joint
        },
        log_bayes_factor=log_sum_exp(joint["shared"]) - log_sum_exp(joint["local"]),
    )


def further_chances(
    block: SpikeAndSlab, prior: Prior, learning: Learning, observed: Floats
) -> dict[Weighting, Floats]:
    """P(spike) for one more coefficient, were it observed at each of these values."""
    log_odds, ratios = learning.beliefs["shared"].log_odds, _log_ratios(block, observed)
    learnt = (prior.alpha + expit(log_odds).sum()) / (prior.beta + expit(-log_odds).sum())
    return {
        "shared": expit(ratios + math.log(learnt)),
        "local": expit(ratios + prior.log_odds),
    }

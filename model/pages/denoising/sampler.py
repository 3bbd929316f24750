"""Checking the exact posteriors with a sampler, run on each likelihood with its bits summed out."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from math import exp, log, log1p

import numpy as np
from scipy.special import expit, stdtr

from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.denoising.comparison import Comparison, compare
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.hamiltonian import WARM_UP, Target, chain
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.numerics.special import log_odds
from noisycoin.model.progress import Progress, ignore_progress, stage
from noisycoin.model.text import formatting

_BATCHES = 20
_SNAPSHOTS = 60
_TOO_RARE = 0.001


@dataclass(frozen=True)
class Draws:
    exact: Posterior
    values: Floats
    acceptance: float

    @property
    def error(self) -> float:
        """The draws' mean, less the exact one."""
        return float(self.values.mean()) - self.exact.mean

    @property
    def standard_error(self) -> float:
        """The Monte Carlo standard error of the mean, by batch means."""
        batches = np.array_split(self.values, min(_BATCHES, len(self.values)))
        return float(np.std([batch.mean() for batch in batches], ddof=1) / math.sqrt(len(batches)))

    @property
    def standard_errors_off(self) -> float:
        """The size of the error in standard errors. Infinite where the draws never vary."""
        if spread := self.standard_error:
            return abs(self.error) / spread
        return math.inf if self.error else 0.0

    @property
    def text(self) -> str:
        digits = formatting.digits_to_resolve(self.exact.mean, 10 * self.standard_error)
        means = [formatting.probability(m, digits) for m in (self.values.mean(), self.exact.mean)]
        return (
            f"sampled mean {means[0]}, exact mean {means[1]}\n"
            f"error {formatting.number(self.error, 2)}, "
            f"standard error {formatting.number(self.standard_error, 2)}"
        )


@dataclass(frozen=True)
class Check:
    comparison: Comparison
    single: Draws | None
    fresh: Draws | None

    @property
    def sentence(self) -> str:
        both = [draws for draws in (self.single, self.fresh) if draws]
        if not both:
            return self.comparison.verdict
        worst = max(draws.standard_errors_off for draws in both)
        opening = f"After {len(both[0].values):,} draws, the sampler's means are"
        if math.isinf(worst):
            return f"{opening} stuck: the chain has not yet seen the whole posterior."
        # Batch means make each ratio Student's t, and the worst of two strays further than one.
        chance = 1 - (1 - 2 * float(stdtr(_BATCHES - 1, -worst))) ** len(both)
        return (
            f"{opening} at most {formatting.number(worst, 2)} standard errors from the exact "
            "values. "
            + (
                "That is more than chance allows: the chain has not yet seen the whole posterior."
                if chance < _TOO_RARE
                else f"A sound sampler strays this far in about "
                f"{formatting.number(100 * chance, 1)}% of runs."
            )
        )


def _log_chances(z: float) -> tuple[float, float]:
    """log x and log(1 − x), for the logit z."""
    if z > 0:
        larger = -log1p(exp(-z))
        return larger, larger - z
    larger = -log1p(exp(z))
    return larger + z, larger


def _log_sum(one: float, other: float) -> tuple[float, float]:
    """log(exp one + exp other), and the first term's share."""
    if one > other:
        ratio = exp(other - one)
        return one + log1p(ratio), 1 / (1 + ratio)
    ratio = exp(one - other)
    return other + log1p(ratio), ratio / (1 + ratio)


def _marginal(priors: list[Prior | float], ones: int, zeros: int) -> Target:
    """The posterior over the logits of the bias and of whichever error rates are uncertain.

    `priors` is for the bias, the false-positive rate and the false-negative rate. A known rate
    is given as its logit. One with a range is sampled as its place in that range.
    """
    free = [
        (i, prior.alpha, prior.beta, prior if isinstance(prior, UncertainRate) else None)
        for i, prior in enumerate(priors)
        if isinstance(prior, Prior)
    ]
    known = [_log_chances(0.0 if isinstance(prior, Prior) else prior) for prior in priors]

    def target(position: list[float]) -> tuple[float, list[float]]:
        logs, log_density, gradient, speeds = known.copy(), 0.0, [], [1.0, 1.0, 1.0]
        for z, (i, alpha, beta, stated) in zip(position, free, strict=True):
            logs[i] = up, down = _log_chances(z)
            place, rest = exp(up), exp(down)
            log_density += alpha * up + beta * down
            slope = alpha * rest - beta * place
            if stated:
                span, wrong = stated.high - stated.low, stated.tested - stated.correct
                rate = stated.low + span * place + 1e-300
                other = 1 - stated.high + span * rest + 1e-300
                logs[i] = up, down = log(rate), log(other)
                speeds[i] = span * place / rate * rest / other
                log_density += wrong * up + stated.correct * down
                slope += (wrong - stated.tested * rate) * speeds[i]
            gradient.append(slope)
        (true, false), (alarm, no_alarm), (miss, no_miss) = logs
        # Each reading is a sum over its bit: a one is a kept 1 or a flipped 0.
        log_one, kept = _log_sum(true + no_miss, false + alarm) if ones else (0.0, 0.0)
        log_zero, lost = _log_sum(true + miss, false + no_alarm) if zeros else (0.0, 0.0)
        true_ones = ones * kept + zeros * lost
        hits = (true_ones, ones * (1 - kept), zeros * lost)
        tries = (ones + zeros, ones + zeros - true_ones, true_ones)
        for index, (i, _, _, _) in enumerate(free):
            gradient[index] += (hits[i] - tries[i] * exp(logs[i][0])) * speeds[i]
        return log_density + ones * log_one + zeros * log_zero, gradient

    return target


def _rate_priors(noise: Noise) -> list[Prior | float]:
    return [
        rate.beta_factor if isinstance(rate, UncertainRate) else log_odds(rate)
        for rate in noise.rates
    ]


def _draws(
    exact: Posterior, priors: list[Prior | float], counts: tuple[int, int], seed: int
) -> Iterator[tuple[Floats, bool]]:
    # A start in the bulk, with steps of about the right size, stands in for a long warm-up.
    low, middle, high = (exact.logit_ppf(mass) for mass in (0.16, 0.5, 0.84))
    rates = [prior for prior in priors[1:] if isinstance(prior, Prior)]
    start = [middle, *(rate.log_odds for rate in rates)]
    scales = [(high - low) / 2, *(min(math.sqrt(1 / r.alpha + 1 / r.beta), 2.0) for r in rates)]
    return chain(_marginal(priors, *counts), np.array(start), np.array(scales), seed)


def check_with_sampler(scenario: Scenario, progress: Progress = ignore_progress) -> Iterator[Check]:
    """Ever longer runs of one seeded chain for each model. The last has all the draws."""
    prior, data, settings = scenario.prior, scenario.data, scenario.denoising
    both = compare(prior, scenario.noise, data, stage(progress, 0, 0))
    seed, wanted = 2 * settings.sampler_seed, settings.sampler_draws
    chains = {}
    if both.single:
        # All the readings of one bit act as a single reading with the same likelihood ratio.
        ratio = both.single.log_odds - prior.log_odds
        theta = both.single.theta
        chains["single"] = theta, _draws(theta, [prior, -ratio, -ratio], (1, 0), seed)
    if both.fresh:
        priors, counts = [prior, *_rate_priors(scenario.noise)], (data.successes, data.failures)
        chains["fresh"] = both.fresh.phi, _draws(both.fresh.phi, priors, counts, seed + 1)
    logits: dict[str, list[float]] = {name: [] for name in chains}
    moves, done = dict.fromkeys(chains, 0), -WARM_UP
    for stop in np.unique(np.geomspace(40, wanted, _SNAPSHOTS).round()).astype(int).tolist():
        for name, (_, states) in chains.items():
            for index, (position, has_moved) in enumerate(islice(states, stop - done), done):
                progress(max(done, 0) / wanted)
                if index >= 0:
                    logits[name].append(position[0])
                    moves[name] += has_moved
        done = stop
        found = {
            name: Draws(exact, expit(np.array(logits[name])), moves[name] / done)
            for name, (exact, _) in chains.items()
        }
        yield Check(both, found.get("single"), found.get("fresh"))

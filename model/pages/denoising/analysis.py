"""Everything that the two models' plots show, worked out away from the window."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.denoising import Run
from noisycoin.model.blocks.scenario import Pinned, Scenario
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.denoising.comparison import Comparison, compare
from noisycoin.model.denoising.fresh_bits import FreshBits
from noisycoin.model.denoising.single_bit import SingleBit
from noisycoin.model.denoising.uncertain.latent_counts import is_quick
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.pages.summary import Summary
from noisycoin.model.progress import Progress, ignore_progress
from noisycoin.model.text import formatting

from .tosses import revealed_run


@dataclass(frozen=True)
class Side:
    """One model's half of the page."""

    summary: Summary
    likelihood: Posterior | None
    predict: Callable[[], Floats]
    pinned: list[tuple[str, Posterior]]

    @cached_property
    def predictive(self) -> Floats:
        """The chance of each number of ones in further readings, worked out on first use."""
        return self.predict()

    @property
    def posterior(self) -> Posterior:
        return self.summary.posterior


@dataclass(frozen=True)
class Analysis:
    scenario: Scenario
    comparison: Comparison
    prior: Posterior
    single: Side | None
    fresh: Side | None
    truth: Run | None

    @property
    def noiseless(self) -> Posterior:
        """The posterior that takes every reading at face value."""
        prior, data = self.scenario.prior, self.scenario.data
        return beta_distribution(prior.alpha + data.successes, prior.beta + data.failures)

    @property
    def after_seeing(self) -> tuple[Posterior, Posterior]:
        """θ's posteriors had T been seen to be 0, and 1. They are its two components."""
        alpha, beta = self.scenario.prior.alpha, self.scenario.prior.beta
        return beta_distribution(alpha, beta + 1), beta_distribution(alpha + 1, beta)

    @property
    def rogan_gladen(self) -> float | None:
        data = self.scenario.data
        return Channel.classical(self.scenario.noise).rogan_gladen(data.successes, data.trials)


def pin(scenario: Scenario) -> Pinned:
    """The present state. The order of the readings changes no posterior, so it is left out."""
    data = scenario.data
    return Pinned(scenario.prior, scenario.noise, Data(data.trials, data.successes))


def _pin_name(pinned: Pinned, scenario: Scenario) -> str:
    """Names a pinned state by how it differs from the present one."""
    now, parts = pin(scenario), []
    if pinned.prior != now.prior:
        parts.append(
            formatting.beta_name(pinned.prior.alpha, pinned.prior.beta, formatting.compact)
        )
    if pinned.noise != now.noise:
        channel = Channel.of(pinned.noise)
        rates = dict.fromkeys(map(formatting.compact, (channel.c0, channel.false_negative)))
        parts.append(f"noise {'about ' * pinned.noise.is_uncertain}{', '.join(rates)}")
    if pinned.data != now.data:
        parts.append(f"{pinned.data.successes:,} of {pinned.data.trials:,}")
    return f"pinned: {'; '.join(parts)}" if parts else "pinned"


@lru_cache(maxsize=8)
def _pinned_posteriors(pinned: Pinned) -> tuple[Posterior | None, Posterior | None]:
    both = compare(pinned.prior, pinned.noise, pinned.data)
    return both.single.theta if both.single else None, both.fresh.phi if both.fresh else None


def _side(scenario: Scenario, fit: SingleBit | FreshBits) -> Side:
    is_fresh = isinstance(fit, FreshBits)
    posterior = fit.phi if isinstance(fit, FreshBits) else fit.theta
    settings = scenario.denoising
    earlier = [(state, _pinned_posteriors(state)[is_fresh]) for state in scenario.pinned]
    return Side(
        Summary(posterior, scenario.interval),
        fit.likelihood() if settings.overlays.likelihood and scenario.data.trials else None,
        partial(fit.predictive, settings.next_readings),
        [(_pin_name(state, scenario), found) for state, found in earlier if found],
    )


def is_analysis_quick(scenario: Scenario) -> bool:
    states: tuple[Scenario | Pinned, ...] = (scenario, *scenario.pinned)
    return all(is_quick(state.noise, state.data) for state in states)


def analyse(scenario: Scenario, progress: Progress = ignore_progress) -> Analysis:
    prior = scenario.prior
    both = compare(prior, scenario.noise, scenario.data, progress)
    return Analysis(
        scenario,
        both,
        beta_distribution(prior.alpha, prior.beta),
        _side(scenario, both.single) if both.single else None,
        _side(scenario, both.fresh) if both.fresh else None,
        revealed_run(scenario),
    )

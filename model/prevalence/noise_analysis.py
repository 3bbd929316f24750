"""What the data say of the test, and what doubt about the test does to a group's prevalence."""

from dataclasses import dataclass

from noisycoin.model.blocks.interval import Interval
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.denoising.uncertain.marginals import rate_posteriors, rate_prior
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.text import formatting

from .estimates import Estimate, conflicts, estimates
from .fit import PrevalenceFit

RATE_NAMES = {"false_positive": "Specificity", "false_negative": "Sensitivity"}
"""Each is 1 less the error rate that is its key."""
_VAGUE = 0.85


@dataclass(frozen=True)
class LearnedRate:
    prior: Posterior
    """The error rate's distribution with the controls, and before the data."""
    posterior: Posterior


@dataclass(frozen=True)
class NoiseAnalysis:
    rates: dict[str, LearnedRate]
    """The uncertain ones, by the keys of `RATE_NAMES`."""
    estimates: dict[str, Estimate | None]
    conflicts: list[str]
    sentence: str


def analyse_noise(
    fit: PrevalenceFit, index: int, interval: Interval, *, from_grid: bool = False
) -> NoiseAnalysis:
    """The posteriors of the uncertain error rates, and a group's estimates with their conflicts.

    `from_grid` is quicker where the fit's grid is needed anyway, and as exact as a plot can show.
    """
    noise = fit.survey.noise
    rates = {
        key: LearnedRate(rate_prior(getattr(noise, key)), posterior)
        for key, posterior in (rate_posteriors(fit.grid) if from_grid else fit.error_rates).items()
    }
    found = estimates(fit, index, interval)
    warnings, best = conflicts(found), found["uncertain_noise"] or found["known_noise"]
    assert best
    within = f"({formatting.percent(interval.mass)} interval: {best.interval_text})"
    opening = "could be almost anything" if best.width > _VAGUE else f"is about {best.value_text}"
    others = " ".join(warnings[:2]) or "The simpler estimates do not conflict with it."
    sentence = f"Prevalence {opening} {within}. {others}"
    if not fit.survey.whole.tested:
        sentence = "With no readings yet, the prevalence and the test's rates keep their priors."
    elif not noise.is_uncertain and not Channel.of(noise).gain:
        sentence = "These rates make a result useless, so the prevalence keeps its prior."
    return NoiseAnalysis(rates, found, warnings, sentence)

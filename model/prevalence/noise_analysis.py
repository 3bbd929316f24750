"""What the data say of the error rates, and what the rates do to the estimate of φ."""

from dataclasses import dataclass

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.interval import Interval
from noisycoin.model.blocks.noise import Noise, uncertain_rates
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.denoising.uncertain.latent_counts import latent_counts_of
from noisycoin.model.denoising.uncertain.rates import rate_posterior
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.progress import Progress, ignore_progress, stage
from noisycoin.model.text import formatting

from .estimates import Estimate, conflicts, estimates
from .joint import Joint, joint_posterior

RATE_NAMES = {"false_positive": "False-positive rate", "false_negative": "False-negative rate"}
IMPOSSIBLE = "These data are impossible: with these error rates every reading is the same."
HOW_TO_DOUBT = "Tick Uncertain, under Noise, to give the rates priors or counts."
_VAGUE = 0.85


@dataclass(frozen=True)
class LearnedRate:
    prior: Posterior
    """The rate's distribution with the controls, and before the data."""
    posterior: Posterior


@dataclass(frozen=True)
class NoiseAnalysis:
    rates: dict[str, LearnedRate]
    """The uncertain ones, by the keys of `RATE_NAMES`."""
    joint: Joint | None
    """The joint posterior of φ and the first of `rates`."""
    estimates: dict[str, Estimate | None]
    conflicts: list[str]
    sentence: str


def is_impossible(noise: Noise, data: Data) -> bool:
    rates = noise.false_positive, noise.false_negative
    return (rates == (0, 1) and data.successes > 0) or (rates == (1, 0) and data.failures > 0)


def _sentence(
    noise: Noise, data: Data, interval: Interval, best: Estimate | None, found: list[str]
) -> str:
    if best is None:
        return IMPOSSIBLE
    if not data.trials:
        return "With no readings yet, φ and the error rates keep their priors."
    if not noise.is_uncertain and not Channel.of(noise).gain:
        return "These error rates make a reading useless, so φ keeps its prior."
    share = formatting.percent(interval.mass)
    estimate = f"φ is about {best.value_text} ({share}: {best.interval_text})."
    if best.width > _VAGUE:
        estimate = f"φ could be almost anything ({share}: {best.interval_text})."
    return " ".join([estimate, *(found[:2] or ["The simpler estimates do not conflict with it."])])


def analyse_noise(
    prior: Prior,
    noise: Noise,
    data: Data,
    interval: Interval,
    progress: Progress = ignore_progress,
    *,
    with_joint: bool = True,
) -> NoiseAnalysis:
    """The posteriors of the uncertain error rates, and the estimates of φ with their conflicts."""
    rates: dict[str, LearnedRate] = {}
    phi = joint = None
    for index, (key, rate) in enumerate(uncertain_rates(noise).items()):
        latent = latent_counts_of(prior, noise, data, stage(progress, 0, 0.4))
        phi, positive = latent.phi, key == "false_negative"
        part = stage(progress, 0.4 + 0.4 * index, 0.6 + 0.4 * index)
        posterior = rate_posterior(latent, rate, positive=positive, progress=part)
        rates[key] = LearnedRate(beta_distribution(rate.alpha, rate.beta), posterior)
        if with_joint and not joint:
            part = stage(progress, 0.6, 0.8)
            joint = joint_posterior(latent, rate, posterior, positive=positive, progress=part)
    found = estimates(prior, noise, data, interval, phi)
    if is_impossible(noise, data):
        found["known_noise"] = None
    warnings = conflicts(found)
    best = found["uncertain_noise"] or found["known_noise"]
    return NoiseAnalysis(
        rates, joint, found, warnings, _sentence(noise, data, interval, best, warnings)
    )

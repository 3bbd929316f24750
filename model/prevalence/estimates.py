"""Four estimates of φ side by side, each allowing for more of the noise than the last."""

import math
from dataclasses import dataclass

from scipy.special import ndtri

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.interval import Interval, region_of
from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.numerics.linear_factors import update_beta
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.text import formatting

NAMES = {
    "raw": "Raw share",
    "rogan_gladen": "Rogan–Gladen",
    "known_noise": "Known noise",
    "uncertain_noise": "Uncertain noise",
}
_FAR_TOO_NARROW = 0.8


@dataclass(frozen=True)
class Estimate:
    value: float
    pieces: list[tuple[float, float]]
    """The ends of its interval."""
    value_text: str
    interval_text: str

    @property
    def width(self) -> float:
        return sum(high - low for low, high in self.pieces)

    def holds(self, value: float) -> bool:
        return self.pieces[0][0] <= value <= self.pieces[-1][1]


def known_noise_phi(prior: Prior, noise: Noise, data: Data) -> Posterior:
    """φ's posterior if each rate were known to equal its mean."""
    counts = data.successes, data.failures
    return update_beta(prior.alpha, prior.beta, counts, Channel.of(noise).log_ratios).posterior


def _classical(value: float, low: float, high: float) -> Estimate:
    digits = formatting.digits_to_resolve(value, high - low)
    texts = [
        formatting.probability(x, digits) if 0 <= x <= 1 else formatting.number(x, digits)
        for x in (value, low, high)
    ]
    return Estimate(value, [(low, high)], texts[0], f"{texts[1]} to {texts[2]}")


def _bayesian(phi: Posterior, interval: Interval) -> Estimate:
    region = region_of(phi, interval)
    digits = formatting.digits_for(phi.mean, phi.sd)
    median = formatting.chance(phi.logit_ppf(0.5), digits)
    return Estimate(phi.median, region.pieces, median, formatting.region(region))


def _wilson(data: Data, z: float) -> tuple[float, float]:
    """Wilson's score interval, in a form that is exactly 0 at S = 0 and exactly 1 at S = N."""
    reach = z * z / 2 + z * math.sqrt(data.successes * data.failures / data.trials + z * z / 4)
    low, above = (n * n / (data.trials * (n + reach)) for n in (data.successes, data.failures))
    return low, 1 - above


def _variance(rate: float | UncertainRate) -> float:
    return rate.moments[1] if isinstance(rate, UncertainRate) else 0.0


def _rogan_gladen(noise: Noise, data: Data, raw: Estimate, z: float) -> Estimate | None:
    """The raw interval through the correction, widened in quadrature by the rates' own errors."""
    channel = Channel.classical(noise)
    value = channel.rogan_gladen(data.successes, data.trials)
    if value is None or abs(channel.gain) < 1e-100:
        return None
    from_rates = z * math.hypot(
        (1 - value) * math.sqrt(_variance(noise.false_positive)),
        value * math.sqrt(_variance(noise.false_negative)),
    )
    ends = raw.pieces[0][:: 1 if channel.gain > 0 else -1]
    below, above = (math.hypot(end - raw.value, from_rates) / abs(channel.gain) for end in ends)
    return _classical(value, value - below, value + above)


def estimates(
    prior: Prior, noise: Noise, data: Data, interval: Interval, uncertain: Posterior | None
) -> dict[str, Estimate | None]:
    """Each estimate of φ, under the keys of `NAMES`, or None where it does not exist.

    `uncertain` is φ's posterior with uncertain noise. The raw share has Wilson's (1927) interval.
    """
    z = float(ndtri((1 + interval.mass) / 2))
    raw = _classical(data.successes / data.trials, *_wilson(data, z)) if data.trials else None
    return {
        "raw": raw,
        "rogan_gladen": _rogan_gladen(noise, data, raw, z) if raw else None,
        "known_noise": _bayesian(known_noise_phi(prior, noise, data), interval),
        "uncertain_noise": _bayesian(uncertain, interval) if uncertain else None,
    }


def conflicts(found: dict[str, Estimate | None]) -> list[str]:
    """A sentence for each way in which the simpler estimates mislead, the gravest first."""
    raw, corrected, known, uncertain = (found[key] for key in NAMES)
    best = uncertain or known
    sentences = []
    if corrected and not -1e-12 <= corrected.value <= 1 + 1e-12:
        sentences.append(
            f"The Rogan–Gladen estimate, {corrected.value_text}, is impossible: "
            "the share of ones lies outside the range that these error rates give on average."
        )
    elif corrected and best and not best.holds(corrected.value):
        sentences.append(
            f"The Rogan–Gladen estimate, {corrected.value_text}, lies outside φ's interval."
        )
    if known and uncertain and not uncertain.holds(known.value):
        sentences.append(
            f"Treating the rates as known gives {known.value_text}, outside φ's interval."
        )
    elif known and uncertain and 0 < known.width < _FAR_TOO_NARROW * uncertain.width:
        times = formatting.number(uncertain.width / known.width, 2)
        sentences.append(
            f"Treating the rates as known is overconfident: φ's interval is really {times} times "
            "as wide."
        )
    if raw and best and not best.holds(raw.value):
        side = "above" if raw.value > best.value else "below"
        sentences.append(f"The raw share, {raw.value_text}, lies {side} φ's interval.")
    return sentences

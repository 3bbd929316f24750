"""Four estimates of a prevalence, each allowing for more of the noise than the last."""

import math
from dataclasses import dataclass

from scipy.special import ndtri

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.interval import Interval, region_of
from noisycoin.model.blocks.noise import Noise, UncertainRate, mean_rate
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.denoising.uncertain.samples import Sample
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.text import formatting
from noisycoin.model.text.percentages import decimals_for, per_cent, per_cent_range

from .fit import PrevalenceFit, phi_alone
from .survey import Group

NAMES = {
    "raw": "Raw share",
    "rogan_gladen": "Rogan–Gladen",
    "known_noise": "Rates taken as exact",
    "uncertain_noise": "Rates uncertain",
}
_FAR_TOO_NARROW = 0.8


@dataclass(frozen=True)
class Estimate:
    value: float
    pieces: list[tuple[float, float]]
    """The ends of its interval."""

    @property
    def value_text(self) -> str:
        return per_cent(self.value, decimals_for(self.width / 4))

    @property
    def interval_text(self) -> str:
        return per_cent_range(self.pieces, decimals_for(self.width / 4))

    @property
    def width(self) -> float:
        return sum(high - low for low, high in self.pieces)

    def holds(self, value: float) -> bool:
        return self.pieces[0][0] <= value <= self.pieces[-1][1]


def known_noise_phi(sample: Sample, noise: Noise) -> Posterior:
    """φ's posterior if each rate were known to equal its mean."""
    return phi_alone(sample, Noise(*map(mean_rate, noise.rates)))


def _bayesian(phi: Posterior, interval: Interval) -> Estimate:
    return Estimate(phi.median, region_of(phi, interval).pieces)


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
    return Estimate(value, [(value - below, value + above)])


def _per_subject(estimate: Estimate | None, size: int) -> Estimate | None:
    """From the share of pools of this size that are positive."""
    if estimate is None or size == 1:
        return estimate
    shares = estimate.value, *estimate.pieces[0]
    value, low, high = (1 - max(1 - share, 0) ** (1 / size) for share in shares)
    return Estimate(value, [(low, high)])


def classical_estimates(
    group: Group, noise: Noise, mass: float
) -> tuple[Estimate | None, Estimate | None]:
    """The raw share, with Wilson's (1927) interval, and the Rogan–Gladen estimate.

    Pools of one size are converted to single subjects. Pools of mixed sizes have neither.
    """
    size, *others = group.pool_sizes
    if others or not group.tested:
        return None, None
    z, data = float(ndtri((1 + mass) / 2)), Data(group.tested, group.positive)
    raw = Estimate(data.successes / data.trials, [_wilson(data, z)])
    return _per_subject(raw, size), _per_subject(_rogan_gladen(noise, data, raw, z), size)


def estimates(fit: PrevalenceFit, index: int, interval: Interval) -> dict[str, Estimate | None]:
    """Each estimate for a group, under the keys of `NAMES`, or None where it does not exist."""
    group, noise = fit.survey.groups[index], fit.survey.noise
    known: Estimate = _bayesian(fit.groups[index].prevalence, interval)
    uncertain = None
    if noise.is_uncertain:
        known, uncertain = _bayesian(known_noise_phi(group.sample, noise), interval), known
    found = (*classical_estimates(group, noise, interval.mass), known, uncertain)
    return dict(zip(NAMES, found, strict=True))


def conflicts(found: dict[str, Estimate | None]) -> list[str]:
    """A sentence for each way in which the simpler estimates mislead, the gravest first."""
    raw, corrected, known, uncertain = (found[key] for key in NAMES)
    best = uncertain or known
    sentences = []
    if corrected and not -1e-12 <= corrected.value <= 1 + 1e-12:
        sentences.append(
            f"The Rogan–Gladen estimate, {corrected.value_text}, is impossible: "
            "the share of positives lies outside the range that this test gives on average."
        )
    elif corrected and best and not best.holds(corrected.value):
        sentences.append(
            f"The Rogan–Gladen estimate, {corrected.value_text}, lies outside the interval."
        )
    if known and uncertain and not uncertain.holds(known.value):
        sentences.append(
            f"Treating the rates as exact gives {known.value_text}, outside the interval."
        )
    elif known and uncertain and 0 < known.width < _FAR_TOO_NARROW * uncertain.width:
        times = formatting.number(uncertain.width / known.width, 2)
        sentences.append(
            f"Treating the rates as exact is overconfident: the interval is really {times} times "
            "as wide."
        )
    if raw and best and not best.holds(raw.value):
        side = "above" if raw.value > best.value else "below"
        sentences.append(f"The raw share, {raw.value_text}, lies {side} the interval.")
    return sentences

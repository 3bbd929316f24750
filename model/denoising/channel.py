"""A noisy channel with known error rates."""

import math
from dataclasses import dataclass
from typing import TypeVar

from noisycoin.model.blocks.noise import Noise, mean_rate, plain_share
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.special import log_binomial

Chance = TypeVar("Chance", float, Floats)


def _log_ratio(top: float, bottom: float, difference: float) -> float:
    if top == 0 or bottom == 0:
        return 0.0 if top == bottom else math.copysign(math.inf, top - bottom)
    if abs(difference) < bottom / 2:
        return math.log1p(difference / bottom)
    return math.log(top) - math.log(bottom)


@dataclass(frozen=True)
class Channel:
    """A true 0 reads as one with probability c0, and a true 1 with probability c1."""

    false_positive: float
    false_negative: float

    @classmethod
    def of(cls, noise: Noise) -> "Channel":
        """The channel of a scenario's noise, with an uncertain rate at its mean."""
        return cls(mean_rate(noise.false_positive), mean_rate(noise.false_negative))

    @classmethod
    def classical(cls, noise: Noise) -> "Channel":
        """As `of`, but with controls on a flat prior at their plain share, as is done by hand."""
        rates = noise.false_positive, noise.false_negative
        return cls(*(plain_share(rate) for rate in rates))

    @property
    def c0(self) -> float:
        return self.false_positive

    @property
    def c1(self) -> float:
        return 1 - self.false_negative

    @property
    def gain(self) -> float:
        """Youden's index, c1 − c0: zero for a useless channel, and negative for an inverted one."""
        gain = math.fsum((1, -self.false_positive, -self.false_negative))
        # 0.3 and 0.7 are meant to add up to 1, though their floats do not.
        is_rounding = abs(gain) < 2e-16 and min(self.false_positive, self.false_negative) > 1e-9
        return 0.0 if is_rounding else gain

    @property
    def log_ratios(self) -> tuple[float, float]:
        """What a one and a zero each add to the log odds that their bit is 1."""
        return (
            _log_ratio(self.c1, self.c0, self.gain),
            _log_ratio(self.false_negative, 1 - self.c0, -self.gain),
        )

    def log_ratio_of(self, ones: int, zeros: int) -> float:
        """What these readings of one bit add to its log odds. NaN if neither bit can give them."""
        pairs = zip((ones, zeros), self.log_ratios, strict=True)
        return sum((count * ratio for count, ratio in pairs if count), 0.0)

    def reading_chances(self, p: Chance, q: Chance) -> tuple[Chance, Chance]:
        """The chances of reading a one and a zero, of a bit that is 1 with chance p = 1 − q."""
        return self.c0 * q + self.c1 * p, (1 - self.c0) * q + self.false_negative * p

    def log_likelihood(self, ones: int, zeros: int, p: float, q: float) -> float:
        """The log probability of these counts, from fresh bits that are 1 with chance p = 1 − q."""
        chances, log_rescale = [], 0.0
        for count, of_zero, of_one in (
            (ones, self.c0, self.c1),
            (zeros, 1 - self.c0, self.false_negative),
        ):
            # A chance near the least float would lose its digits in the products.
            rescale = 2.0**200 if max(of_zero, of_one) < 1e-200 else 1.0
            chances.append(of_zero * rescale * q + of_one * rescale * p)
            log_rescale += count * math.log(rescale)
        return float(log_binomial(ones, ones + zeros, *chances)) - log_rescale

    def rogan_gladen(self, ones: int, trials: int) -> float | None:
        """The estimate of the true rate by Rogan and Gladen (1978): (S/N − c0) / (c1 − c0).

        It can leave [0, 1]. It is None with no readings, or with a useless channel.
        """
        estimate = (ones / trials - self.c0) / self.gain if trials and self.gain else math.nan
        return estimate if math.isfinite(estimate) else None  # A subnormal gain overflows.

    @property
    def tipping_share(self) -> float | None:
        """The share of ones at which, for large N, the verdict on a single bit flips."""
        one, zero = self.log_ratios
        return zero / (zero - one) if self.gain and math.isfinite(one - zero) else None

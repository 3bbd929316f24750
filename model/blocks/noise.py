"""The two error rates of a reading."""

from typing import Annotated

from msgspec import Meta

from .fields import Block, Probability
from .prior import Prior

MAX_UNCERTAIN_TRIALS = 10**6


class UncertainRate(Prior, frozen=True):
    """A beta prior on an error rate."""


class Noise(Block, frozen=True):
    false_positive: Annotated[
        Probability | UncertainRate,
        Meta(title="False pos.", description="False-positive rate: how often a true 0 reads as 1"),
    ] = 0.1
    false_negative: Annotated[
        Probability | UncertainRate,
        Meta(title="False neg.", description="False-negative rate: how often a true 1 reads as 0"),
    ] = 0.1

    @property
    def is_uncertain(self) -> bool:
        return any(
            isinstance(rate, UncertainRate) for rate in (self.false_positive, self.false_negative)
        )


def mean_rate(rate: float | UncertainRate) -> float:
    return rate.mean if isinstance(rate, UncertainRate) else rate

"""The two error rates of a reading."""

from typing import Annotated

from msgspec import Meta

from .fields import Block, Count, Probability, slider
from .prior import Prior

MAX_UNCERTAIN_TRIALS = 10**6


class UncertainRate(Prior, frozen=True):
    """A beta prior on an error rate, and the controls of known truth that have tested it."""

    tested: Annotated[
        Count,
        Meta(title="Tested", description="How many controls of known truth were tested"),
        slider(0, 1e4, log=True),
    ] = 0
    correct: Annotated[
        Count, Meta(title="Correct", description="How many of the controls were read correctly")
    ] = 0

    def __post_init__(self) -> None:
        if self.correct > self.tested:
            raise ValueError(f"`correct` ({self.correct}) exceeds `tested` ({self.tested})")

    @property
    def shapes(self) -> Prior:
        """The prior with the controls added: wrong readings to α, and right ones to β."""
        return Prior(self.alpha + (self.tested - self.correct), self.beta + self.correct)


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
    return rate.shapes.mean if isinstance(rate, UncertainRate) else rate

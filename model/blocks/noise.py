"""The two error rates of a reading."""

from decimal import Decimal
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import force_setattr

from .checks import check_counts, check_numbers, checked_count, checked_number
from .fields import Block, Count, Probability, slider
from .prior import Prior

MAX_UNCERTAIN_TRIALS = 10**6


class _Omitted(int):
    """A default of 0 that can be told from a 0 that was given."""


class UncertainRate(Prior, frozen=True):
    """A beta prior on an error rate, and the controls of known truth that have tested it.

    `UncertainRate(2, 18)` is a rate of about 0.1. `UncertainRate(tested=401, correct=399)` puts
    controls on a flat prior, and `UncertainRate()` is flat.
    """

    tested: Annotated[
        Count,
        Meta(title="Tested", description="How many controls of known truth were tested"),
        slider(0, 1e4, log=True),
    ] = 0
    correct: Annotated[
        Count, Meta(title="Correct", description="How many of the controls were read correctly")
    ] = _Omitted()

    def __post_init__(self) -> None:
        Prior.__post_init__(self)
        if isinstance(self.correct, _Omitted) and self.tested:
            raise ValueError("`tested` needs `correct`: how many controls were read correctly")
        check_counts(self, ("tested", "correct"))
        if self.correct > self.tested:
            raise ValueError(f"`correct` ({self.correct}) exceeds `tested` ({self.tested})")

    @property
    def shapes(self) -> Prior:
        """The prior with the controls added: wrong readings to α, and right ones to β."""
        # Set afterwards, since controls can take a shape past the limit on what a user may give.
        shapes = Prior()
        force_setattr(shapes, "alpha", self.alpha + (self.tested - self.correct))
        force_setattr(shapes, "beta", self.beta + self.correct)
        return shapes


def complement(rate: float) -> float:
    """1 − rate in decimals, so that 0.9 gives 0.1 and not 0.09999999999999998."""
    return float(1 - Decimal(str(rate)))


def _error_rate(name: str, accuracy: float | tuple[int, int]) -> float | UncertainRate:
    if isinstance(accuracy, tuple | list) and len(accuracy) == 2:
        tested = checked_count(f"{name}[1]", accuracy[1])
        correct = checked_count(f"{name}[0]", accuracy[0], most=tested)
        return UncertainRate(tested=tested, correct=correct)
    return complement(checked_number(name, accuracy, 0, 1))


class Noise(Block, frozen=True):
    """The two error rates. Each is a number from 0 to 1, or an `UncertainRate`."""

    false_positive: Annotated[
        Probability | UncertainRate,
        Meta(title="False pos.", description="False-positive rate: how often a true 0 reads as 1"),
    ]
    false_negative: Annotated[
        Probability | UncertainRate,
        Meta(title="False neg.", description="False-negative rate: how often a true 1 reads as 0"),
    ]

    def __post_init__(self) -> None:
        for name in ("false_positive", "false_negative"):
            if not isinstance(getattr(self, name), UncertainRate):
                check_numbers(self, (name,), 0, 1)

    @classmethod
    def from_test(
        cls, *, sensitivity: float | tuple[int, int], specificity: float | tuple[int, int]
    ) -> Self:
        """The noise of a test. Each rate is a number, or controls as (read correctly, tested)."""
        return cls(_error_rate("specificity", specificity), _error_rate("sensitivity", sensitivity))

    @property
    def is_uncertain(self) -> bool:
        return any(
            isinstance(rate, UncertainRate) for rate in (self.false_positive, self.false_negative)
        )


def mean_rate(rate: float | UncertainRate) -> float:
    return rate.shapes.mean if isinstance(rate, UncertainRate) else rate


def uncertain_rates(noise: Noise) -> dict[str, Prior]:
    """The beta of each uncertain rate, with its controls, under the rate's name."""
    rates = {"false_positive": noise.false_positive, "false_negative": noise.false_negative}
    return {name: rate.shapes for name, rate in rates.items() if isinstance(rate, UncertainRate)}

"""The two error rates of a reading."""

from decimal import Decimal
from typing import Annotated, Self

import numpy as np
from msgspec import Meta
from msgspec.structs import force_setattr

from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.jacobi import Tilted, tilt

from .checks import check_counts, check_numbers, checked_count, checked_number
from .fields import Block, Count, Probability, slider
from .prior import Prior

MAX_UNCERTAIN_TRIALS = 10**6
_LEAST_RANGE = 1e-9


class _Omitted(int):
    """A default of 0 that can be told from a 0 that was given."""


class UncertainRate(Prior, frozen=True):
    """A beta prior on an error rate, and the controls of known truth that have tested it.

    `UncertainRate(2, 18)` is a rate of about 0.1. `UncertainRate(tested=401, correct=399)` puts
    controls on a flat prior, and `UncertainRate()` is flat. With `low` and `high` the beta is
    stretched over that range, so `UncertainRate(low=0, high=0.4)` is uniform on it.
    """

    tested: Annotated[
        Count,
        Meta(title="Tested", description="How many controls of known truth were tested"),
        slider(0, 1e4, log=True),
    ] = 0
    correct: Annotated[
        Count, Meta(title="Correct", description="How many of the controls were read correctly")
    ] = _Omitted()
    low: Annotated[
        Probability, Meta(title="From", description="The least that the rate can be")
    ] = 0.0
    high: Annotated[Probability, Meta(title="To", description="The most that the rate can be")] = (
        1.0
    )

    def __post_init__(self) -> None:
        Prior.__post_init__(self)
        if isinstance(self.correct, _Omitted) and self.tested:
            raise ValueError("`tested` needs `correct`: how many controls were read correctly")
        check_counts(self, ("tested", "correct"))
        if self.correct > self.tested:
            raise ValueError(f"`correct` ({self.correct}) exceeds `tested` ({self.tested})")
        check_numbers(self, ("low", "high"), 0, 1)
        if self.high - self.low < _LEAST_RANGE:
            raise ValueError(f"`low` ({self.low:g}) must be below `high` ({self.high:g})")

    @property
    def is_stretched(self) -> bool:
        """Whether it is confined to a range. It is then no plain beta, and `shapes` is not it."""
        return self.low > 0 or self.high < 1

    @property
    def beta_factor(self) -> Prior:
        """The beta in its density. A stretched rate's controls are a separate factor."""
        return self if self.is_stretched else self.shapes

    @property
    def is_only_controls(self) -> bool:
        return self.tested > 0 and self.alpha == self.beta == 1 and not self.is_stretched

    def stretch(self, t: Floats, rest: Floats) -> tuple[Floats, Floats]:
        """The rate, and 1 − the rate, at the share t = 1 − `rest` of the way up its range."""
        span = self.high - self.low
        return self.low + span * t, 1 - self.high + span * rest

    def log_controls(self, rate: Floats, rest: Floats) -> Floats:
        """The controls' log likelihood at `rate` = 1 − `rest`."""
        return np.asarray((self.tested - self.correct) * np.log(rate) + self.correct * np.log(rest))

    def tilted(self, wrong: Floats | float = 0, right: Floats | float = 0) -> Tilted:
        """The place in the range, after the controls and each of these further counts."""
        wrongs, rights = np.broadcast_arrays(
            np.atleast_1d(wrong) + (self.tested - self.correct), np.add(right, self.correct)
        )

        def log_likelihood(some: Ints, t: Floats, rest: Floats) -> Floats:
            logs = np.log(self.stretch(t, rest))
            return np.asarray(wrongs[some] * logs[0] + rights[some] * logs[1])

        return tilt(self.alpha, self.beta, log_likelihood, len(wrongs))

    @property
    def moments(self) -> tuple[float, float]:
        """The rate's mean and variance, with its controls."""
        span, beta = self.high - self.low, self.shapes
        mean, variance = beta.mean, beta.alpha * beta.beta / beta.strength**2 / (beta.strength + 1)
        if self.is_stretched and self.tested:
            tilted = self.tilted()
            mean, variance = float(tilted.mean[0]), float(tilted.variance[0])
        return self.low + span * mean, span**2 * variance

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


def error_rate(name: str, accuracy: float | tuple[int, int]) -> float | UncertainRate:
    """From how often a test is right: a number, or controls as (read correctly, tested)."""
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
        return cls(error_rate("specificity", specificity), error_rate("sensitivity", sensitivity))

    @property
    def rates(self) -> tuple[float | UncertainRate, float | UncertainRate]:
        return self.false_positive, self.false_negative

    @property
    def is_uncertain(self) -> bool:
        return any(isinstance(rate, UncertainRate) for rate in self.rates)

    @property
    def is_stretched(self) -> bool:
        return any(isinstance(rate, UncertainRate) and rate.is_stretched for rate in self.rates)


def mean_rate(rate: float | UncertainRate) -> float:
    return rate.moments[0] if isinstance(rate, UncertainRate) else rate


def plain_share(rate: float | UncertainRate) -> float:
    """The share of wrong controls, where they are all that is known, and otherwise the mean."""
    if isinstance(rate, UncertainRate) and rate.is_only_controls:
        return (rate.tested - rate.correct) / rate.tested
    return mean_rate(rate)


def uncertain_rates(noise: Noise) -> dict[str, Prior]:
    """The beta of each uncertain rate, with its controls, under the rate's name."""
    rates = {"false_positive": noise.false_positive, "false_negative": noise.false_negative}
    return {name: rate.shapes for name, rate in rates.items() if isinstance(rate, UncertainRate)}

"""Each rater's sensitivity and specificity, with their uncertainty."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtri

from noisycoin.model.numerics.arrays import Floats, Ints

from .result import beta_interval

RATER_COLUMNS = (
    "rater",
    "readings",
    *(f"{rate}{end}" for rate in ("sensitivity", "specificity") for end in ("", "_low", "_high")),
    "verdict",
)
_VERDICTS = np.array(["contrary", "like guessing", "unclear", "informative"])
_NEAR_CHANCE = 0.35


@dataclass(frozen=True, eq=False)
class Accuracy:
    """How often each rater reads one of the two truths rightly: the posterior's mean and sd."""

    mean: Floats
    sd: Floats
    limits: tuple[float, float] = (0, 1)
    is_pooled: bool = False

    def __getitem__(self, some: Ints) -> "Accuracy":
        return replace(self, mean=self.mean[some], sd=self.sd[some])

    def interval(self, mass: float = 0.95) -> tuple[Floats, Floats]:
        """The two ends of the equal-tailed intervals that these moments imply."""
        low, high = np.clip(beta_interval(self.mean, self.sd, mass, self.is_pooled), *self.limits)
        return low, high


def _skill_interval(one: Accuracy, other: Accuracy, mass: float) -> tuple[Floats, Floats]:
    skill, margin = one.mean + other.mean - 1, ndtri((1 + mass) / 2) * np.hypot(one.sd, other.sd)
    return skill - margin, skill + margin


@dataclass(frozen=True, eq=False)
class Raters:
    """An entry for each rater, in the order of `names`. With no names, all are taken as one."""

    names: tuple[str, ...]
    readings: Ints
    sensitivity: Accuracy
    specificity: Accuracy
    unpooled: tuple[Accuracy, Accuracy]
    """Both rates from the rater's own record and any stated prior, with nothing from the others."""

    @property
    def skill(self) -> Floats:
        """Youden's index, sensitivity + specificity − 1. It is 0 for a guess."""
        return self.sensitivity.mean + self.specificity.mean - 1

    def verdicts(self, mass: float = 0.95) -> list[str]:
        """Where the interval of each rater's skill lies: below 0, close around it, or above it.

        It is the unpooled interval, or good company would vouch for a rater who has hardly read.
        To be informative, the pooled one must agree.
        """
        low, high = _skill_interval(*self.unpooled, mass)
        low = np.minimum(low, _skill_interval(self.sensitivity, self.specificity, mass)[0])
        kind = np.select([high < 0, low > 0, high < _NEAR_CHANCE], [0, 3, 1], 2)
        return list(_VERDICTS[kind].tolist())

    def rows(self, mass: float = 0.95) -> list[tuple[str | int | float, ...]]:
        """A row a rater, under `RATER_COLUMNS`."""
        rates = [
            values.tolist()
            for rate in (self.sensitivity, self.specificity)
            for values in (rate.mean, *rate.interval(mass))
        ]
        columns = (self.names, self.readings.tolist(), *rates, self.verdicts(mass))
        return list(zip(*columns, strict=True))

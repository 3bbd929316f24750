"""Each rater's sensitivity and specificity, with their uncertainty."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv, ndtri

from noisycoin.model.numerics.arrays import Floats, Ints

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

    def __getitem__(self, some: Ints) -> "Accuracy":
        return Accuracy(self.mean[some], self.sd[some], self.limits)

    def interval(self, mass: float = 0.95) -> tuple[Floats, Floats]:
        """The two ends of the equal-tailed intervals, from a beta with these moments."""
        strength = (self.mean * (1 - self.mean) / (self.sd**2 + 1e-20) - 1).clip(0.1, 1e9)
        shapes = strength * self.mean, strength * (1 - self.mean)
        low, high = (betaincinv(*shapes, (1 + side * mass) / 2) for side in (-1, 1))
        low, high = np.clip([np.fmin(low, self.mean), np.fmax(high, self.mean)], *self.limits)
        return low, high


@dataclass(frozen=True, eq=False)
class Raters:
    """An entry for each rater, in the order of `names`. With no names, all are taken as one."""

    names: tuple[str, ...]
    readings: Ints
    sensitivity: Accuracy
    specificity: Accuracy

    @property
    def skill(self) -> Floats:
        """Youden's index, sensitivity + specificity − 1. It is 0 for a guess."""
        return self.sensitivity.mean + self.specificity.mean - 1

    def verdicts(self, mass: float = 0.95) -> list[str]:
        """Where the interval of each rater's skill lies: below 0, close around it, or above it."""
        margin = ndtri((1 + mass) / 2) * np.hypot(self.sensitivity.sd, self.specificity.sd)
        low, high = self.skill - margin, self.skill + margin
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

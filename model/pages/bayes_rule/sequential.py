"""Updating one reading at a time: each posterior is the prior for the next reading."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from msgspec.structs import replace

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.interval import Interval
from noisycoin.model.blocks.order import ones_after
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.progress import Progress, ignore_progress
from noisycoin.model.text import formatting

from . import updating
from .crossing import first_crossings
from .intervals import beta_intervals

PATH_POINTS = 300
"""Up to this many readings a path visits each one. Past it, the steps grow geometrically."""


@dataclass(frozen=True)
class Paths:
    """After each of `steps` readings, from the first on."""

    steps: Ints
    estimates: Floats
    means: Floats
    lows: Floats
    highs: Floats
    log_bayes_factors: Floats


@lru_cache(maxsize=2)
def _paths(
    prior: Prior, null: float, data: Data, interval: Interval, crossings: tuple[int, ...]
) -> Paths:
    steps = np.arange(1, min(data.trials, PATH_POINTS) + 1)
    if data.trials > PATH_POINTS:
        thinned = np.round(np.geomspace(1, data.trials, PATH_POINTS)).astype(np.int64)
        steps = np.unique(np.array([*thinned, *crossings]))
    ones = ones_after(data, steps)
    alpha, beta = np.array([prior.alpha + ones, prior.beta + (steps - ones)], float)
    lows, highs = beta_intervals(alpha, beta, interval)
    factors = updating.log_bayes_factors(prior, null, ones, steps)
    return Paths(steps, ones / steps, alpha / (alpha + beta), lows, highs, factors)


@dataclass(frozen=True)
class Sequential:
    scenario: Scenario
    rise: int | None
    """The first reading after which the factor for the beta prior is the threshold or more."""
    fall: int | None
    """The same for the point null."""

    @property
    def is_real_order(self) -> bool:
        data = self.scenario.data
        return bool(data.readings) or data.successes in (0, data.trials)

    def update_after(self, step: int) -> updating.Updating:
        ones = int(ones_after(self.scenario.data, np.array([step]))[0])
        return updating.analyse(replace(self.scenario, data=Data(step, ones)))

    def paths(self) -> Paths:
        scenario, crossings = self.scenario, tuple(filter(None, (self.rise, self.fall)))
        return _paths(
            scenario.prior, scenario.point_null, scenario.data, scenario.interval, crossings
        )

    def sentence(self) -> str:
        if not self.scenario.data.trials:
            return "There are no readings yet, so there is no path to follow."
        threshold = formatting.setting(self.scenario.bayes_rule.threshold)
        null = f"θ = {formatting.setting(self.scenario.point_null)}"
        sides = ((self.rise, "the beta prior"), (self.fall, null))
        events = sorted((step, side) for step, side in sides if step)
        reached = ", and ".join(f"for {side} at reading {step:,}" for step, side in events)
        story = (
            f"The Bayes factor first reaches {threshold} {reached}."
            if events
            else f"The Bayes factor never reaches {threshold}, for the beta prior or for {null}."
        )
        if self.is_real_order:
            return story
        return f"{story} The real order is not known, so the ones are spread evenly."

    def values(self) -> dict[str, Any]:
        return {
            "real_order": self.is_real_order,
            "first_for_prior": self.rise,
            "first_for_null": self.fall,
        }

    def lines(self) -> list[str]:
        return [self.sentence()]


def analyse(scenario: Scenario, progress: Progress = ignore_progress) -> Sequential:
    threshold = scenario.bayes_rule.threshold
    return Sequential(
        scenario,
        *first_crossings(scenario.prior, scenario.point_null, scenario.data, threshold, progress),
    )

"""How both models fare in one world after N readings."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import get_args

import numpy as np

from ..arrays import Floats
from ..blocks.denoising import ModelName
from ..blocks.prior import Prior
from ..blocks.wrong_model import MAX_STUDY_TRIALS, ScoreName, World
from ..channel import Channel
from ..scenario import Scenario
from ..special import log_sum_exp
from .beliefs import Beliefs, ForecastName, beliefs_after
from .rows import log_of
from .scores import log_expectation, log_score, reliability, winners
from .truth import Truth

LIVE_TRIALS = 100
SCORES: tuple[ScoreName, ...] = get_args(ScoreName)


@dataclass(frozen=True)
class Setting:
    """Everything that a study depends on, but N."""

    prior: Prior
    assumed: Channel
    world: World
    mass: float = 0.95
    """Of the equal-tailed intervals whose coverage is checked."""

    @classmethod
    def of(cls, scenario: Scenario) -> "Setting":
        world = scenario.world or World()
        any_size = World(world.false_positive, world.false_negative, world.sharing)
        return cls(scenario.prior, Channel.of(scenario.noise), any_size, scenario.interval.mass)

    def within(self, world: World) -> "Setting":
        return replace(self, world=world)

    def beliefs(self, trials: int) -> Beliefs:
        return beliefs_after(self.prior, self.assumed, trials, self.mass)


def asked_trials(scenario: Scenario) -> int:
    """The world's own N, or else the data's, which can be past the study's limit."""
    own = scenario.world.trials if scenario.world else None
    return scenario.data.trials if own is None else own


def study_trials(scenario: Scenario) -> int:
    asked = asked_trials(scenario)
    return asked if asked <= MAX_STUDY_TRIALS else LIVE_TRIALS


@dataclass(frozen=True)
class ModelScores:
    log_next_loss: float
    """The log of the expected log loss on reading N + 1."""
    coverage: float
    """How often the interval holds the world's θ."""
    log_impossible: float
    """The log of the chance of data that the model calls impossible."""


@dataclass(frozen=True, eq=False)
class Study:
    trials: int
    log_scores: dict[ScoreName, dict[ForecastName, float]]
    log_best_scores: dict[ScoreName, float]
    """Of a forecaster who knows the world."""
    reliability: dict[ForecastName, tuple[Floats, Floats, Floats]]
    models: dict[ModelName, ModelScores]
    log_best_next_loss: float

    def winners(self, score: ScoreName) -> tuple[ForecastName, ...]:
        return winners(self.log_scores[score])


def _log_next_loss(truth: Truth, log_next: Floats) -> float:
    # The loss of a near-certain reading is the chance of the other, which keeps its digits.
    other = log_next[::-1]
    log_losses = np.where(other < -20, other, log_of(np.abs(log_next)))
    return log_expectation(truth.log_next, log_losses)


def _model_scores(truth: Truth, beliefs: Beliefs) -> dict[ModelName, ModelScores]:
    coverages = truth.coverage(np.array([belief.interval for belief in beliefs.models.values()]))
    return {
        name: ModelScores(
            _log_next_loss(truth, belief.log_next),
            float(coverage),
            min(log_sum_exp(np.where(belief.impossible, truth.log_counts, -math.inf)), 0.0),
        )
        for (name, belief), coverage in zip(beliefs.models.items(), coverages, strict=True)
    }


@lru_cache(maxsize=128)
def run_study(setting: Setting, trials: int) -> Study:
    # In this order, the models' large arrays are freed before the world's are made.
    beliefs, truth = setting.beliefs(trials), Truth(setting.prior, setting.world, trials)
    forecasts = beliefs.forecasts.items()
    log_counts = np.where(np.isinf(truth.log_counts), 0.0, truth.log_counts)
    return Study(
        trials=trials,
        log_scores={
            score: {name: log_score(score, truth, odds) for name, odds in forecasts}
            for score in SCORES
        },
        log_best_scores={score: log_score(score, truth, truth.odds) for score in SCORES},
        reliability={name: reliability(truth, odds) for name, odds in forecasts},
        models=_model_scores(truth, beliefs),
        log_best_next_loss=_log_next_loss(truth, truth.log_next - log_counts),
    )

"""How both models fare in one world after N readings."""

from dataclasses import dataclass
from typing import get_args

import numpy as np

from noisycoin.model.blocks.denoising import ModelName
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.wrong_model import MAX_STUDY_TRIALS, ScoreName, World
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.logs import log_of

from .counts import PossibleCounts
from .forecasts import FORECASTS, MODELS, ForecastName, forecasts_after, intervals_after
from .scores import log_expectation, log_scores, reliability, winners
from .truth import truth_of

LIVE_TRIALS = 100
SCORES: tuple[ScoreName, ...] = get_args(ScoreName)


@dataclass(frozen=True)
class Setting:
    """Everything that a study depends on, but N."""

    prior: Prior
    assumed: Channel
    world: World
    mass: float = 0.95
    """The mass of the equal-tailed intervals whose coverage is checked."""

    @classmethod
    def of(cls, scenario: Scenario) -> "Setting":
        world = scenario.world or World()
        any_size = World(world.false_positive, world.false_negative, world.sharing)
        return cls(scenario.prior, Channel.of(scenario.noise), any_size, scenario.interval.mass)


def asked_trials(scenario: Scenario) -> int:
    """The world's own N, or else the data's, which can be past the study's limit."""
    own = scenario.world.trials if scenario.world else None
    return scenario.data.trials if own is None else own


def study_trials(scenario: Scenario) -> int:
    asked = asked_trials(scenario)
    return asked if asked <= MAX_STUDY_TRIALS else LIVE_TRIALS


@dataclass(frozen=True, eq=False)
class Study:
    trials: int
    log_impossible: dict[ModelName, float]
    """The log of the chance of data that each model calls impossible."""


@dataclass(frozen=True, eq=False)
class ForecastStudy(Study):
    log_scores: dict[ScoreName, dict[ForecastName, float]]
    log_best_scores: dict[ScoreName, float]
    """The log scores of a forecaster who knows the world."""
    log_joint: Floats
    log_odds: Floats

    def winners(self, score: ScoreName) -> tuple[ForecastName, ...]:
        return winners(self.log_scores[score])

    def reliability(self) -> dict[ForecastName, tuple[Floats, Floats, Floats]]:
        pairs = zip(FORECASTS, self.log_odds, strict=True)
        return {name: reliability(self.log_joint, log_odds) for name, log_odds in pairs}


@dataclass(frozen=True, eq=False)
class ModelStudy(Study):
    log_next_loss: dict[ModelName, float]
    """The log of the expected log loss on reading N + 1."""
    log_best_next_loss: float
    coverage: dict[ModelName, float]
    """How often the interval holds the world's θ."""


def _by_model(values: Floats) -> list[dict[ModelName, float]]:
    """From a row for each model and a column for each size."""
    return [dict(zip(MODELS, column, strict=True)) for column in values.T.tolist()]


def _log_impossible(setting: Setting, counts: PossibleCounts) -> list[dict[ModelName, float]]:
    impossible = forecasts_after(setting.prior, setting.assumed, counts).impossible
    log_counts = truth_of(setting.prior, setting.world, counts).log_counts
    return _by_model(np.minimum(counts.log_sums(np.where(impossible, log_counts, -np.inf)), 0))


def study_forecasts(setting: Setting, counts: PossibleCounts) -> list[ForecastStudy]:
    """The scores of the forecasts of T, for each size in `counts`."""
    truth = truth_of(setting.prior, setting.world, counts)
    log_odds = forecasts_after(setting.prior, setting.assumed, counts).log_odds
    with_best = np.vstack([log_odds, truth.log_odds()])
    found = {
        name: log_scores(name, counts, truth.log_joint, with_best).T.tolist() for name in SCORES
    }
    return [
        ForecastStudy(
            counts.sizes[index],
            log_impossible,
            {name: dict(zip(FORECASTS, found[name][index][:-1], strict=True)) for name in SCORES},
            {name: found[name][index][-1] for name in SCORES},
            truth.log_joint[:, counts.of_size(index)],
            log_odds[:, counts.of_size(index)],
        )
        for index, log_impossible in enumerate(_log_impossible(setting, counts))
    ]


def _log_next_losses(counts: PossibleCounts, log_chances: Floats, log_forecasts: Floats) -> Floats:
    # The loss of a near-certain reading is the chance of the other, which keeps its digits.
    other = log_forecasts[..., ::-1, :]
    log_losses = np.where(other < -20, other, log_of(np.abs(log_forecasts)))
    return log_expectation(counts, log_chances, log_losses)


def study_models(setting: Setting, counts: PossibleCounts) -> list[ModelStudy]:
    """Each model's predictive loss and interval coverage, for each size in `counts`."""
    prior, assumed = setting.prior, setting.assumed
    truth = truth_of(prior, setting.world, counts)
    log_next, log_counts = truth.log_next(), truth.log_counts
    best = log_next - np.where(np.isinf(log_counts), 0.0, log_counts)
    said = forecasts_after(prior, assumed, counts).log_next()
    return list(
        map(
            ModelStudy,
            counts.sizes,
            _log_impossible(setting, counts),
            _by_model(_log_next_losses(counts, log_next, said)),
            _log_next_losses(counts, log_next, best).tolist(),
            _by_model(truth.coverage(intervals_after(prior, assumed, counts, setting.mass))),
        )
    )

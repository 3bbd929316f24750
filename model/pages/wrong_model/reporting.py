"""The Wrong model page's part of the report."""

import math
from typing import Any

from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.wrong_model import MAX_STUDY_TRIALS
from noisycoin.model.errors import InputError
from noisycoin.model.pages.section import Section
from noisycoin.model.text import formatting

from . import words
from .counts import counts_of
from .draw import Draw, draw_data_set
from .study import (
    SCORES,
    ForecastStudy,
    Setting,
    asked_trials,
    study_forecasts,
    study_models,
    study_trials,
)


def _draw_values(draw: Draw) -> dict[str, Any]:
    single, fresh = draw.single_bit, draw.fresh_bits
    return {
        "theta": draw.bias,
        "bit": draw.bit,
        "successes": draw.data.successes,
        "next_one": draw.chances[1],
        "single_bit": single and {"p_true": single.p_true, "next_one": single.predictive(1)[1]},
        "fresh_bits": fresh and {"phi_mean": fresh.phi.mean, "next_one": fresh.predictive(1)[1]},
    }


def _score_lines(study: ForecastStudy) -> list[str]:
    return [
        f"{label}: "
        + ", ".join(
            f"{words.SCORE_NAMES[score]} {formatting.from_log(study.log_scores[score][name])}"
            for score in SCORES
        )
        for name, label in words.FORECAST_NAMES.items()
    ]


def report(scenario: Scenario) -> list[Section]:
    if scenario.world and asked_trials(scenario) > MAX_STUDY_TRIALS:
        raise InputError(
            f"`data.trials`: a study of a `world` takes {MAX_STUDY_TRIALS:,} readings at most. "
            "Give the world its own N in `world.trials`"
        )
    setting, trials = Setting.of(scenario), study_trials(scenario)
    counts = counts_of((trials,))
    (study,), (models,) = study_forecasts(setting, counts), study_models(setting, counts)
    draw = draw_data_set(setting, trials, scenario.wrong_model.seed)
    verdict = words.verdict(study, scenario.wrong_model.score)
    notes = words.setting_notes(scenario)
    notes += dict.fromkeys(words.study_notes(study) + words.study_notes(models))
    forecasts = {
        name: {score: math.exp(study.log_scores[score][name]) for score in SCORES}
        for name in words.FORECAST_NAMES
    }
    best: dict[str, float] = {score: study.log_best_scores[score] for score in SCORES}
    best["next_loss"] = models.log_best_next_loss
    page = {
        "trials": trials,
        "forecasts": forecasts,
        "best_possible": {score: math.exp(value) for score, value in best.items()},
        "winners": {score: study.winners(score) for score in SCORES},
        "models": {
            name: {
                "next_loss": math.exp(models.log_next_loss[name]),
                "coverage": models.coverage[name],
                "p_impossible": math.exp(models.log_impossible[name]),
            }
            for name in words.MODEL_NAMES
        },
        "draw": _draw_values(draw),
        "verdict": verdict,
        "notes": notes,
    }
    world = setting.world
    lines = [
        f"World: false-positive rate {formatting.setting(world.false_positive)}, false-negative "
        f"rate {formatting.setting(world.false_negative)}, "
        f"sharing κ {formatting.setting(world.sharing)}",
        *_score_lines(study),
        verdict,
        words.models_verdict(models, setting.mass),
        *notes,
    ]
    values = {"study": forecasts} if scenario.world else {}
    return [Section("Wrong model", {**values, "wrong_model": page}, lines)]

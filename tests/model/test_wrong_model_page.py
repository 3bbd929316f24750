"""The sweeps, the drawn data set, the verdicts and the report."""

import json
import math
from dataclasses import replace

import msgspec
import numpy as np
import pytest

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.wrong_model import World
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.errors import InputError
from noisycoin.model.pages.report import report_values
from noisycoin.model.pages.wrong_model import report, words
from noisycoin.model.pages.wrong_model.draw import draw_data_set
from noisycoin.model.pages.wrong_model.study import Setting, study_forecasts, study_models
from noisycoin.model.pages.wrong_model.sweeps import (
    against_trials,
    noise_worlds,
    sharing_worlds,
    winner_map,
)
from noisycoin.model.progress import Cancelled
from tests.model.test_wrong_model import run_study

RIGHT = Setting(Prior(), Channel(0.1, 0.1), World(0.1, 0.1, 1))
FRESH = replace(RIGHT, world=World(0.1, 0.1, 0))


def values(**blocks):
    return json.loads(msgspec.json.encode(report_values(report(Scenario(**blocks)))))


def test_the_report_has_a_study_only_where_there_is_a_world():
    assert "study" not in values()
    assert values()["wrong_model"]["forecasts"] == values(world=World())["study"]


def test_the_world_can_have_its_own_size():
    own = values(world=World(trials=25), data=Data(10**9, 5))
    assert own["study"] == values(world=World(), data=Data(25, 5))["study"]


def test_too_many_readings_are_refused_only_with_a_world():
    with pytest.raises(InputError, match=r"2,000 readings at most.*world\.trials"):
        values(world=World(), data=Data(2001, 0))
    page = values(data=Data(2001, 0))["wrong_model"]
    assert page["trials"] == 100
    assert "stops at 2,000" in page["notes"][0]


def test_no_readings_leave_the_prior():
    page = values(data=Data(0, 0))["wrong_model"]
    assert page["forecasts"]["single_bit"]["log_loss"] == pytest.approx(math.log(2))
    assert "prior alone" in page["notes"][0]
    assert "all three forecasts have the same log loss, 0.693" in page["verdict"]


def test_an_uncertain_rate_is_taken_at_its_mean():
    page = values(noise=Noise(UncertainRate(1, 9), 0.1))["wrong_model"]
    assert page["forecasts"] == values()["wrong_model"]["forecasts"]
    assert "at its mean" in page["notes"][0]


def test_an_infinite_loss_is_explained():
    page = values(noise=Noise(0, 0), world=World(trials=2))["wrong_model"]
    assert page["forecasts"]["single_bit"]["log_loss"] is None
    assert page["forecasts"]["phi_mean"]["log_loss"] > 0
    # Both wrong: certain and wrong. One of each: impossible, so the prior's ½.
    assert page["forecasts"]["single_bit"]["brier"] == pytest.approx(0.04 + 0.32 / 4)
    assert page["models"]["single_bit"]["p_impossible"] == pytest.approx(0.32)
    assert "the single-bit forecast can be certain and wrong" in page["notes"][0]
    assert "probability 0.320" in page["notes"][1]


def test_certainty_costs_nothing_where_it_is_right():
    page = values(noise=Noise(0, 0), world=World(0, 0, 1))["wrong_model"]
    assert page["forecasts"]["single_bit"]["log_loss"] == 0
    assert page["notes"] == []


def test_the_verdict_follows_the_numbers():
    assert words.verdict(run_study(RIGHT, 10), "brier") == (
        "After 10 readings in this world, the single-bit forecast has the lowest Brier score: "
        "0.000517 against 0.00234 for the φ > ½ forecast. It is also the best calibrated."
    )
    fresh = run_study(FRESH, 10)
    assert "mean-φ forecast has the lowest log loss: 0.560" in words.verdict(fresh, "log_loss")
    fresh = run_study(FRESH, 10, study_models)
    assert words.models_verdict(fresh, 0.95).startswith("The fresh-bits model predicts")
    assert "0.950 (fresh-bits)" in words.models_verdict(fresh, 0.95)


def test_a_score_below_the_least_float_is_not_shown_as_zero():
    assert "e-44" in words.verdict(run_study(RIGHT, 2000), "log_loss")


def test_the_curves_include_the_present_size():
    sizes = list(against_trials(study_forecasts, RIGHT, 33))
    assert (sizes[0], sizes[-1]) == (1, 100)
    assert 33 in sizes


def test_each_cell_is_the_study_of_its_own_world():
    shown = winner_map(RIGHT, noise_worlds(RIGHT.assumed, 0.7), 10, "brier")
    for row in shown.cells:
        cell = row[4]
        study = run_study(Setting.of(Scenario(world=cell.world)), cell.world.trials)
        assert cell.log_scores == pytest.approx(study.log_scores["brier"], abs=1e-10)


def test_the_findings_in_the_manual():
    maps = [
        winner_map(RIGHT, worlds, 10, "log_loss")
        for worlds in (noise_worlds(RIGHT.assumed, 1), sharing_worlds(RIGHT.world))
    ]
    verdict = words.map_verdict(*maps, "log_loss")
    assert "true rates of 0 to 0.15 (at this κ), and for κ of 0.7 to 1 (at these rates)" in verdict
    tripled = replace(RIGHT, world=World(0.3, 0.3, 1))
    for score in ("log_loss", "calibration_error"):
        assert run_study(tripled, 5).winners(score) == ("phi_above_half",)
        assert run_study(tripled, 50).winners(score) == ("single_bit",)


@pytest.mark.parametrize("rates", [(0, 0), (1, 1), (0.5, 0.5), (0.9, 0.8), (0, 1), (1 / 3, 0.1)])
def test_the_map_has_distinct_rows_and_the_assumed_one(rates):
    worlds = noise_worlds(Channel(*rates), 1)
    assert World(*rates, 1) in worlds
    assert len(set(worlds)) == len(worlds) > 1
    assert all(0 <= world.false_positive <= 1 for world in worlds)


@pytest.mark.parametrize(
    "sweep",
    [
        lambda progress: against_trials(study_models, RIGHT, 2000, progress),
        lambda progress: winner_map(RIGHT, sharing_worlds(World()), 2000, "brier", progress),
    ],
)
def test_a_long_sweep_reports_progress_and_can_be_cancelled(sweep):
    shares = []

    def progress(share):
        shares.append(share)
        if share > 0.3:
            raise Cancelled

    with pytest.raises(Cancelled):
        sweep(progress)
    assert len(shares) > 2
    assert shares == sorted(shares)


def test_drawn_data_sets_follow_the_world():
    setting = Setting(Prior(2, 1), Channel(0.1, 0.1), World(0.3, 0.05, 0.5))
    draws = [draw_data_set(setting, 40, seed) for seed in range(400)]
    for bit in (0, 1):
        bias = (2 + bit) / 4
        chosen = [draw for draw in draws if draw.bit == bit]
        assert len(chosen) / 400 == pytest.approx((1 + bit) / 3, abs=0.07)
        assert np.mean([draw.bias for draw in chosen]) == pytest.approx(bias, abs=0.05)
        share = np.mean([draw.data.successes / 40 for draw in chosen])
        assert share == pytest.approx(0.3 + 0.65 * (bit + bias) / 2, abs=0.03)
    assert draw_data_set(setting, 90, 3).data.readings.startswith(draws[3].data.readings)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_two_claims_for_large_n(seed):
    shared = draw_data_set(RIGHT, 1000, seed)
    assert shared.log_odds_near_bit > 7
    fresh = draw_data_set(FRESH, 1000, seed)
    assert fresh.fresh_bits.predictive(1)[1] == pytest.approx(fresh.chances[1], abs=0.05)
    assert abs(fresh.single_bit.predictive(1)[1] - 0.5) == pytest.approx(0.4)

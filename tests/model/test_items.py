"""Items under known noise, the budget of readings, and the page's report."""

import json
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.items import MAX_ITEMS, ItemCounts, Items
from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.paths import edited
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.denoising.fresh_bits import fit_fresh_bits
from noisycoin.model.denoising.single_bit import fit_single_bit
from noisycoin.model.errors import InputError
from noisycoin.model.files.scenario_file import load_scenario, save_scenario
from noisycoin.model.items import fit_items, item_rows
from noisycoin.model.items.budget import allocate, chance_of_wrong_call
from noisycoin.model.items.calls import histogram, listed_items, tally
from noisycoin.model.items.evidence import gains
from noisycoin.model.items.fit import MAX_PATTERNS, fit_patterns
from noisycoin.model.pages.items import report
from noisycoin.model.pages.items.analysis import analyse
from noisycoin.model.pages.report import report_values

from .strategies import counts, noises, priors

SOME = ItemCounts(("b", "item 10", "A", "item 9", "=1+1"), (3, 5, 0, 2, 3), (3, 1, 0, 1, 3), 4)


def named(readings, successes):
    return ItemCounts(tuple(map(str, range(len(readings)))), tuple(readings), tuple(successes))


@pytest.mark.parametrize(
    "noise", [Noise(0.1, 0.1), Noise(0.3, 0.05), Noise(0, 0.2), Noise(0.9, 0.7)]
)
@pytest.mark.parametrize("prior", [Prior(), Prior(0.01, 3), Prior(400, 2)])
def test_the_fit_is_the_sum_over_every_labelling(prior, noise):
    items = named([3, 5, 0, 2, 3, 90], [3, 1, 0, 1, 3, 80])
    labels = np.array(list(product((0, 1), repeat=6)))
    chances = np.where(labels, 1 - noise.false_negative, noise.false_positive)
    a, b = prior.alpha + labels.sum(axis=1), prior.beta + (1 - labels).sum(axis=1)
    logs = stats.binom.logpmf(items.successes, items.readings, chances).sum(axis=1)
    weights = special.softmax(logs + special.betaln(a, b))
    fit = fit_items(prior, noise, items)
    assert fit.p_true == pytest.approx(weights @ labels, rel=1e-7, abs=0)
    assert fit.by_pattern.chance_wrong[fit.pattern_of] == pytest.approx(
        np.minimum(weights @ labels, weights @ (1 - labels)), rel=1e-6, abs=0
    )
    assert weights @ stats.beta.cdf(fit.rate.ppf(0.3), a, b) == pytest.approx(0.3, abs=1e-8)


def assert_same_rate(found, expected):
    assert (found is None) == (expected is None)
    if expected:
        within = 1e-6 * expected.sd + 1e-15
        assert (found.mean, found.sd) == pytest.approx((expected.mean, expected.sd), abs=within)


def assert_ends_are_the_denoising_models(prior, noise, data):
    single, fresh = fit_single_bit(prior, noise, data), fit_fresh_bits(prior, noise, data)
    first, last = (
        analyse(Scenario(prior=prior, noise=noise, data=data, items=Items(allocation)))
        for allocation in (1, max(data.trials, 1))
    )
    for end, expected in ((first, single and single.theta), (last, fresh and fresh.phi)):
        assert_same_rate(end.fit and end.fit.rate, expected)
        assert bool(end.refusal) == (expected is None)
    assert_same_rate(last.theta, single and single.theta)
    assert_same_rate(first.phi, fresh and fresh.phi)
    if single:
        assert special.expit(first.fit.log_odds) == pytest.approx([single.p_true], abs=1e-7)
    if fresh and data.trials:
        given = (fresh.p_true_given_negative, fresh.p_true_given_positive)
        expected = [given[ones] for ones in last.patterns.ones]
        assert special.expit(last.fit.log_odds) == pytest.approx(expected, abs=1e-7)
    assert all(0 <= allocation.chance_wrong <= 0.5 + 1e-9 for allocation in first.trade_off)


@settings(max_examples=settings().max_examples // 2)
@given(priors, noises, counts())
def test_the_ends_of_the_budget_are_the_denoising_models(prior, noise, data):
    assert_ends_are_the_denoising_models(prior, noise, data)


@pytest.mark.parametrize("data", [Data(0, 0), Data(1, 1), Data(10, 8)])
@pytest.mark.parametrize("false_negative", [0.2, UncertainRate(2, 5)])
def test_the_ends_hold_with_uncertain_noise(data, false_negative):
    noise = Noise(UncertainRate(1, 3), false_negative)
    assert_ends_are_the_denoising_models(Prior(2, 3), noise, data)


@given(counts(), st.floats(0, 1))
def test_dealing_spends_the_whole_budget_evenly(data, place):
    items = max(round(data.trials**place), 1)
    allocation = allocate(data.trials, data.successes, items)
    assert (allocation.item_count, allocation.trials, allocation.successes) == (
        items,
        data.trials,
        data.successes,
    )
    assert np.ptp(allocation.readings) <= 1 and allocation.zeros.min() >= 0
    assert allocation.items @ (allocation.ones * allocation.zeros > 0) <= 1


@given(priors, noises, st.integers(0, 40))
def test_the_chance_of_a_wrong_call_is_the_sum_over_all_counts(prior, noise, readings):
    ones, ways = np.arange(readings + 1), special.binom(readings, np.arange(readings + 1))
    fp, fn = noise.false_positive, noise.false_negative
    true = prior.mean * ways * (1 - fn) ** ones * fn ** ones[::-1]
    false = (1 - prior.mean) * ways * fp**ones * (1 - fp) ** ones[::-1]
    found = chance_of_wrong_call(prior, Channel.of(noise), np.array([readings]))
    assert found == pytest.approx([np.minimum(true, false).sum()], abs=1e-12)


def test_more_items_teach_the_rate_and_blur_each_item():
    first, *_, last = analyse(Scenario(data=Data(1000, 700))).trade_off
    assert (first.items, last.items) == (1, 1000)
    assert last.rate_sd < first.rate_sd / 10
    assert first.chance_wrong < 1e-100 and last.chance_wrong == pytest.approx(0.1)


@pytest.mark.parametrize("noise", [Noise(0, 0), Noise(0, 1), Noise(1, 0)])
def test_impossible_data_name_an_item(noise):
    with pytest.raises(InputError, match="“item 9” has 1 one in 2 readings"):
        fit_items(Prior(), noise, SOME)
    assert "item 9" in report(Scenario(noise=noise, items=Items(counts=SOME)))[0].lines[1]


def test_too_many_patterns_are_refused():
    readings, ones = (each[: MAX_PATTERNS + 1].tolist() for each in np.tril_indices(400))
    with pytest.raises(InputError, match="limit is 50,000"):
        fit_items(Prior(), Noise(0.1, 0.1), named(readings, ones))


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ({"names": ["a"], "readings": [1, 2], "successes": [1]}, "equally long"),
        ({"names": ["a", "b"], "readings": [1, 2], "successes": [1, 3]}, "“b” has more"),
        ({"names": ["a"], "readings": [-1], "successes": [0]}, "readings"),
        ({"names": ["a", "b"], "readings": [10**9, 1], "successes": [0, 0]}, "in all"),
        (
            {"names": ["a" * 200] * 50_000, "readings": [1] * 50_000, "successes": [1] * 50_000},
            "MB",
        ),
        ({}, "1 to 500,000 items"),
    ],
)
def test_bad_counts_are_refused(block, cause):
    with pytest.raises(InputError, match=cause):
        edited(Scenario(), {"items.counts": block})


def test_a_scenario_with_the_most_items_reopens(tmp_path):
    scenario = Scenario(items=Items(counts=named([12] * MAX_ITEMS, [10] * MAX_ITEMS)))
    save_scenario(tmp_path / "items.json", scenario)
    assert load_scenario(tmp_path / "items.json") == scenario


def test_an_edit_keeps_the_same_counts_object():
    scenario = Scenario(items=Items(counts=SOME))
    assert edited(scenario, {"items.sure": 0.9, "prior.alpha": 2}).items.counts is SOME


def test_rows_tallies_and_orders():
    fit = fit_items(Prior(), Noise(0.1, 0.1), SOME)
    assert item_rows(SOME, fit)[1] == ("item 10", 5, 1, fit.p_true[1])
    assert fit.p_true[2] == pytest.approx(fit.rate.mean)
    found = tally(fit.by_pattern, 0.95)
    assert (found.called_one, found.called_zero, found.doubtful) == (4, 1, 2)
    assert found.expected_wrong == pytest.approx(np.minimum(fit.p_true, 1 - fit.p_true).sum())
    assert np.array(histogram(fit.by_pattern, 0.95, 2)).tolist() == [[1, 2], [0, 2]]

    def names(key, **options):
        return [
            SOME.names[item]
            for item in listed_items(SOME, fit, gains(Noise(0.1, 0.1), fit), key, **options)
        ]

    assert names("name", descending=False) == ["=1+1", "A", "b", "item 9", "item 10"]
    assert names("readings", descending=True) == ["item 10", "b", "=1+1", "item 9", "A"]
    assert set(names("doubt", descending=True)[:2]) == {"A", "item 9"}
    assert names("p_true", descending=False, search="ITEM") == ["item 10", "item 9"]


def test_a_learned_chance_shows_no_digits_beyond_its_accuracy():
    fit = fit_patterns(Prior(), Noise(UncertainRate(), UncertainRate()), allocate(400, 200, 4))
    assert set(map(fit.chance_text, fit.log_odds)) == {"> 0.999999", "< 0.000001"}


@pytest.mark.parametrize("noise", [Noise(0.1, 0.1), Noise(UncertainRate(), 0.1)])
@pytest.mark.parametrize("items", [Items(), Items(counts=SOME)])
def test_the_report_holds_the_fit(noise, items):
    scenario = Scenario(noise=noise, items=items)
    values = json.loads(json.dumps(report_values(report(scenario)), allow_nan=False))["items"]
    true = sum(row["items"] * row["p_true"] for row in values["patterns"])
    assert values["rate"]["mean"] == pytest.approx((1 + true) / (2 + values["count"]), abs=1e-6)
    assert (values["c0"] is None) != noise.is_uncertain
    assert values.get("missing") == (4 if items.counts else None)

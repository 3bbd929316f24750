import math
from collections import deque

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.special import expit

from noisycoin.model.blocks.data import Data, data_from_readings
from noisycoin.model.blocks.elicitation import prior_between, prior_with_mean
from noisycoin.model.blocks.noise import Noise, UncertainRate, mean_rate
from noisycoin.model.blocks.order import first_readings, readings_between, spliced
from noisycoin.model.blocks.paths import edited
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.stated_rates import kind_of, restated
from noisycoin.model.denoising import compare
from noisycoin.model.denoising.single_bit import fit_single_bit
from noisycoin.model.errors import InputError
from noisycoin.model.files.examples import examples
from noisycoin.model.files.scenario_file import scenario_from
from noisycoin.model.pages.denoising.analysis import analyse
from noisycoin.model.pages.denoising.sampler import check_with_sampler
from noisycoin.model.pages.denoising.sweep import sweep
from noisycoin.model.pages.denoising.tosses import revealed_run, toss
from noisycoin.model.pages.prevalence.analysis import analyse as analyse_survey
from noisycoin.model.pages.report import report_sections, report_values
from tests.model.strategies import counts, noises, priors, rates
from tests.reference import assert_matches, cases

EXAMPLES = {example.title: example.scenario for example in examples()}


@pytest.mark.parametrize(("scenario", "expected"), cases("known_noise"))
def test_the_report_gives_the_reference_values(scenario, expected):
    assert_matches(report_values(report_sections(scenario_from(scenario))), expected)


@pytest.mark.parametrize(
    ("noise", "data", "words"),
    [
        ((0.1, 0.1), (10, 8), "favour neither model (Bayes factor 1.07 for fresh bits)"),
        ((0.1, 0.1), (100, 90), "moderately favour one hidden bit"),
        ((0.1, 0.1), (100, 50), "decisively favour fresh bits"),
        ((0.1, 0.1), (0, 0), "no readings"),
        ((0.1, 0.1), (1, 1), "cannot tell"),
        ((0.3, 0.7), (10, 8), "useless"),
        ((0.9, 0.8), (10, 8), "inverted"),
        ((0, 0), (10, 8), "Only fresh bits"),
        ((0, 1), (10, 8), "Neither model"),
    ],
)
def test_the_verdict(noise, data, words):
    assert words in compare(Prior(), Noise(*noise), Data(*data)).verdict


def test_the_sweep_example_gives_the_published_values():
    lines = sweep(EXAMPLES["P(T = 1) after 1, 3 and 5 readings"]).lines
    found = [expit(line.by_ones[4]) for line in lines]
    assert found == pytest.approx([0.9999990, 0.9986301, 0.9642857, 0.6461165], abs=5e-8)
    assert [expit(line.by_trials[4]) for line in lines] == found


def test_the_pinned_example_gives_the_published_means():
    side = analyse(EXAMPLES["θ after 1, 2 and 100 noisy ones"]).single
    means = [posterior.mean for _, posterior in side.pinned] + [side.posterior.mean]
    assert means == pytest.approx([0.6, 0.6470588, 0.6666667], abs=5e-8)


def test_the_examples_of_imperfect_tests_give_the_published_values():
    def survey(title):
        return analyse_survey(EXAMPLES[title])

    santa_clara = survey("Antibodies in Santa Clara").fit.groups[0].prevalence
    assert santa_clara.highest_density().pieces[0] == pytest.approx((0.00085, 0.01833), abs=5e-6)
    stool = survey("Strongyloides, by a stool test").fit.groups[0].prevalence
    assert stool.median == pytest.approx(0.758, abs=5e-4)
    below = survey("Fewer positives than the noise explains")
    assert round(below.estimates["rogan_gladen"].value, 2) == -0.04
    assert below.fit.groups[0].prevalence.modes == [0]


@given(priors, rates, counts())
def test_the_sweep_agrees_with_the_single_bit_model(prior, rate, data):
    scenario = edited(Scenario(prior=prior, data=data), {"denoising.levels": [{"noise": rate}]})
    result = sweep(scenario)
    for index in (0, len(result.ones) // 2):
        fit = fit_single_bit(prior, Noise(rate, rate), Data(data.trials, int(result.ones[index])))
        expected = fit.p_true if fit else math.nan
        assert expit(result.lines[0].by_ones[index]) == pytest.approx(
            expected, abs=1e-6, nan_ok=True
        )


@pytest.mark.parametrize(
    "blocks",
    [
        {"data": {"trials": 3, "successes": 2}},
        {"data": {"trials": 10**9, "successes": 3 * 10**8}, "noise": {"false_positive": 0}},
        {"noise": {"false_positive": {"alpha": 2, "beta": 18}, "false_negative": {"beta": 9}}},
    ],
)
def test_the_sampler_agrees_with_the_exact_posteriors(blocks):
    check = deque(check_with_sampler(scenario_from(blocks)), maxlen=1).pop()
    for draws in (check.single, check.fresh):
        assert len(draws.values) == 4000
        assert abs(draws.error) < 4 * draws.standard_error < 0.25 * draws.exact.sd
        assert draws.values.std() == pytest.approx(draws.exact.sd, rel=0.1)


@settings(max_examples=25)
@given(priors, noises, counts())
def test_the_sampler_stays_finite_anywhere(prior, noise, data):
    scenario = edited(
        Scenario(prior=prior, noise=noise, data=data), {"denoising.sampler_draws": 100}
    )
    *_, check = check_with_sampler(scenario)
    for draws in filter(None, (check.single, check.fresh)):
        assert np.isfinite(draws.values).all()
        assert "nan" not in draws.text + check.sentence


def tossed(scenario, *sizes):
    for size in sizes:
        scenario = edited(scenario, toss(scenario, size))
    return scenario


def test_tosses_replace_other_data_and_then_add_up():
    assert tossed(Scenario(), *[1] * 10, 100) == tossed(Scenario(), 100, 10)
    assert tossed(Scenario(), 10).data.trials == 10
    other_coin = edited(tossed(Scenario(), 100), {"denoising.tosses.seed": 2})
    assert tossed(other_coin, 10).data.trials == 10


@pytest.mark.parametrize("model", ["single_bit", "fresh_bits"])
def test_tosses_follow_their_model(model):
    changes = {"denoising.tosses": {"model": model, "revealed": True}, "noise.false_negative": 0.3}
    run = revealed_run(tossed(edited(Scenario(), changes), 50_000))
    hidden, read = (np.array(list(bits), int) for bits in (run.hidden, run.readings))
    assert (
        hidden.mean() in (0, 1) if model == "single_bit" else abs(hidden.mean() - run.bias) < 0.01
    )
    assert read.mean() == pytest.approx(0.1 + 0.6 * hidden.mean(), abs=0.01)


def test_the_truth_goes_when_the_readings_are_changed():
    scenario = edited(tossed(Scenario(), 10), {"denoising.tosses.revealed": True})
    assert revealed_run(scenario)
    assert not revealed_run(edited(scenario, {"data": spliced(scenario.data, 0, 0, "1")}))


@given(counts(most=300), st.integers(0, 300))
def test_an_even_spread_holds_the_counts(data, count):
    readings = readings_between(data, 0, data.trials)
    assert (len(readings), readings.count("1")) == (data.trials, data.successes)
    shown = first_readings(data, count), first_readings(data_from_readings(readings), count)
    assert {each.successes for each in shown} == {readings[:count].count("1")}


@given(st.floats(1e-4, 0.98), st.floats(0.01, 0.99))
def test_a_prior_between_two_ends_has_those_ends(low, share):
    high = low + share * (1 - low)
    prior = prior_between(low, high)
    assert stats.beta.cdf([low, high], prior.alpha, prior.beta) == pytest.approx(
        [0.025, 0.975], abs=1e-6
    )


@pytest.mark.parametrize("ends", [(0.5, 0.5), (0.6, 0.4), (0.5, 0.5000001)])
def test_ends_that_no_beta_has_are_refused(ends):
    with pytest.raises(InputError):
        prior_between(*ends)


def test_mean_and_strength():
    assert prior_with_mean(0.3, 10) == Prior(3, 7)
    with pytest.raises(InputError, match="limits"):
        prior_with_mean(0, 10)


def test_a_rate_keeps_its_meaning_when_restated():
    counted = UncertainRate(tested=401, correct=399)
    assert restated(counted, "prior") == UncertainRate(3, 400)
    assert restated(UncertainRate(3, 400), "controls") == counted
    for kind in ("number", "prior", "controls"):
        rate = restated(0.1, kind)
        assert (kind_of(rate), mean_rate(rate)) == (kind, pytest.approx(0.1))


@pytest.mark.parametrize("rate", [0, 1e-7, 0.005, 0.073, 0.5, 0.9995, 1])
def test_making_a_rate_uncertain_and_known_again_keeps_it(rate):
    uncertain = edited(Scenario(), {"noise.false_positive": restated(rate, "prior")})
    assert restated(uncertain.noise.false_positive, "number") == rate

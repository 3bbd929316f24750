import json
import math
from fractions import Fraction

import mpmath as mp
import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noisycoin.model.blocks.bayes_rule import BayesRule, NamedPrior, ProductRule, Range
from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.noise import Noise
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.files.scenario_file import scenario_from
from noisycoin.model.pages.bayes_rule import comparison, predictions, product_rule, report, updating
from noisycoin.model.pages.report import report_text, report_values

from .strategies import counts, noises, priors, rates, shapes

mp.mp.dps = 40


def conjugate(ones, trials, alpha=1, beta=1):
    scenario = Scenario(prior=Prior(alpha, beta), data=Data(trials, ones))
    return report_values(report(scenario))["conjugate"]


def test_jasp_median():
    assert conjugate(58, 100)["theta"]["median"] == pytest.approx(0.578945969319675, abs=1e-10)


def test_jasp_bayes_factor():
    factor = math.exp(conjugate(20, 60)["log_bayes_factor"])
    assert factor == pytest.approx(4.50883912997303, rel=1e-11)


def test_gelman_placenta_previa():
    interval = conjugate(437, 980)["theta"]["equal_tailed"]
    assert interval == pytest.approx([0.41506549, 0.47719977], abs=5e-9)


def test_kruschke_highest_density():
    (region,) = conjugate(1, 10, 5, 5)["theta"]["highest_density"]
    assert region == pytest.approx([0.1142339, 0.4967144], abs=1e-7)


def test_mackay_belgian_euro():
    assert math.exp(conjugate(140, 250)["log_bayes_factor"]) == pytest.approx(0.48, abs=0.005)


def test_the_slides_likelihood_peaks_at_the_estimate():
    update = updating.analyse(Scenario(prior=Prior(3, 5), data=Data(250, 139)))
    assert update.estimate == 0.556
    assert update.likelihood.modes == pytest.approx([0.556])
    assert update.shapes == (142, 116)
    share = update.prior_share
    assert update.theta.mean == pytest.approx(share * 3 / 8 + (1 - share) * 0.556)
    assert "139 ones and 111 zeros turn Beta(3, 5) into Beta(142, 116)" in update.sentence()


@given(priors, counts(), rates)
def test_evidence_and_bayes_factor_match_mpmath(prior, data, null):
    a, b, s, f = map(mp.mpf, (prior.alpha, prior.beta, data.successes, data.failures))
    ratio = mp.log(mp.beta(a + s, b + f) / mp.beta(a, b))
    at_null = (s * mp.log(null) if s else 0) + (f * mp.log1p(-null) if f else 0)
    update = updating.analyse(Scenario(prior=prior, data=data, point_null=null))
    evidence = ratio + mp.log(mp.binomial(s + f, s))
    assert update.log_evidence == pytest.approx(float(evidence), abs=1e-6, rel=1e-12)
    assert update.log_bayes_factor == pytest.approx(float(ratio - at_null), abs=1e-6, rel=1e-12)


@pytest.mark.parametrize(
    ("data", "null", "words"),
    [
        (Data(60, 20), 0.5, "4.51 for the beta prior over θ = 0.5"),
        (Data(250, 140), 0.5, "2.10 for θ = 0.5 over the beta prior"),
        (Data(1, 1), 0.5, "alike"),
        (Data(3, 1), 0, "θ = 0 cannot give"),
    ],
)
def test_the_verdict_names_the_side(data, null, words):
    assert words in updating.analyse(Scenario(data=data, point_null=null)).verdict()


def screening(noise, *settings):
    return product_rule.analyse(
        Scenario(noise=noise, bayes_rule=BayesRule(product_rule=ProductRule(*settings)))
    )


def test_natural_frequencies():
    result = screening(Noise(0.1, 0.2), 0.01, 1000)
    assert list(result.values()["counts"].values()) == [8, 99, 2, 891]
    assert result.sentence().startswith("Of 1,000 cases, 107 test positive, and 8 of those have")
    assert "about 11 test" in screening(Noise(0.1, 0.2), 0.01, 100).sentence()


@given(noises, rates, st.integers(10, 10_000))
def test_predictive_values_match_exact_fractions(noise, rate, cases):
    values = screening(noise, rate, cases).values()
    b, fp, fn = map(Fraction, (rate, noise.false_positive, noise.false_negative))
    sides = {"positive": (b * (1 - fn), (1 - b) * fp), "negative": ((1 - b) * (1 - fp), b * fn)}
    for name, (right, wrong) in sides.items():
        expected = pytest.approx(float(right / (right + wrong)), 1e-6) if right + wrong else None
        assert values[f"{name}_predictive_value"] == expected
    assert sum(values["counts"].values()) == cases
    for cell, count in values["counts"].items():
        assert count >= 0
        assert abs(count - cases * values["joint"][cell]) <= 1


def compared(data, *rows):
    return comparison.analyse(Scenario(data=data, bayes_rule=BayesRule(priors=rows)))


def test_model_probabilities_match_a_simulation():
    rows = (NamedPrior(weight=2), NamedPrior(alpha=9, beta=15), NamedPrior("", "point", point=0.7))
    random = np.random.default_rng(1)
    row = random.choice(3, 400_000, p=[0.5, 0.25, 0.25])
    theta = np.choose(row, [random.beta(1, 1, len(row)), random.beta(9, 15, len(row)), 0.7])
    kept = random.binomial(10, theta) == 6
    values = compared(Data(10, 6), *rows).values()
    found = [model["posterior_probability"] for model in values["models"]]
    assert found == pytest.approx(np.bincount(row[kept]) / kept.sum(), abs=0.007)
    assert values["averaged_mean"] == pytest.approx(theta[kept].mean(), abs=0.002)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ((NamedPrior(weight=0),), "Every weight is 0"),
        ((NamedPrior("", "point", point=1), NamedPrior(weight=0)), "No prior that has"),
        ((NamedPrior("", "point", point=0), NamedPrior()), "“Prior 2” is the only"),
        ((NamedPrior("a"), NamedPrior("b\n\x1b[2J")), "“a” and “b  [2J” share the lead"),
        ((NamedPrior("a"), NamedPrior("b", "point")), "from 0.500 to all but certain (1 − "),
    ],
)
def test_degenerate_comparisons_get_a_sentence(rows, words):
    assert words in compared(Data(1000, 800), *rows).sentence()


def test_too_many_priors_are_refused():
    with pytest.raises(InputError, match=r"bayes_rule\.priors"):
        scenario_from({"bayes_rule": {"priors": [{}] * 7}})


moderate = st.sampled_from([1e-4, 1.0]) | st.floats(-4, 2.3).map(lambda x: 10**x)
ends = st.sampled_from([0.0, 1.0, 1e-300, 1 - 1e-15, 0.5, 0.5 + 1e-13]) | st.floats(0, 1)


@given(moderate, moderate, ends, ends)
def test_range_odds_match_mpmath(a, b, one, other):
    low, high = sorted((one, other))
    with mp.workdps(350):
        below, above = mp.betainc(a, b, 0, low), mp.betainc(b, a, 0, 1 - mp.mpf(high))
        left = low < a / (a + b)
        inside = mp.betainc(a, b, low, high) if left else None
        inside = mp.betainc(b, a, 1 - mp.mpf(high), 1 - mp.mpf(low)) if inside is None else inside
        expected = float(mp.log(inside) - mp.log(below + above))
    assert predictions.range_log_odds(a, b, low, high) == pytest.approx(expected, abs=1e-5)


def test_range_odds_in_the_far_tail_of_a_needle():
    def log_kernel(x):
        return (1e9 - 1) * mp.log(mp.mpf(x) * (1 - mp.mpf(x)))

    top = log_kernel(0.6)
    area = mp.quad(lambda x: mp.exp(log_kernel(x) - top), mp.linspace(0.6, 0.6 + 1e-7, 20))
    expected = float(top + mp.log(area / mp.beta(1e9, 1e9)))
    assert predictions.range_log_odds(1e9, 1e9, 0.6, 0.7) == pytest.approx(expected, abs=1e-4)


def test_a_flat_prior_predicts_every_count_alike_and_then_follows_laplace():
    settings = BayesRule(next_readings=1, range=Range(0.9, 0.5))
    result = predictions.analyse(Scenario(bayes_rule=settings))
    assert result.after.further.pmf == pytest.approx([3 / 12, 9 / 12])
    assert result.values()["prior"]["range_probability"] == pytest.approx(0.4)
    assert predictions.analyse(Scenario()).before.further.pmf == pytest.approx([1 / 11] * 11)


named = st.builds(
    NamedPrior,
    st.text(max_size=5),
    st.sampled_from(["beta", "point"]),
    shapes,
    shapes,
    rates,
    st.sampled_from([0, 1, 1e9, 5e-324]),
)
blocks = st.builds(
    BayesRule,
    product_rule=st.builds(ProductRule, rates),
    priors=st.lists(named, min_size=1, max_size=4).map(tuple),
    range=st.builds(Range, rates, rates),
    next_readings=st.sampled_from([1, 7, 1000]),
    threshold=st.sampled_from([1.01, 10, 1e9]),
)


@settings(max_examples=settings().max_examples // 2)
@given(priors, noises, counts(), rates, blocks)
def test_the_report_is_sound_for_any_input(prior, noise, data, null, block):
    scenario = Scenario(prior=prior, noise=noise, data=data, point_null=null, bayes_rule=block)
    sections = report(scenario)
    values = report_values(sections)
    assert "NaN" not in json.dumps(values["conjugate"]) + json.dumps(values["bayes_rule"])
    assert json.loads(msgspec.json.encode(values))["conjugate"]["log_evidence"] <= 0
    for side in ("prior", "posterior"):
        belief = values["bayes_rule"]["predictions"][side]
        chances, ones = np.array(belief["predictive"]), np.arange(block.next_readings + 1)
        assert chances.sum() == pytest.approx(1)
        assert chances @ ones == pytest.approx(belief["predictive_mean"])
        variance = chances @ (ones - belief["predictive_mean"]) ** 2
        assert variance == pytest.approx(belief["predictive_sd"] ** 2, abs=1e-9, rel=1e-6)


def test_the_text_is_short_unless_the_page_is_in_use():
    assert len(report_text(report(Scenario())).splitlines()) == 5
    for used in (Scenario(page="bayes-rule"), Scenario(bayes_rule=BayesRule(threshold=5))):
        assert "Fair coin: θ = 0.5, evidence 0.0439" in report_text(report(used))

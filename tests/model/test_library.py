"""The public API, as a notebook uses and misuses it."""

import doctest
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from scipy import stats

import noisycoin.model
from noisycoin.model import (
    Data,
    ItemCounts,
    Noise,
    Prior,
    UncertainRate,
    compare,
    fit_items,
    load_scenario,
    save_scenario,
)
from noisycoin.model.blocks.paths import edited
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.files.scenario_file import scenario_from
from noisycoin.model.numerics.linear_factors import beta_distribution

from .strategies import counts, noises, priors

ROOT = Path(__file__).parents[2]
KNOWN, UNCERTAIN = Noise(0.1, 0.2), Noise(UncertainRate(2, 18), UncertainRate(3, 12))
BETA = beta_distribution(3, 5)
ITEMS = ItemCounts(["a", "b", "c"], [3, 3, 4], [3, 0, 1])


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    pytest.importorskip("pandas")
    monkeypatch.chdir(tmp_path)
    manual = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    for result in (manual, doctest.testmod(noisycoin.model)):
        assert result.attempted
        assert not result.failed


def test_every_public_name_is_documented():
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    for name in noisycoin.model.__all__:
        assert name in manual
        assert getattr(noisycoin.model, name).__doc__


def test_the_first_releases_imports_give_the_same_things():
    from noisycoin.model import denoising
    from noisycoin.model.blocks import data, noise, prior

    assert (data.Data, noise.Noise, prior.Prior, denoising.compare) == (Data, Noise, Prior, compare)


def test_importing_the_package_loads_nothing_slow():
    code = "import tests, sys, noisycoin.model; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"False"


@pytest.mark.parametrize(
    ("build", "error", "named"),
    [
        (lambda: Data(trials=100), TypeError, "successes"),
        (lambda: Data(10, -1), ValueError, "successes"),
        (lambda: Data(10, 0.8), ValueError, "successes"),
        (lambda: Data(10, True), TypeError, "successes"),
        (lambda: Data("10", 8), TypeError, "trials"),
        (lambda: Data(10**10, 8), ValueError, "trials"),
        (lambda: Data(2, 1, readings=[1, 0]), TypeError, "readings"),
        (lambda: Data.from_readings([0, 1, 2]), ValueError, r"readings\[2\]` is 2"),
        (lambda: Data.from_readings([1, "no"]), ValueError, r"readings\[1\]` is 'no'"),
        (lambda: Data.from_readings(np.array(["1"])), ValueError, r"readings\[0\]"),
        (lambda: Data.from_readings(np.eye(2)), ValueError, "readings"),
        (lambda: Data.from_readings({0, 1}), TypeError, "readings"),
        (lambda: Noise(0.2), TypeError, "false_negative"),
        (lambda: Noise(5, 0.1), ValueError, "false_positive"),
        (lambda: Noise(0.1, float("nan")), ValueError, "false_negative"),
        (lambda: Noise(Prior(2, 18), 0.1), TypeError, "false_positive"),
        (lambda: Noise.from_test(sensitivity=95, specificity=1), ValueError, "sensitivity"),
        (lambda: Noise.from_test(sensitivity=1, specificity=(9, 8)), ValueError, "specificity"),
        (lambda: Prior(0.3), TypeError, "both shapes"),
        (lambda: UncertainRate(0.1), TypeError, "both shapes"),
        (lambda: Prior(0, 1), ValueError, "alpha"),
        (lambda: UncertainRate(1, -1), ValueError, "beta"),
        (lambda: UncertainRate(tested=401), ValueError, "correct"),
        (lambda: ItemCounts(["a"], [2], [-1]), ValueError, r"successes\[0\]"),
        (lambda: ItemCounts(["a"], [2.5], [1]), ValueError, r"readings\[0\]"),
        (lambda: ItemCounts("ab", [1, 1], [1, 1]), TypeError, "names"),
        (lambda: ItemCounts.from_readings(["a", None], [1, 1]), ValueError, r"items\[1\]"),
        (lambda: ItemCounts.from_readings(["a"], [1, 1]), ValueError, "rows"),
        (lambda: ItemCounts.from_readings(["a", "b"], [[1], [1, 0]]), ValueError, "readings"),
        (lambda: Scenario(data=(10, 8)), TypeError, "data"),
        (lambda: compare(KNOWN, Prior(), Data(1, 1)), TypeError, "prior"),
        (lambda: compare(Prior(), UNCERTAIN, Data(10**7, 1)), ValueError, "trials"),
        (lambda: compare(Prior(), KNOWN, Data(1, 1)).fresh.predictive(2000), ValueError, "readi"),
        (lambda: fit_items(Prior(), KNOWN, Data(1, 1)), TypeError, "counts"),
        (lambda: BETA.equal_tailed(95), ValueError, "mass"),
        (lambda: BETA.highest_density("95%"), TypeError, "mass"),
        (lambda: BETA.ppf([0.5, 97.5]), ValueError, "97.5"),
        (lambda: BETA.cdf("0.5"), TypeError, "`x`"),
        (lambda: tuple(beta_distribution(0.5, 0.5).highest_density()), ValueError, "2 pieces"),
    ],
)
def test_wrong_input_is_named(build, error, named):
    with pytest.raises(error, match=named):
        build()


def test_a_file_may_still_leave_out_one_rate():
    partial = {"noise": {"false_positive": 0.2}}
    opened = scenario_from(partial | {"pinned": [partial]})
    set_by_a_lesson = edited(Scenario(), {"pinned": [partial]})
    assert opened.noise == opened.pinned[0].noise == Noise(0.2, 0.1)
    assert set_by_a_lesson.pinned == opened.pinned


def test_a_named_shape_may_stand_alone():
    assert scenario_from({"prior": {"alpha": 2}}).prior == Prior(alpha=2) == Prior(2, beta=1)


def test_controls_may_take_a_shape_past_the_limit():
    assert UncertainRate(1, 1e9, 10**9, 10**9).shapes.beta == 2e9


def test_numpys_numbers_can_be_saved(tmp_path):
    noise = Noise(np.float32(0.25), UncertainRate(tested=np.int8(9), correct=8.0))
    scenario = Scenario(
        prior=Prior(*np.ones(2)), noise=noise, data=Data(np.int64(9), np.float64(2))
    )
    save_scenario(str(tmp_path / "s.json"), scenario)
    assert load_scenario(str(tmp_path / "s.json")) == scenario


@pytest.mark.parametrize(
    "readings",
    [
        [1, 0, None, 1],
        (True, np.False_, float("nan"), 1.0),
        np.array([1, 0, np.nan, 1]),
        np.ma.array([1, 0, 7, 1], mask=[0, 0, 1, 0]),
    ],
)
def test_readings_come_in_any_container(readings):
    assert Data.from_readings(readings) == Data(3, 2, 1, "101")
    found = ItemCounts.from_readings(np.array([7, 2, 2, 7]), readings)
    assert found == ItemCounts((7, 2), (2, 1), (2, 0), 1)


@pytest.mark.parametrize("kind", ["Int64", "boolean", "category", float, object])
def test_readings_come_in_any_kind_of_column(kind):
    pd = pytest.importorskip("pandas")
    column = pd.Series([1, 0, pd.NA if kind is object else None, 1], [9, 3, 5, 1], kind)
    assert Data.from_readings(column) == Data(3, 2, 1, "101")
    found = ItemCounts.from_readings(pd.Series(list("abba")), pd.DataFrame({1: column, 2: column}))
    assert found == ItemCounts(pd.Index(["a", "b"]), pd.Series([4, 2]), pd.Series([4.0, 0.0]), 2)


def test_a_tests_rates_become_error_rates():
    assert Noise.from_test(sensitivity=0.8, specificity=0.9) == KNOWN


@pytest.mark.parametrize("shapes", [(3, 5), (0.5, 0.5), (400, 20), (2, 1e6)])
def test_arrays_match_scipy(shapes):
    ours, theirs = beta_distribution(*shapes), stats.beta(*shapes)
    q = np.array([[0, 1e-6, 0.025], [0.5, 0.999, 1]])
    x = np.array([*theirs.ppf(q).flat, 1e-30, 0.01, 0.9999, -1, 2, np.nan]).reshape(3, 4)
    assert ours.ppf(q) == pytest.approx(theirs.ppf(q), rel=1e-6, abs=0)
    for name in ("cdf", "sf"):
        expected = getattr(theirs, name)(x)
        assert getattr(ours, name)(x) == pytest.approx(expected, rel=1e-6, abs=1e-300, nan_ok=True)
    assert np.isnan(ours.pdf(np.nan))
    assert ours.cdf([]).shape == ours.ppf([]).shape == (0,)


def test_a_fine_grid_keeps_both_tails():
    x, ours, theirs = np.linspace(0, 1, 2001), beta_distribution(900, 300), stats.beta(900, 300)
    assert ours.cdf(x) == pytest.approx(theirs.cdf(x), rel=1e-6, abs=1e-250)
    assert ours.sf(x) == pytest.approx(theirs.sf(x), rel=1e-6, abs=1e-250)


@given(priors, noises, counts())
def test_arrays_of_quantiles_match_single_ones(prior, noise, data):
    if fresh := compare(prior, noise, data).fresh:
        phi, q = fresh.phi, [1e-6, 0.025, 0.5, 0.9, 1 - 1e-6]
        assert phi.ppf(q) == pytest.approx(list(map(phi.ppf, q)), abs=1e-6 * phi.sd + 3e-16)
        assert "nan" not in repr(phi)


def test_draws_are_seeded_and_follow_the_distribution():
    draws = BETA.rvs(20_000, random_state=1)
    assert stats.kstest(draws, stats.beta(3, 5).cdf).pvalue > 0.01
    assert BETA.rvs((2, 3), np.random.default_rng(1)).ravel() == pytest.approx(draws[:6])
    assert isinstance(BETA.rvs(random_state=np.random.RandomState(1)), float)


@pytest.mark.parametrize("noise", [KNOWN, UNCERTAIN])
def test_fits_can_be_pickled(noise):
    def answers(both, items):
        posteriors = both.single.theta, both.fresh.phi, both.fresh.likelihood(), items.rate
        predictions = both.single.predictive(3), both.fresh.predictive(3)
        return np.hstack([*(each.cdf([1e-9, 0.4]) for each in posteriors), *predictions]).tolist()

    fits = compare(Prior(2, 3), noise, Data(30, 20)), fit_items(Prior(), noise, ITEMS)
    assert answers(*pickle.loads(pickle.dumps(fits))) == answers(*fits)
    assert " at 0x" not in repr(fits)


def test_with_no_readings_an_error_rate_keeps_its_prior():
    rates = compare(Prior(), UNCERTAIN, Data(0, 0)).fresh.error_rates()
    means = {name: rate.mean for name, rate in rates.items()}
    assert means == pytest.approx({"false_positive": 0.1, "false_negative": 0.2})


def test_an_interval_prints_its_ends_without_misleading():
    assert repr(beta_distribution(1, 1).equal_tailed(0.9)) == "<Region: 0.05 to 0.95>"
    assert str(beta_distribution(1, 0.1).equal_tailed(0.8)).endswith(" to 1 - 1e-10")
    low, high = map(float, str(beta_distribution(1e9, 1e9).equal_tailed()).split(" to "))
    assert high - low == pytest.approx(2 * 1.96 / np.sqrt(8e9), rel=0.01)

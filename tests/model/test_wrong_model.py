"""The study's numbers, against the reference, the scalar engine, mpmath and a simulation."""

import math

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.noise import Noise
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.wrong_model import World
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.denoising.fresh_bits import fit_fresh_bits
from noisycoin.model.denoising.single_bit import fit_single_bit
from noisycoin.model.files.scenario_file import scenario_from
from noisycoin.model.pages.report import report_values
from noisycoin.model.pages.wrong_model import report, words
from noisycoin.model.pages.wrong_model.counts import counts_of
from noisycoin.model.pages.wrong_model.forecasts import FORECASTS, forecasts_after, intervals_after
from noisycoin.model.pages.wrong_model.study import SCORES, Setting, study_forecasts, study_models
from noisycoin.model.pages.wrong_model.truth import Truth
from tests.model.strategies import noises, priors, rates
from tests.reference import assert_matches, cases

worlds = st.builds(World, rates, rates, rates)
sizes = st.sampled_from([0, 1, 2, 100, 400]) | st.integers(0, 60)


def run_study(setting, trials, study=study_forecasts):
    """A small size is taken from among others, as the curves take it."""
    return study(setting, counts_of((trials, 100) if trials < 100 else (trials,)))[0]


@pytest.mark.parametrize(("scenario", "expected"), cases("wrong_model"))
def test_reference(scenario, expected):
    assert_matches(report_values(report(scenario_from(scenario))), expected)


def assert_beliefs_match_the_engine(prior, noise, trials, ones, mass=0.95):
    case = prior, Channel.of(noise), counts_of((trials, 100) if trials < 100 else (trials,))
    beliefs, intervals = forecasts_after(*case), intervals_after(*case, mass)
    single, fresh = (
        fit(prior, noise, Data(trials, ones)) for fit in (fit_single_bit, fit_fresh_bits)
    )
    for model, fit in enumerate((single, fresh)):
        assert beliefs.impossible[model, ones] == (fit is None)
        if fit:
            bias = fit.phi if model else fit.theta
            masses = [bias._panels.cdf(z)[0] for z in intervals[model, :, ones]]
            assert masses == pytest.approx([(1 - mass) / 2, (1 + mass) / 2], abs=1e-7)
            chances = np.exp(beliefs.log_next()[model, ::-1, ones])
            assert chances == pytest.approx(fit.predictive(1), abs=1e-8)
    said = dict(zip(FORECASTS, beliefs.log_odds[:, ones], strict=True))
    if single:
        assert said["single_bit"] == pytest.approx(single.log_odds)
    if fresh:
        assert said["phi_above_half"] == pytest.approx(-fresh.phi.log_odds_below(0.5), 1e-7, 1e-5)
        assert expit(said["phi_mean"]) == pytest.approx(fresh.phi.mean, rel=1e-6)


@settings(max_examples=120)
@given(priors, noises, sizes, st.floats(0, 1), st.sampled_from([0.001, 0.95, 0.999999]))
def test_every_count_agrees_with_the_scalar_engine(prior, noise, trials, share, mass):
    assert_beliefs_match_the_engine(prior, noise, trials, round(trials * share), mass)


@pytest.mark.parametrize("ones", [0, 150, 990, 1700, 2000])
def test_the_largest_study_agrees_with_the_scalar_engine(ones):
    assert_beliefs_match_the_engine(Prior(0.3, 2), Noise(0.1, 0.02), 2000, ones)


def exact_joint(prior, world, trials):
    """P(T, S) with no quadrature: count the fresh ones, then the true ones, then the readings."""
    a, b, fp, fn, shared = map(
        mp.mpf, (prior.alpha, prior.beta, world.false_positive, world.false_negative, world.sharing)
    )

    def binomial(k, n, p):
        return math.comb(n, k) * p**k * (1 - p) ** (n - k)

    def rising(x, n):
        return mp.fprod(x + k for k in range(n))

    def joint(bit, ones):
        total = 0
        for heads in range(trials + 1):
            weight = math.comb(trials, heads) * rising(a, heads + bit)
            weight *= rising(b, trials - heads + 1 - bit) / rising(a + b, trials + 1)
            true_ones = [shared * bit + (1 - shared) * toss for toss in (0, 1)]
            on_tails, on_heads = (fp * (1 - p) + (1 - fn) * p for p in true_ones)
            total += weight * mp.fsum(
                binomial(k, heads, on_heads) * binomial(ones - k, trials - heads, on_tails)
                for k in range(max(0, ones - trials + heads), min(ones, heads) + 1)
            )
        return total

    with mp.workdps(1000):
        return [[float(mp.log(joint(bit, s))) for s in range(trials + 1)] for bit in (0, 1)]


@settings(max_examples=40)
@given(priors, worlds, st.integers(0, 4), st.sampled_from([(), (9,), (100,)]))
def test_the_world_keeps_its_relative_accuracy(prior, world, trials, others):
    found = Truth(prior, world, counts_of((trials, *others))).log_joint[:, : trials + 1]
    np.testing.assert_allclose(found, exact_joint(prior, world, trials), rtol=0, atol=1e-8)


@settings(max_examples=80)
@given(priors, noises, worlds, sizes)
def test_nothing_beats_the_truth_and_nothing_is_nan(prior, noise, world, trials):
    setting = Setting(prior, Channel.of(noise), world)
    study, models = run_study(setting, trials), run_study(setting, trials, study_models)
    assert np.exp(study.log_joint).sum() == pytest.approx(1, abs=1e-9)
    for score in SCORES:
        assert min(study.log_scores[score].values()) >= study.log_best_scores[score] - 1e-6
        assert "nan" not in words.verdict(study, score)
    assert min(models.log_next_loss.values()) >= models.log_best_next_loss - 1e-6
    assert all(0 <= coverage <= 1 for coverage in models.coverage.values())
    for said, happened, shares in study.reliability().values():
        assert shares.sum() == pytest.approx(1)
        assert happened @ shares == pytest.approx(prior.mean, abs=1e-9)
        assert np.all((said >= 0) & (said <= 1))
    scenario = Scenario(prior=prior, noise=noise, data=Data(trials, 0), world=world)
    assert "nan" not in str(report(scenario))


@settings(max_examples=60)
@given(priors, noises, sizes, st.sampled_from([("single_bit", 1), ("fresh_bits", 0)]))
def test_the_right_model_is_calibrated_and_covers(prior, noise, trials, right):
    model, sharing = right
    world = World(noise.false_positive, noise.false_negative, sharing)
    setting = Setting(prior, Channel.of(noise), world, 0.8)
    study, models = run_study(setting, trials), run_study(setting, trials, study_models)
    forecast = "single_bit" if sharing else "phi_mean"
    assert models.coverage[model] == pytest.approx(0.8, abs=1e-7)
    assert models.log_next_loss[model] == pytest.approx(models.log_best_next_loss, abs=1e-6)
    assert study.log_scores["calibration_error"][forecast] == -math.inf
    assert forecast in study.winners("brier")


@pytest.mark.parametrize(
    ("prior", "noise", "world", "trials"),
    [
        (Prior(2, 3), Noise(0.1, 0.2), World(0.25, 0.15, 0.6), 7),
        (Prior(0.5, 0.5), Noise(0.8, 0.7), World(0.9, 0.6, 0.3), 20),
    ],
)
def test_a_seeded_simulation_agrees(prior, noise, world, trials):
    rng, runs = np.random.default_rng(4), 100_000
    bias = rng.beta(prior.alpha, prior.beta, runs)
    bit = rng.random(runs) < bias
    shared, fresh, flips = rng.random((3, trials + 1, runs))
    true_bits = np.where(shared < world.sharing, bit, fresh < bias)
    readings = true_bits ^ (flips < np.where(true_bits, world.false_negative, world.false_positive))
    ones, last = readings[:-1].sum(axis=0), readings[-1]
    singles, freshes = (
        [fit(prior, noise, Data(trials, count)) for count in range(trials + 1)]
        for fit in (fit_single_bit, fit_fresh_bits)
    )
    setting = Setting(prior, Channel.of(noise), world)
    study, models = run_study(setting, trials), run_study(setting, trials, study_models)

    def assert_mean(samples, exact):
        assert abs(samples.mean() - exact) < 4 * samples.std() / math.sqrt(runs)

    forecasts = {
        "single_bit": [fit.p_true for fit in singles],
        "phi_above_half": [fit.phi.sf(0.5) for fit in freshes],
        "phi_mean": [fit.phi.mean for fit in freshes],
    }
    for name, by_count in forecasts.items():
        said = np.array(by_count)[ones]
        exact = {score: math.exp(study.log_scores[score][name]) for score in SCORES}
        assert_mean((said - bit) ** 2, exact["brier"])
        assert_mean(-np.log(np.where(bit, said, 1 - said)), exact["log_loss"])
        assert_mean((said > 0.5) != bit, exact["error_rate"])
        gaps = np.abs(np.bincount(ones, said - bit)).sum() / runs
        assert gaps == pytest.approx(exact["calibration_error"], abs=0.006)
        _, happened, shares = study.reliability()[name]
        top = said >= min(int(said.max() * 20), 19) / 20
        assert_mean(top, shares[-1])
        assert_mean(top & bit, shares[-1] * happened[-1])
    for name, fits, biases in (
        ("single_bit", singles, [fit.theta for fit in singles]),
        ("fresh_bits", freshes, [fit.phi for fit in freshes]),
    ):
        chances = np.array([fit.predictive(1) for fit in fits])[ones, last.astype(int)]
        assert_mean(-np.log(chances), math.exp(models.log_next_loss[name]))
        low, high = np.array([each.equal_tailed().pieces[0] for each in biases])[ones].T
        assert_mean((low < bias) & (bias < high), models.coverage[name])


@pytest.mark.parametrize(
    ("assumed", "true", "trials"), [(1e-300, 0.2, 3), (0.01, 0.45, 2000), (0.1, 0.1, 2000)]
)
def test_losses_are_right_where_a_forecast_is_all_but_certain(assumed, true, trials):
    study = run_study(Setting(Prior(), Channel(assumed, assumed), World(true, true, 1)), trials)
    step, true = mp.log((1 - mp.mpf(assumed)) / assumed), mp.mpf(true)
    loss = mp.fsum(
        mp.binomial(trials, wrong)
        * true**wrong
        * (1 - true) ** (trials - wrong)
        * mp.log1p(mp.exp((2 * wrong - trials) * step))
        for wrong in range(trials + 1)
    )
    found = study.log_scores["log_loss"]["single_bit"]
    assert found == pytest.approx(float(mp.log(loss)), abs=1e-8)


def test_a_rare_surprise_under_a_huge_shape_costs_what_it_should():
    # P(φ < ½) is 2^−α, and T = 0 has probability 1 / (α + 1).
    study = run_study(Setting(Prior(1e9, 1), Channel(0.1, 0.1), World()), 0)
    loss = math.exp(study.log_scores["log_loss"]["phi_above_half"])
    assert loss == pytest.approx(math.log(2), abs=1e-8)


@pytest.mark.parametrize("shape", [1e-4, 1, 1e9])
@pytest.mark.parametrize("trials", [2, 100])
def test_a_toss_up_is_half_an_error(shape, trials):
    world = World(0.5, 0.2, 1)
    study = run_study(Setting(Prior(shape, shape), Channel(0.1, 0.1), world), trials)

    def misled(rate):
        return sum(
            math.comb(trials, k) * rate**k * (1 - rate) ** (trials - k) / (1 + (2 * k == trials))
            for k in range(trials // 2, trials + 1)
        )

    for score in study.log_scores["error_rate"].values():
        assert math.exp(score) == pytest.approx((misled(0.5) + misled(0.2)) / 2, abs=1e-9)


def test_a_forecast_that_ignores_the_data_is_calibrated():
    study = run_study(Setting(Prior(2, 5), Channel(0.3, 0.7), World()), 100)
    errors = study.log_scores["calibration_error"]
    assert errors["single_bit"] == errors["phi_mean"] == -math.inf


def test_a_calibration_error_too_small_to_resolve_is_not_given_digits():
    # Nearly every count is impossible to the model, which then keeps its calibrated prior.
    setting = Setting(Prior(0.3, 4), Channel(0, 0), World(0.013, 0.3, 0.55))
    assert run_study(setting, 2000).log_scores["calibration_error"]["single_bit"] == -math.inf

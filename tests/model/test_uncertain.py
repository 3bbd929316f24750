import json
import math
from types import SimpleNamespace

import msgspec
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import stats

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.interval import Interval
from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.paths import edited
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.denoising.fresh_bits import fit_fresh_bits
from noisycoin.model.denoising.single_bit import fit_single_bit
from noisycoin.model.denoising.uncertain.confusion_table import TableFactors
from noisycoin.model.denoising.uncertain.latent_counts import (
    LatentCounts,
    is_quick,
    latest_latent_counts,
)
from noisycoin.model.denoising.uncertain.strides import strided
from noisycoin.model.errors import InputError
from noisycoin.model.files.scenario_file import scenario_from
from noisycoin.model.numerics.logs import log_sum_exp
from noisycoin.model.numerics.special import log_binomial
from noisycoin.model.pages.denoising import noise_reporting
from noisycoin.model.pages.report import report_values
from noisycoin.model.pages.summary import summary_values
from noisycoin.model.prevalence.fit import fit_survey
from noisycoin.model.prevalence.joint import joint_posterior
from noisycoin.model.prevalence.noise_analysis import RATE_NAMES, analyse_noise
from noisycoin.model.prevalence.planning import plan
from noisycoin.model.prevalence.survey import Survey
from noisycoin.model.progress import Cancelled
from tests.model.strategies import counts, priors, rates, shapes
from tests.reference import assert_matches, cases

SANTA_CLARA = (
    Prior(1, 1),
    Noise(UncertainRate(1, 1, tested=401, correct=399), UncertainRate(1, 1, 122, 103)),
    Data(3330, 50),
)
LOOSE = Noise(UncertainRate(2, 18), UncertainRate(3, 9))

betas = st.builds(UncertainRate, shapes, shapes)
noises = st.builds(Noise, betas, betas | rates) | st.builds(Noise, rates, betas)


def survey_of(prior, noise, data):
    return Survey.of_readings(Scenario(prior=prior, noise=noise, data=data))


def analysed(prior, noise, data):
    """The analysis of the noise, with the joint posterior of φ and the first uncertain rate."""
    fit = fit_survey(survey_of(prior, noise, data))
    found, joint = analyse_noise(fit, 0, Interval()), None
    for key, rate in list(found.rates.items())[:1]:
        sample, axis = fit.survey.whole.sample, list(RATE_NAMES).index(key)
        joint = joint_posterior(fit.grid, sample, axis, fit.prevalence, rate.posterior)
    return SimpleNamespace(**vars(found), joint=joint)


def planned_for(prior, noise, data):
    return plan(fit_survey(survey_of(prior, noise, data)), 0, 0.95)


@pytest.mark.parametrize(("scenario", "expected"), cases("uncertain_noise"))
def test_reference(scenario, expected):
    scenario = scenario_from(scenario)
    case = scenario.prior, scenario.noise, scenario.data
    for name, fit, bias in (
        ("single_bit", fit_single_bit(*case), "theta"),
        ("fresh_bits", fit_fresh_bits(*case), "phi"),
    ):
        found = {key: getattr(fit, key) for key in expected[name]}
        assert_matches(found | {bias: summary_values(found[bias], 0.95)}, expected[name])


def test_validation_counts_add_to_the_shapes():
    assert SANTA_CLARA[1].false_positive.shapes == Prior(3, 400)
    shortest = fit_fresh_bits(*SANTA_CLARA).phi.highest_density().pieces
    assert shortest == [pytest.approx((0.00085, 0.01833), abs=5e-6)]
    with pytest.raises(InputError, match="exceeds"):
        edited(Scenario(), {"noise.false_positive": {"tested": 3, "correct": 4}})


@pytest.mark.parametrize("trials", [0, 1, 99, 150, 1001, 31_416, 10**6])
def test_strides_sum_any_binomial(trials):
    visited, log_weights = strided(trials, 7)
    p = np.sin(np.linspace(0, math.pi / 2, 61))[:, None] ** 2
    for total in (trials, trials + 7):
        inside = visited <= total
        logs = log_binomial(visited[inside], total, p, 1 - p) + log_weights[inside]
        np.testing.assert_allclose(np.exp(logs).sum(axis=1), 1, rtol=1e-10)


@settings(max_examples=60)
@given(priors, noises, counts(3000))
def test_swapping_ones_and_zeros_mirrors_the_answer(prior, noise, data):
    one = fit_fresh_bits(prior, noise, data)
    other = fit_fresh_bits(
        Prior(prior.beta, prior.alpha),
        Noise(noise.false_negative, noise.false_positive),
        Data(data.trials, data.failures),
    )
    assert one.phi.log_normaliser == pytest.approx(0, abs=1e-7)
    assert one.phi.mean == pytest.approx(1 - other.phi.mean, abs=1e-6 * one.phi.sd + 1e-15)
    assert one.log_evidence == pytest.approx(other.log_evidence, abs=1e-7)
    np.testing.assert_allclose(one.predictive(12), other.predictive(12)[::-1], atol=1e-8)
    below = one.phi._panels.cdf
    held = sum(below(b)[0] - below(a)[0] for a, b in one.phi.highest_density().logits)
    assert held == pytest.approx(0.95, abs=1e-6)
    assert not np.isnan(one.likelihood().pdf([0, 1e-300, 0.5, 1])).any()


@settings(max_examples=40)
@given(priors, noises, st.integers(0, 1))
def test_the_models_agree_on_one_reading(prior, noise, reading):
    case = (prior, noise, Data(1, reading))
    single, fresh = fit_single_bit(*case), fit_fresh_bits(*case)
    imputed = fresh.p_true_given_positive if reading else fresh.p_true_given_negative
    assert imputed == pytest.approx(single.p_true, abs=1e-8)
    assert fresh.log_evidence == pytest.approx(single.log_evidence, abs=1e-7)


@settings(max_examples=12)
@given(priors, noises | st.builds(Noise, rates, rates), counts(300))
def test_nothing_is_nan(prior, noise, data):
    assume(fit_fresh_bits(prior, noise, data))
    found, planned = analysed(prior, noise, data), planned_for(prior, noise, data)
    numbers = [
        planned.widths.limiting_width,
        *planned.widths.widths,
        *planned.next_tests.gains.values(),
    ]
    assert all(0 <= number <= 1 for number in numbers)
    for estimate in filter(None, found.estimates.values()):
        assert np.isfinite([estimate.value, estimate.width]).all()
    if found.joint:
        assert found.joint.masses.sum() == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("fit", [fit_single_bit, fit_fresh_bits])
@pytest.mark.parametrize(
    ("noise", "data", "readings"),
    [
        (LOOSE, Data(900, 300), 10),
        (LOOSE, Data(0, 0), 120),
        (Noise(0.0, UncertainRate(1e-4, 2)), Data(5, 2), 100),
        (Noise(UncertainRate(1e-4, 1e9), 1e-300), Data(40, 40), 100),
    ],
)
def test_the_predictive_is_a_ratio_of_evidences(fit, noise, data, readings):
    prior, trials = Prior(0.5, 2), data.trials + readings
    before, some = fit(prior, noise, data), range(0, readings + 1, readings // 10)
    expected = [
        math.exp(fit(prior, noise, Data(trials, ones)).log_evidence - before.log_evidence)
        * stats.hypergeom.pmf(data.successes, trials, ones, data.trials)
        for ones in (data.successes + k for k in some)
    ]
    np.testing.assert_allclose(before.predictive(readings)[some], expected, atol=1e-9)


def test_a_million_readings_agree_with_a_route_that_has_no_split():
    """With no false positives and a flat c1, the likelihood is P(Beta(S+1, N−S+1) < φ) / φ."""
    ones, trials = 300_000, 10**6
    phi = fit_fresh_bits(Prior(2, 1), Noise(0.0, UncertainRate(1, 1)), Data(trials, ones)).phi
    share = stats.beta(ones + 1, trials - ones + 1)
    x = np.array([0.29, 0.299, 0.3, 0.301, 0.7])
    np.testing.assert_allclose(phi.pdf(x), share.cdf(x) / (1 - share.mean()), rtol=1e-8)
    assert phi.modes == [1]


def test_a_far_tail_keeps_its_relative_accuracy():
    flat = fit_fresh_bits(Prior(1, 1), Noise(UncertainRate(1e-4, 1e9), 0.0), Data(500, 100)).phi
    assert flat.sf(0.8) == pytest.approx(stats.beta.sf(0.8, 101, 401), rel=1e-7, abs=0)


def test_the_joint_density_matches_a_grid_over_the_three_rates():
    found = analysed(Prior(2, 3), LOOSE, Data(60, 25))
    phi, c0 = ((e[1:] + e[:-1]) / 2 for e in (found.joint.phi_edges, found.joint.rate_edges))
    phi, c0, miss = np.ix_(phi, c0, (np.arange(200) + 0.5) / 200)
    density = stats.beta.pdf(phi, 2, 3) * stats.beta.pdf(c0, 2, 18) * stats.beta.pdf(miss, 3, 9)
    cells = (density * stats.binom.pmf(25, 60, c0 * (1 - phi) + (1 - miss) * phi)).sum(axis=2)
    np.testing.assert_allclose(
        found.joint.masses, cells / cells.sum(), atol=cells.max() / cells.sum() / 100
    )
    phi, c0 = np.broadcast_arrays(phi[..., 0], c0[..., 0])
    (xx, xy), (_, yy) = np.cov(phi.ravel(), c0.ravel(), aweights=cells.ravel())
    assert found.joint.correlation == pytest.approx(xy / math.sqrt(xx * yy), abs=0.01)


@pytest.mark.parametrize(
    "noise", [LOOSE, Noise(0.02, UncertainRate(5, 45)), Noise(UncertainRate(2, 9), 0.1)]
)
def test_the_floor_is_where_the_widths_are_heading(noise):
    widths = [
        LatentCounts(Prior(2, 3), noise, Data(n, n // 4)).phi.equal_tailed().width
        for n in (20_000, 40_000)
    ]
    limit = planned_for(Prior(2, 3), noise, Data(40, 10)).widths.limiting_width
    assert limit == pytest.approx(2 * widths[1] - widths[0], rel=5e-3)


def test_the_floor_of_tight_rates_follows_the_delta_method():
    rate = UncertainRate(1e8, 9e8)
    sd = math.sqrt(0.09 / 1e9 * (0.25**2 + 0.75**2)) / 0.8
    limit = planned_for(Prior(1, 1), Noise(rate, rate), Data(10, 3)).widths.limiting_width
    assert limit == pytest.approx(2 * 1.959964 * sd, rel=5e-3)


@pytest.mark.parametrize("noise", [LOOSE, Noise(0.1, 0.2)])
def test_the_next_tests_match_a_refit_for_every_outcome(noise):
    prior, data = Prior(2, 3), Data(30, 12)
    before = fit_fresh_bits(prior, noise, data)
    tests = planned_for(prior, noise, data).next_tests

    def expected_sd(outcomes):
        fits = [(fit_fresh_bits(prior, *case), weight) for *case, weight in outcomes]
        chances = np.array(
            [math.exp(fit.log_evidence - before.log_evidence) * w for fit, w in fits]
        )
        assert chances.sum() == pytest.approx(1)
        return math.sqrt(chances @ [fit.phi.sd**2 for fit, _ in fits])

    subjects = [
        (noise, Data(130, 12 + j), stats.hypergeom.pmf(12, 130, 12 + j, 30)) for j in range(101)
    ]
    assert tests.expected_sd("subjects") == pytest.approx(expected_sd(subjects), rel=2e-4)
    for use, key in (
        ("negative_controls", "false_positive"),
        ("positive_controls", "false_negative"),
    ):
        if not noise.is_uncertain:
            assert tests.gains[use] == 0
            continue
        rate = getattr(noise, key)
        controls = [
            (
                msgspec.structs.replace(
                    noise, **{key: UncertainRate(rate.alpha, rate.beta, 100, j)}
                ),
                data,
                stats.betabinom.pmf(j, 100, rate.beta, rate.alpha),
            )
            for j in range(101)
        ]
        assert tests.expected_sd(use) == pytest.approx(expected_sd(controls), rel=1e-7)


def test_the_report_on_santa_clara():
    prior, noise, data = SANTA_CLARA
    sections = noise_reporting.report(Scenario(prior=prior, noise=noise, data=data))
    values = json.loads(json.dumps(report_values(sections), allow_nan=False))["uncertain_noise"]
    wilson = stats.binomtest(50, 3330).proportion_ci(method="wilson")
    assert values["estimates"]["raw"]["interval"] == [pytest.approx(list(wilson))]
    assert values["estimates"]["uncertain_noise"]["value"] == pytest.approx(0.010581292)
    assert "overconfident" in values["conflicts"][0]
    assert values["planning"]["best"] == "negative_controls"
    assert 0.8 < values["planning"]["floor"] / values["planning"]["width"] < 0.9
    assert noise_reporting.report(Scenario()) == []


@pytest.mark.parametrize(
    ("noise", "data", "words"),
    [
        (Noise(0.073, 0.036), Data(151, 6), "Rogan–Gladen estimate, −3.7%, is impossible"),
        (Noise(0.2, 0.0), Data(1000, 300), "raw share, 30.0%, lies above"),
        (Noise(0.01, 0.01), Data(100, 50), "do not conflict"),
        (Noise(0.3, 0.7), Data(10, 8), "useless"),
        (LOOSE, Data(0, 0), "no readings"),
    ],
)
def test_the_sentence(noise, data, words):
    assert words in analysed(Prior(), noise, data).sentence


def test_progress_rises_and_a_cancelled_fit_leaves_nothing_behind():
    case, shares = (Prior(3, 3), LOOSE, Data(5000, 2000)), []

    def cancel(share):
        raise Cancelled

    latest_latent_counts.clear()
    with pytest.raises(Cancelled):
        fit_fresh_bits(*case, cancel)
    assert not latest_latent_counts
    fit_survey(survey_of(*case), shares.append)
    assert len(shares) > 3
    assert (np.diff([0, *shares, 1]) > -1e-12).all()


def test_only_small_uncertain_cases_are_quick():
    assert is_quick(*SANTA_CLARA[1:])
    assert is_quick(Noise(0.1, 0.1), Data(10**9, 10**8))
    assert not is_quick(LOOSE, Data(10**5, 2400))


def test_the_outline_of_a_near_normal_joint_is_its_ellipse():
    found = analysed(Prior(), Noise(UncertainRate(400, 1600), 0.1), Data(4000, 2000))
    rate, joint = found.rates["false_positive"].posterior, found.joint
    phi = fit_fresh_bits(Prior(), Noise(UncertainRate(400, 1600), 0.1), Data(4000, 2000)).phi
    x, y, x2, y2 = joint.outline(0.5)
    u, v, rho = (x - phi.mean) / phi.sd, (y - rate.mean) / rate.sd, joint.correlation
    distances = (u * u - 2 * rho * u * v + v * v) / (1 - rho * rho)
    np.testing.assert_allclose(distances, 2 * math.log(2), rtol=0.15)
    assert np.abs(x2 - x).max() <= np.diff(joint.phi_edges).max() * 1.001
    assert np.abs(y2 - y).max() <= np.diff(joint.rate_edges).max() * 1.001


def test_pooling_leaves_a_finite_density_at_the_ends_of_a_flat_prior():
    flat = UncertainRate(1, 1)
    found = analysed(Prior(0.5, 0.5), Noise(flat, flat), Data(4000, 3000))
    rate = found.rates["false_positive"].posterior
    np.testing.assert_allclose(rate.pdf([0, 1]), rate.pdf([1e-7, 1 - 1e-7]), rtol=1e-3)
    assert found.sentence.startswith("Prevalence could be almost anything")


def test_the_floor_stays_under_the_curve_when_every_reading_is_alike():
    noise = Noise(1.0, UncertainRate(1e-4, 17))
    widths = planned_for(Prior(1e-4, 868), noise, Data(40, 40)).widths
    assert widths.limiting_width < 1e-100


def test_the_outline_is_straight_where_the_joint_depends_on_phi_alone():
    """With flat priors and many readings, the joint is 1 / φ wherever it is not 0."""
    flat = Noise(UncertainRate(1, 1), UncertainRate(1, 1))
    joint = analysed(Prior(), flat, Data(4000, 3000)).joint
    phi, rate, _, _ = joint.outline(0.5)
    assert np.ptp(phi[(phi > 0.4) & (rate > 0.62)]) < 0.7 / 64
    assert not len(analysed(Prior(), flat, Data(0, 0)).joint.outline(0.5)[0])


@pytest.mark.parametrize("false_negative", [UncertainRate(4, 30), 0.1])
def test_the_floor_follows_a_tiny_shape_into_its_long_tail(false_negative):
    prior, noise = Prior(1e-4, 4), Noise(UncertainRate(7, 20), false_negative)
    width = LatentCounts(prior, noise, Data(40_000, 10_000)).phi.equal_tailed().width
    limit = planned_for(prior, noise, Data(40, 10)).widths.limiting_width
    assert limit == pytest.approx(width, 0.05, 0)


def test_the_joint_density_does_not_bulge_near_a_prevalence_of_1():
    """Strongyloides, cell by cell against a grid over the three rates."""
    noise = Noise(UncertainRate(3.75, 71.25), UncertainRate(13.31, 4.44))
    joint = analysed(Prior(), noise, Data(162, 40)).joint
    phi, c0 = ((e[1:] + e[:-1]) / 2 for e in (joint.phi_edges, joint.rate_edges))
    phi, c0, miss = np.ix_(phi, c0, (np.arange(200) + 0.5) / 200)
    density = stats.beta.pdf(c0, 3.75, 71.25) * stats.beta.pdf(miss, 13.31, 4.44)
    cells = (density * stats.binom.pmf(40, 162, c0 * (1 - phi) + (1 - miss) * phi)).sum(axis=2)
    np.testing.assert_allclose(joint.masses[-12:, 5:50], cells[-12:, 5:50] / cells.sum(), rtol=0.01)


@pytest.mark.parametrize(("ones", "zeros"), [(9_001, 31_416), (700, 50_000), (123_457, 20_003)])
def test_aligned_grids_hold_the_whole_sum_in_few_values_of_k(ones, zeros):
    """With known rates, the sum is the binomial probability of the ones."""
    factors, trials = TableFactors(Noise(0.2, 0.3), ones, zeros, 0), ones + zeros
    corners, others = factors.aligned_grids()
    assert others and not any(((grid.x[:, None] + grid.y) % 32).any() for grid in others)
    for phi in (1e-5, 0.003, 0.05, 0.3, 0.9, 0.995, 1 - 1e-5):
        log_h = factors.log_h(phi)
        parts = [
            log_sum_exp(logs + log_h[k])
            for grid in (corners, *others)
            for _, k, logs in grid.blocks()
        ]
        exact = stats.binom.logpmf(ones, trials, 0.2 + 0.5 * phi)
        assert log_sum_exp(np.array(parts)) == pytest.approx(exact, abs=1e-8)

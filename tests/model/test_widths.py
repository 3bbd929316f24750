"""Planning's quick widths and quantiles, against a whole fit of each case."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from scipy.special import expit, xlogy

from noisycoin.model import (
    Data,
    Noise,
    Prior,
    SurveyRow,
    UncertainRate,
    compare,
    estimate_prevalence,
)
from noisycoin.model.blocks.rate_text import parse_rate
from noisycoin.model.denoising.uncertain.samples import Pools, Sample
from noisycoin.model.numerics.deviance import likelihood_window
from noisycoin.model.numerics.panel_batch import batch_quantiles
from noisycoin.model.prevalence.fit import fit_survey, phi_alone
from noisycoin.model.prevalence.known_noise import known_noise_quantiles
from noisycoin.model.prevalence.planning import plan
from noisycoin.model.prevalence.sample_size import sample_size
from noisycoin.model.prevalence.survey import Survey
from noisycoin.model.prevalence.widths import interval_widths
from noisycoin.model.progress import ignore_progress

LEVELS = [0.025, 0.5, 0.975]


def random_case(seed):
    random = np.random.default_rng(seed)

    def spread(low, high):
        return float(np.exp(random.uniform(np.log(low), np.log(high))))

    def rate():
        tested, low = int(spread(5, 5000)), random.choice([0, 0.02])
        high, correct = low + spread(0.02, 0.4), int(tested * (1 - spread(0.001, 0.3)))
        return [
            spread(0.001, 0.2),
            UncertainRate(tested=tested, correct=random.choice([tested, correct]).item()),
            UncertainRate(low=low, high=high),
            UncertainRate(random.choice([0.5, 2.3]), spread(3, 300)),
            UncertainRate(tested=tested, correct=correct, low=low, high=high),
        ][random.integers(5)]

    tested = int(spread(5, 3000))
    ones = int(tested * random.choice([0, spread(0.01, 1), random.random()]))
    pools = Pools(random.choice([1, 1, 6]).item(), ones, tested - ones)
    return Sample(*[(1, 1), (0.5, 0.5), (2, 30)][random.integers(3)], (pools,)), Noise(
        rate(), rate()
    )


def fit_of(sample, noise):
    rows = (SurveyRow("", ones + zeros, ones, size) for size, ones, zeros in sample.pools)
    return fit_survey(Survey(Prior(sample.alpha, sample.beta), noise, tuple(rows)))


def check_widths(sample, noise, mass=0.95, factors=(1, 7)):
    cases = [(sample.scaled(factor), noise) for factor in factors]
    expected = [phi_alone(*case).equal_tailed(mass).width for case in cases]
    assert interval_widths(cases, mass) == approx(expected, rel=3e-3)


@pytest.mark.parametrize("seed", range(40))
def test_widths_match_whole_fits(seed):
    check_widths(*random_case(seed), mass=[0.95, 0.8, 0.999][seed % 3])


def test_pools_that_all_read_positive_leave_the_upper_tail_to_the_prior():
    check_widths(Sample(0.5, 0.5, (Pools(135, 1192, 0),)), Noise(parse_rate("0.94..1"), 0.0))


def test_a_spiked_rate_has_its_width_at_the_limit_of_tests_in_place_of_a_floor():
    sample, noise = Sample(1, 1, (Pools(1, 30, 70),)), Noise(UncertainRate(0.1, 200), 0.1)
    planned = plan(fit_of(sample, noise), 0, 0.95)
    expected = phi_alone(sample.scaled(10_000), noise).equal_tailed().width
    assert planned.widths.limiting_width == approx(expected)
    assert "With 1,000,000 tests it would be" in planned.sentences[0]


@pytest.mark.parametrize(
    "sample",
    [
        Sample(1, 1, (Pools(1, 50, 3280),)),
        Sample(0.01, 3, (Pools(1, 2, 40),)),
        Sample(400, 0.5, (Pools(1, 3 * 10**8, 7 * 10**8),)),
        Sample(1, 1, (Pools(40, 86, 2),)),
        Sample(0.5, 0.5, (Pools(1, 9, 80), Pools(10, 30, 25))),
    ],
)
def test_quantiles_for_many_known_rates_match_one_fit_each(sample):
    alarms = np.array([0, 0.01, 0.05, 0.4, 0.9, 1])
    found = expit(known_noise_quantiles(sample, alarms, 0.1, LEVELS))
    for alarm, quantiles in zip(alarms.tolist(), found.T, strict=True):
        fit = phi_alone(sample, Noise(alarm, 0.1))
        assert quantiles == approx(fit.ppf(LEVELS), abs=1e-3 * fit.sd)


def test_a_batch_of_betas_has_their_quantiles_and_totals():
    ones, zeros = np.array([[0, 3, 500, 0], [0, 1, 20, 900]])

    def log_likelihood(rows, z):
        return -ones[rows] * np.logaddexp(0, -z) - zeros[rows] * np.logaddexp(0, z)

    totals, logits = batch_quantiles(0.05, 2, log_likelihood, np.tile([[0], [1]], 4), LEVELS, 1e-8)
    exact = stats.beta(ones + 0.05, zeros + 2)
    assert exact.cdf(expit(logits)) == approx(np.tile(LEVELS, (4, 1)).T, abs=1e-7)
    assert totals == approx(-exact.logpdf(0.5) - (ones + zeros + 0.05) * np.log(2), abs=1e-7)


def test_a_likelihood_window_errs_only_outwards_and_little():
    random = np.random.default_rng(0)
    ones, zeros = np.floor(10 ** random.uniform(-1, 7, (2, 2000))) + np.array([[0], [1]])
    drops = random.uniform(5, 500, 2000)
    ends, share = likelihood_window(ones, zeros, drops), ones / (ones + zeros)
    peak = xlogy(ones, share) + xlogy(zeros, 1 - share)
    ratios = (peak - xlogy(ones, ends) - xlogy(zeros, 1 - ends)) / drops
    ratios = ratios[(ends > 0) & (ends < 1)]
    assert ratios.min() > 1 - 1e-6
    assert np.median(ratios) < 1.01


def test_sizes_from_one_to_a_thousand_are_planned_as_they_are():
    sizes, random = np.unique(np.geomspace(1, 1000, 34).astype(int)), np.random.default_rng(1)
    ones = random.binomial(5, 0.9 - 0.87 * 0.99**sizes)
    sample = Sample(1, 1, tuple(map(Pools, sizes.tolist(), ones.tolist(), (5 - ones).tolist())))
    noise = Noise(0.03, parse_rate("0.6..1"))
    widths = plan(fit_of(sample, noise), 0, 0.95).widths
    whole = phi_alone(sample.scaled(widths.trials[-1] / sample.tested), noise)
    assert widths.widths[-1] == approx(whole.equal_tailed().width, rel=3e-3)


@pytest.mark.parametrize(
    ("groups", "sensitivity", "specificity", "wanted"),
    [
        ({"Santa Clara": (50, 3330)}, (103, 122), (399, 401), 0.01),
        # The results show the specificity to be far higher than its few controls do.
        ({"a": (15, 1000)}, (45, 50), (49, 50), 0.01),
        ({"a": (60, 400), "b": (12, 3000), "c": (150, 500)}, (18, 20), (19, 20), 0.06),
    ],
)
def test_the_sample_size_reaches_the_width_with_little_to_spare(
    groups, sensitivity, specificity, wanted
):
    fit = estimate_prevalence(groups, sensitivity=sensitivity, specificity=specificity)
    planned = plan(fit, 0, 0.95)
    assert planned.widths.now == fit.groups[0].prevalence.equal_tailed().width
    subjects, *controls = sample_size(planned.outlook, wanted, ignore_progress).together
    rates = {
        name: f"beta({right + 1 + count * (1 - mean)},{tested - right + 1 + count * mean})"
        for name, (right, tested), count, mean in zip(
            ("specificity", "sensitivity"),
            (specificity, sensitivity),
            controls,
            (rate.mean for rate in fit.error_rates.values()),
            strict=True,
        )
    }
    name, (positive, tested) = next(iter(groups.items()))
    more = {name: (round(positive + subjects * planned.outlook.chances[0][0]), tested + subjects)}
    after = estimate_prevalence(groups | more, **rates).groups[0].prevalence
    assert 0.94 * wanted < after.equal_tailed().width < 1.015 * wanted


def test_further_results_are_expected_as_the_posterior_predicts():
    noise = Noise.from_test(sensitivity=(45, 50), specificity=(49, 50))
    outlook = plan(fit_of(Sample(1, 1, (Pools(1, 15, 985),)), noise), 0, 0.95).outlook
    fresh = compare(Prior(), noise, Data(1000, 15)).fresh
    assert outlook.chances[0][0] == approx(fresh.predictive(1)[1], rel=1e-5)
    assert outlook.error_rates == approx([r.mean for r in fresh.error_rates().values()], rel=1e-5)


def test_a_groups_curve_counts_what_the_others_say_of_the_test():
    groups = {"a": (60, 400), "b": (12, 3000), "c": (150, 500)}
    rates = {"sensitivity": "0.8..1", "specificity": "0.85..1"}
    widths = plan(estimate_prevalence(groups, **rates), 0, 0.95).widths
    for tested, width in ((widths.trials[-1], widths.widths[-1]), (900_000, widths.limiting_width)):
        whole = estimate_prevalence(groups | {"a": (tested * 3 // 20, tested)}, **rates)
        assert width == approx(whole.groups[0].prevalence.equal_tailed().width, rel=5e-3)

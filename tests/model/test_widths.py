"""Planning's quick widths and quantiles, against a whole fit of each case."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from scipy.special import expit, xlogy

from noisycoin.model import Noise, UncertainRate
from noisycoin.model.blocks.rate_text import parse_rate
from noisycoin.model.denoising.uncertain.samples import Pools, Sample
from noisycoin.model.numerics.deviance import likelihood_window
from noisycoin.model.numerics.panel_batch import batch_quantiles
from noisycoin.model.prevalence.fit import phi_alone
from noisycoin.model.prevalence.known_noise import known_noise_quantiles
from noisycoin.model.prevalence.planning import plan
from noisycoin.model.prevalence.widths import interval_widths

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
    planned = plan(sample, noise, 0.95)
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
    widths = plan(sample, noise, 0.95).widths
    whole = phi_alone(sample.scaled(widths.trials[-1] / sample.tested), noise)
    assert widths.widths[-1] == approx(whole.equal_tailed().width, rel=3e-3)

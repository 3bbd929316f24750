import math

import mpmath as mp
import numpy as np
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st
from scipy import special, stats

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.noise import Noise
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.denoising.fresh_bits import fit_fresh_bits
from noisycoin.model.denoising.single_bit import fit_single_bit
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.numerics.special import log_beta_binomial
from tests.model import agreement, oracle
from tests.model.strategies import counts, noises, priors, shapes


def posteriors(prior, noise, data):
    single, fresh = fit_single_bit(prior, noise, data), fit_fresh_bits(prior, noise, data)
    return [found for found in (single and single.theta, fresh and fresh.phi) if found]


def mass_below(posterior, z):
    return posterior._panels.cdf(z)[0]


@pytest.mark.parametrize("seed", range(25))
def test_agrees_with_mpmath(seed):
    for kind, error in agreement.errors(seed).items():
        assert error <= agreement.TOLERANCES[kind], kind


@given(priors, noises, counts(), st.sampled_from([0.001, 0.5, 0.95, 0.999999]))
def test_quantiles_invert_the_cdf_and_regions_hold_their_mass(prior, noise, data, mass):
    for posterior in posteriors(prior, noise, data):
        assert mass_below(posterior, posterior.logit_ppf(mass)) == pytest.approx(mass, abs=1e-8)
        shortest, central = posterior.highest_density(mass), posterior.equal_tailed(mass)
        for region in (shortest, central):
            held = sum(
                mass_below(posterior, b) - mass_below(posterior, a) for a, b in region.logits
            )
            assert held == pytest.approx(mass, abs=1e-6)
        assert shortest.width <= central.width + 1e-5 * posterior.sd + 1e-15


@given(priors, noises, counts())
def test_the_density_integrates_to_one_and_nothing_is_nan(prior, noise, data):
    for posterior in posteriors(prior, noise, data):
        x, y = posterior.curve
        assert np.isfinite([*x, *y, posterior.mean, posterior.sd, *posterior.modes]).all()
        assert not np.isnan(posterior.pdf([0, 1e-300, 0.5, 1])).any()
        low, high = max(posterior.ppf(1e-6), 1e-200), min(posterior.ppf(1 - 1e-6), 1 - 1e-9)
        if low < high:
            z = np.linspace(special.logit(low), special.logit(high), 20_001)
            x = special.expit(z)
            inside = np.trapezoid(posterior.pdf(x) * x * (1 - x), z)
            assert posterior.cdf(low) + inside + posterior.sf(high) == pytest.approx(1, abs=1e-4)


@given(priors, noises, counts())
def test_swapping_ones_and_zeros_mirrors_the_answer(prior, noise, data):
    mirrored = posteriors(
        Prior(prior.beta, prior.alpha),
        Noise(noise.false_negative, noise.false_positive),
        Data(data.trials, data.failures),
    )
    for one, other in zip(posteriors(prior, noise, data), mirrored, strict=True):
        assert one.mean == pytest.approx(1 - other.mean, abs=1e-6 * one.sd + 1e-15)
        assert one.sd == pytest.approx(other.sd, rel=1e-6)


@given(priors, noises, st.integers(0, 1))
@example(Prior(), Noise(5e-324, 1), 1)
@example(Prior(1e9, 1e9), Noise(1, 1e-320), 0)
def test_the_models_agree_on_one_reading(prior, noise, reading):
    case = (prior, noise, Data(1, reading))
    single, fresh = fit_single_bit(*case), fit_fresh_bits(*case)
    assert (single is None) == (fresh is None)
    assume(single)
    imputed = fresh.p_true_given_positive if reading else fresh.p_true_given_negative
    assert imputed == pytest.approx(single.p_true, abs=1e-8)
    assert fresh.log_evidence == pytest.approx(single.log_evidence, abs=1e-7)


@pytest.mark.parametrize("fit", [fit_single_bit, fit_fresh_bits])
@pytest.mark.parametrize("readings", [1, 10, 100])
@pytest.mark.parametrize("prior", [Prior(1, 1), Prior(0.01, 0.3)])
def test_the_predictive_is_a_ratio_of_evidences(fit, readings, prior):
    noise, before = Noise(0.05, 0.2), fit(prior, Noise(0.05, 0.2), Data(3, 2))
    expected = [
        math.exp(fit(prior, noise, Data(3 + readings, 2 + k)).log_evidence - before.log_evidence)
        * stats.hypergeom.pmf(2, 3 + readings, 2 + k, 3)
        for k in range(readings + 1)
    ]
    np.testing.assert_allclose(before.predictive(readings), expected, atol=1e-8)


@given(shapes, shapes, counts())
def test_the_beta_binomial_keeps_its_digits(a, b, data):
    ways = mp.binomial(data.trials, data.successes)
    exact = mp.log(
        ways * mp.beta(mp.mpf(a) + data.successes, mp.mpf(b) + data.failures) / mp.beta(a, b)
    )
    found = log_beta_binomial(data.successes, data.trials, a, b)
    assert found == pytest.approx(float(exact), abs=1e-9, rel=1e-13)


def test_far_tails_keep_their_relative_accuracy():
    beta = beta_distribution(140, 112)
    assert beta.cdf(0.1) == pytest.approx(special.betainc(140, 112, 0.1), rel=1e-8, abs=0)
    assert beta.sf(0.95) == pytest.approx(special.betaincc(140, 112, 0.95), rel=1e-8, abs=0)


@pytest.mark.parametrize(
    ("shapes", "modes"),
    [((1, 1), []), ((3, 5), [1 / 3]), ((1, 2), [0]), ((2, 0.5), [1]), ((0.5, 0.5), [0, 1])],
)
def test_modes(shapes, modes):
    assert beta_distribution(*shapes).modes == pytest.approx(modes, abs=1e-8)


def test_a_region_can_have_three_pieces():
    case = (Prior(0.01, 0.01), Noise(0.3, 0.3), Data(40, 20))
    (_, first), (low, high), (last, _) = fit_fresh_bits(*case).phi.highest_density().logits
    exact = oracle.FreshBits(*case)
    levels = [float(exact.log_pdf(z)) for z in (first, low, high, last)]
    assert levels == pytest.approx([levels[0]] * 4, abs=1e-7)


def test_rates_that_add_up_to_one_leave_the_prior_even_at_a_billion():
    case = (Prior(1, 1), Noise(0.3, 0.7), Data(10**9, 9 * 10**8))
    assert fit_single_bit(*case).p_true == 0.5
    assert fit_fresh_bits(*case).phi.modes == []


def test_the_verdict_flips_at_the_tipping_share():
    share = Channel(0.05, 0.3).tipping_share
    odds = [
        fit_single_bit(Prior(), Noise(0.05, 0.3), Data(10**6, round(10**6 * share) + step)).log_odds
        for step in (-2, 2)
    ]
    assert odds[0] < 0 < odds[1]

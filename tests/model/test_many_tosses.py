import math

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noisycoin.model.blocks.many_tosses import DifferentCoins, ManyTosses
from noisycoin.model.blocks.one_toss import Coin
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.numerics.poisson_binomial import log_poisson_binomial
from noisycoin.model.pages import many_tosses
from noisycoin.model.pages.many_tosses.families import distributions
from noisycoin.model.pages.many_tosses.words import moment_texts

from .strategies import priors, rates
from .test_one_toss import coin_tables

different_coins = st.builds(DifferentCoins, st.sampled_from(["range", "table"]), rates, rates)


def blocks(trials, equal_means):
    return st.builds(
        ManyTosses,
        trials=trials,
        bias=rates,
        equal_means=equal_means,
        coins=coin_tables,
        different_coins=different_coins,
        tail_share=rates,
        draws=st.just(5),
    )


def coin_by_coin(ones):
    logs = np.zeros(1)
    with np.errstate(divide="ignore"):
        for one, zero in zip(np.log(ones), np.log1p(-ones), strict=True):
            logs = np.logaddexp(np.append(logs + zero, -np.inf), np.append(-np.inf, logs + one))
    return logs


def test_the_defaults_have_the_moments_worked_by_hand():
    found = many_tosses.report(Scenario())[0].values["many_tosses"]
    variances = {"binomial": 2.5, "mixture": 10.6, "beta_binomial": 10, "poisson_binomial": 1.675}
    for family, variance in variances.items():
        assert found[family]["mean"] == pytest.approx(5)
        assert found[family]["variance"] == pytest.approx(variance)
        assert 2.5 * (1 + 9 * found[family]["rho"]) == pytest.approx(variance)
    assert found["binomial"]["tail"] == pytest.approx(56 / 1024)
    assert found["beta_binomial"]["probabilities"] == pytest.approx([1 / 11] * 11)


@given(st.lists(st.tuples(rates, st.integers(1, 150)), min_size=1, max_size=8))
@settings(max_examples=60)
def test_poisson_binomial_matches_adding_a_coin_at_a_time(groups):
    ones = np.repeat(*zip(*groups, strict=True))
    found = log_poisson_binomial(ones, 1 - ones)
    np.testing.assert_allclose(found, coin_by_coin(ones), rtol=1e-12, atol=1e-9)


@pytest.mark.parametrize(("count", "spread"), [(1921, 0), (1933, 0), (1281, 0.7), (81, 31)])
def test_poisson_binomial_where_one_group_just_fills_a_float(count, spread):
    odds = np.exp(spread * np.linspace(-1, 1, count))
    ones = odds / (1 + odds)
    found = log_poisson_binomial(ones, 1 - ones)
    np.testing.assert_allclose(found, coin_by_coin(ones), rtol=1e-12, atol=1e-9)


@pytest.mark.parametrize("power", [1, 60])
def test_poisson_binomial_keeps_every_tail_of_ten_thousand_coins(power):
    ones = np.random.default_rng(power).random(10_000) ** power
    found = log_poisson_binomial(ones, 1 - ones)
    assert found.min() < -9000
    np.testing.assert_allclose(found, coin_by_coin(ones), rtol=1e-12, atol=1e-9)


@pytest.mark.parametrize("bias", [0.37, 1e-250, 1 - 1e-12])
@pytest.mark.parametrize("prior", [Prior(1e-4, 1e-4), Prior(2, 3), Prior(1e9, 1e9)])
def test_far_tails_match_mpmath(bias, prior):
    found = distributions(ManyTosses(trials=10_000, bias=bias), prior)
    box = found["mixture"].biases
    with mpmath.workdps(50):
        b = mpmath.mpf(bias)
        alpha, beta = b * prior.strength, (1 - b) * prior.strength
        for s in (0, 1, 3700, 9999, 10_000):
            rest, ways = 10_000 - s, mpmath.binomial(10_000, s)
            exact = {
                "binomial": b**s * (1 - b) ** rest,
                "mixture": sum(
                    mpmath.mpf(one) ** s * mpmath.mpf(zero) ** rest / 2
                    for one, zero in zip(box.ones, box.zeros, strict=True)
                ),
                "beta_binomial": mpmath.beta(alpha + s, beta + rest) / mpmath.beta(alpha, beta),
            }
            for family, chance in exact.items():
                wanted = float(mpmath.log(ways * chance))
                assert found[family].log_pmf[s] == pytest.approx(wanted, rel=1e-12, abs=1e-9)


@given(blocks(st.sampled_from([1, 2, 10_000]) | st.integers(1, 2000), st.booleans()), priors)
@settings(max_examples=80)
def test_probabilities_add_up_and_give_the_stated_moments(block, prior):
    ones = np.arange(block.trials + 1)
    for counts in distributions(block, prior).values():
        pmf = np.exp(counts.log_pmf)
        assert pmf.sum() == pytest.approx(1, abs=1e-8)
        assert pmf @ ones == pytest.approx(counts.mean, rel=1e-8, abs=1e-250)
        assert pmf @ (ones - counts.mean) ** 2 == pytest.approx(
            counts.variance, rel=1e-6, abs=1e-15
        )
        assert np.exp(counts.logs("at_most")) == pytest.approx(np.cumsum(pmf), abs=1e-8)
        if block.equal_means:
            assert counts.mean == pytest.approx(block.trials * block.bias, rel=1e-9, abs=1e-250)
    section = many_tosses.report(Scenario(prior=prior, many_tosses=block))[0]
    assert "nan" not in str(section)


@given(blocks(st.just(1), st.just(True)), priors)
def test_all_four_coincide_at_one_toss(block, prior):
    for counts in distributions(block, prior).values():
        coin = [1 - block.bias, block.bias]
        assert np.exp(counts.log_pmf) == pytest.approx(coin, rel=1e-8, abs=1e-250)


def test_huge_shapes_tend_to_the_binomial():
    def gap(shape):
        found = distributions(ManyTosses(trials=100), Prior(shape, shape))
        return np.abs(found["beta_binomial"].log_pmf - found["binomial"].log_pmf).max()

    # The largest gap is at the ends, where it is N (N − 1) / (4 α) to first order.
    for shape in (1e5, 1e7, 1e9):
        assert gap(shape) == pytest.approx(9900 / (4 * shape), rel=2e-3)


def test_a_chance_next_to_one_is_not_shown_as_one():
    counts = distributions(ManyTosses(trials=10_000), Prior())["binomial"]
    assert counts.log_odds("at_least", 1) == pytest.approx(10_000 * math.log(2))
    assert moment_texts(counts, 1)["P(S ≥ 1)"] == "1 − 5.0e-3011"
    assert moment_texts(counts, 10_000)["P(S ≥ 10,000)"] == "5.01e-3011"
    assert moment_texts(counts, 0)["P(S ≥ 0)"] == "1"
    found = distributions(ManyTosses(bias=1 - 1e-6), Prior(1e-4, 1e-4))
    texts = moment_texts(found["beta_binomial"], 0)
    assert (texts["mean"], texts["ρ"]) == ("10 − 1.00e-5", "0.99980")


def test_the_table_can_name_each_of_the_different_coins():
    block = ManyTosses(
        trials=3,
        equal_means=False,
        coins=(Coin(0.1), Coin(0.5), Coin(0.7)),
        different_coins=DifferentCoins("table"),
    )
    pmf = np.exp(distributions(block, Prior())["poisson_binomial"].log_pmf)
    assert pmf == pytest.approx([0.135, 0.465, 0.365, 0.035])


@pytest.mark.parametrize("size", [5000, 100_000])
def test_draws_follow_their_distributions(size):
    block = ManyTosses(trials=30, bias=0.3, draws=size)
    comparison = many_tosses.analyse(Scenario(prior=Prior(2, 2), many_tosses=block))
    for family, draws in comparison.draws().items():
        seen = np.cumsum(draws.seen) / size
        assert np.abs(
            seen - np.exp(comparison.counts[family].logs("at_most"))
        ).max() < 2 / math.sqrt(size)
        assert np.array_equal(draws.seen, comparison.draws()[family].seen)
        ones = np.repeat(np.arange(31), draws.seen)
        assert (draws.mean, draws.variance) == pytest.approx((ones.mean(), ones.var()))


@pytest.mark.parametrize("function", ["exactly", "at_most", "at_least"])
@pytest.mark.parametrize("trials", [12, 10_000])
def test_a_tally_lies_on_the_exact_curve(trials, function):
    block = ManyTosses(trials=trials, draws=100_000)
    comparison = many_tosses.analyse(Scenario(prior=Prior(2, 2), many_tosses=block))
    for family, draws in comparison.draws().items():
        exact = np.exp(comparison.counts[family].logs(function))
        seen = draws.tally(function)
        wanted = exact[seen.ones.astype(int)]
        if function == "exactly":
            firsts = (seen.ones // seen.width * seen.width).astype(int)
            wanted = [exact[first : first + seen.width].mean() for first in firsts]
        assert 8 < len(seen.ones) <= 70
        assert seen.shares == pytest.approx(wanted, abs=0.03 * exact.max())


def test_a_remainder_of_one_count_gets_no_bin_of_its_own():
    block = ManyTosses(trials=10_000, draws=100_000)
    seen = (
        many_tosses.analyse(Scenario(many_tosses=block)).draws()["beta_binomial"].tally("exactly")
    )
    assert seen.shares == pytest.approx([1 / 10_001] * 10, rel=0.04)

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.one_toss import Coin, OneToss
from noisycoin.model.blocks.paths import edited
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.pages import one_toss
from noisycoin.model.pages.biases import CoinBox
from noisycoin.model.pages.one_toss.simulation import running_share
from noisycoin.model.pages.one_toss.words import PROCEDURE_NAMES

from .strategies import noises, priors, rates

weights = st.sampled_from([0.0, 1.0, 1e9, 1e-9]) | st.floats(1e-6, 100)
coin_tables = (
    st.lists(st.builds(Coin, rates, weights), min_size=1, max_size=20)
    .filter(lambda coins: any(coin.weight for coin in coins))
    .map(tuple)
)


def values(scenario):
    return one_toss.report(scenario)[0].values["one_toss"]


def test_each_procedure_comes_to_the_coin_worked_by_hand():
    found = values(Scenario(prior=Prior(3, 5), noise=Noise(0.05, UncertainRate(1, 4))))
    means = {"coin": 0.3, "die": 3.8 / 6, "beta": 3 / 8, "channel": 0.3 * 0.8 + 0.7 * 0.05}
    for procedure, mean in means.items():
        assert found[procedure]["mean"] == pytest.approx(mean)
        assert found[procedure]["variance"] == pytest.approx(mean * (1 - mean))
    assert found["beta"]["variance_between"] == pytest.approx(15 / (64 * 9))


@given(coin_tables)
def test_a_die_matches_exact_fractions(coins):
    total = sum(Fraction(coin.weight) for coin in coins)
    mean = sum(Fraction(coin.weight) * Fraction(coin.bias) for coin in coins) / total
    exact = (float(mean), float(1 - mean))
    assert CoinBox.of(coins).chances == pytest.approx(exact, rel=1e-12, abs=1e-290)


@given(coin_tables, rates)
@example((Coin(1 - 1e-15, 1e-9), Coin(1.0, 1.0)), 1.0)
def test_moved_coins_have_the_mean_asked_for(coins, mean):
    box = CoinBox.of(coins).moved_to(mean)
    assert box.chances[0] == pytest.approx(mean, rel=1e-12, abs=1e-290)
    assert box.chances[1] == pytest.approx(1 - mean, rel=1e-9, abs=0)
    assert np.all((box.ones >= 0) & (box.ones <= 1) & (box.zeros >= 0))
    assert box.ones + box.zeros == pytest.approx(1)


@given(priors, noises, rates, coin_tables)
def test_the_variance_splits_into_within_and_between(prior, noise, bias, coins):
    block = OneToss(bias=bias, coins=coins, tosses=5)
    found = values(Scenario(prior=prior, noise=noise, one_toss=block))
    for procedure in PROCEDURE_NAMES:
        parts = found[procedure]["variance_within"] + found[procedure]["variance_between"]
        assert parts == pytest.approx(found[procedure]["variance"], rel=1e-9, abs=1e-290)


@pytest.mark.parametrize("prior", [Prior(2, 7), Prior(1e-4, 3e-4), Prior(1e9, 5e8)])
def test_both_simulations_agree_with_the_exact_coin(prior):
    found = values(Scenario(prior=prior, one_toss=OneToss(tosses=100_000)))
    for procedure in PROCEDURE_NAMES:
        numbers = found[procedure]
        error = (numbers["variance"] * 1e5) ** 0.5
        assert abs(numbers["simulated_ones"] - 1e5 * numbers["mean"]) < 4 * error
        assert abs(numbers["one_coin_ones"] - 1e5 * numbers["mean"]) < 4 * error


@pytest.mark.parametrize("procedure", PROCEDURE_NAMES)
def test_more_tosses_extend_the_run_and_a_seed_replaces_it(procedure):
    def run(**settings):
        scenario = Scenario(one_toss=OneToss(**settings))
        return one_toss.analyse(scenario, procedure).simulation.procedure

    assert np.array_equal(run(tosses=100), run(tosses=500)[:100])
    assert not np.array_equal(run(seed=1), run(seed=2))


def test_the_procedure_tosses_the_coin_that_it_picked():
    scenario = Scenario(one_toss=OneToss(coins=(Coin(0, 1), Coin(1, 1), Coin(0.5, 0))))
    simulation = one_toss.analyse(scenario, "die").simulation
    assert np.array_equal(simulation.procedure, simulation.picked)
    assert not np.array_equal(simulation.one_coin, simulation.picked)


def test_the_running_share_counts_from_the_first_toss():
    tosses, shares = running_share(np.array([1, 0, 0, 1]))
    assert tosses.tolist() == [1, 2, 3, 4]
    assert shares == pytest.approx([1, 1 / 2, 1 / 3, 1 / 2])


@pytest.mark.parametrize("page", ["one_toss", "many_tosses"])
@pytest.mark.parametrize("coins", [(), (Coin(0.5, 0),), (Coin(),) * 21, (Coin(1.5),)])
def test_a_die_that_cannot_be_rolled_is_refused(page, coins):
    with pytest.raises(InputError, match="coins"):
        edited(Scenario(), {f"{page}.coins": coins})

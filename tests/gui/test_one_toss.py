import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from noisycoin.model.blocks.one_toss import Coin
from noisycoin.model.blocks.prior import Prior

from .user import LEFT


def named(card, name):
    return [mark for mark in card.chart.marks if mark.name == name][-1]


def assert_drawable(user):
    """Every card paints, and says nothing that is not a number."""
    for card in user.view.cards:
        chart = card.chart
        assert chart.marks and not card.plot.grab().isNull()
        assert np.isfinite([chart.x.low, chart.x.high, chart.y.low, chart.y.high]).all()
        ends = (chart.x.low, chart.x.high) if chart.hover else ()
        words = [chart.description, chart.caption, *(chart.hover(x, chart.y.low) for x in ends)]
        assert "nan" not in " ".join([user.sentence, *words])


def edit_cell(user, path, row, column, text):
    table = user.find(path)
    place = table.visualRect(table.model().index(row, column)).center()
    QTest.mouseClick(table.viewport(), LEFT, pos=place)
    user.press("F2")
    field = table.focusWidget()
    field.selectAll()
    QTest.keyClicks(field, text)
    user.press("Return")
    user.settle()


def test_the_beta_of_coins_is_no_posterior_to_pin(user):
    user.go("one-toss", "beta")
    assert named(user.card("picking"), "coins").pdf
    assert not any(each.isVisible() for each in user.view.findChildren(QToolButton, "pinned:add"))


def test_an_extreme_pick_is_put_in_words(user):
    user.load(prior=Prior(50, 0.01))
    user.go("one-toss", "beta")
    assert "bias nearly 1, showed 1" in user.card("picking").chart.caption


def test_the_page_answers_the_title_and_only_the_mean_matters(user):
    user.go("one-toss")
    assert "beta-Bernoulli" in user.sentence
    for alpha, beta in ((1, 3), (50, 150)):
        user.type("prior.alpha", alpha)
        user.type("prior.beta", beta)
        assert "one coin of bias 0.250" in user.sentence
        for name in ("two stages", "one coin"):
            assert named(user.card("outcome"), name).y == pytest.approx([0.75, 0.25], abs=0.015)
    assert user.colour(user.card("agreement").plot, "purple") > 100
    assert user.colour(user.card("agreement").plot, "green") > 100


def test_coins_are_edited_in_the_table_and_on_the_plot(user):
    user.go("one-toss", "die")
    edit_cell(user, "one_toss.coins", 0, 0, "0,7")
    assert "bias 0.733" in user.sentence
    before = user.scenario
    user.drag_handle(user.card("picking").plot, 2, 0.2, 0.75)
    moved = user.scenario.one_toss.coins[2]
    assert (moved.bias, moved.weight) == pytest.approx((0.2, 9), rel=0.05)
    user.press("Ctrl+Z")
    assert user.scenario == before
    user.click("one_toss.coins:add")
    assert user.scenario.one_toss.coins[3] == Coin()


def test_the_last_weight_cannot_be_taken_away(user):
    user.load(page="one-toss", one_toss={"view": "die", "coins": [{}]})
    edit_cell(user, "one_toss.coins", 0, 1, "0")
    assert "needs a weight" in user.refusals()[0]
    assert user.scenario.one_toss.coins == (Coin(),)


def test_the_coin_and_the_channel_share_their_bias(user):
    user.go("one-toss", "coin")
    user.type("one_toss.bias", "20%")
    assert user.card("variance").chart.caption == "mean 0.200    variance 0.160"
    user.go("one-toss", "channel")
    user.type("noise.false_positive", 0.25)
    assert "bias 0.380" in user.sentence


def test_a_run_is_rewound_and_extended(user):
    user.go("one-toss")
    for name in ("rewind", "toss-10", "toss-100", "toss-1"):
        user.click(f"one_toss:{name}")
    assert "Ones in 112" in user.card("outcome").chart.caption
    before = named(user.card("agreement"), "two stages").y
    user.click("one_toss.seed:next")
    assert not np.array_equal(before, named(user.card("agreement"), "two stages").y)


@pytest.mark.parametrize(("bias", "shape", "tosses"), [(0, 1e-4, 1), (1, 1e9, 100_000)])
def test_every_view_draws_at_the_limits(user, bias, shape, tosses):
    user.load(
        prior={"alpha": shape, "beta": 1e-4},
        noise={"false_positive": bias, "false_negative": 0},
        one_toss={"bias": bias, "tosses": tosses, "coins": [{"bias": bias}, {"weight": 0}]},
    )
    for view in ("coin", "die", "beta", "channel"):
        user.go("one-toss", view)
        assert_drawable(user)

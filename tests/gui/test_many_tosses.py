import math

import numpy as np
import pytest

from noisycoin.gui.export.tables import plot_table
from noisycoin.gui.plots.marks import Bars, Text
from noisycoin.model.pages.many_tosses.families import FAMILY_NAMES

from .test_one_toss import assert_drawable, edit_cell, named


def rows(card):
    """Each row's bars, read off the y axis as a user would, from the top row down."""
    ticks = card.chart.y.ticks
    bars = [mark for mark in card.chart.marks if isinstance(mark, Bars)]
    names = [mark for mark in card.chart.marks if isinstance(mark, Text) and mark.bold]
    read = {}
    for name in sorted(names, key=lambda mark: -mark.y):
        (row,) = (each for each in bars if each.base < name.y < each.base + 1)
        places, labels = zip(*(t for t in ticks if row.base <= t[0] < row.base + 1), strict=True)
        read[name.text] = np.interp(row.y, places, list(map(float, labels)))
    return read


def test_all_four_coincide_at_one_toss_only_while_the_means_are_held(user):
    user.go("many-tosses")
    user.slide("many_tosses.trials", 0)
    user.type("many_tosses.bias", 0.3)
    assert "all four coincide: each" in user.sentence
    for chances in rows(user.card("counts")).values():
        assert chances == pytest.approx([0.7, 0.3])
    assert "Beta(0.6, 1.4)" in user.card("coins").chart.caption
    user.click("many_tosses.equal_means")
    assert rows(user.card("counts"))["Beta-binomial"] == pytest.approx([0.5, 0.5])


def test_ten_thousand_tosses_are_four_curves_with_their_far_tails(user):
    user.go("many-tosses")
    user.slide("many_tosses.trials", 1)
    card = user.card("counts")
    assert list(rows(card)) == list(FAMILY_NAMES.values())
    for colour in ("single", "green", "purple", "gold"):
        assert 100 < user.colour(card.plot, colour) < 6000
    assert sum(row[2] for row in plot_table(card.chart).rows) == pytest.approx(4)
    user.click("many_tosses.log_scale")
    assert named(card, "Binomial").y[-1] == pytest.approx(-10_000 * math.log10(2))
    assert card.chart.y.low < named(card, "Poisson-binomial").y[-1] < -4000
    assert "Binomial: 5.01e-3011" in card.chart.hover(10_000, 0)
    user.click("many_tosses.zoom")
    assert 4700 < card.chart.x.low < card.chart.x.high < 5300


def test_the_cdf_and_a_dragged_tail(user):
    user.go("many-tosses")
    user.choose("many_tosses.function", "at most, P(S ≤ s)")
    assert named(user.card("counts"), "Binomial").y[1] == pytest.approx(11 / 1024)
    user.drag_handle(user.card("counts").plot, 0, 10)
    assert "P(S ≥ 10) 0.000977. Mixture" in user.card("moments").chart.description


def test_the_variances_follow_each_familys_settings(user):
    user.go("many-tosses", "variance")
    edit_cell(user, "many_tosses.coins", 0, 0, "0")
    edit_cell(user, "many_tosses.coins", 1, 0, "1")
    user.choose("many_tosses.different_coins.source", "as in the mixture")
    assert not user.find("many_tosses.different_coins.first").isEnabled()
    marks = user.card("variance-parts").chart.marks
    ends = [mark.x2 for mark in marks if mark.name == "from picking"]
    assert ends == pytest.approx([2.5, 25, 10, 0])
    assert user.view.formulas.workings[1].text().endswith("10 × 0 + 10² × 0.250 = 25.0")


def test_draws_close_in_on_the_exact_bars(user):
    user.go("many-tosses", "draws")
    user.type("many_tosses.draws", "1e5")
    assert len({card.chart.y for card in user.view.cards}) == 1
    for card in user.view.cards:
        seen, exact = named(card, "simulated"), named(card, "exact")
        assert seen.y == pytest.approx(exact.y[seen.x.astype(int)], abs=0.005)


@pytest.mark.parametrize(
    "block",
    [
        {"trials": 10_000, "bias": 0, "log_scale": True, "draws": 1, "tail_share": 0},
        {"trials": 1, "bias": 1, "zoom": True, "function": "at_least", "tail_share": 1},
        {"trials": 300, "bias": 1e-300, "zoom": True, "log_scale": True, "function": "at_most"},
        {"trials": 500, "equal_means": False, "zoom": True, "coins": [{"bias": 1}]},
    ],
)
def test_every_view_draws_at_the_limits(user, block):
    user.load(prior={"alpha": 1e-4, "beta": 1e-4}, many_tosses=block)
    for view in ("together", "variance", "draws"):
        user.go("many-tosses", view)
        assert_drawable(user)


def test_a_pile_at_zero_is_labelled_and_does_not_flatten_the_rest(user):
    user.load(many_tosses={"trials": 10_000, "bias": 0.1})
    for view, name in (("together", "counts"), ("draws", "beta_binomial")):
        user.go("many-tosses", view)
        chart = user.card(name).chart
        assert (float(chart.y.ticks[1][1]) if chart.y.ticks else chart.y.high) < 0.05
        # Γ(2) / Γ(1.8) × 10,000^−0.2
        assert "↑ 0.170" in [mark.text for mark in chart.marks if isinstance(mark, Text)]

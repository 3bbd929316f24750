import math
import re

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from noisycoin.gui.plots.marks import Boxes, Line
from noisycoin.gui.widgets.formulas import Formulas
from noisycoin.model.blocks.noise import UncertainRate

VIEWS = ("product_rule", "updating", "priors", "predictions", "sequential")


def show(user, view, settings=(), **blocks):
    user.load(page="bayes-rule", bayes_rule={"view": view, **dict(settings)}, **blocks)


def marks(user, card, kind):
    return {mark.name: mark for mark in user.card(card).chart.marks if isinstance(mark, kind)}


def area(boxes):
    return float(np.sum(np.abs(np.subtract(boxes.x2, boxes.x) * np.subtract(boxes.y2, boxes.y))))


def workings(user):
    return [label.text() for label in user.view.findChild(Formulas).workings]


def test_both_splits_show_the_same_four_areas_after_a_drag(user):
    show(user, "product_rule")
    plot = user.card("by-condition").plot
    user.drag_handle(plot, 0, 0.6)
    user.drag_handle(plot, 1, 0.3, 0.7)
    user.drag_handle(plot, 2, 0.8, 0.25)
    user.choose("bayes_rule.product_rule.result", "tested negative")
    expected = {
        "condition, positive": 0.42,
        "condition, negative": 0.18,
        "no condition, positive": 0.1,
        "no condition, negative": 0.3,
    }
    first, second = (
        {name: area(boxes) for name, boxes in marks(user, card, Boxes).items()}
        for card in ("by-condition", "by-result")
    )
    assert first == pytest.approx(expected, abs=0.01)
    assert second == pytest.approx(first)
    assert "a negative result" in user.sentence


def test_linked_rates_move_together_on_the_diagram(user):
    show(user, "product_rule", denoising={"linked_rates": True})
    user.drag_handle(user.card("by-condition").plot, 1, 0.1, 0.7)
    noise = user.scenario.noise
    assert noise.false_positive == noise.false_negative == pytest.approx(0.3, abs=0.01)


def test_a_drag_cannot_throw_away_an_uncertain_rate(user):
    show(user, "product_rule", noise={"false_positive": {"alpha": 1, "beta": 9}})
    plot = user.card("by-condition").plot
    user.drag(plot, plot.point(0.6, 0.1), plot.point(0.6, 0.5))
    assert user.scenario.noise.false_positive == UncertainRate(1, 9)
    assert "to 0.692" in user.sentence


@pytest.mark.parametrize(("cases", "counts"), [(100, [18, 8, 2, 72]), (1050, [189, 84, 21, 756])])
def test_the_icons_are_the_natural_frequencies(user, cases, counts):
    show(user, "product_rule")
    user.type("bayes_rule.product_rule.cases", cases)
    icon = 0.7**2 if cases == 100 else 1
    shown = [area(boxes) / icon for boxes in marks(user, "icons", Boxes).values()]
    assert shown == pytest.approx(counts)
    assert "positive predictive value 0.692" in user.card("icons").caption.text()


def test_the_slides_likelihood_is_whole_and_alone(user):
    user.go("bayes-rule")
    user.type("data.trials", 250)
    user.type("data.successes", 139)
    plot = user.card("curves").plot
    assert user.colour(plot, "single") > 300
    user.click("bayes_rule.curves.prior")
    user.click("bayes_rule.curves.posterior")
    (likelihood,) = marks(user, "curves", Line).values()
    assert likelihood.x[likelihood.y.argmax()] == pytest.approx(0.556, abs=0.002)
    assert likelihood.y.max() < plot.chart.y.high
    assert user.colour(plot, "gold") > 100
    assert workings(user)[2] == "Posterior: Beta(1 + 139, 1 + 111) = Beta(140, 112)"


def test_the_shaded_area_is_the_evidence_and_the_null_can_be_dragged(user):
    show(user, "updating", prior={"alpha": 2, "beta": 1})
    product = marks(user, "evidence", Line)["likelihood × prior"]
    assert np.trapezoid(product.y, product.x) == pytest.approx(18 / 132, rel=1e-3)
    user.drag_handle(user.card("evidence").plot, 0, 0.8)
    assert user.scenario.point_null == pytest.approx(0.8, abs=0.005)
    assert "Bayes factor 2.2" in user.card("evidence").caption.text()
    user.press("Ctrl+Z")
    assert user.scenario.point_null == 0.5


def type_in_cell(user, row, column, text):
    table = user.find("bayes_rule.priors")
    place = table.visualRect(table.model().index(row, column)).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=place)
    user.press("F2")
    QTest.keyClicks(QApplication.focusWidget(), text)
    user.press("Return")


def test_priors_are_edited_in_the_table_and_on_the_plot(user):
    show(user, "priors")
    type_in_cell(user, 3, 0, "<b>Bent</b>")
    type_in_cell(user, 3, 4, "0.7925")
    assert user.sentence.startswith("“<b>Bent</b>” is the most probable")
    assert user.scenario.bayes_rule.priors[3].point == 0.7925
    user.drag_handle(user.card("priors").plot, 2, 0.75)
    strong = user.scenario.bayes_rule.priors[2]
    assert (strong.alpha, strong.beta) == pytest.approx((18, 6), abs=0.1)
    user.click("bayes_rule.priors:add")
    assert "Prior 5" in marks(user, "posteriors", Line)


def test_the_ends_of_the_range_can_be_dragged_past_each_other(user):
    show(user, "predictions", data={"trials": 1, "successes": 1})
    user.drag_handle(user.card("posterior-range").plot, 1, 0.2)
    low = user.scenario.bayes_rule.range.end
    assert low == pytest.approx(0.2, abs=0.005)
    assert f"is {0.5 - low:.3f} before the data and {0.25 - low**2:.3f} after" in user.sentence
    user.type("bayes_rule.next_readings", 1)
    assert workings(user)[1] == "k = 1 of m = 1: 0.500 before, 0.667 after"


def test_the_threshold_moves_the_crossing_and_playback_does_not(user):
    show(user, "sequential", data={"trials": 12, "successes": 9, "readings": "111111110001"})
    assert user.sentence == "The Bayes factor first reaches 3 for the beta prior at reading 4."
    user.drag_handle(user.card("factor-path").plot, 0, 0, math.log10(12))
    assert user.sentence.endswith("at reading 7.")
    user.find("data:scrub").setFocus()
    user.press("Home")
    user.press("Right")
    assert user.card("one-step").title.text() == "Reading 1 is a one"
    assert workings(user) == ["1.00 = 1.00 × 0.500 / 0.500"]
    assert user.sentence.endswith("at reading 7.")


def test_a_made_up_order_is_labelled_at_a_billion_readings(user):
    show(user, "sequential", data={"trials": 10**9, "successes": 500_100_000})
    assert "The real order is not known" in user.sentence
    assert "made-up" in user.card("factor-path").chart.x.label


CORNERS = [
    ((1e-4, 1e-4), (0, 0), 0),
    ((1e-4, 1e9), (10**9, 10**9), 1),
    ((1e9, 1e9), (10**9, 0), 1),
    ((1e9, 1e-4), (1, 0), 0),
]


@pytest.mark.parametrize(("shapes", "counts", "end"), CORNERS)
def test_every_view_draws_at_the_corners_of_the_limits(user, shapes, counts, end):
    prior = dict(zip(("alpha", "beta"), shapes, strict=True))
    settings = {
        "zoom": bool(end),
        "product_rule": {"base_rate": end, "cases": 10_000 if end else 10},
        "priors": [{"kind": "point", "point": end}, {**prior, "weight": end}],
        "range": {"start": end, "end": 1},
        "threshold": 1e9 if end else 1.01,
    }
    data = dict(zip(("trials", "successes"), counts, strict=True))
    noise = {"false_positive": end, "false_negative": 1}
    show(user, "updating", settings, prior=prior, data=data, noise=noise, point_null=end)
    for view in VIEWS:
        user.go("bayes-rule", view)
        texts = [user.sentence, *workings(user)]
        for card in user.view.cards:
            chart = card.chart
            assert chart.marks or chart.message
            texts += [chart.description, chart.caption]
            if chart.hover:
                texts += [chart.hover(x, 0) for x in (math.ceil(chart.x.low), int(chart.x.high))]
        assert not user.window.grab().isNull()
        assert not re.search(r"\b(nan|inf|None)\b(?! of)", " ".join(texts))


def test_an_end_of_the_range_that_is_zoomed_out_of_sight_waits_on_the_edge(user):
    show(user, "predictions", data={"trials": 10_000, "successes": 7000})
    user.click("bayes_rule.zoom")
    plot = user.card("posterior-range").plot
    assert plot.handles[1].x > plot.chart.x.high
    user.drag(plot, plot.point(plot.chart.x.high, 0), plot.point(0.7, 0))
    assert user.scenario.bayes_rule.range.end == pytest.approx(0.7, abs=1e-4)


def test_priors_whose_names_start_alike_are_told_apart(user):
    priors = [{"name": f"What the committee thought in {year}"} for year in (2019, 2020, 2021)]
    user.load(page="bayes-rule", bayes_rule={"view": "priors", "priors": priors})
    assert len({mark.name for mark in user.card("posteriors").chart.marks}) == 3
    assert all(f"{year}”" in user.sentence for year in (2019, 2020, 2021))


def test_one_reading_has_a_path_that_starts_from_the_prior(user):
    data = {"trials": 1, "successes": 1}
    user.load(page="bayes-rule", bayes_rule={"view": "sequential"}, data=data)
    band = user.card("estimate-path").chart.marks[0]
    assert band.base == pytest.approx([0.025, 0.025**0.5])
    assert band.y == pytest.approx([0.975, 0.975**0.5])


def test_a_step_shows_the_digits_that_move_the_factor(user):
    data = {"trials": 10**9, "successes": 500_100_000}
    user.load(page="bayes-rule", bayes_rule={"view": "sequential"}, data=data)
    assert workings(user) == ["19,229 = 19,225 × 0.50010 / 0.50000"]


def test_an_area_too_thin_for_a_label_is_read_by_pointing(user):
    user.go("bayes-rule", "product_rule")
    assert user.card("by-condition").chart.hover(0.1, 0.95) == "condition, negative: 0.0200"
    assert user.card("by-result").chart.hover(0.6, 0.01) == "condition, negative: 0.0200"


def test_a_chance_next_to_one_is_bracketed_in_a_product(user):
    user.load(noise={"false_negative": 1e-20})
    user.go("bayes-rule", "product_rule")
    assert workings(user)[1] == "0.714 = (1 − 1.0e-20) × 0.200 / 0.280"


def test_a_joint_probability_below_any_float_is_not_shown_as_zero(user):
    rare = {"product_rule": {"base_rate": 1e-300, "result": "negative"}}
    show(user, "product_rule", rare, noise={"false_positive": 1, "false_negative": 1e-300})
    assert workings(user)[0] == "1.00e-600 = 1.00e-300 × 1.00e-300 = 1 × 1.00e-600"

"""Getting inside a plot: zoom, pan, the legend, ghosts and pins."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton
from scipy import stats

from noisycoin.gui.export.outputs import figure_file
from noisycoin.gui.plots.marks import Line
from tests.gui.user import LEFT

NEEDLE = {
    "noise": {"false_positive": 0, "false_negative": 0},
    "data": {"trials": 10**9, "successes": 617_283_945},
}


def span(plot, axis="x"):
    return getattr(plot.chart, axis).low, getattr(plot.chart, axis).high


def curves(plot, name):
    return [mark for mark in plot.chart.shown_marks if isinstance(mark, Line) and mark.name == name]


def ghosts(plot):
    return [mark for mark in plot.chart.marks if isinstance(mark, Line) and mark.opacity < 1]


def button(user, card, name):
    return user.card(card).findChild(QToolButton, name)


def test_the_wheel_turns_a_needle_into_an_exact_smooth_hump(user):
    user.load(**NEEDLE)
    plot, exact = user.card("phi").plot, stats.beta(617_283_946.0, 382_716_056.0)
    user.wheel(plot, plot.point(0.63, 5), 19)  # A few pixels off, as a hand would be.
    low, high = span(plot)
    assert low < exact.mean() < high and 4 < (high - low) / exact.std() < 12
    (line,) = curves(plot, "posterior")
    assert np.diff(line.x).max() < (high - low) / 200
    assert line.y == pytest.approx(exact.pdf(line.x), rel=1e-4)
    assert 0.8 < line.y.max() / plot.chart.y.high < 1
    assert user.colour(plot, "fresh") > 1000
    assert plot.getViewBox().viewRange()[0] == pytest.approx([low, high], abs=1e-12)


def test_paired_plots_move_together_and_an_edit_keeps_the_zoom_until_fit(user):
    user.go("denoising", "details")
    theta, phi, bars = (user.card(name).plot for name in ("theta", "phi", "fresh-next"))
    assert button(user, "phi", "fit").isHidden()
    user.wheel(theta, theta.point(0.5, 1), 3)
    zoomed, whole = span(theta), span(bars)
    user.drag(phi, phi.point(0.55, 0.5), phi.point(0.5, 0.5))
    assert span(phi) == pytest.approx(np.add(zoomed, 0.05), abs=0.002)
    panned = span(phi)
    user.type("data.successes", 5)
    assert (span(theta), span(phi), span(bars)) == (panned, panned, whole)
    assert span(theta, "y") == span(phi, "y")
    assert curves(phi, "posterior")[0].y.max() < phi.chart.y.high
    user.click(button(user, "phi", "fit"))
    assert span(theta) == span(phi) == (0, 1)


def test_zooming_and_panning_stop_at_the_axis_s_ends(user):
    plot = user.card("phi").plot
    user.wheel(plot, plot.point(0.1, 1), 2)
    width = np.ptp(span(plot))
    user.drag(plot, plot.point(0.1, 0.1), plot.point(0.4, 0.1))
    assert span(plot) == pytest.approx((0, width))
    user.wheel(plot, plot.point(0.1, 0.1), -4)
    assert span(plot) == (0, 1) and button(user, "phi", "fit").isHidden()


def test_the_keys_zoom_pan_hide_and_fit(user):
    plot = user.card("phi").plot
    plot.setFocus()
    user.press("+")
    user.press("+")
    low, high = span(plot)
    assert high - low == pytest.approx(0.25) and low < 0.875 < high
    user.press("Ctrl+Left")
    assert span(plot) == pytest.approx((low - 0.05, high - 0.05))
    user.press("-")
    assert np.ptp(span(plot)) == pytest.approx(0.5)
    user.press("1")
    assert not curves(plot, "prior")
    user.press("0")
    assert span(plot) == (0, 1)


def test_every_plot_with_real_axes_zooms_as_far_as_it_can_and_comes_back(user):
    for view in user.every_view():
        for card in user.view.cards:
            plot = card.plot
            home = span(plot), span(plot, "y")
            if plot.chart.x.ticks == () and plot.chart.y.ticks == ():
                continue
            middle = plot.plotItem.projection.area.center()
            user.wheel(plot, middle)
            assert (span(plot), span(plot, "y")) != home, (view, card.objectName())
            plot.setFocus()
            QTest.keyClicks(plot, "+" * 45)
            plot.grab()
            user.press("0")
            assert (span(plot), span(plot, "y")) == home, (view, card.objectName())


def test_the_wheel_over_an_axis_zooms_that_axis_alone(user):
    plot = user.card("phi").plot
    user.wheel(plot, plot.point(0, 1) - QPointF(12, 0), 2)
    assert span(plot) == (0, 1) and np.ptp(span(plot, "y")) < 2


def test_a_click_in_the_legend_hides_a_curve_on_screen_and_in_an_export(user):
    card = user.card("phi")

    def click(name):
        (swatch,) = (each for each in card.plot.plotItem.legend.swatches if each.name == name)
        QTest.mouseClick(
            card.plot.viewport(), LEFT, pos=swatch.sceneBoundingRect().center().toPoint()
        )

    shown = user.colour(card.plot, "fresh")
    click("posterior")
    click("95%")
    user.type("prior.alpha", 1.01)
    assert user.colour(card.plot, "fresh") == 0
    assert b"#d55e00" not in figure_file(user.window.page, card, "svg", False).split(b">Y")[-1]
    click("posterior")
    click("95%")
    assert user.colour(card.plot, "fresh") == pytest.approx(shown, rel=0.1)


def test_an_export_shows_the_zoom(user):
    user.load(**NEEDLE)
    card = user.card("phi")
    assert b">0.6173<" not in figure_file(user.window.page, card, "svg", False)
    user.wheel(card.plot, card.plot.point(0.617, 5), 17)
    assert b">0.6173<" in figure_file(user.window.page, card, "svg", False)


def test_a_double_click_on_the_plot_itself_enlarges_it(user):
    card = user.card("phi")
    QTest.mouseDClick(card.plot.viewport(), LEFT, pos=card.plot.point(0.3, 2).toPoint())
    assert user.view.grid.enlarged is card


def test_a_drag_leaves_a_ghost_on_axes_that_hold_both_until_it_ends(user):
    user.load(data={"trials": 100, "successes": 80})
    plot, slider = user.card("phi").plot, user.find("noise.false_negative:slider")
    (before,), start = curves(plot, "posterior"), slider.handle_centre().toPoint()
    QTest.mousePress(slider, LEFT, pos=start)
    QTest.mouseMove(slider, start * 0.1)
    user.document.edit({"data": {"trials": 2, "successes": 0}})
    user.settle()
    (ghost,) = ghosts(plot)
    assert np.array_equal(ghost.y, before.y) and plot.chart.y.high > ghost.y.max()
    peak = plot.point(ghost.x[ghost.y.argmax()], ghost.y.max()).toPoint()
    assert plot.grab().toImage().pixelColor(peak).blue() < 220
    QTest.mouseRelease(slider, LEFT, pos=start * 0.1)
    user.settle()
    assert not ghosts(plot) and plot.chart.y.high < ghost.y.max()


def test_every_posterior_has_a_pin_in_plain_sight(user):
    user.go("bayes-rule", "updating")
    plot = user.card("curves").plot
    (before,) = curves(plot, "posterior")
    user.click(button(user, "curves", "pinned:add"))
    user.type("data.successes", 2)
    assert np.array_equal(curves(plot, "pinned")[0].y, before.y)
    assert user.colour(plot, "purple") > 200
    user.click(button(user, "curves", "pinned:clear"))
    assert user.colour(plot, "purple") == 0
    with_pins = {
        view
        for view in user.every_view()
        if any(each.isVisible() for each in user.view.findChildren(QToolButton, "pinned:add"))
    }
    assert with_pins >= {
        "denoising/models", "bayes-rule/updating", "bayes-rule/priors", "bayes-rule/predictions",
        "bayes-rule/sequential", "wrong-model/draw", "spike-and-slab/learning",
    }  # fmt: skip


def test_a_lesson_s_answer_keeps_the_question_s_curve(user, tmp_path):
    (tmp_path / "a.toml").write_text(
        """
        format = 1
        title = "A"
        [[step]]
        title = "B"
        set.denoising.zoom = true
        set.data = { trials = 3330, successes = 50 }
        set.noise = { false_positive = 0, false_negative = 0 }
        text = "C"
        question = "D?"
        change.noise.false_positive = 0.01
        answer = "E"
        """
    )
    user.window.files.open(tmp_path / "a.toml")
    user.settle()
    plot = user.card("phi").plot
    assert not ghosts(plot)
    user.press("PgDown")
    for curve, peak in ((curves(plot, "before")[0], 0.015), (curves(plot, "posterior")[0], 0.005)):
        assert curve.x[curve.y.argmax()] == pytest.approx(peak, abs=2e-4)
        assert plot.chart.x.low < peak < plot.chart.x.high
    user.press("PgUp")
    assert not ghosts(plot)


def test_another_scenario_starts_unzoomed(user):
    plot = user.card("phi").plot
    user.wheel(plot, plot.point(0.3, 1), 4)
    user.load(prior={"alpha": 2})
    assert span(plot) == (0, 1)


def test_reset_everything_drops_the_zoom_and_brings_hidden_curves_back(user):
    plot = user.card("phi").plot
    plot.setFocus()
    for keys in ("+", "1", "Ctrl+R"):
        user.press(keys)
    assert span(plot) == (0, 1) and curves(plot, "prior")


def test_a_needle_that_an_edit_moves_out_of_view_is_pointed_to(user):
    user.load(**NEEDLE)
    plot = user.card("phi").plot
    user.wheel(plot, plot.point(0.617, 5), 15)
    user.type("noise.false_positive", 0.05)
    assert "← posterior" in [getattr(mark, "text", "") for mark in plot.chart.marks]
    assert span(user.card("theta").plot) == span(plot)


def test_a_distribution_of_many_counts_keeps_its_shape_when_zoomed(user):
    user.load(page="many-tosses", many_tosses={"trials": 10_000})
    plot = user.view.cards[0].plot
    user.wheel(plot, plot.point(5000, plot.chart.y.high / 2), 6)
    assert np.ptp(span(plot)) < 1000
    assert plot.chart.y.low == 0 and plot.chart.y.high > stats.binom.pmf(5000, 10_000, 0.5)


def test_a_double_click_on_a_map_chooses_no_cell(user):
    user.go("wrong-model", "map")
    card, before = user.view.cards[0], user.scenario
    place = card.plot.point(2, 9).toPoint()
    QTest.mouseClick(card.plot.viewport(), LEFT, pos=place)
    assert user.scenario != before
    QTest.mouseDClick(card.plot.viewport(), LEFT, pos=place)
    assert user.scenario == before and user.view.grid.enlarged is card

import pytest
from PySide6.QtCore import QLocale, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDoubleSpinBox

from noisycoin.gui.plots.canvas import Canvas
from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.numerics.linear_factors import beta_distribution
from tests.gui.user import LEFT, pixels


def caption(user, name):
    return user.card(name).caption.text()


def legend(user, name):
    return {mark.name for mark in user.card(name).chart.marks}


def test_it_opens_on_eight_of_ten_with_both_curves_drawn(user):
    assert caption(user, "theta").startswith("mean 0.667    95%: 0.158 to 0.987")
    assert caption(user, "phi").startswith("mean 0.791    95%: 0.470 to 0.987")
    assert "the hidden bit is 1 with probability 0.9999981" in user.sentence
    assert "likelihood" not in " ".join(legend(user, "phi"))
    user.go("denoising", "details")
    assert "0.9999981" in caption(user, "single-hidden")
    assert "0.0969 for one hidden bit, and 0.103 for fresh bits" in user.sentence
    for name, colour in (("theta", "single"), ("phi", "fresh"), ("fresh-next", "fresh")):
        assert user.colour(user.card(name).plot, colour) > 500
    assert user.card("theta").chart.y == user.card("phi").chart.y


def test_the_curve_is_drawn_where_the_density_is(user):
    user.load(noise={"false_positive": 0, "false_negative": 0}, prior={"alpha": 3, "beta": 9})
    plot, exact = user.card("phi").plot, beta_distribution(11, 11)
    picture = pixels(plot)
    for x in (0.35, 0.5, 0.6):
        place = plot.point(x, float(exact.pdf(x)))
        assert picture[int(place.y()), int(place.x())] & 0xFF < 40


def test_a_drag_redraws_both_models_and_is_one_undo_step(user):
    before = [pixels(user.card(name).plot) for name in ("theta", "phi")]
    user.slide("prior.beta", 0.6)
    assert user.scenario.prior.beta > 10
    for name, picture in zip(("theta", "phi"), before, strict=True):
        assert (pixels(user.card(name).plot) != picture).any()
    dragged = user.scenario
    user.press("Ctrl+Z")
    assert user.scenario == Scenario()
    assert user.find("prior.beta").value() == 1
    user.press("Ctrl+Shift+Z")
    assert user.scenario == dragged


@pytest.mark.parametrize("locale", ["en_GB", "de_DE"])
def test_fields_read_numbers_in_any_locale(user, locale):
    user.find("noise.false_positive", QDoubleSpinBox).setLocale(QLocale(locale))
    for text, value in (
        ("0.5", 0.5),
        ("0,25", 0.25),
        ("1e-3", 1e-3),
        ("5%", 0.05),
        ("1e-40", 1e-40),
    ):
        user.type("noise.false_positive", text)
        assert user.scenario.noise.false_positive == value


@pytest.mark.parametrize("text", ["abc", "-1", "1e10"])
def test_a_bad_number_is_refused_in_place(user, text):
    user.type("prior.alpha", text)
    assert (user.scenario, user.find("prior.alpha").text()) == (Scenario(), "1")
    assert len(user.refusals()) == 1
    user.type("prior.alpha", 2)
    assert not user.refusals()


def test_passing_through_a_field_does_not_round_its_value(user):
    user.load(prior={"alpha": 1 / 3})
    field = user.find("prior.alpha")
    place, turn = QPointF(5, 5), QPoint(0, 120)
    keys, phase = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(place, place, turn, turn, Qt.MouseButton.NoButton, keys, phase, False)
    QApplication.sendEvent(field, wheel)
    field.setFocus()
    user.press("Return")
    user.press("Tab")
    assert user.scenario.prior.alpha == 1 / 3


def test_undo_works_from_inside_a_field(user):
    user.type("prior.alpha", 7)
    user.press("Ctrl+Z")
    assert user.scenario == Scenario()


def test_the_prior_can_be_stated_four_ways(user):
    user.choose("prior:preset", "Jeffreys")
    assert user.scenario.prior == Prior(0.5, 0.5)
    user.choose("prior:mode", "Mean, strength")
    user.type("prior.strength", 10)
    user.type("prior.mean", "30%")
    assert user.scenario.prior == Prior(3, 7)
    user.choose("prior:mode", "95% sure between")
    user.type("prior.low", 0.2)
    user.type("prior.high", 0.8)
    prior = user.scenario.prior
    ends = beta_distribution(prior.alpha, prior.beta).equal_tailed().pieces[0]
    assert ends == pytest.approx((0.2, 0.8))
    user.type("prior.low", 0.9)
    assert user.refusals() and user.scenario.prior == prior


def test_the_priors_handles_move_by_mouse_and_by_keys(user):
    plot = user.find("prior:plot")
    user.drag_handle(plot, 1, 0.7)
    assert user.scenario.prior.mean == pytest.approx(0.7, abs=0.005)
    assert user.document.history.count() == 1
    before = user.scenario.prior.mean
    user.press("Shift+Left")
    assert user.scenario.prior.mean == pytest.approx(before - 0.1, abs=0.002)
    user.drag_handle(plot, 2, 0.0)
    assert plot.handles[0].x < plot.handles[2].x


def test_linked_rates_move_together(user):
    user.type("noise.false_positive", 0.2)
    assert user.scenario.noise == Noise(0.2, 0.1)
    user.click("denoising.linked_rates")
    user.type("noise.false_negative", 0.3)
    assert user.scenario.noise == Noise(0.3, 0.3)
    assert "sensitivity 0.7" in user.find("noise:diagram").accessibleDescription()


def test_a_rate_becomes_validation_counts(user):
    known = caption(user, "phi")
    user.click("noise.uncertain")
    user.choose("noise.false_positive:kind", "validation counts")
    user.type("noise.false_positive.tested", 401)
    user.type("noise.false_positive.correct", 399)
    user.type("noise.false_negative.alpha", 20)
    assert user.scenario.noise == Noise(
        UncertainRate(tested=401, correct=399), UncertainRate(20, 45)
    )
    assert caption(user, "phi") != known
    user.type("data.trials", "2e6")
    assert "1,000,000" in user.refusals()[0]
    assert user.find("data.trials").value() == 10


def test_dragging_n_keeps_the_share_and_typing_it_keeps_the_ones(user):
    user.slide("data.trials", 0.8)
    data = user.scenario.data
    assert data.trials > 1000 and data.successes == round(0.8 * data.trials)
    user.type("data.successes", 8)
    user.type("data.trials", 20)
    assert user.scenario.data == Data(20, 8)


def test_the_tape_takes_clicks_keys_and_pastes(user):
    user.click("data:clear")
    tape = user.find("data.readings")
    tape.setFocus()
    QTest.keyClicks(tape, "HT h10x")
    assert user.scenario.data.readings == "10110"
    assert "“x”" in user.refusals()[0]
    user.press("Backspace")
    QTest.mouseClick(tape, LEFT, pos=tape.cell(1).center().toPoint())
    assert user.scenario.data.readings == "1111"
    QApplication.clipboard().setText("H T T H T\n")
    user.press("Ctrl+V")
    assert user.scenario.data == Data(5, 2, 0, "10010")


def test_tossing_and_revealing(user):
    user.click("data:toss-100")
    user.click("data:toss-10")
    assert user.scenario.data.trials == 110
    assert user.colour(user.find("data.readings"), "error") == 0
    user.click("denoising.tosses.revealed")
    assert user.colour(user.find("data.readings"), "error") > 0
    assert any("true φ" in getattr(mark, "text", "") for mark in user.card("phi").chart.marks)


def test_playback_shows_the_first_readings_and_changes_no_data(user):
    user.load(data={"trials": 3, "successes": 2, "readings": "011"})
    user.go("denoising", "details")
    whole = caption(user, "phi")
    slider = user.find("data:scrub")
    slider.setFocus()
    user.press("Home")
    assert "no readings" in user.sentence
    user.press("Right")
    assert "P(T = 1) = 0.100" in caption(user, "single-hidden")
    user.click("data:play")
    user.wait_until(lambda: user.document.playhead is None)
    assert caption(user, "phi") == whole
    assert not user.document.is_modified


@pytest.mark.parametrize(
    ("overlay", "card", "name"),
    [
        ("components", "theta", "part from T = 1"),
        ("seen", "theta", "had T = 0 been seen"),
        ("noiseless", "phi", "ignoring the noise"),
        ("rogan_gladen", "phi", "Rogan–Gladen 0.875"),
    ],
)
def test_overlays(user, overlay, card, name):
    assert name not in legend(user, card)
    user.click(f"denoising.overlays.{overlay}")
    assert name in legend(user, card)


def test_a_pinned_state_stays_behind(user):
    user.click("pinned:add")
    user.type("data.successes", 2)
    assert "pinned: 8 of 10" in legend(user, "phi")
    assert user.colour(user.card("phi").plot, "purple") > 200


def test_hovering_reads_off_density_and_tails(user):
    plot = user.card("theta").plot
    QTest.mouseMove(plot.viewport(), QPoint(2, 2))
    plot.setFocus()
    user.press("Up")
    assert plot.readout == "density 1.00\nP(θ < 0.5) = 0.250\nP(θ > 0.5) = 0.750"
    QTest.mouseMove(plot.viewport(), plot.point(0.8, 1).toPoint())
    assert plot.readout.startswith("density 1.60")


def test_zoom_makes_a_needle_wide(user):
    user.load(data={"trials": 10**9, "successes": 3 * 10**8})
    assert user.colour(user.card("phi").plot, "fresh") > 200
    user.click("denoising.zoom")
    across = user.card("phi").chart.x
    assert across.low < 0.25 < across.high < across.low + 3e-4


def test_impossible_data_are_explained_in_place(user):
    user.load(noise={"false_positive": 0, "false_negative": 0})
    assert "must agree" in user.card("theta").chart.message
    assert user.colour(user.card("theta").plot, "text") > 100
    assert user.colour(user.card("phi").plot, "fresh") > 500
    assert QApplication.activeModalWidget() is None


def test_the_sweeps_levels_are_edited_in_a_table(user):
    user.go("denoising", "sweep")
    table = user.find("denoising.levels")
    table.setFocus()
    table.setCurrentIndex(table.model().index(0, 0))
    user.press("F2")
    QTest.keyClicks(QApplication.focusWidget(), "0,005")
    user.press("Return")
    user.click("denoising.levels:add")
    assert {"ε = 0.005", "ε = 0.35"} <= legend(user, "sweep-ones")


def test_the_sampler_fills_in_and_can_be_cancelled(user):
    user.load(denoising={"sampler_draws": 300})
    user.go("denoising", "sampler")
    assert user.sentence.startswith("After 300 draws")
    assert user.colour(user.card("fresh-trace").plot, "fresh") > 100
    user.find("denoising.sampler_draws").setValue(20_000)
    user.wait_until(user.view.progress.isVisible)
    user.click(user.view.progress.button)
    assert not user.sentence.startswith("After 20,000")
    assert user.view.progress.button.text() == "Resume"


def test_tosses_pasted_after_typing_a_number_go_to_the_data(user):
    user.type("prior.alpha", 2)
    for text, readings in (("1011011", "1011011"), ("H\nT\nT", "100"), ("1 0 1 1", "1011")):
        QApplication.clipboard().setText(text)
        user.press("Ctrl+V")
        assert (user.scenario.prior.alpha, user.scenario.data.readings) == (2, readings)
    QApplication.clipboard().setText("1000000")
    user.press("Ctrl+A")
    user.press("Ctrl+V")
    user.press("Return")
    assert user.scenario.prior.alpha == 1e6


def test_a_new_coin_starts_with_no_readings_and_a_hidden_truth(user):
    user.click("data:toss-10")
    user.click("denoising.tosses.revealed")
    user.click("data:new-coin")
    assert (user.scenario.data.trials, user.scenario.denoising.tosses.revealed) == (0, False)


def test_a_kept_picture_never_shows_an_old_curve(user):
    user.load(prior={"alpha": 3, "beta": 2})
    plot = user.card("phi").plot
    for path, value in (("prior.alpha", 3.2), ("prior.alpha", 3.4), ("data.successes", 7)):
        user.type(path, value)
        fresh = Canvas()
        fresh.resize(plot.size())
        fresh.show_chart(plot.chart)
        # Where two lines cross, the order of drawing may differ.
        assert (pixels(fresh) != pixels(plot)).sum() < 60


def test_clearing_the_data_during_playback_leaves_no_word_of_the_old_readings(user):
    user.load(data={"trials": 10, "successes": 8}, denoising={"view": "planning"})
    user.find("data:scrub").setFocus()
    user.press("Home")
    assert user.sentence.startswith("First 0 of 10 readings.")
    user.click("data:clear")
    assert "of 10" not in user.sentence

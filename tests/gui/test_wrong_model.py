"""The Wrong model page, through the mouse and the keys."""

import numpy as np
import pytest
from PySide6.QtTest import QTest

from noisycoin.gui.plots.marks import Boxes, Line
from noisycoin.model.blocks.wrong_model import World
from noisycoin.model.pages.report import report_sections
from tests.gui.user import LEFT

VIEWS = ["forecasts", "models", "map", "draw"]


def load(user, view="forecasts", **blocks):
    user.load(page="wrong-model", wrong_model={"view": view}, **blocks)


def curve(user, card, name):
    marks = user.card(card).chart.marks
    line = next(mark for mark in marks if isinstance(mark, Line) and mark.name == name)
    return dict(zip(np.asarray(line.x).tolist(), line.y, strict=True))


def test_it_opens_on_the_default_world_without_changing_the_scenario(user):
    user.go("wrong-model")
    assert "the single-bit forecast has the lowest log loss: 0.0516 against 0.0939" in user.sentence
    assert [card.objectName() for card in user.view.cards] == ["reliability", "log_loss"]
    for card in user.view.cards:
        assert user.colour(card.plot, "purple") > 50
    assert user.scenario.world is None
    user.choose("wrong_model.score", "Brier score")
    assert curve(user, "brier", "fresh bits, mean φ")[10] == pytest.approx(0.0602666904508722)


def test_dragging_the_sharing_changes_the_winner_in_one_undo_step(user):
    load(user)
    user.click("world:assumed")
    user.slide("world.sharing", 0)
    assert "the mean-φ forecast has the lowest log loss: 0.560" in user.sentence
    assert curve(user, "log_loss", "single bit")[10] == pytest.approx(2.1705378594068083)
    assert "fresh toss" in user.find("world:story").text()
    user.press("Ctrl+Z")
    assert user.scenario.world == World(0.1, 0.1, 1, 10)


def test_the_verdict_follows_the_chosen_score(user):
    load(user)
    user.type("world.both_rates", 0.3)
    assert "the φ > ½ forecast has the lowest log loss" in user.sentence
    user.choose("wrong_model.score", "Brier score")
    assert (
        "the single-bit forecast has the lowest Brier score: 0.0722 against 0.0726" in user.sentence
    )


def test_the_size_follows_the_data_until_it_is_set_and_never_changes_them(user):
    load(user, data={"trials": 4, "successes": 3, "readings": "1101"})
    before = user.scenario.data
    assert user.find("world.trials").value() == 4
    user.type("world.trials", 150)
    assert user.sentence.startswith("After 150 readings")
    assert max(curve(user, "log_loss", "single bit")) == 500
    assert user.scenario.data == before


@pytest.mark.parametrize("world", [None, {"sharing": 1}])
def test_too_many_data_get_a_plain_word_and_an_edit_can_still_be_reported(user, world):
    load(user, data={"trials": 10**9, "successes": 5}, world=world)
    assert "stops at 2,000, so it uses N = 100" in user.sentence
    user.type("world.sharing", 0.5)
    assert "stops at" not in user.sentence
    assert any("study" in section.values for section in report_sections(user.scenario))


def test_the_right_model_covers_as_promised(user):
    load(user, "models", world={"false_positive": 0.1, "false_negative": 0.1, "sharing": 0})
    user.type("interval.mass", 0.8)
    assert list(curve(user, "coverage", "fresh-bits").values()) == pytest.approx([0.8] * 18)
    assert curve(user, "next-reading", "fresh-bits") == pytest.approx(
        curve(user, "next-reading", "ideal")
    )


def test_a_cell_loads_its_world_by_mouse_and_by_keys(user):
    load(user, "map")
    plot = user.card("map-noise").plot
    QTest.mouseClick(plot.viewport(), LEFT, pos=plot.point(2, 9).toPoint())
    user.settle()
    assert user.scenario.world == World(0.3, 0.3, 1, 3)
    (outline,) = (mark for mark in plot.chart.marks if isinstance(mark, Boxes) and mark.outlined)
    assert (outline.x, outline.y) == (1.5, 8.5)
    plot = user.card("map-sharing").plot
    plot.setFocus()
    for keys in ("Up", "Right"):
        user.press(keys)
    assert plot.readout.startswith("0.7, N = 20\n")
    user.press("Return")
    assert user.scenario.world == World(0.3, 0.3, 0.7, 20)


def test_drawing_shows_a_data_set_and_then_the_next(user):
    load(user)
    user.click("wrong_model:draw")
    first = user.sentence
    assert first.startswith("The world drew θ = 0.512 and T = 0")
    user.click("wrong_model:draw")
    assert user.scenario.wrong_model.seed == 2
    assert user.sentence != first


def test_a_world_of_fresh_bits_shows_no_true_hidden_bit(user):
    for sharing, has_bit in ((0, False), (0.5, True)):
        load(user, "draw", world={"sharing": sharing})
        names = {mark.name for card in user.view.cards for mark in card.chart.marks}
        assert ("true T" in names) == (" T" in user.sentence.replace(" The", "")) == has_bit


def test_the_two_claims(user):
    load(user, "draw")
    user.click("wrong_model:underfits")
    assert user.card("drawn-single-next").chart.caption in (
        "predicted mean 2.00    true mean 10.2",
        "predicted mean 18.0    true mean 10.2",
    )
    user.click("wrong_model:piles")
    assert "P(φ within 0.1 of T) is 0.999" in user.sentence


def test_a_large_study_can_be_left_at_any_moment(user):
    load(user, "map")
    user.document.edit({"world.trials": 2000})
    user.wait_until(lambda: user.view.is_busy)
    user.type("world.trials", 5)
    assert user.card("map-noise").chart.x.ticks[-1][1] == "100"


@pytest.mark.parametrize(
    ("blocks", "words"),
    [
        ({"noise": {"false_positive": 0, "false_negative": 0}}, "log loss is infinite"),
        ({"noise": {"false_positive": 0, "false_negative": 1}}, "calls some data impossible"),
        ({"data": {"trials": 0, "successes": 0}}, "from the prior alone"),
        ({"noise": {"false_positive": {"alpha": 2, "beta": 9}}}, "at its mean"),
        ({"prior": {"alpha": 1e9, "beta": 1e-4}}, "After 10 readings"),
        (
            {
                "noise": {"false_positive": 1, "false_negative": 1},
                "world": {"false_positive": 1, "false_negative": 1},
            },
            "lowest log loss: 0 against",
        ),
    ],
)
def test_degenerate_cases_are_drawn_and_explained(user, blocks, words):
    load(user, **blocks)
    assert words in user.sentence
    for view in VIEWS:
        user.go("wrong-model", view)
        for card in user.view.cards:
            assert card.chart.title
            assert "nan" not in card.chart.caption + card.chart.description + user.sentence
            assert card.chart.marks or "cannot give these data" in card.chart.message
            if card.chart.hover:
                card.plot.setFocus()
                user.press("Right")
                assert card.plot.readout
                assert "nan" not in card.plot.readout

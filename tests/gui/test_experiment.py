"""The two processes on screen: tossing, playing and revealing."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from noisycoin.gui.editors.tosses import PlainTossButtons
from noisycoin.gui.player import is_animated, player_of, set_animated
from noisycoin.gui.plots.marks import Boxes, Glyphs, Text
from noisycoin.model.blocks.scenario import Scenario

from .user import LEFT, pixels

PROCESSES = "single-process", "fresh-process"


def row(user, name, low, high):
    """The characters that are drawn between two heights, from left to right."""
    placed = [
        (x, character)
        for mark in user.card(name).chart.marks
        if isinstance(mark, Glyphs) and len(mark.x) and not isinstance(mark.y, float)
        for x, y, character in zip(mark.x, mark.y, mark.characters, strict=True)
        if low < y < high
    ]
    return "".join(character for _, character in sorted(placed))


def bits(user, name):
    return row(user, name, 2, 3)


def readings(user, name):
    return row(user, name, 0, 0.5)


def misread(user, name):
    marks = user.card(name).chart.marks
    red = (m for m in marks if isinstance(m, Boxes) and m.colour == "error")
    return sorted(int(x) for mark in red for x in mark.x)


def texts(user, name):
    return {mark.text for mark in user.card(name).chart.marks if isinstance(mark, Text)}


@pytest.fixture
def player(user):
    """With animation on, and a clock that only the test moves."""
    set_animated(True)
    found = player_of(user.document)
    found._timer.setInterval(10**7)
    yield found
    found.pause()


def test_one_bit_lies_behind_the_readings_on_the_left_and_one_each_on_the_right(user):
    user.load(data={"trials": 12, "successes": 7, "readings": "110100111010"})
    assert [readings(user, name) for name in PROCESSES] == ["0100111010"] * 2
    assert [bits(user, name) for name in PROCESSES] == ["?", "?" * 10]
    assert "tossed once" in texts(user, "single-process")
    assert {"tossed 12 times", "last 10"} <= texts(user, "fresh-process")
    assert user.colour(user.card("fresh-process").plot, "fresh") > 3000


@pytest.mark.parametrize(("source", "other"), [PROCESSES, PROCESSES[::-1]])
def test_only_the_real_source_is_revealed(user, source, other):
    user.load(noise={"false_positive": 0.3, "false_negative": 0.3})
    user.click(f"{source}:toss")
    user.click("data:toss-10")
    assert user.view.findChild(type(user.find(f"{source}:reveal")), f"{other}:reveal").isHidden()
    assert set(bits(user, source)) == {"?"} and not misread(user, source)
    user.click(f"{source}:reveal")
    run = user.scenario.denoising.tosses.run
    wrong = [n for n in range(11) if run.hidden[n] != run.readings[n]]
    assert bits(user, source) == (run.hidden[1:] if source == "fresh-process" else run.hidden[0])
    assert misread(user, source) == [n - 1 for n in wrong if n] != []
    assert f"flipped {len(wrong)} of 11" in user.card(source).chart.caption
    assert set(bits(user, other)) == {"?"} and not misread(user, other)


def test_readings_that_were_edited_have_no_truth(user):
    user.click("data:toss-10")
    user.click("fresh-process:reveal")
    tape = user.find("data.readings")
    QTest.mouseClick(tape, LEFT, pos=tape.cell(3).center().toPoint())
    user.settle()
    for name in PROCESSES:
        assert set(bits(user, name)) == {"?"} and not misread(user, name)
        assert "no truth to reveal" in user.card(name).chart.caption


def test_a_toss_plays_through_and_then_the_posterior_answers(user, player):
    user.click("data:clear")
    prior = user.card("phi").chart.caption
    user.click("data:toss-1")
    assert user.scenario.data.trials == 1
    pictures = set()
    for seconds in (0.15, 0.55, 0.9, 1.2):
        player.seek(seconds)
        pictures.add(pixels(user.card("fresh-process").plot).tobytes())
        assert user.card("phi").chart.caption == prior
    assert len(pictures) == 4
    player.seek(1.5)
    assert user.card("phi").chart.caption != prior
    assert readings(user, "single-process") == user.scenario.data.readings
    assert not player.is_playing


def test_a_toss_in_play_blocks_no_edit_and_is_one_undo_step(user, player):
    user.click("data:toss-100")
    player.seek(2)
    user.type("prior.alpha", 3)
    assert user.scenario.prior.alpha == 3 and player.is_playing
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert user.scenario == Scenario()
    assert (player.is_playing, player.phase, user.document.playhead) == (False, 0, None)
    assert len(readings(user, "fresh-process")) == 10


def test_the_menu_turns_animation_off(user, player):
    (action,) = [each for each in user.window.actions() if "Animate" in each.text()]
    action.setChecked(True)
    action.trigger()
    assert not is_animated()
    user.click("data:toss-10")
    assert (player.is_playing, user.document.playhead) == (False, None)


def test_moving_the_prior_draws_no_process_again(user):
    charts = [user.card(name).plot.given for name in PROCESSES]
    user.slide("prior.alpha", 0.7)
    user.slide("noise.false_positive", 0.3)
    for name, chart in zip(PROCESSES, charts, strict=True):
        assert user.card(name).plot.given is chart


def test_bare_counts_show_a_fair_sample_that_holds_still_while_n_is_dragged(user):
    user.load(data={"trials": 1000, "successes": 700})
    chart = user.card("fresh-process").plot.given
    assert sorted(readings(user, "fresh-process")) == ["0"] * 3 + ["1"] * 7
    assert {"some\nreadings", "tossed every time"} <= texts(user, "fresh-process")
    user.slide("data.trials", 0.95)
    assert user.scenario.data.trials > 2000 and user.card("fresh-process").plot.given is chart


def test_the_processes_say_what_the_outcomes_are_called(user):
    user.load(outcomes={"one": "<b>spam", "zero": "ham"}, data={"trials": 100, "successes": 10})
    for name in PROCESSES:
        assert "1: <b>spam\n0: ham" in texts(user, name)
    assert "all but certain that the hidden bit is 0." in user.view.sentence.label.text()
    assert "all but certain (1 − " in user.view.sentence.label.toolTip()


def test_updating_tosses_a_coin_without_noise(user):
    user.click("single-process:toss")
    user.go("bayes-rule", "updating")
    user.click("data:toss-100")
    user.click("data:toss-1")
    run = user.scenario.denoising.tosses.run
    assert (run.model, len(run.readings), run.hidden) == ("fresh_bits", 101, run.readings)
    coin = user.window.page.findChild(PlainTossButtons).coin
    assert coin.chart.description == f"The coin shows {run.readings[-1]}."
    user.click("denoising.tosses.revealed")
    rules = [getattr(mark, "text", "") for mark in user.card("curves").chart.marks]
    assert f"true θ = {run.bias:.3f}" in rules


def test_the_tape_counts_the_readings_that_are_out_of_sight(user):
    user.load(data={"trials": 100, "successes": 50})
    tape = user.find("data.readings")
    before, after = tape.out_of_sight
    assert before > 50 and after == 0
    margin = pixels(tape)[3:-3, -30:-3]
    assert len(set(margin.ravel())) > 5
    for _ in range(2):
        QTest.mouseClick(tape, LEFT, pos=QPoint(tape.width() - 10, 10))
    assert tape.out_of_sight[0] < before and tape.out_of_sight[1] > 0
    assert user.scenario.data.successes == 50

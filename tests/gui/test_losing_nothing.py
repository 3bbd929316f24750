"""Work survives lessons, tosses, crashes and full disks."""

import os
import subprocess
import sys

import pytest
from PySide6.QtTest import QTest

from noisycoin.gui.editors.data import DataEditor
from noisycoin.gui.shell import recovery
from noisycoin.gui.widgets.dialogs import Button
from noisycoin.gui.widgets.labels import LiveLabel
from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.files.scenario_file import load_scenario, save_scenario
from tests.gui.test_application import OTHER, ROOT, menu, naming, pressing

TOSSES, READINGS = "HHT" * 10, "110" * 10
LESSON = """
title = "Mine"
[[step]]
title = "First"
[[step]]
title = "Second"
set.prior.alpha = 2
"""


def type_tosses(user, tosses=TOSSES):
    user.click("data:clear")
    tape = user.find("data.readings")
    tape.setFocus()
    QTest.keyClicks(tape, tosses)


def answering(user, *replies):
    """Gives each reply to the next dialog. The list that it returns gathers what they asked."""
    asked = []

    def reply(dialog):
        if len(asked) + 1 < len(replies):
            user.answer(reply)
        asked.append(dialog.text() if hasattr(dialog, "text") else "")
        replies[len(asked) - 1](dialog)

    user.answer(reply)
    return asked


def come_back(user):
    user.window.activateWindow()
    user.wait_until(user.window.isActiveWindow)


def copies(folder):
    return [load_scenario(path) for path in folder.glob("unsaved/*.json")]


@pytest.fixture
def student(user, tmp_path):
    """Has typed thirty tosses during the first step of a lesson."""
    (tmp_path / "mine.toml").write_text(LESSON)
    user.window.files.open(tmp_path / "mine.toml")
    type_tosses(user)
    assert user.document.in_lesson and user.scenario.data.readings == READINGS
    return user


WAYS_ON = {
    "staying": [],
    "next step": ["PgDown"],
    "finishing": ["PgDown", "PgDown"],
    "putting away": ["Ctrl+L"],
    "leaving and resuming": ["Ctrl+L", "Ctrl+L"],
}


@pytest.mark.parametrize("way", WAYS_ON)
def test_tosses_typed_in_a_lesson_are_copied_and_asked_about(student, way, own_folder, tmp_path):
    for key in WAYS_ON[way]:
        student.press(key)
    assert student.window.isWindowModified()
    student.wait_until(lambda: READINGS in [each.data.readings for each in copies(own_folder)], 30)
    asked = answering(student, pressing(Button.Cancel))
    assert not student.window.close() and "N = 30" in asked[0]
    answering(student, pressing(Button.Save), naming(tmp_path / "class.json"))
    assert student.window.close()
    assert load_scenario(tmp_path / "class.json").data.readings == READINGS
    assert not list(own_folder.glob("unsaved/*"))


@pytest.mark.parametrize("way", ["finishing", "putting away"])
def test_undo_after_a_lesson_returns_to_what_was_typed(student, way):
    for key in WAYS_ON[way]:
        student.press(key)
    assert student.scenario == Scenario() and "Undo" in student.window.notice.text()
    student.press("Ctrl+Z")
    assert student.document.unsaved_work.data.readings == READINGS
    assert not student.document.unsaved_lesson_edits
    student.press("Ctrl+Z")
    assert student.scenario == Scenario()


def test_each_steps_tosses_and_the_users_own_work_are_asked_about(student, own_folder):
    student.press("Ctrl+L")
    student.type("prior.beta", 9)
    student.press("Ctrl+L")
    student.press("PgDown")
    type_tosses(student, "TTTT")
    wanted = {"", "0000", READINGS}
    student.wait_until(lambda: {each.data.readings for each in copies(own_folder)} == wanted, 30)
    asked = answering(student, *[pressing(Button.Discard)] * 3)
    student.press("Ctrl+N")
    assert "N = 30" in asked[0] and "N = 4" in asked[1] and "this scenario" in asked[2]
    assert not student.window.isWindowModified() and not copies(own_folder)


def test_a_copy_saved_during_the_lesson_ends_the_asking(student, tmp_path):
    student.answer(naming(tmp_path / "class.json"))
    student.press("Ctrl+S")
    assert load_scenario(tmp_path / "class.json").data.readings == READINGS
    assert student.document.path is None and not student.window.isWindowModified()


def test_a_lesson_that_was_only_read_leaves_nothing_to_save_or_undo(user):
    for key in ["PgDown"] * 5 + ["Ctrl+Z", "Ctrl+L"]:
        user.press(key)
        assert not user.window.isWindowModified()
    assert not user.document.history.canUndo()


def test_toss_asks_before_it_replaces_typed_tosses(user):
    type_tosses(user)
    asked = answering(user, pressing(Button.Cancel))
    user.click("data:toss-1")
    assert "N = 30" in asked[0] and user.scenario.data.readings == READINGS
    user.answer(pressing(Button.Yes))
    user.click("data:toss-1")
    come_back(user)
    user.click("data:toss-10")
    assert user.scenario.data.trials == 11
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert user.scenario.data.readings == READINGS


def shown_note(user):
    return user.window.page.findChild(DataEditor).findChild(LiveLabel).text()


def test_an_edit_that_drops_the_users_data_in_passing_says_so(user):
    user.click("data:toss-1")
    assert shown_note(user) == ""
    type_tosses(user)
    assert shown_note(user) == ""
    user.slide("data.trials", 0.9)
    assert shown_note(user) == "Undo restores N = 30, S = 20"
    user.press("Ctrl+Z")
    assert (user.scenario.data.readings, shown_note(user)) == (READINGS, "")
    user.load(data={"trials": 50, "successes": 7})
    user.click("data:toss-1")
    assert shown_note(user) == "Undo restores N = 50, S = 7"


def test_a_lessons_own_readings_are_replaced_without_a_note(user, tmp_path):
    first = 'title = "First"\nset.data = { trials = 3, successes = 2, readings = "110" }'
    second = 'set.data = { trials = 9, successes = 2, readings = "" }'
    (tmp_path / "mine.toml").write_text(LESSON.replace('title = "First"', first) + second)
    user.window.files.open(tmp_path / "mine.toml")
    user.press("PgDown")
    assert (user.scenario.data.trials, shown_note(user)) == (9, "")


@pytest.fixture
def orphan(own_folder):
    (own_folder / "unsaved").mkdir(parents=True)
    save_scenario(path := own_folder / "unsaved" / "left.json", OTHER)
    return path


def recover(user, *buttons):
    asked = answering(user, *map(pressing, buttons))
    next(each for each in menu(user, "&File").actions() if "Recover" in each.text()).trigger()
    come_back(user)
    assert len(asked) == len(buttons)


def test_a_recovered_copy_stays_while_no_new_one_can_be_written(user, orphan, monkeypatch):
    def full(path, scenario):
        raise InputError(f"{path}: cannot be written: No space left on device")

    monkeypatch.setattr(recovery, "save_scenario", full)
    recover(user, Button.Open)
    assert user.scenario == OTHER
    user.wait_until(lambda: "No space left" in user.window.notice.text(), 30)
    assert load_scenario(orphan) == OTHER
    user.answer(pressing(Button.Discard))
    assert user.window.close() and not orphan.exists()


@pytest.mark.parametrize(
    "lock",
    [
        "4242\npython\nanother-computer\n0123456789abcdef0123456789abcdef\nits-boot\n",
        f"{os.getpid()}\n\n\n",
        "",
        "\0" * 40,
    ],
    ids=["another computer", "a reused process number", "empty", "garbled"],
)
def test_a_copy_is_offered_whatever_its_dead_lock_says(user, orphan, lock):
    orphan.with_suffix(".lock").write_text(lock)
    recover(user, Button.Open)
    assert user.scenario == OTHER


HOLDER = """
import sys, tests
from pathlib import Path
from noisycoin.gui.shell.recovery import RecoveryFile
copy = RecoveryFile(Path(sys.argv[1]))
print(copy.claim(), flush=True)
sys.stdin.read()
"""


def test_a_copy_is_offered_only_once_its_process_is_dead(user, orphan):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", HOLDER, orphan], cwd=ROOT, **pipes) as holder:
        assert holder.stdout.readline() == "True\n"
        assert not list(user.window.files.recovery.orphans())
        holder.kill()
    recover(user, Button.Open)
    assert user.scenario == OTHER


def test_a_second_copy_waits_its_turn_and_asks_about_the_first(user, orphan, own_folder):
    save_scenario(older := orphan.with_name("older.json"), Scenario(data=Data(3, 1)))
    os.utime(older, (10**9, 10**9))
    recover(user, Button.Open)
    assert user.scenario == OTHER and "has more" in user.window.notice.text()
    recover(user, Button.Open, Button.Cancel)
    assert user.scenario == OTHER and len(copies(own_folder)) == 2
    recover(user, Button.Open, Button.Discard)
    assert [each.data for each in copies(own_folder)] == [user.scenario.data] == [Data(3, 1)]


@pytest.mark.parametrize("rates", [(5e-324, 1), (1, 5e-324), (5e-324, 5e-324), (5e-324, {})])
def test_the_least_rate_draws_in_every_view(user, rates):
    user.load(noise=dict(zip(("false_positive", "false_negative"), rates, strict=True)))
    for name in user.every_view():
        assert user.sentence and " nan" not in user.sentence, name

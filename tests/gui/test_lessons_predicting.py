"""Predictions, replies, formulas, the blank key, and what is remembered."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from noisycoin.gui.plots.marks import Rule
from noisycoin.gui.teaching.lessons import panel_of
from noisycoin.gui.teaching.lessons.prose import Prose
from noisycoin.gui.teaching.lessons.record import Bookmark, Record, store_record, stored_record
from noisycoin.gui.theme import Theme
from noisycoin.model.teaching.lessons.formulas import fenced
from tests.gui.test_lessons import Student
from tests.gui.user import pixels

LESSON = """
format = 2
title = "Mine"
recap = ["So."]
set = { page = "bayes-rule", bayes_rule.view = "updating" }
[[step]]
title = "Drag"
question = "Where?"
drag = { plot = "curves", truth = "conjugate.theta.mean" }
change.data = { trials = 3, successes = 3 }
answer = "There."
[[step]]
title = "Choose"
question = "Which?"
choices = ["x", "y", "z"]
correct = "A"
replies = { B = "Not y.", C = "Not z." }
answer = "That."
"""


@pytest.fixture
def student(user, tmp_path):
    student = Student(user)
    student.open(tmp_path, LESSON)
    return student


def rules(user):
    marks = user.card("curves").chart.marks
    return {
        mark.colour: mark.y if mark.x is None else mark.x for mark in marks if type(mark) is Rule
    }


def test_a_dragged_mark_is_no_edit_and_then_has_the_truth_beside_it(user, student):
    before, plot = user.scenario, user.card("curves").plot
    assert rules(user) == {"purple": 0.5}
    user.drag_handle(plot, 0, 0.3)
    assert rules(user) == {"purple": pytest.approx(0.3, abs=0.005)}
    assert user.scenario == before and not user.document.is_modified
    student.press("PgDown")
    assert rules(user) == {"purple": pytest.approx(0.3, abs=0.005), "green": pytest.approx(0.8)}
    assert not plot.handles and student.options[0].detail == "Too low: the answer is 0.800."
    student.press("PgDown")
    assert rules(user) == {}


def test_the_keys_move_the_mark_from_the_panel_and_from_the_plot(user, student):
    student.press("Shift+Right", "Shift+Right", "Left")
    assert rules(user) == {"purple": pytest.approx(0.69, abs=0.005)}
    user.card("curves").plot.setFocus(Qt.FocusReason.TabFocusReason)
    student.press("Shift+Right", "PgDown")
    assert student.options[0].mark == "✓"
    student.press("PgDown", "C", "PgUp", "A", "PgDown")
    assert student.says("answer") == "You made 2 predictions, and got 1 right."


def test_a_mark_that_was_never_moved_is_no_prediction(user, student):
    student.press("PgDown")
    assert rules(user) == {"green": pytest.approx(0.8)} and not student.options[0].mark


def test_a_mark_can_go_up_to_a_truth_beyond_the_axis(user, student, tmp_path):
    student.open(tmp_path, LESSON.replace('"conjugate.theta.mean"', '"point_null", along = "y"')
                 .replace('"point_null"', '"bayes_rule.product_rule.cases"'))  # fmt: skip
    student.press(*["Shift+Up"] * 6)
    assert rules(user)["purple"] > user.scenario.bayes_rule.product_rule.cases


def test_each_reply_can_be_read_once_the_answer_is_shown(student):
    student.press("PgDown", "PgDown", "2")
    assert [each.detail for each in student.options] == ["", "Not y.", ""]
    student.click("choice:C")
    assert [each.detail for each in student.options] == ["", "", "Not z."]


@pytest.mark.parametrize("key", ["B", "."])
def test_a_clickers_blank_key_blanks_and_never_answers(user, student, key):
    student.press("PgDown", "PgDown", "F5", key)
    assert (pixels(user.window) == 0xFF000000).all()
    student.press("PgDown")
    assert (pixels(user.window) == 0xFF000000).mean() < 0.1 and not student.says("answer")
    student.press("Shift+B")
    assert student.options[1].mark == "✗"


def test_a_full_stop_in_a_field_is_typing(user, student):
    user.type("point_null", "0.25")
    assert user.scenario.point_null == 0.25 and user.find("point_null").hasFocus()


def test_the_place_and_the_ticks_outlive_the_panel(user, student, tmp_path):
    student.press("PgDown", "PgDown", "Ctrl+L")
    student.panel.deleteLater()
    QTest.qWait(10)
    student.panel = panel_of(user.window)
    student.press("PgDown")
    assert student.part("resume").option.words == "Continue from step 2"
    student.press("PgDown")
    assert student.says("title") == "Choose" and not stored_record().finished
    student.press("PgDown", "PgDown", "PgDown")
    assert student.panel.contents.options[-1].option.mark == "✓"
    assert not student.part("resume").isVisible()
    student.click("forget")
    assert stored_record() == Record()


def test_a_place_that_no_longer_exists_starts_at_the_beginning(student):
    store_record(Record(bookmark=Bookmark("Is the coin fair?", 40)))
    student.click("leave")
    student.click("resume")
    assert student.says("heading").startswith("Is the coin fair?\nStep 1 ")


def test_formulas_sit_in_their_lines_and_inside_the_width(user):
    prose = Prose(fenced(r"😀 So $\frac{a}{b}$ and $" + "x+" * 60 + "y$ end"), Theme(), 200)
    (_, first), (_, second) = prose._placed_formulas()
    assert first.left() > 20 and first.top() >= -1 and first.center().y() < second.top()
    assert second.right() <= 200 and second.bottom() <= prose.height

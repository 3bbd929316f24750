"""Lessons in the real window."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox, QTableView, QWidget

from noisycoin.gui.shell.appearance import restyle_everything
from noisycoin.gui.shell.tab_order import tab_stops
from noisycoin.gui.teaching.lessons import guide, panel_of
from noisycoin.gui.theme import Theme
from noisycoin.gui.widgets.dialogs import Button
from noisycoin.gui.widgets.group import Group
from noisycoin.gui.widgets.labels import LiveLabel
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.teaching.lessons.lesson import stops_of
from noisycoin.model.teaching.lessons.quoting import worded
from noisycoin.model.teaching.lessons.reading import built_in_lessons

OWN = """
title = "<h1>Mine</h1>"
[[step]]
title = "<b>Bold?</b>"
point_at = "interval.mass"
text = "<img src='x.png'> {fresh_bits.phi.mean}"
[[step]]
title = "Second"
"""


class Student:
    def __init__(self, user):
        self.user, self.window, self.panel = user, user.window, panel_of(user.window)

    def settle(self):
        self.user.wait_until(lambda: not self.panel.is_busy)

    def press(self, *keys):
        for each in keys:
            self.user.press(each)
            self.settle()

    def part(self, name):
        return self.panel.findChild(QWidget, f"lesson:{name}")

    def says(self, name):
        label = self.part(name)
        return label.text().replace("\xa0", " ").replace("\u2060", "") * label.isVisible()

    def click(self, name):
        assert self.part(name).isVisible()
        self.user.click(self.part(name))
        self.settle()

    def open(self, folder, text):
        (path := folder / "mine.toml").write_text(text, "utf-8")
        self.window.files.open(path)
        self.settle()

    def complaint(self):
        box = self.window.findChild(QMessageBox)
        text = box.text()
        box.close()
        return text

    @property
    def choices(self):
        return [(each.badge + each.mark, each.words) for each in self.options]

    @property
    def options(self):
        return [each.option for each in self.panel.sheet.options if each.isVisible()]


@pytest.fixture
def student(user):
    return Student(user)


def is_wholly_on_show(widget):
    if isinstance(widget, LiveLabel):
        widget = widget.label  # Which hides its holder.
    return widget.isVisible() and widget.visibleRegion().boundingRect() == widget.rect()


@pytest.mark.parametrize("theme", [Theme(), Theme(dark=True, scale=1.2, presenting=True)])
def test_page_down_alone_walks_every_step_of_every_lesson(user, student, theme):
    restyle_everything(user.window, theme)
    student.press("PgDown")
    for stop in stops_of(built_in_lessons()):
        student.press("PgDown")
        step, words, rings = stop.step, worded(stop.step), student.panel.pointer.rings
        assert (user.scenario, user.window.page_name) == (stop.scenario, stop.scenario.page)
        assert student.panel.sheet.verticalScrollBar().maximum() == 0, step.place
        if stop.is_recap:
            assert tuple(each.words for each in student.options) == stop.lesson.recap
            continue
        assert student.says("title") == step.title
        assert student.says("question") == words.question
        assert student.says("answer") == (words.answer if stop.is_revealed else "")
        assert student.says("problem") == ""
        targets = [target for ring in rings for target in ring.targets]
        assert step.point_at and len(targets) == len(step.point_at), step.place
        assert all(map(is_wholly_on_show, [*targets, student.part("next")])), step.place
        assert all(user.colour(ring, "purple") > ring.width() for ring in rings), step.place
        covers = student.panel.pointer.covers
        assert theme.presenting or len(covers) == len(step.cover) * stop.is_asking, step.place
        assert all(each.size() == each.target.size() for each in covers), step.place
        assert not step.drag or student.panel.quiz.mark.plot.isVisible(), step.place
        assert user.window.size().toTuple() == (1366, 768), step.place
        assert user.view.width() > theme.px(680), step.place
    student.press("PgDown")
    assert student.panel.contents.isVisible() and user.scenario == Scenario()
    assert all(each.option.mark == "✓" for each in student.panel.contents.options)
    student.press("PgUp")
    assert user.scenario == stop.scenario
    student.press("Ctrl+L")
    assert all(page.isAncestorOf(page.sidebar) for page in user.window.pages.values())


def test_page_up_walks_back_into_the_lesson_before(user, student):
    student.press("Ctrl+L")
    student.click("start:2")
    last = built_in_lessons()[0].steps[-1]
    student.press("PgUp")
    assert student.says("title") == "Recap"
    student.press("PgUp")
    assert user.scenario == last.after and student.says("answer")
    student.press("PgUp")
    assert user.scenario == last.before and not student.says("answer")


def test_a_prediction_by_mouse_letter_or_tab_is_marked_and_makes_the_change(user, student):
    student.press("Ctrl+L", "Return", "Space")
    assert student.choices == [("A", "About 90%"), ("B", "About 50%"), ("C", "Under 10%")]
    student.press("E")
    assert len(student.choices) == 3
    student.click("choice:A")
    assert student.choices == [("A✗", "About 90%"), ("B", "About 50%"), ("C✓", "Under 10%")]
    assert student.options[0].detail.startswith("That is how often the ill test positive")
    assert user.scenario.bayes_rule.product_rule.base_rate == 0.01
    assert student.says("answer").startswith("Only 8.33%.")
    student.press("PgUp", "C")
    assert [badge for badge, _ in student.choices] == ["A", "B", "C✓"]
    student.press("PgUp", "Shift+Tab", "Shift+Tab", "Shift+Tab", "Space")
    assert [badge for badge, _ in student.choices] == ["A", "B✗", "C✓"]
    assert all(stop.accessibleName() for stop in tab_stops(student.panel))
    student.press("Ctrl+Z")
    assert user.scenario.bayes_rule.product_rule.base_rate == 0.2


def test_straying_offers_the_steps_settings_back(user, student):
    student.press("PgDown", "PgDown")
    wanted = user.scenario
    for stray in (lambda: user.type("noise.false_positive", 0.3), lambda: user.go("items")):
        assert not student.part("restore").isVisible()
        stray()
        student.click("restore")
        assert (user.scenario, user.window.page_name) == (wanted, "bayes-rule")


@pytest.mark.parametrize("way_out", ["leave", "close"])
def test_own_work_comes_back_with_its_page_and_history(user, student, way_out):
    user.go("many-tosses")
    user.type("many_tosses.trials", 77)
    own = user.scenario
    student.press("PgDown", "PgDown", "PgDown", "PgDown")
    assert user.document.unsaved_work == own
    student.click(way_out)
    assert (user.scenario, user.window.page_name) == (own, "many-tosses")
    assert not student.panel.pointer.rings
    user.press("Ctrl+Z")
    assert user.scenario == Scenario()


def test_a_half_typed_number_stays_with_the_scenario_it_was_typed_in(user, student, qtbot):
    def half_type(name, text):
        (field := user.find(name)).setFocus()
        field.selectAll()
        qtbot.keyClicks(field, text)

    half_type("prior.alpha", "7")
    student.press("Ctrl+L")
    student.click("start:8")
    half_type("prior.beta", "9")
    student.press("Ctrl+L")
    assert (user.scenario.prior.alpha, user.scenario.prior.beta) == (7, 1)
    student.press("Ctrl+L")
    assert student.says("title") == built_in_lessons()[7].steps[0].title


def test_new_ends_the_lesson_and_asks_about_the_users_own_work(user, student):
    user.type("prior.alpha", 7)
    student.press("PgDown", "PgDown")
    user.answer(lambda box: box.button(Button.Cancel).click())
    student.press("Ctrl+N")
    assert user.document.in_lesson and user.document.unsaved_work.prior.alpha == 7
    user.window.activateWindow()
    user.wait_until(user.window.isActiveWindow)
    user.answer(lambda box: box.button(Button.Discard).click())
    student.press("Ctrl+N")
    assert student.panel.contents.isVisible()
    assert (user.scenario.prior.alpha, user.window.page_name) == (1, "denoising")


def test_a_teachers_lesson_stays_text_and_unfolds_its_control(user, student, tmp_path):
    student.open(tmp_path, OWN)
    assert student.says("text") == "<img src='x.png'> 0.791"
    labels = student.panel.findChildren(QLabel)
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    field = user.window.findChild(QWidget, "interval.mass")
    assert is_wholly_on_show(field)
    group = next(each for each in user.window.findChildren(Group) if each.isAncestorOf(field))
    student.press("PgDown", "PgDown")
    assert group.is_folded and not user.document.in_lesson
    assert student.panel.contents.options[-1].option.words == "<h1>Mine</h1>"
    student.open(tmp_path, OWN.replace("Mine", "Edited"))
    assert len(student.panel.lessons) == len(built_in_lessons()) + 1
    assert "Edited" in student.says("heading")


def test_a_damaged_lesson_changes_nothing(user, student, tmp_path):
    student.open(tmp_path, OWN + "set.prior.alpha = 0")
    assert "mine.toml: step 2: `set`: `prior.alpha`" in student.complaint()
    assert not user.document.in_lesson and student.panel.isHidden()


def test_a_wrong_key_in_a_later_step_is_reported_at_once(user, student, tmp_path):
    student.open(tmp_path, OWN + 'text = "{conjugate.maen}"')
    assert "step 2: `text`: `{conjugate.maen}`" in student.complaint()
    student.click("next")
    assert "`{conjugate.maen}`" in student.says("problem")


def test_a_wrong_name_to_point_at_lists_the_right_ones(student, tmp_path):
    student.open(tmp_path, OWN.replace("interval.mass", "thita"))
    assert "step 1: `point_at`" in student.says("problem") and "theta" in student.says("problem")


def test_a_cover_hides_a_plot_until_the_answer_or_the_end_of_the_lesson(user, student, tmp_path):
    student.open(tmp_path, OWN + 'cover = "phi"\nquestion = "Q"\nanswer = "A"')
    card = user.view.findChild(QWidget, "phi")
    for key, is_covered in (("PgDown", True), ("PgDown", False), ("PgUp", True), ("Ctrl+L", False)):
        student.press(key)
        assert (user.colour(card, "fresh") == 0) == is_covered


def test_a_steps_axes_owe_nothing_to_the_step_before(user, student, tmp_path):
    student.open(
        tmp_path,
        'title = "L"\n[[step]]\ntitle = "Zoomed"\nset.denoising.zoom = true\n'
        "set.data = { trials = 100, successes = 100 }\n"
        '[[step]]\ntitle = "Equal"\nset.data = { trials = 1, successes = 1 }',
    )
    student.press("PgDown")
    theta, phi = (user.view.findChild(QWidget, name).chart for name in ("theta", "phi"))
    assert theta.y == phi.y


def test_a_wrong_name_to_cover_is_reported(student, tmp_path):
    student.open(tmp_path, OWN + 'cover = "fi"\nquestion = "Q"\nanswer = "A"')
    student.press("PgDown")
    assert "step 2: `cover`: nothing on show is named `fi`" in student.says("problem")


def test_a_slow_report_leaves_the_window_live(user, student, monkeypatch):
    gate = threading.Event()
    monkeypatch.setattr(guide, "worded", lambda step: gate.wait(60) and worded(step))
    for _ in range(2):
        user.press("PgDown")
    user.wait_until(lambda: student.says("text").startswith("Working out"))
    user.press("PgDown")
    gate.set()
    student.settle()
    assert student.says("text") == worded(built_in_lessons()[0].steps[1]).text


def test_the_controls_follow_the_page_into_a_narrow_window(user, student):
    user.window.resize(1100, 700)
    student.press("PgDown", "PgDown")
    user.go("denoising")
    assert student.panel.isAncestorOf(user.window.page.sidebar)
    assert user.window.page.sidebar.isVisible()
    user.window.resize(1366, 768)
    QApplication.processEvents()
    user.type("prior.alpha", 3)
    assert user.scenario.prior.alpha == 3


def test_a_table_keeps_its_paging_keys_while_the_lessons_are_away(user, student):
    user.go("denoising", "sweep")
    table = user.find("denoising.levels", QTableView)
    table.setFocus()
    student.press("PgDown")
    assert table.currentIndex().row() > 0 and student.panel.isHidden()


def test_a_step_too_long_for_the_panel_scrolls_by_keyboard(user, student, tmp_path):
    student.open(tmp_path, OWN.replace("<img src='x.png'>", "Many more words. " * 100))
    sheet = student.panel.sheet
    for _ in range(200):
        if not sheet.hasFocus():
            user.press("Shift+Tab")
    student.press("Down")
    assert sheet.verticalScrollBar().value() > 0
    assert user.window.size().toTuple() == (1366, 768)

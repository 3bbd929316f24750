"""The lesson builder, and a lesson's slides."""

import io
import re
from argparse import ArgumentParser

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox, QWidget

from noisycoin.gui.shell import export_command
from noisycoin.gui.shell.welcome import announce_kept_draft
from noisycoin.gui.teaching import lessons
from noisycoin.gui.teaching.drafts import drafts_folder, kept_drafts
from noisycoin.gui.teaching.lessons import slides_dialog
from noisycoin.gui.teaching.lessons.builder import panel
from noisycoin.gui.teaching.lessons.slides import slides_pdf
from noisycoin.gui.widgets.dialogs import Button
from noisycoin.model.errors import InputError
from noisycoin.model.teaching.lessons.quoting import worded
from noisycoin.model.teaching.lessons.reading import lesson_from, load_lesson
from tests.gui.test_lessons import Student
from tests.gui.test_lessons_predicting import LESSON


class Lecturer:
    def __init__(self, user):
        self.user = user
        lessons.build_lesson(user.window)
        self.builder = user.window.findChild(panel.LessonBuilder)

    def part(self, name):
        found = self.builder.findChild(QWidget, f"builder:{name}")
        assert found.isVisible(), name
        return found

    def click(self, name):
        self.user.click(self.part(name))

    def type(self, **texts):
        for name, text in texts.items():
            (field := self.part(name.replace("_", ":"))).setFocus()
            field.selectAll()
            QTest.keyClicks(field, text)

    def pick(self, name, value):
        box = self.part(name)
        box.setFocus()
        for _ in range(box.findData(value) - box.currentIndex()):
            QTest.keyClick(box, Qt.Key.Key_Down)

    def settle(self):
        self.user.wait_until(lambda: not self.builder.is_busy)

    def add(self, title):
        self.click("add")
        self.type(**{"step-title": title})

    @property
    def to_do(self):
        self.settle()
        return self.builder.findChild(QWidget, "lesson:to-do").text()


@pytest.fixture
def lecturer(user, tmp_path, monkeypatch):
    monkeypatch.setattr(panel, "choose_to_save", lambda *_: tmp_path / "built.toml")
    return Lecturer(user)


def test_a_lesson_is_built_reordered_saved_and_taken(user, lecturer, tmp_path):
    user.load(page="bayes-rule", bayes_rule={"view": "updating"})
    user.type("prior.alpha", 3)
    own = user.scenario
    lecturer.type(title="Week <b>1</b>", recap="So.")
    lecturer.add("Choose")
    lecturer.type(question=r"Is $\theta$ up?", choice_A="Yes", choice_B="No", answer="Yes.")
    assert "correct must be the letter" in lecturer.to_do
    lecturer.pick("correct", "A")
    lecturer.type(reply_B="It is.")
    user.type("prior.alpha", 30)
    lecturer.click("use-answer")
    lecturer.add("Drag")
    lecturer.type(question="Where?", answer="At ")
    lecturer.pick("kind", "x")
    lecturer.settle()
    lecturer.part("insert").setFocus()
    QTest.keyClicks(lecturer.part("insert"), "conjugate.theta.mean = 0.927")
    QTest.keyClick(lecturer.part("insert"), Qt.Key.Key_Return)
    QTest.keyClicks(lecturer.part("truth"), "conjugate.theta.mean")
    lecturer.part("truth").completer().popup().hide()
    lecturer.click("up")
    assert lecturer.to_do == ""
    lecturer.click("save")
    lesson = load_lesson(tmp_path / "built.toml")
    drag, choose = lesson.steps
    assert (lesson.title, lesson.recap, drag.title) == ("Week <b>1</b>", ("So.",), "Drag")
    assert (choose.before.prior.alpha, choose.after.prior.alpha) == (3, 30)
    assert (choose.correct, choose.words.replies) == (0, ("", "It is."))
    assert (worded(drag).answer, worded(drag).truth) == ("At 0.927", pytest.approx(38 / 41))
    assert not kept_drafts() and not user.document.unsaved_lesson_edits
    lecturer.click("try")
    (student := Student(user)).settle()
    assert student.says("question") == "Where?" and lecturer.builder.isHidden()
    student.click("leave")
    lecturer.click("close")
    assert (user.scenario, user.window.page_name) == (own, "bayes-rule")


def test_an_unfinished_draft_outlives_a_crash_and_closing(user, lecturer):
    lecturer.add("Kept")
    lecturer.settle()
    assert "Kept" in kept_drafts()[0].read_text()
    lecturer.part("text").insertPlainText("Far too long. " * 200)
    lecturer.type(question="Typed last")
    assert user.window.close()
    lecturer.builder.deleteLater()
    QTest.qWait(10)
    user.window.show()
    again = Lecturer(user)
    assert again.part("question").toPlainText() == "Typed last" and len(kept_drafts()) == 1


@pytest.mark.parametrize("edited_meanwhile", [False, True])
def test_a_kept_draft_is_announced_and_knows_its_file(user, lecturer, tmp_path, edited_meanwhile):
    announce_kept_draft(user.window)
    assert not user.window.notice.isVisible()
    (path := tmp_path / "mine.toml").write_text(LESSON)
    lecturer.builder.edit_file(path)
    lecturer.type(answer="Here.")
    assert user.window.close()
    lecturer.builder.deleteLater()
    QTest.qWait(10)
    if edited_meanwhile:
        path.write_text(LESSON + "# Newer")
    user.window.show()
    announce_kept_draft(user.window)
    assert user.window.notice.isVisible() and "Build a lesson" in user.window.notice.text()
    Lecturer(user).click("save")
    assert ("Here." in path.read_text()) != edited_meanwhile
    assert (tmp_path / "built.toml").exists() == edited_meanwhile
    assert not list(drafts_folder().iterdir())


def test_the_true_value_is_asked_for_in_words_and_follows_the_answers_page(user, lecturer):
    user.load(page="bayes-rule", bayes_rule={"view": "updating"})
    lecturer.type(title="Week 1")
    lecturer.add("Drag")
    lecturer.type(question="Where?", answer="There.")
    lecturer.pick("kind", "x")
    assert "say which number is the true value" in lecturer.to_do
    user.type("prior.beta", 9)
    truth = lecturer.part("truth")
    truth.setFocus()
    QTest.keyClicks(truth, "conjugate.theta.mean = 0.750")
    truth.completer().popup().hide()
    lecturer.click("use-answer")
    lecturer.settle()
    assert truth.currentText() == "conjugate.theta.mean = 0.450"  # (1 + 8) / (10 + 10)
    notice, save = user.window.notice, lecturer.part("save")
    assert notice.isVisible()
    assert notice.geometry().bottom() < save.mapTo(user.window, save.rect().topLeft()).y()


def test_closing_asks_where_no_copy_can_be_kept(user, lecturer, own_folder):
    own_folder.mkdir(exist_ok=True)
    (own_folder / "drafts").write_text("in the way")
    lecturer.add("Kept")
    user.answer(lambda box: box.button(Button.Cancel).click())
    assert not user.window.close() and user.window.isVisible()


def test_a_file_is_reopened_and_only_what_was_edited_changes(user, lecturer, tmp_path):
    (path := tmp_path / "mine.toml").write_text(text := "# Mine" + LESSON)
    lecturer.builder.edit_file(path)
    lecturer.type(answer="Here.")
    user.press("Ctrl+S")
    assert path.read_text() == text.replace("There.", "Here.")
    path.write_text(text)
    lecturer.click("save")
    assert path.read_text() == text and "Here." in (tmp_path / "built.toml").read_text()


def test_a_draft_is_not_replaced_or_cut_unasked(user, lecturer, tmp_path):
    (path := tmp_path / "mine.toml").write_text("step = 3")
    lecturer.add("Kept")
    user.answer(lambda box: box.button(Button.No).click())
    lecturer.click("delete")
    user.answer(lambda box: box.button(Button.Discard).click())
    lecturer.builder.edit_file(path)
    box = user.window.findChildren(QMessageBox)[-1]
    assert "mine.toml: `step`" in box.text()
    box.close()
    lecturer.settle()
    assert "Kept" in kept_drafts()[0].read_text()


def texts_of(pdf):
    return [re.sub(r"\s+", " ", page.extract_text()) for page in PdfReader(io.BytesIO(pdf)).pages]


def test_slides_hold_every_stop_and_leave_the_window_as_it_was(user, tmp_path, monkeypatch):
    monkeypatch.setattr(slides_dialog, "choose_to_save", lambda *_: tmp_path / "slides.pdf")
    Student(user).open(tmp_path, LESSON.replace("Where?", "<b>Where?</b>"))
    before = user.scenario
    lessons.export_slides(user.window)
    title, asked, answered, _, _, recap = texts_of((tmp_path / "slides.pdf").read_bytes())
    assert "Mine" in title and "So." in recap and user.scenario == before
    assert "<b>Where?</b>" in asked and "There." not in asked and "answer: 0.800" not in asked
    assert "There." in answered and "answer: 0.800" in answered


def test_what_is_covered_is_not_in_the_questions_slide(user):
    lesson = lesson_from(LESSON + 'cover = ["pseudo-counts", "sentence"]', "L")
    *_, asked, answered, _ = texts_of(slides_pdf(lesson, dark=True))
    for words in ("Hatched", "turn Beta"):
        assert words in answered and words not in asked


def test_the_command_exports_slides_and_refuses_what_does_not_apply(user, tmp_path):
    def export(*words):
        export_command.add_arguments(parser := ArgumentParser())
        export_command.run(parser.parse_args(["-o", str(tmp_path / "out.pdf"), *words]))
        return texts_of((tmp_path / "out.pdf").read_bytes())

    (path := tmp_path / "mine.toml").write_text(LESSON)
    assert len(export(str(path))) == 6 and "One toss hides" in export("--lesson", "5")[0]
    for words, message in (
        (["--lesson", "0"], "a number from 1"),
        ([str(path), "--sensitivity", "0.9"], "--sensitivity does not apply"),
        ([str(path), "-o", "x.png"], "must end in .pdf"),
    ):
        with pytest.raises(InputError, match=message):
            export(*words)

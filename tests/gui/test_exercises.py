"""The dialog that saves exercise sheets."""

import io
import re
import unicodedata

import numpy as np
import pypdfium2
import pytest
from pypdf import PdfReader
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from noisycoin.gui.teaching.exercises import dialog, printing
from noisycoin.gui.teaching.exercises.typesetting import Typesetter
from noisycoin.gui.widgets.dialogs import Button
from noisycoin.model.progress import ignore_progress
from noisycoin.model.teaching.exercises.sheets import make_sheets
from noisycoin.model.teaching.exercises.topics import TOPICS


def pages_of(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


class Teacher:
    def __init__(self, user):
        self.user, self.dialog = user, dialog.ExerciseDialog(user.window)
        self.dialog.show()

    def part(self, name):
        return self.dialog.findChild(QWidget, f"exercises:{name}")

    def save(self, count):
        self.part("count").setFocus()
        self.part("count").selectAll()
        QTest.keyClicks(self.part("count"), f"{count}\t")
        self.user.click(self.part("save"))
        self.user.wait_until(self.part("save").isEnabled)
        return self.part("note").text()


@pytest.fixture
def teacher(user, tmp_path, monkeypatch):
    monkeypatch.setattr(dialog, "choose_to_save", lambda *_: tmp_path / "week.pdf")
    return Teacher(user)


def test_sheets_and_key_are_separate_files(teacher, tmp_path):
    assert teacher.save(3) == "Saved 3 sheets as week.pdf, and the key as week-key.pdf."
    assert (pages_of(tmp_path / "week.pdf"), pages_of(tmp_path / "week-key.pdf")) == (9, 3)


def test_topics_can_be_left_out_but_not_all(user, teacher, tmp_path):
    for name in TOPICS:
        user.click(teacher.part(name))
    assert teacher.save(2) == "Choose at least one topic."
    user.click(teacher.part("evidence"))
    teacher.save(2)
    assert pages_of(tmp_path / "week.pdf") == 2


def test_an_old_key_is_not_replaced_unasked(user, teacher, tmp_path):
    (key := tmp_path / "week-key.pdf").write_text("old")
    user.answer(lambda box: box.button(Button.No).click())
    teacher.save(1)
    assert key.read_text() == "old" and not (tmp_path / "week.pdf").exists()


def test_a_failed_write_is_explained(teacher, tmp_path):
    (tmp_path / "week.pdf").mkdir()
    assert "week.pdf: cannot be written" in teacher.save(1)


def test_closing_cancels_the_work(user, teacher, tmp_path):
    teacher.part("count").setValue(500)
    user.click(teacher.part("save"))
    teacher.dialog.reject()
    assert teacher.part("save").isEnabled() and not list(tmp_path.glob("*.pdf"))


@pytest.mark.parametrize("is_key", [False, True])
def test_everything_is_printed_and_nothing_overlaps(user, monkeypatch, is_key):
    pages, draw = [], Typesetter.row

    def record(setter, painter, left, top, right, *cells):
        bottom, text = draw(setter, painter, left, top, right, *cells), cells[0][1]
        if ": sheet " in text:
            pages.append([])
        if text != "Name:":  # It stands beside the heading.
            pages[-1].append((top, bottom))
        return bottom

    monkeypatch.setattr(Typesetter, "row", record)
    sheets = make_sheets(2, 424242, TOPICS)
    if is_key:
        content = printing.key_pdf(sheets, 424242, ignore_progress)
    else:
        content = printing.sheets_pdf(sheets, printing.plots_for(sheets), ignore_progress)
    printed = letters("".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages))
    assert ("424242" in printed) == is_key
    for part in (part for sheet in sheets for problem in sheet for part in problem.parts):
        assert (letters(part.ask) in printed) != is_key
        assert letters(part.answer) in printed or not is_key
    assert len(pages) == (2 if is_key else 6)
    for page in pages:
        edges = [edge for block in sorted(page) for edge in block]
        assert edges == sorted(edges) and edges[-1] < 3 * 1065


def test_a_plot_to_read_is_printed_where_the_key_says(user):
    sheets = make_sheets(1, 5, ["reading_a_plot"])
    content = printing.sheets_pdf(sheets, printing.plots_for(sheets), ignore_progress)
    page = pypdfium2.PdfDocument(content)[0]
    red, _, blue = page.render(scale=3, rev_byteorder=True).to_numpy().astype(int).T[:3]
    blueness = (blue - red)[:, int(0.145 * red.shape[1]) :]  # Below the legend.
    is_curve = blueness > 120
    axis = np.flatnonzero(is_curve.any(axis=1))
    foot = np.flatnonzero(is_curve.any(axis=0))[-1]
    strip = blueness[:, foot - 22 : foot - 12]
    shaded = np.flatnonzero(((strip > 30) & (strip < 50)).all(axis=1))
    ends = (shaded[[0, -1]] - axis[0]) / (axis[-1] - axis[0])
    keyed = map(float, sheets[0][0].parts[0].answer.split(" to "))
    assert ends == pytest.approx(list(keyed), abs=0.02) and axis[-1] < 0.93 * len(red)


def letters(text):
    return re.sub(r"[^a-zA-Z0-9]", "", unicodedata.normalize("NFKC", text))

"""The import preview, driven by mouse and keyboard."""

import subprocess
import sys
from threading import Event

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QWidget

import main
from noisycoin.gui.document import Document
from noisycoin.gui.importing import import_file, import_text
from noisycoin.gui.importing.dialog import ImportDialog
from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.files.tables.text import book_of_text
from tests.model.test_tables_workbooks import TABLE, write_xlsx

LEFT = Qt.MouseButton.LeftButton


class Importer:
    def __init__(self, qtbot, tmp_path):
        self.qtbot, self.folder = qtbot, tmp_path
        self.parent = self._own_parent = QWidget()
        qtbot.addWidget(self.parent)
        self.document = Document(self.parent)

    @property
    def dialog(self):
        return self.parent.findChildren(ImportDialog)[-1]

    @property
    def outcome(self):
        return self.part("outcome").text()

    def part(self, name):
        return self.dialog.findChild(QWidget, f"import.{name}")

    def settle(self):
        self.qtbot.waitUntil(lambda: not self.dialog.job.is_busy, timeout=120_000)

    def paste(self, text, **options):
        import_text(self.parent, self.document, text, **options)
        self.settle()

    def open(self, content):
        (path := self.folder / "lab.csv").write_bytes(content)
        import_file(self.parent, self.document, path)
        self.settle()

    def pick(self, name, text):
        combo = self.part(name)
        assert combo.isVisible()
        row = combo.findText(text, Qt.MatchFlag.MatchContains)
        combo.showPopup()
        for key in (Qt.Key.Key_Home, *[Qt.Key.Key_Down] * row, Qt.Key.Key_Enter):
            self.qtbot.keyClick(combo.view(), key)
        self.settle()

    def answer(self, words):
        buttons = (self.part(f"answer{place}") for place in range(1, 10))
        self.qtbot.mouseClick(next(b for b in buttons if b.isVisible() and words in b.text()), LEFT)
        self.settle()

    def click_cell(self, name, row, column=0):
        view = self.part(name)
        box = view.visualRect(view.model().index(row, column))
        self.qtbot.mouseClick(view.viewport(), LEFT, pos=QPoint(box.left() + 8, box.center().y()))
        self.settle()

    def accept(self):
        self.qtbot.mouseClick(self.part("accept"), LEFT)
        return self.document.scenario


@pytest.fixture
def importer(qtbot, tmp_path):
    return Importer(qtbot, tmp_path)


def test_nothing_changes_until_import_which_is_one_undo_step(importer):
    importer.open(b"Lab 3\n\nid,side\n1,Heads\n2,tails\n3,\n4,H\n")
    cells = importer.part("cells").model()
    assert importer.dialog.windowModality() == Qt.WindowModality.WindowModal
    assert importer.outcome == "3 readings: 2 ones and 1 zero. 1 missing."
    assert importer.part("header").currentText() == "3  id, side"
    assert cells.index(4, 1).data() == "tails  → 0"
    assert importer.document.scenario == Scenario()
    assert importer.accept().data == Data(3, 2, 1, "101")
    importer.document.history.undo()
    assert importer.document.scenario == Scenario()


def test_a_third_value_must_be_mapped(importer):
    importer.paste("result\npos\nneg\n<b>unclear</b>\npos\n")
    assert "“<b>unclear</b>” (row 4)" in importer.outcome
    assert "--" not in importer.outcome
    assert importer.part("outcome").textFormat() == Qt.TextFormat.PlainText
    importer.qtbot.keyClick(importer.dialog, Qt.Key.Key_Return)
    assert importer.accept() == Scenario()
    importer.click_cell("values", 2, 5)
    assert importer.accept().data == Data(3, 2, 1, "101")


def test_blanks_are_mapped_by_keyboard(importer):
    importer.paste("name\tmember\na\tyes\nb\t\nc\t\n")
    assert "a blank could be a reading or missing" in importer.outcome
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Space, Qt.Key.Key_Return):
        importer.settle()
        importer.qtbot.keyClick(importer.dialog.focusWidget(), key)
    assert importer.document.scenario.data == Data(3, 1, 0, "100")


def test_a_column_is_chosen_from_the_list_or_by_its_number(importer):
    importer.paste("id,a,b\n1,1,0\n2,1,1\n3,0,0\n")
    assert "could be in “a” (2) and “b” (3)" in importer.outcome
    importer.pick("readings", "b")
    assert importer.dialog.found.data.readings == "010"
    header = importer.part("cells").horizontalHeader()
    place = QPoint(header.sectionViewportPosition(1) + header.sectionSize(1) // 2, 8)
    importer.qtbot.mouseClick(header.viewport(), LEFT, pos=place)
    importer.settle()
    assert importer.accept().data.readings == "110"


def test_wide_items_and_their_columns(importer):
    importer.paste("name,a,b,c\n007,1,0,1\n=x,1,1,\nz,0,0,0\n")
    importer.pick("layout", "wide")
    assert importer.outcome.startswith("3 items, with 8 readings")
    importer.click_cell("columns", 3)
    scenario = importer.accept()
    assert scenario.items.counts.names == ("007", "=x", "z")
    assert scenario.items.counts.successes == (1, 2, 0)
    assert scenario.data == Data(10, 8)


@pytest.mark.parametrize(("layout", "page"), [("long", "items"), ("One column", "denoising")])
def test_the_window_turns_to_what_was_imported(importer, user, layout, page):
    importer.parent, importer.document = user.window, user.window.document
    user.window.show_page("one-toss")
    importer.paste("item,label\nx,1\nx,0\ny,1\n")
    importer.pick("layout", layout)
    importer.accept()
    assert user.window.page_name == page


def test_long_items_suggest_their_column(importer):
    importer.paste("who,item,label\nann,x,1\nbo,x,0\ncy,y,1\n", as_items=True)
    assert importer.dialog.found.items.names == ("x", "y")
    importer.pick("item", "who")
    assert importer.accept().items.counts.names == ("ann", "bo", "cy")


def test_a_sheet_and_a_header_row_are_asked_for(importer):
    path = write_xlsx(importer.folder / "a.xlsx", May=TABLE, June=[["Heads"], ["H"], ["T"]])
    importer.open(path.read_bytes())
    assert "“May” and “June”" in importer.outcome
    importer.answer("June")
    assert "could be a column's name" in importer.outcome
    importer.answer("is a name")
    assert importer.accept().data.readings == "10"


def test_another_encoding_can_be_chosen(importer):
    importer.open("ответ\nда\nнет\nда\n".encode("cp1251"))
    importer.pick("encoding", "Cyrillic")
    assert "“да” (row 2) and “нет”" in importer.outcome
    importer.answer("“да” is one")
    assert importer.accept().data.readings == "101"


@pytest.mark.parametrize(("content", "cause"), [(b"", "empty"), (b"PK\x03\x04\0", "damaged")])
def test_a_bad_file_is_explained_and_changes_nothing(importer, content, cause):
    importer.open(content)
    assert cause in importer.outcome
    assert importer.accept() == Scenario()


def test_data_that_the_scenario_cannot_take_are_refused_in_place(importer):
    importer.document.edit({"noise.false_positive": {"alpha": 1, "beta": 9}})
    importer.paste("1\n0\n" * 500_001)
    importer.qtbot.mouseClick(importer.part("keep"), LEFT)
    assert importer.accept().data == Data(10, 8)
    assert "uncertain noise" in importer.outcome


def test_escape_cancels_a_read_that_is_under_way(importer):
    may_go_on = Event()

    def slow_book(choices):
        may_go_on.wait(10)
        return book_of_text("1\n0\n", choices)

    dialog = ImportDialog(importer.parent, importer.document, "slow.csv", slow_book, False)
    dialog.open()
    assert importer.outcome == "Reading…"
    with importer.qtbot.waitSignal(dialog.destroyed):
        importer.qtbot.keyClick(dialog, Qt.Key.Key_Escape)
        assert not dialog.job.is_busy
    may_go_on.set()
    assert importer.document.history.count() == 0


def test_a_row_that_may_be_a_total_is_asked_about(importer):
    importer.paste("word,label\nkind,1\nsad,0\nmean,1\n")
    assert "row 4" in importer.outcome and not importer.part("accept").isEnabled()
    importer.answer("Leave such rows out")
    assert importer.outcome.startswith("2 readings")
    importer.pick("totals", "Read them")
    assert importer.accept().data.readings == "101"


def test_a_click_on_a_columns_name_reads_it(importer):
    importer.paste("first,second\n1,0\n1,1\n0,0\n")
    importer.click_cell("cells", 0, 1)
    assert importer.accept().data.readings == "010"


def test_a_pasted_table_of_counts_is_one_click(importer):
    importer.paste("wynik\tliczba\npos\t1 206\nneg\t94\n")
    assert not importer.part("accept").isEnabled()
    importer.answer("stands for “liczba”")
    assert importer.part("values").model().index(0, 1).data() == "1,206"
    assert importer.accept().data == Data(1300, 1206)


def test_items_with_tested_and_positive_are_chosen_from_the_lists(importer):
    importer.paste("herd,cows,ill\na,30,2\nb,25,7\nc,40,0\n", as_items=True)
    importer.pick("each", "Tested and positive")
    importer.pick("tested", "cows")
    assert "two counts" in importer.outcome
    importer.pick("positive", "ill")
    counts = importer.accept().items.counts
    assert (counts.readings, counts.successes) == ((30, 25, 40), (2, 7, 0))


def test_an_import_asks_for_the_rates_and_assumes_none(importer):
    importer.paste("id,r\n1,1\n2,0\n3,0\n")
    assert "face value" in importer.part("reliability").text()
    assert importer.accept().noise == Noise(0, 0)
    importer.paste("id,r\n1,1\n2,0\n3,0\n")
    importer.qtbot.keyClicks(importer.part("sensitivity"), "103/122")
    assert "specificity too" in importer.part("reliability").text()
    assert not importer.part("accept").isEnabled()
    importer.qtbot.keyClicks(importer.part("specificity"), "99.5%")
    assert importer.accept().noise == Noise(0.005, UncertainRate(tested=122, correct=103))


def test_imported_repeats_teach_the_rates_unless_the_scenarios_are_kept(importer):
    text = "item,label\nx,1\nx,0\ny,1\ny,1\n"
    importer.paste(text, as_items=True)
    assert importer.accept().noise == Noise(UncertainRate(), UncertainRate())
    importer.document.history.undo()
    importer.paste(text, as_items=True)
    importer.qtbot.mouseClick(importer.part("keep"), LEFT)
    assert importer.accept().noise == Scenario().noise


@pytest.mark.parametrize("text", ["1\n0\n0\n", "1\t0\t0\n", "pos neg neg"])
def test_pasted_results_do_not_get_the_examples_rates(user, text):
    QApplication.clipboard().setText(text)
    user.window.files.paste()
    assert user.window.document.scenario.noise == Noise(0, 0)


def test_export_takes_a_data_file(tmp_path):
    (path := tmp_path / "a.csv").write_text("result,n\npos,50\nneg,3280\n")
    words = [sys.executable, main.__file__, "export", path, "--count", "n", "--report", "-o"]
    done = subprocess.run(
        [*words, tmp_path / "b.csv"], capture_output=True, encoding="utf-8", check=True
    )
    assert "face value" in done.stdout.splitlines()[1]
    assert str(51 / 3332)[:8] in (tmp_path / "b.csv").read_text("utf-8-sig")
    assert subprocess.run([*words, path], capture_output=True, check=False).returncode == 2

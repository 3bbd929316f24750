"""The Items page, driven as a user would."""

import csv

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox, QPushButton

from noisycoin.model.items import fit_items

from .user import LEFT

COUNTS = {
    "names": ["<b>bold</b>", "item 10", "=1+1", "item 9", "unread"],
    "readings": [5, 5, 4, 3, 0],
    "successes": [5, 0, 4, 1, 0],
    "missing": 2,
}


@pytest.fixture
def with_file(user):
    user.load(page="items", items={"counts": COUNTS})
    return user


def column(user, index):
    rows = user.find("items:table").model()
    return [rows.index(row, index).data() for row in range(rows.rowCount())]


def click_header(user, index):
    header = user.find("items:table").horizontalHeader()
    place = QPoint(header.sectionViewportPosition(index) + 20, header.height() // 2)
    QTest.mouseClick(header.viewport(), LEFT, pos=place)


def choose_file(user, path):
    def reply(dialog):
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    user.answer(reply)


def open_items(user, path):
    user.go("items")
    choose_file(user, path)
    user.click("items:open")
    accept = user.window.findChild(QPushButton, "import.accept")
    user.wait_until(accept.isEnabled, seconds=20)
    user.click(accept)


def test_the_slider_runs_from_one_model_to_the_other(user):
    user.go("items")
    user.slide("items.split", 0)
    assert "single-bit" in user.sentence
    assert user.card("items-rate").chart.caption.startswith("mean 0.667    95%: 0.158 to 0.987")
    user.slide("items.split", 1)
    assert "10 items × 1 reading (the fresh-bits model)" in user.sentence
    assert user.card("items-rate").chart.caption.startswith("mean 0.791    95%: 0.470 to 0.987")
    for name, colour in (("rate", "green"), ("rate", "single"), ("trade", "purple")):
        assert user.colour(user.card(f"items-{name}").plot, colour) > 100


def test_there_are_never_more_items_than_readings(user):
    user.go("items")
    user.type("items.split", 50)
    assert user.find("items.split").value() == user.scenario.items.split == 10
    user.type("data.trials", 4)
    assert user.find("items.split").value() == 4


def test_a_click_on_the_trade_chooses_the_split(user):
    user.go("items")
    plot = user.card("items-trade").plot
    QTest.mouseClick(plot.viewport(), LEFT, pos=plot.point(5, 0.1).toPoint())
    assert user.scenario.items.split == 5


@pytest.mark.parametrize(
    ("blocks", "words"),
    [
        ({"data": {"trials": 0, "successes": 0}}, "keeps its prior"),
        ({"data": {"trials": 1, "successes": 1}}, "1 item × 1 reading"),
        ({"data": {"trials": 10**9, "successes": 10**8}}, "< 1e-99"),
        ({"noise": {"false_positive": 0, "false_negative": 0}}, "impossible"),
        ({"noise": {"false_positive": 0, "false_negative": 1}}, "impossible"),
        ({"noise": {"false_positive": {}}, "items": {"zoom": True}}, "the rate is"),
    ],
)
def test_degenerate_budgets_get_a_sentence(user, blocks, words):
    user.load(page="items", **blocks)
    assert words in user.sentence
    assert all(card.chart.marks or card.chart.message for card in user.view.cards)


def test_the_table_starts_with_the_doubtful_and_sorts_by_any_column(with_file):
    QAbstractItemModelTester(with_file.find("items:table").model(), with_file.window)
    assert column(with_file, 0)[:2] == ["unread", "item 9"]
    assert column(with_file, 4) == ["doubtful 1", "doubtful 0", "1", "0", "1"]
    click_header(with_file, 0)
    assert column(with_file, 0) == ["<b>bold</b>", "=1+1", "item 9", "item 10", "unread"]
    click_header(with_file, 3)
    click_header(with_file, 3)
    chances = [float(text) for text in column(with_file, 3)]
    assert chances == sorted(chances, reverse=True)
    tip = with_file.find("items:table").model().index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert "&lt;b&gt;bold" in tip


def test_the_keyboard_sorts_too(with_file):
    with_file.find("items:table").setFocus()
    for keys in ("Ctrl+Home", "Right", "Return"):
        with_file.press(keys)
    assert column(with_file, 1) == ["0", "3", "4", "5", "5"]
    with_file.press("Return")
    assert column(with_file, 1) == ["5", "5", "4", "3", "0"]


def test_the_search_and_the_level_of_doubt(with_file):
    with_file.type("items.sure", 0.7)
    assert "1 doubtful" in with_file.sentence
    with_file.type("items:search", "ITEM")
    assert (column(with_file, 0), column(with_file, 4)) == (["item 9", "item 10"], ["0", "0"])


def test_a_drag_keeps_the_place_in_a_long_table(user):
    names = [f"item {number}" for number in range(100_000)]
    counts = {"names": names, "readings": [4] * 100_000, "successes": [0, 1, 2, 4] * 25_000}
    user.load(page="items", items={"counts": counts})
    bar, before = user.find("items:table").verticalScrollBar(), user.sentence
    bar.setValue(60_000)
    user.slide("noise.false_positive", 0.3)
    assert user.sentence != before and bar.value() == 60_000


def test_one_click_learns_the_noise_and_undo_takes_it_back(with_file):
    known = with_file.sentence
    with_file.click("items:learn")
    assert with_file.view.crowd_formulas.workings[0].text().startswith("Learned noise")
    assert with_file.sentence != known
    with_file.press("Ctrl+Z")
    assert with_file.sentence == known


def test_learning_offers_to_clear_readings_that_are_too_many_for_it(user):
    user.load(page="items", items={"counts": COUNTS}, data={"trials": 10**7, "successes": 5})
    before = user.scenario
    user.answer(lambda box: box.button(QMessageBox.StandardButton.Cancel).click())
    user.click("items:learn")
    assert user.scenario == before
    user.answer(lambda box: box.button(QMessageBox.StandardButton.Yes).click())
    user.click("items:learn")
    assert user.scenario.noise.is_uncertain and user.scenario.data.trials == 0
    user.window.activateWindow()
    user.wait_until(user.window.isActiveWindow)
    user.press("Ctrl+Z")
    assert user.scenario == before


def test_a_fit_that_is_out_of_date_cannot_be_saved(with_file, monkeypatch):
    monkeypatch.setattr("noisycoin.gui.pages.view._PATIENCE", 0)  # As if the fit were slow.
    with_file.document.edit({"noise.false_positive": {"alpha": 1.5, "beta": 7}})
    with_file.view.refresh()
    assert not with_file.view.table.save.isEnabled()
    with_file.settle()
    assert with_file.view.table.save.isEnabled()


def test_impossible_data_name_the_item_and_empty_the_table(with_file):
    with_file.type("noise.false_positive", 0)
    with_file.type("noise.false_negative", 0)
    assert "“item 9”" in with_file.sentence
    assert not column(with_file, 0) and not with_file.find("items:save").isEnabled()


def test_saving_writes_every_item_as_text(with_file, tmp_path):
    with_file.type("items:search", "9")
    choose_file(with_file, tmp_path / "out.csv")
    with_file.click("items:save")
    header, *rows = csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    scenario = with_file.scenario
    fit = fit_items(scenario.prior, scenario.noise, scenario.items.counts)
    assert header == ["item", "readings", "successes", "p_true"]
    assert rows[2][:3] == ["'=1+1", "4", "4"]
    assert [float(row[3]) for row in rows] == fit.p_true.tolist()


def test_items_are_opened_from_a_file_and_closed_again(user, tmp_path):
    (tmp_path / "in.csv").write_text("item,reading\na,1\na,1\nb,0\nb,0\nb,1\n")
    open_items(user, tmp_path / "in.csv")
    assert (column(user, 0), column(user, 1)) == (["b", "a"], ["3", "2"])
    user.click("items:close")
    assert [card.objectName() for card in user.view.cards] == [
        "items-rate",
        "items-trade",
        "items-dealt",
    ]

"""Raters, correlation and gold labels on the Items page, from the import on."""

import csv

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from noisycoin.gui.plots.marks import Text
from tests.model.crowds import crowd

from .test_importing import importer  # noqa: F401
from .test_items import choose_file, open_items
from .user import LEFT

# ruff: noqa: F811

MADE = crowd(150, 7, 6, contrary=1, shared=0.3, skill=(17, 3))
CSV = "item,worker,label,truth\n" + "".join(
    f"{item},<i>w{rater},{reading},{MADE.truth[item] if item < 40 else ''}\n"
    for item, rater, reading in zip(MADE.item, MADE.rater, MADE.reading, strict=True)
)


@pytest.fixture
def with_crowd(user, tmp_path):
    rows = (line.rpartition(",")[0] for line in CSV.splitlines())
    (tmp_path / "in.csv").write_text("\n".join(rows))
    open_items(user, tmp_path / "in.csv")
    return user


def click_row(user, name, row):
    table = user.find(name)
    place = table.visualRect(table.model().index(row, 0)).center()
    QTest.mouseClick(table.viewport(), LEFT, pos=place)
    user.settle()
    return table.model().index(row, 0).data()


def test_the_preview_offers_the_items_and_raters_that_it_sees(importer):
    importer.open(CSV.encode())
    buttons = importer.dialog.findChildren(QPushButton)
    offer = next(button for button in buttons if button.text().startswith("Read as items"))
    assert "worker" in offer.text()
    QTest.mouseClick(offer, LEFT)
    importer.settle()
    importer.pick("gold", "truth")
    items = importer.accept().items
    assert (len(items.counts.raters), items.counts.gold.count("?")) == (7, 110)
    assert items.learn_correlation


def test_selecting_an_item_shows_who_said_what(with_crowd):
    item = int(click_row(with_crowd, "items:table", 3))
    said = zip(MADE.rater[MADE.item == item], MADE.reading[MADE.item == item], strict=True)
    expected = {f"<i>w{rater} said {reading}" for rater, reading in said}

    def labels():
        marks = with_crowd.card("items-testimony").chart.marks
        return {mark.text.strip() for mark in marks if isinstance(mark, Text)}

    assert labels() == expected
    with_crowd.click("items.learn_correlation")
    assert labels() == expected
    with_crowd.click("items:deselect")
    assert with_crowd.view.cards[0].objectName() == "items-rate"


def test_the_contrary_rater_heads_the_table_and_is_saved(with_crowd, tmp_path):
    with_crowd.go("items", "raters")
    assert click_row(with_crowd, "raters:table", 0) == "<i>w0"
    assert "1 contrary" in with_crowd.sentence
    choose_file(with_crowd, tmp_path / "raters.csv")
    with_crowd.click("raters:save")
    rows = list(csv.DictReader((tmp_path / "raters.csv").read_text().splitlines()))
    assert {row["rater"] for row in rows if row["verdict"] == "contrary"} == {"<i>w0"}
    with_crowd.click("items.by_rater")
    assert "Tell the raters apart" in with_crowd.card("items-raters").chart.message


def test_a_few_raters_are_named_on_their_plot(with_crowd):
    with_crowd.go("items", "raters")
    marks = with_crowd.card("items-raters").chart.marks
    names = {mark.text for mark in marks if isinstance(mark, Text) and "<i>" in mark.text}
    assert "<i>w0" in names and len(names) >= 3


def test_a_student_shrinks_39_readings(user):
    user.go("items", "correlation")
    assert "39 readings count in full" in user.sentence
    user.type("items.correlation", 0.2)
    assert "39 readings are worth 4.5" in user.sentence
    assert "Without:" in user.card("items-reliability").chart.caption
    user.drag_handle(user.card("items-worth").plot, 0, 39, 20)
    assert user.scenario.items.correlation == pytest.approx(0.025, abs=0.003)

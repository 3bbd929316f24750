"""The help window, and the manual's pages that must follow the product."""

import re
import tomllib

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from noisycoin.gui.help.reader import slug
from noisycoin.gui.help.topics import DOCS, topics_in
from noisycoin.gui.help.typesetting import blocks_of, runs_of
from noisycoin.gui.help.window import HelpWindow
from noisycoin.gui.theme import current_theme

FILLER = "\n\nWords.\n" * 80
PAGES = {
    "README.md": "# Front\n\n[Zebra](pages/z.md#far-down) [Ant](a.md) [Web](https://example.invalid/)"
    " [Out](../out.md)\n\n![A picture](wide.png) ![Outside](../out.png)",
    "a.md": "# Ant\n\nA needle, and a **second** needle.\n\n| One | Two |\n|---|---|\n| 1 | 2 |",
    "b.md": "# Bee\n\nNot linked.",
    "pages/z.md": f"# `Zebra`\n\nA needle.{FILLER}\n## Far down\n\n[Up](../a.md){FILLER}",
}


@pytest.fixture
def manual(user, tmp_path):
    folder = tmp_path.resolve() / "docs"
    (folder / "pages").mkdir(parents=True)
    for name, text in PAGES.items():
        (folder / name).write_text(text)
    (tmp_path / "out.md").write_text("# Out")
    picture = QImage(3000, 300, QImage.Format.Format_RGB32)
    for path, colour in ((folder / "wide.png", "fresh"), (tmp_path / "out.png", "green")):
        picture.fill(current_theme().colour(colour))
        picture.save(str(path))
    window = HelpWindow(user.window, folder)
    window.bring_up(folder / "README.md")
    user.wait_until(window.isActiveWindow)
    return window


def click_link(manual, text):
    reader = manual.reader
    cursor = reader.document().find(text)
    cursor.setPosition(cursor.selectionStart() + 1)
    place = reader.cursorRect(cursor).center() + QPoint(1, 0)
    QTest.mouseClick(reader.viewport(), Qt.MouseButton.LeftButton, pos=place)


def listed(manual):
    rows = range(manual.list.count())
    return [manual.list.item(row).text() for row in rows if not manual.list.isRowHidden(row)]


def test_the_front_pages_topics_are_listed_in_its_order(manual):
    assert listed(manual) == ["Front", "Zebra", "Ant"]


def test_only_the_developers_pages_are_left_out_of_the_list():
    unlisted = {topic.path.name for topic in topics_in(DOCS) if not topic.is_listed}
    assert unlisted == {"architecture.md", "speed.md"}


def test_links_lead_to_a_heading_and_back(user, manual):
    click_link(manual, "Zebra")
    top = manual.reader.cursorForPosition(QPoint(30, 20))
    assert (manual.list.currentItem().text(), top.block().text()) == ("Zebra", "Far down")
    click_link(manual, "Up")
    assert manual.reader.path.name == "a.md"
    user.press("Alt+Left")
    assert manual.reader.cursorForPosition(QPoint(30, 20)).block().text() == "Far down"


@pytest.mark.parametrize(("text", "address"), [("Web", "example.invalid"), ("Out", "../out.md")])
def test_a_link_out_of_the_manual_is_only_shown(manual, text, address):
    click_link(manual, text)
    assert manual.reader.path.name == "README.md" and address in manual.note.text()


def test_pictures_fit_and_come_only_from_the_manual(user, manual):
    assert user.colour(manual.reader, "fresh") > 10_000 and user.colour(manual.reader, "green") == 0
    manual.resize(600, 500)
    QApplication.processEvents()
    assert manual.reader.horizontalScrollBar().maximum() == 0


def test_search_filters_and_enter_goes_through_the_matches(user, manual):
    user.press("Ctrl+F")
    QTest.keyClicks(manual.search, "NEEDLE")
    assert listed(manual) == ["Zebra", "Ant"]
    seen = []
    for _ in range(4):
        seen.append((manual.reader.path.name, manual.reader.textCursor().selectedText()))
        user.press("Return")
    assert seen == [(name, "needle") for name in ("z.md", "a.md", "a.md", "z.md")]
    QTest.keyClicks(manual.search, "ss")
    assert listed(manual) == [] and "No topic" in manual.note.text()


def test_it_follows_the_theme_and_the_zoom(user, manual):
    def heading_height():
        return manual.reader.cursorRect(QTextCursor(manual.reader.document())).height()

    before = heading_height()
    for keys in ("Ctrl+D", "Ctrl+=", "Ctrl+="):
        user.press(keys)
    assert current_theme().dark and heading_height() > 1.2 * before
    assert (
        user.colour(manual.reader, "paper") > 200_000 and user.colour(manual.reader, "single") > 50
    )


def test_the_help_menu_opens_one_window_that_blocks_nothing(user):
    user.press("F1")
    (window,) = user.window.findChildren(HelpWindow)
    assert window.isVisible() and not window.isModal()
    for title in ("Glossary", "Shortcuts", "Credits"):
        next(a for a in user.window.actions() if a.text().replace("&", "") == title).trigger()
        assert window.reader.toPlainText().startswith(title)
    assert user.window.findChildren(HelpWindow) == [window]


def test_every_page_of_the_manual_fits_and_its_links_lead_somewhere(user):
    window = HelpWindow(user.window, DOCS)
    window.show()
    window.resize(1040, 720)
    reader, headings, links = window.reader, set(), []
    for topic in topics_in(DOCS):
        window.bring_up(topic.path)
        QApplication.processEvents()
        assert reader.horizontalScrollBar().maximum() == 0, topic.path
        titles = [b.text() for b in blocks_of(reader.document()) if b.blockFormat().headingLevel()]
        headings |= {(topic.path, name) for name in ("", *map(slug, titles))}
        for _, form in runs_of(reader.document()):
            if form.isImageFormat():
                assert reader.file_at(QUrl(form.toImageFormat().name())), topic.path
            if form.isAnchor() and not (link := QUrl(form.anchorHref())).scheme():
                links.append((topic.path.name, (topic.path.parent / link.path()), link))
    for source, path, link in links:
        target = path.resolve() if link.path() else path / source
        if target.suffix == ".md" and target.is_relative_to(DOCS):
            assert (target, link.fragment()) in headings, (source, link.toString())


def test_the_list_of_shortcuts_is_the_windows(user):
    table = (DOCS / "shortcuts.md").read_text("utf-8").split("## ")[1]
    rows = re.findall(r"^\| (`.+`) \| (.+) \|$", table, re.MULTILINE)
    written = {name: set(re.findall(r"`(.+?)`", keys)) for keys, name in rows}
    real = {
        action.text().replace("&", "").rstrip("…"): {key.toString() for key in action.shortcuts()}
        for action in user.window.actions()
        if action.shortcuts()
    }
    standard = {
        key.toString()
        for each in QKeySequence.StandardKey
        for key in QKeySequence.keyBindings(each)
    }
    assert written.keys() == real.keys()
    for name, keys in real.items():
        assert keys - standard <= written[name] <= keys, name


def test_every_dependency_is_credited():
    project = tomllib.loads((DOCS.parent / "pyproject.toml").read_text("utf-8"))["project"]
    credits = (DOCS / "credits.md").read_text("utf-8").lower()
    for requirement in project["dependencies"]:
        assert re.match(r"[\w-]+", requirement)[0].lower() in credits

"""Exporting from the window: the menus' commands, and each plot's own menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from noisycoin.gui.pages.page import Page
from noisycoin.gui.pages.window import PageWindow
from noisycoin.gui.theme import current_theme
from noisycoin.gui.widgets.card import Card
from noisycoin.gui.widgets.dialogs import choose_to_save, complain
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import write_bytes

from .formats import image_of
from .numbers_dialog import NumbersDialog
from .outputs import FIGURE_KINDS, REPORT_KINDS, figure_file, figure_of, kind_of, report_file
from .tables import Table
from .waiting import is_ready, sections_of


def _name(page: Page, card: Card | None) -> str:
    view = page.view_key if len(page.view_titles) > 1 else ""
    return "-".join(filter(None, (page.objectName(), card.objectName() if card else view)))


def _save(
    window: PageWindow,
    parent: QWidget,
    name: str,
    kinds: dict[str, str],
    content: Callable[[str], bytes | None],
) -> None:
    """`content(kind)` gives the file's bytes, or None if the user has cancelled."""
    if not (path := choose_to_save(parent, "Export", name, kinds)):
        return
    try:
        if (made := content(kind_of(path, kinds))) is not None:
            write_bytes(path, made)
            window.notify(f"Exported {path.name}")
    except InputError as error:
        complain(parent, "Not exported", str(error))


def _save_figure(window: PageWindow, card: Card | None, kinds: dict[str, str]) -> None:
    page = window.page

    def content(kind: str) -> bytes | None:
        return figure_file(page, card, kind, current_theme().dark) if is_ready(page) else None

    _save(window, window, _name(page, card), kinds, content)


def _copy(window: PageWindow, card: Card | None) -> None:
    if is_ready(window.page):
        figure = figure_of(window.page, card, current_theme().dark)
        QApplication.clipboard().setImage(image_of(figure))
        window.notify(f"Copied the {'plot' if card else 'page'}")


def _show_numbers(window: PageWindow, card: Card | None) -> None:
    page = window.page
    if not is_ready(page):
        return
    cards = page.view.grid.framed.cards

    def save(dialog: QWidget, index: int, table: Table) -> None:
        kinds = {"csv": FIGURE_KINDS["csv"]}
        _save(window, dialog, _name(page, cards[index]), kinds, lambda _: table.csv())

    first = cards.index(card) if card in cards else 0
    NumbersDialog(window, [each.chart for each in cards], first, save).open()


def save_page(window: PageWindow) -> None:
    _save_figure(window, None, FIGURE_KINDS)


def copy_page(window: PageWindow) -> None:
    _copy(window, None)


def save_report(window: PageWindow) -> None:
    page = window.page

    def content(kind: str) -> bytes | None:
        sections = sections_of(page) if is_ready(page) else None
        return None if sections is None else report_file(page, sections, kind)

    _save(window, window, f"{page.objectName()}-report", REPORT_KINDS, content)


def show_numbers(window: PageWindow) -> None:
    """Starts on the plot that has the focus."""
    focused = (card for card in window.page.view.grid.framed.cards if card.plot.hasFocus())
    _show_numbers(window, next(focused, None))


def plot_menu(window: PageWindow, card: Card, global_point: QPoint) -> None:
    menu = QMenu(card)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.addAction("&Copy this plot", partial(_copy, window, card))
    for kind, text in (("png", "&PNG"), ("svg", "&SVG"), ("pdf", "P&DF"), ("csv", "CS&V")):
        # The chosen kind comes first, and the dialog still offers the others.
        kinds = {kind: FIGURE_KINDS[kind]} | FIGURE_KINDS
        menu.addAction(f"Save as {text}…", partial(_save_figure, window, card, kinds))
    menu.addSeparator()
    menu.addAction("&Numbers as a table", partial(_show_numbers, window, card))
    menu.popup(global_point)

"""What goes into a file of each kind. The window and the command both come through here."""

from collections.abc import Collection
from pathlib import Path

from noisycoin.gui.pages.page import Page
from noisycoin.gui.widgets.card import Card
from noisycoin.model.errors import InputError
from noisycoin.model.pages.section import Section

from . import formats
from .figures import Figure, page_figure, plot_figure
from .report import report_pdf
from .tables import page_table, plot_table, summary_table

FIGURE_KINDS = formats.KINDS | {"csv": "Numbers as CSV"}
REPORT_KINDS = {"pdf": "One-page PDF report", "csv": "Summary as CSV"}


def kind_of(path: Path, kinds: Collection[str]) -> str:
    if (kind := path.suffix.lower().removeprefix(".")) not in kinds:
        *others, last = (f".{each}" for each in kinds)
        endings = f"{', '.join(others)} or {last}" if others else last
        raise InputError(f"{path}: the name must end in {endings}")
    return kind


def figure_of(page: Page, card: Card | None, dark: bool) -> Figure:
    card = card or page.view.grid.enlarged
    return plot_figure(page, card, dark) if card else page_figure(page, dark)


def figure_file(page: Page, card: Card | None, kind: str, dark: bool) -> bytes:
    """One plot of a page, or with no `card` the whole of it."""
    if kind != "csv":
        return formats.figure_bytes(figure_of(page, card, dark), kind)
    if card := card or page.view.grid.enlarged:
        return plot_table(card.chart).csv()
    return page_table([each.chart for each in page.view.grid.framed.cards]).csv()


def report_file(page: Page, sections: list[Section], kind: str) -> bytes:
    return summary_table(sections).csv() if kind == "csv" else report_pdf(page, sections)

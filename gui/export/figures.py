"""A page or one plot, laid out for a 16:9 slide."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QPainter

from noisycoin.gui.pages.page import Page
from noisycoin.gui.theme import Theme
from noisycoin.gui.widgets.card import Card

from .grid import column_of
from .inputs import inputs_of
from .pieces import Piece, Words
from .tracing import traced_layout

SLIDE = QRectF(0, 0, 1920, 1080)
_MARGINS = QMarginsF(40, 26, 40, 24)
_PAGE_SCALE, _PLOT_SCALE = 1.85, 2.6
"""The largest type: 12 and 17 points on a slide. A crowded page takes less."""
_SPARE_HEIGHT = 1.12
"""Type shrinks before the plots are down to their least."""


@dataclass(frozen=True)
class Figure:
    title: str
    description: str
    theme: Theme
    content: Piece

    def draw(self, painter: QPainter, bounds: QRectF) -> None:
        painter.setFont(self.theme.font())
        painter.fillRect(bounds, self.theme.colour("paper"))
        self.content.draw(painter, bounds - _MARGINS)


def fitted(lay_out: Callable[[Theme], Piece], theme: Theme, room: QRectF) -> tuple[Theme, Piece]:
    """At the largest scale, up to that of `look`, at which it fits."""
    for shrink in range(20, 7, -1):
        smaller = Theme(theme.dark, theme.scale * shrink / 20)
        piece = lay_out(smaller)
        if piece.height(room.width()) * (_SPARE_HEIGHT if piece.deepens else 1) <= room.height():
            break
    return smaller, piece


def title_of(page: Page) -> str:
    has_views = len(page.view_titles) > 1
    return f"{page.title}: {page.view_titles[page.view_key]}" if has_views else page.title


def cards_of(page: Page) -> list[Card]:
    """The plots on show, in reading order."""
    return page.view.grid.framed.cards


def plots_of(page: Page, theme: Theme) -> Piece:
    layout = page.view.grid.layout()
    return (layout and traced_layout(layout, theme)) or Piece()


def _figure(
    page: Page, title: str, description: str, theme: Theme, parts: Callable[[Theme], list[Piece]]
) -> Figure:
    inputs = "   ·   ".join(inputs_of(page))

    def lay_out(theme: Theme) -> Piece:
        footer = Words(inputs, theme, "muted", 0.85 * min(_PAGE_SCALE / theme.scale, 1))
        return column_of([*parts(theme), footer], theme.px(6), shares=(0, 1))

    return Figure(title, description, *fitted(lay_out, theme, SLIDE - _MARGINS))


def page_figure(page: Page, dark: bool) -> Figure:
    title, sentence = title_of(page), page.view.sentence.text()

    def parts(theme: Theme) -> list[Piece]:
        heading = Words(title, theme, size=3.1 / theme.scale, bold=True)
        return [heading, plots_of(page, theme), Words(sentence, theme, size=1.08)]

    return _figure(page, title, sentence, Theme(dark, _PAGE_SCALE), parts)


def plot_figure(page: Page, card: Card, dark: bool) -> Figure:
    chart = card.chart

    def parts(theme: Theme) -> list[Piece]:
        body = traced_layout(card.column, theme, skip=(card.caption,)) or Piece()
        return [Piece(), body, Words(chart.caption, theme)]

    return _figure(page, chart.title, chart.description, Theme(dark, _PLOT_SCALE), parts)

"""A page or one plot, laid out for a 16:9 slide."""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainter

from noisycoin.gui.pages.layout import Layout
from noisycoin.gui.pages.page import Page
from noisycoin.gui.theme import Theme
from noisycoin.gui.widgets.card import Card

from .arrangement import Arrangement
from .pdf import Draw
from .text import TextBlock, paragraph

SLIDE = QRectF(0, 0, 1920, 1080)
_ROOM = SLIDE - QMarginsF(40, 26, 40, 24)
_PAGE_SCALE, _PLOT_SCALE = 1.85, 2.6
"""The largest type: 12 and 17 points on a slide. A crowded page takes less."""
SPARE_HEIGHT = 1.12
"""The margin kept above the least height, so that text shrinks before the plots are cramped."""


@dataclass(frozen=True)
class Figure:
    title: str
    description: str
    theme: Theme
    content: Draw

    def draw(self, painter: QPainter, bounds: QRectF) -> None:
        painter.setFont(self.theme.font())
        painter.fillRect(bounds, self.theme.colour("paper"))
        self.content(painter, _ROOM)


def shrinking(theme: Theme) -> Iterator[Theme]:
    """The theme, and then ever smaller ones, to try until something fits."""
    return (Theme(theme.dark, theme.scale * twentieths / 20) for twentieths in range(20, 7, -1))


def title_of(page: Page) -> str:
    """The scenario's title, if it has one, and then the view's."""
    has_views = len(page.view_titles) > 1
    view = f"{page.title}: {page.view_titles[page.view_key]}" if has_views else page.title
    return "  ·  ".join(filter(None, (" ".join(page.document.scenario.title.split()), view)))


def _slide(
    page: Page, layout: Layout, largest: Theme, heading: str = "", sentence: str = ""
) -> tuple[Theme, Draw]:
    """The panels between a heading and a sentence, above the inputs, in the largest type to fit."""
    inputs, width = "   ·   ".join(page.notes.inputs), _ROOM.width()
    story = " ".join(page.document.scenario.story.split()) if heading else ""
    for theme in shrinking(largest):
        small = 0.85 * min(_PAGE_SCALE / theme.scale, 1)
        title = paragraph(heading, theme, size=3.1 / theme.scale, bold=True)
        head = TextBlock(title + paragraph(story, theme, "muted", small), theme, width)
        words = paragraph(sentence, theme, size=1.08)
        foot = TextBlock(words + paragraph(inputs, theme, "muted", small, above=6), theme, width)
        panels, gap = Arrangement(layout, theme, width), theme.px(6)
        around = QMarginsF(0, head.height + gap, 0, foot.height + gap)
        if SPARE_HEIGHT * (panels.least_height + around.top() + around.bottom()) <= _ROOM.height():
            break

    def draw(painter: QPainter, bounds: QRectF) -> None:
        head.draw(painter, bounds.topLeft())
        panels.draw(painter, bounds - around)
        foot.draw(painter, bounds.bottomLeft() - QPointF(0, foot.height))

    return theme, draw


def page_figure(page: Page, dark: bool) -> Figure:
    title, sentence, layout = title_of(page), page.view.sentence.text(), page.view.grid.declared
    return Figure(title, sentence, *_slide(page, layout, Theme(dark, _PAGE_SCALE), title, sentence))


def plot_figure(page: Page, card: Card, dark: bool) -> Figure:
    chart, theme = card.chart, Theme(dark, _PLOT_SCALE)
    return Figure(chart.title, chart.description, *_slide(page, Layout.alone(card), theme))

"""Each kind of panel as a figure shows it, with none of its controls."""

from bisect import bisect
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from noisycoin.gui.plots.rendering import draw_chart
from noisycoin.gui.theme import Theme
from noisycoin.gui.widgets.card import DIAGRAM_SIZE, Card
from noisycoin.gui.widgets.formulas import Formulas
from noisycoin.gui.widgets.panel import Panel
from noisycoin.gui.widgets.titled_table import TitledTable
from noisycoin.model.text.formatting import counted

from .text import TextBlock, paragraph

_LEAST_PLOT_HEIGHT = 118
_LEAST_ROWS = 6
_WIDEST_FORMULA, _WIDEST_CELL = 0.6, 0.3
"""As shares of the panel's width."""


class Contents(Protocol):
    """What a panel holds, laid out at a width."""

    least_height: float

    def draw(self, painter: QPainter, bounds: QRectF) -> None: ...


class PlotContents:
    def __init__(self, card: Card, theme: Theme, width: float) -> None:
        self._chart, self._diagram, self._theme = card.chart, card.diagram, theme
        self._corner = QSizeF(DIAGRAM_SIZE) * (theme.scale if card.diagram else 0)
        title = paragraph(card.chart.title, theme, card.colour, bold=True)
        self._title = TextBlock(title, theme, width - self._corner.width())
        self._caption = TextBlock(paragraph(card.chart.caption, theme), theme, width)
        self._head = max(self._title.height, self._corner.height())
        self.caption_room = self._caption.height
        """Plots side by side are given the same, so that their axes line up."""
        plot = max(_LEAST_PLOT_HEIGHT, card.chart.least_height)
        self.least_height = self._head + theme.px(plot + 8) + self.caption_room

    def draw(self, painter: QPainter, bounds: QRectF) -> None:
        theme, foot = self._theme, self.caption_room and self.caption_room + self._theme.px(5)
        middle = QPointF(0, (self._head - self._title.height) / 2)
        self._title.draw(painter, bounds.topLeft() + middle)
        if self._diagram:
            corner = QRectF(QPointF(), self._corner)
            corner.moveTopRight(bounds.topRight())
            draw_chart(painter, QRectF(corner.toRect()), self._diagram, theme)
        plot = bounds.adjusted(0, self._head + theme.px(3), 0, -foot)
        draw_chart(painter, QRectF(plot.toRect()), self._chart, theme)
        self._caption.draw(painter, bounds.bottomLeft() - QPointF(0, self.caption_room))


class _FormulaContents:
    def __init__(self, panel: Formulas, theme: Theme, width: float) -> None:
        self._theme, sizes = theme, [formula.size_in(theme) for formula in panel.typeset]
        self._width = min(max(size.width() for size in sizes), _WIDEST_FORMULA * width)
        self._indent = self._width + theme.px(14)
        self._rows = []
        for formula, size, label in zip(panel.typeset, sizes, panel.workings, strict=True):
            working = TextBlock(paragraph(label.text(), theme), theme, width - self._indent)
            height = max(size.height() * min(self._width / size.width(), 1), working.height)
            self._rows.append((formula, working, height + theme.px(3)))
        self.least_height = sum(height for _, _, height in self._rows)

    def draw(self, painter: QPainter, bounds: QRectF) -> None:
        left, top = bounds.left(), bounds.top()
        for formula, working, height in self._rows:
            formula.draw(painter, QRectF(left, top, self._width, height), self._theme)
            working.draw(painter, QPointF(left + self._indent, top + (height - working.height) / 2))
            top += height


class _TableContents:
    """As many of a table's first rows as fit, and how many more there are."""

    def __init__(self, panel: TitledTable, theme: Theme, width: float) -> None:
        self._title, self._model, self._theme, self._width = panel.title, panel.model, theme, width
        self.least_height = self._first(_LEAST_ROWS).height

    def _row(self, texts: list[object], *, is_header: bool = False) -> str:
        theme = self._theme
        metrics, room = QFontMetrics(theme.font(0.95)), int(_WIDEST_CELL * self._width)
        rule = theme.colour("muted" if is_header else "grid").name()
        style = f"border-bottom: 1px solid {rule}; padding: {theme.px(1.5)}px 0"
        lines = (" ".join(str(text).split()) for text in texts)
        short = (metrics.elidedText(line, Qt.TextElideMode.ElideRight, room) for line in lines)
        cells = (paragraph(text, theme, size=0.95, bold=is_header) for text in short)
        return "<tr>" + "".join(f'<td style="{style}">{cell}</td>' for cell in cells) + "</tr>"

    def _first(self, most: int) -> TextBlock:
        model, theme, total = self._model, self._theme, self._model.rowCount()
        columns = range(model.columnCount())
        names = [model.headerData(column, Qt.Orientation.Horizontal) for column in columns]
        rows = [self._row(names, is_header=True)] + [
            self._row([model.index(row, column).data() for column in columns])
            for row in range(min(most, total))
        ]
        rest = f"and {counted(total - most, 'more row')}" if most < total else ""
        style = f"border-collapse: collapse; margin-top: {theme.px(3)}px"
        markup = (
            f"{paragraph(self._title, theme, bold=True)}"
            f'<table width="100%" style="{style}">{"".join(rows)}</table>'
            f"{paragraph(rest, theme, 'muted', 0.92, above=2)}"
        )
        return TextBlock(markup, theme, self._width)

    def draw(self, painter: QPainter, bounds: QRectF) -> None:
        room = bounds.height()
        at_most = min(self._model.rowCount(), int(room / self._theme.font(0.95).pixelSize()))
        more = range(_LEAST_ROWS + 1, at_most + 1)
        extra = bisect(more, room, key=lambda most: self._first(most).height)
        self._first(_LEAST_ROWS + extra).draw(painter, bounds.topLeft())


def contents_of(panel: Panel, theme: Theme, width: float) -> Contents:
    match panel:
        case Card():
            return PlotContents(panel, theme, width)
        case Formulas():
            return _FormulaContents(panel, theme, width)
        case TitledTable():
            return _TableContents(panel, theme, width)
    raise TypeError(f"a figure cannot show a {type(panel).__name__}")

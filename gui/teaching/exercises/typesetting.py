"""Rows of plain text for the sheets. Most recur on every sheet, so each is laid out only once."""

from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QPainter, QTextLayout

from noisycoin.gui.theme import ColourRole, Theme
from noisycoin.model.teaching.lessons.placeholders import unbroken

_MOST_KEPT = 2000


class Column(NamedTuple):
    """Where a cell starts, in pixels at normal zoom, and its type."""

    start: float
    size: float = 1.0
    colour: ColourRole = "text"
    bold: bool = False


class Typesetter:
    """Draws rows of cells, each wrapped within its column. Use one on one thread only."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._styles: dict[Column, tuple[QFont, QColor]] = {}
        self._cells: dict[tuple[str, Column, float], tuple[QTextLayout, float]] = {}

    def _cell(self, text: str, column: Column, width: float) -> tuple[QTextLayout, float]:
        """The layout, and its height."""
        if found := self._cells.get((text, column, width)):
            return found
        if column not in self._styles:
            font = self._theme.font(column.size, bold=column.bold)
            self._styles[column] = font, self._theme.colour(column.colour)
        if len(self._cells) > _MOST_KEPT:
            self._cells.clear()
        layout, height = QTextLayout(unbroken(text), self._styles[column][0]), 0.0
        layout.setCacheEnabled(True)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, height))
            height += line.height()
        layout.endLayout()
        self._cells[text, column, width] = layout, height
        return layout, height

    def height(self, text: str, column: Column, width: float) -> float:
        return self._cell(text, column, width)[1]

    def row(
        self, painter: QPainter, left: float, top: float, right: float, *cells: tuple[Column, str]
    ) -> float:
        """Draws a row, and returns its bottom."""
        starts = [left + column.start * self._theme.scale for column, _ in cells]
        tallest = 0.0
        for (column, text), start, end in zip(cells, starts, [*starts[1:], right], strict=True):
            layout, height = self._cell(text, column, end - start)
            painter.setPen(self._styles[column][1])
            layout.draw(painter, QPointF(start, top))
            tallest = max(tallest, height)
        return top + tallest

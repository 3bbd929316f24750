"""The smallest parts of a figure: words, plots, formulas and tables."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen, QTextLayout, QTextOption

from noisycoin.gui.plots.chart import Chart
from noisycoin.gui.plots.rendering import draw_chart
from noisycoin.gui.theme import ColourRole, Theme
from noisycoin.gui.widgets.formulas import Typeset
from noisycoin.model.text.formatting import counted

_LEAST_PLOT_HEIGHT = 118
_LEAST_ROWS = 6


class Piece:
    """Something to lay out and draw. On its own it is a blank."""

    width = 0.0
    """What it would like to have."""
    widens = False
    deepens = False
    """Whether it has a use for more width, or more height."""

    def height(self, width: float) -> float:
        """The least that it needs, at this width."""
        return 0.0

    def draw(self, painter: QPainter, bounds: QRectF) -> None:
        """Draws it inside the bounds."""


class Words(Piece):
    """Plain text. It is wrapped here, so that every format breaks its lines alike."""

    widens = True

    def __init__(
        self,
        text: str,
        theme: Theme,
        colour: ColourRole = "text",
        size: float = 1.0,
        bold: bool = False,
    ) -> None:
        self._paragraphs, self._font = text.splitlines(), theme.font(size, bold=bold)
        self._colour, self._metrics = theme.text_colour(colour), QFontMetricsF(self._font)
        self._wrapped: dict[float, list[str]] = {}
        self.width = max(map(self._metrics.horizontalAdvance, self._paragraphs), default=0.0) + 2

    def _wrap(self, paragraph: str, width: float) -> list[str]:
        layout, option = QTextLayout(paragraph, self._font), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        units, lines = paragraph.encode("utf-16-le", "replace"), []
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            # Qt counts in units of UTF-16.
            lines.append(units[2 * line.textStart() :][: 2 * line.textLength()].decode("utf-16-le"))
        layout.endLayout()
        return lines

    def lines(self, width: float) -> list[str]:
        if width not in self._wrapped:
            wrapped = [self._wrap(paragraph, width) for paragraph in self._paragraphs]
            self._wrapped[width] = [line.rstrip() for lines in wrapped for line in lines]
        return self._wrapped[width]

    def height(self, width: float) -> float:
        return len(self.lines(width)) * self._metrics.lineSpacing()

    def draw(self, painter: QPainter, bounds: QRectF) -> None:
        painter.setFont(self._font)
        painter.setPen(self._colour)
        baseline = bounds.center().y() - self.height(bounds.width()) / 2 + self._metrics.ascent()
        for line in self.lines(bounds.width()):
            painter.drawText(QPointF(bounds.left(), baseline), line)
            baseline += self._metrics.lineSpacing()


class Picture(Piece):
    """A chart, without its title and caption. Sizes that are not given follow the room."""

    def __init__(
        self, chart: Chart, theme: Theme, width: float | None = None, height: float | None = None
    ) -> None:
        self._chart, self._theme = chart, theme
        self.widens, self.deepens = width is None, height is None
        self.width = (width or 2 * _LEAST_PLOT_HEIGHT) * theme.scale
        self._height = (height or _LEAST_PLOT_HEIGHT) * theme.scale

    def height(self, width: float) -> float:
        return self._height

    def draw(self, painter: QPainter, bounds: QRectF) -> None:
        draw_chart(painter, QRectF(bounds.toRect()), self._chart, self._theme)


class Maths(Piece):
    def __init__(self, formula: Typeset, theme: Theme) -> None:
        self._formula, self._theme = formula, theme
        self._size = formula.size_in(theme)
        self.width = self._size.width()

    def height(self, width: float) -> float:
        return self._size.height() * min(width / self.width, 1.0)

    def draw(self, painter: QPainter, bounds: QRectF) -> None:
        self._formula.draw(painter, bounds, self._theme)


class FirstRows(Piece):
    """As many of a table's rows as fit, and how many more there are. `rows[0]` is the header."""

    widens = True

    def __init__(self, rows: Sequence[Sequence[str]], total: int, theme: Theme) -> None:
        self._rows, self._total, self._theme = rows, total, theme
        self._fonts = theme.font(0.95, bold=True), theme.font(0.95)
        self._metrics = [QFontMetricsF(font) for font in self._fonts]
        self._line, self._gap = self._metrics[0].height() + theme.px(4), theme.px(10)
        self._widths = [
            self._gap + max(self._length(number, cell) for number, cell in enumerate(column))
            for column in zip(*rows, strict=True)
        ]
        self.width = sum(self._widths)
        self.deepens = total > _LEAST_ROWS

    def _length(self, row: int, cell: str) -> float:
        return self._metrics[row > 0].horizontalAdvance(cell)

    def height(self, width: float) -> float:
        return (1 + min(self._total, _LEAST_ROWS)) * self._line

    def _columns(self, width: float) -> list[float]:
        """Where room is short, the widest columns give way first."""
        if width >= self.width:
            return [each * width / self.width for each in self._widths]
        ordered = sorted(self._widths)
        caps = [
            (width - sum(ordered[:kept])) / (len(ordered) - kept) for kept in range(len(ordered))
        ]
        return [min(each, max(caps)) for each in self._widths]

    def _draw_row(self, painter: QPainter, box: QRectF, number: int) -> None:
        metrics, theme, left = self._metrics[number > 0], self._theme, box.left()
        painter.setPen(QPen(theme.colour("grid" if number else "muted"), 1))
        painter.drawLine(QLineF(box.bottomLeft(), box.bottomRight()))
        painter.setPen(theme.colour("text"))
        painter.setFont(self._fonts[number > 0])
        baseline = box.center().y() + metrics.capHeight() / 2
        for cell, width in zip(self._rows[number], self._columns(box.width()), strict=True):
            text = metrics.elidedText(cell, Qt.TextElideMode.ElideRight, width - self._gap + 1)
            painter.drawText(QPointF(left, baseline), text)
            left += width

    def draw(self, painter: QPainter, bounds: QRectF) -> None:
        room = math.floor(bounds.height() / self._line + 0.01) - 1
        shown = self._total if self._total <= room else min(room - 1, len(self._rows) - 1)
        box = QRectF(bounds.left(), bounds.top(), bounds.width(), self._line)
        for number in range(min(shown + 1, len(self._rows))):
            self._draw_row(painter, box, number)
            box.translate(0, self._line)
        if shown < self._total:
            rest = f"and {counted(self._total - shown, 'more row')}"
            Words(rest, self._theme, "muted", 0.92).draw(painter, box)

"""The row of named marks above a plot."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from noisycoin.gui.theme import Theme

from .chart import Chart
from .marks import Area, Bars, Boxes, Line, Mark, Points, Rule, Segments
from .pens import brush, pen, symbol_path
from .shapes import hatch

_STYLES = ("colour", "dash", "symbol", "hollow", "opacity", "hatched", "shape")


def legend_key(chart: Chart) -> list[object]:
    """Equal for two charts whose legends look the same."""
    named = [mark for mark in chart.marks if mark.name and chart.legend]
    return [(mark.name, *[getattr(mark, style, None) for style in _STYLES]) for mark in named]


class Legend:
    """Marks of one name share an entry, such as a line and its points."""

    def __init__(self, chart: Chart, width: float, theme: Theme) -> None:
        self._theme, self._metrics = theme, QFontMetricsF(theme.font(0.92))
        named: dict[str, list[Mark]] = {}
        for mark in chart.marks if chart.legend else ():
            if mark.name:
                named.setdefault(mark.name, []).append(mark)
        self._entries: list[tuple[QRectF, str, list[Mark]]] = []
        swatch, line = theme.px(20), self._metrics.height() + theme.px(1)
        left = top = 0.0
        for name, marks in named.items():
            room = width - swatch - theme.px(5)
            text = self._metrics.elidedText(name, Qt.TextElideMode.ElideRight, room)
            length = swatch + theme.px(5) + self._metrics.horizontalAdvance(text)
            if left and left + length > width:
                left, top = 0.0, top + line
            self._entries.append((QRectF(left, top, swatch, line), text, marks))
            left += length + theme.px(12)
        self.height = top + line if named else 0.0

    def draw(self, painter: QPainter, corner: QPointF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for place, text, marks in self._entries:
            box = place.translated(corner)
            for mark in marks:
                self._draw_swatch(painter, box, mark)
            painter.setPen(self._theme.colour("muted"))
            baseline = box.center().y() + self._metrics.capHeight() / 2
            painter.drawText(QPointF(box.right() + self._theme.px(5), baseline), text)

    def _draw_swatch(self, painter: QPainter, box: QRectF, mark: Mark) -> None:
        theme, centre = self._theme, box.center()
        if isinstance(mark, Line | Rule | Segments):
            painter.setPen(pen(theme, mark.colour, min(mark.width, 3), mark.dash))
            painter.drawLine(QLineF(box.left(), centre.y(), box.right(), centre.y()))
        elif isinstance(mark, Points):
            painter.setPen(pen(theme, mark.colour, 1.2))
            painter.setBrush(brush(theme, "paper" if mark.hollow else mark.colour))
            painter.drawPath(symbol_path(mark.symbol, theme.px(8)).translated(centre))
        elif isinstance(mark, Boxes) and mark.shape == "round":
            painter.setPen(pen(theme, mark.colour, 1.2))
            painter.setBrush(brush(theme, mark.colour, mark.opacity))
            painter.drawEllipse(centre, theme.px(5), theme.px(5))
        else:
            patch = box.adjusted(theme.px(3), theme.px(3), -theme.px(3), -theme.px(3))
            opacity = mark.opacity if isinstance(mark, Area | Bars | Boxes) else 0.85
            painter.fillRect(patch, brush(theme, mark.colour, opacity))
            if isinstance(mark, Boxes) and mark.hatched:
                hatch(painter, patch, theme, mark.colour)
            if isinstance(mark, Bars | Boxes):
                painter.setPen(pen(theme, mark.colour, 1.2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(patch)

"""pyqtgraph's legend, as rows of plain text that wrap above the plot."""

from collections.abc import Collection
from typing import Any

import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import drawSymbol
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from noisycoin.gui.theme import Theme

from .axis_item import TEXT_SIZE
from .chart import Chart
from .items import hatching
from .marks import Area, Bars, Boxes, Line, Mark, Points, Rule, Segments
from .pens import NO_PEN, SYMBOLS, brush, pen

_STYLES = ("name", "colour", "dash", "symbol", "hollow", "opacity", "hatched", "shape")
_SWATCH, _GAP, _SPACING = 20, 5, 12


def legend_key(chart: Chart) -> list[object]:
    """Equal for two charts whose legends look the same."""
    named = [mark for mark in chart.marks if mark.name and chart.legend]
    return [chart.hidden, *([getattr(mark, style, None) for style in _STYLES] for mark in named)]


def _entries(
    marks: Collection[Mark], width: float, theme: Theme
) -> list[tuple[list[Mark], str, QRectF]]:
    """For each name: its marks, the name cut to fit, and its place in rows of this width."""
    named: dict[str, list[Mark]] = {}
    for mark in marks:
        named.setdefault(mark.name, []).append(mark)
    named.pop("", None)
    metrics, lead = QFontMetricsF(theme.font(TEXT_SIZE)), theme.px(_SWATCH) + theme.px(_GAP)
    left, top, line, entries = 0, 0, round(metrics.height()) + theme.px(1), []
    for name, alike in named.items():
        text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, width - lead)
        length = lead + round(metrics.horizontalAdvance(text)) + 1
        if left and left + length > width:
            left, top = 0, top + line
        entries.append((alike, text, QRectF(left, top, length, line)))
        left += length + theme.px(_SPACING)
    return entries


def legend_height(chart: Chart, width: float, theme: Theme) -> int:
    entries = _entries(chart.marks if chart.legend else (), width, theme)
    return round(entries[-1][2].bottom()) if entries else 0


class Swatch(pg.ItemSample):
    """One entry: a sample of the marks that share a name, and the name. A click on it is sent."""

    def __init__(self, legend: pg.LegendItem) -> None:
        super().__init__(None)
        self.setParentItem(legend)
        self.setCacheMode(legend.cacheMode())
        self.sigClicked.connect(legend.sigSampleClicked)
        self._box = QRectF()

    def set_data(
        self, marks: list[Mark], text: str, box: QRectF, theme: Theme, shown: bool
    ) -> None:
        self.prepareGeometryChange()
        self.name, self._text, self._theme, self._is_shown = marks[0].name, text, theme, shown
        has_patch = any(isinstance(mark, Area) for mark in marks)
        self._marks = [mark for mark in marks if not (has_patch and isinstance(mark, Segments))]
        self._box = box.translated(-box.topLeft())
        self.setPos(box.topLeft())
        self.update()

    def boundingRect(self) -> QRectF:
        return self._box

    def shape(self) -> Any:
        return pg.QtWidgets.QGraphicsItem.shape(self)

    def mouseClickEvent(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            event.accept()
            self.sigClicked.emit(self.name)

    def paint(self, painter: QPainter, *_: object) -> None:
        theme, box = self._theme, QRectF(0, 0, self._theme.px(_SWATCH), self._box.height())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = theme.font(TEXT_SIZE).__copy__()
        font.setStrikeOut(not self._is_shown)
        painter.setFont(font)
        painter.setPen(theme.colour("muted"))
        baseline = box.center().y() + QFontMetricsF(font).capHeight() / 2
        painter.drawText(QPointF(box.right() + theme.px(_GAP), baseline), self._text)
        painter.setOpacity(1 if self._is_shown else 0.25)
        for mark in self._marks:
            painter.save()
            _draw_sample(painter, box, mark, theme)
            painter.restore()


def _draw_sample(painter: QPainter, box: QRectF, mark: Mark, theme: Theme) -> None:
    centre, outline = box.center(), QPen(pen(theme, mark.colour, 1.2))
    opacity = getattr(mark, "opacity", 1.0)
    if isinstance(mark, Line | Rule | Segments):
        painter.setPen(pen(theme, mark.colour, min(mark.width, 3), mark.dash, opacity))
        painter.drawLine(QLineF(box.left(), centre.y(), box.right(), centre.y()))
    elif isinstance(mark, Points):
        painter.translate(centre)
        outline.setWidthF(outline.widthF() / theme.px(8))
        fill = brush(theme, "paper" if mark.hollow else mark.colour)
        drawSymbol(painter, SYMBOLS[mark.symbol], theme.px(8), outline, fill)
    else:
        patch = box.adjusted(theme.px(3), theme.px(3), -theme.px(3), -theme.px(3))
        painter.setPen(outline if isinstance(mark, Bars | Boxes) else NO_PEN)
        painter.setBrush(brush(theme, mark.colour, min(opacity, 0.85)))
        if isinstance(mark, Boxes) and mark.shape == "round":
            painter.drawEllipse(centre, theme.px(5), theme.px(5))
            return
        painter.drawRect(patch)
        if isinstance(mark, Boxes) and mark.hatched:
            painter.setPen(pen(theme, mark.colour, 1))
            painter.drawLines(hatching(patch, theme.px(7)))


class WrappingLegend(pg.LegendItem):
    """pyqtgraph's own entries read names as HTML, and stand in columns of one width."""

    def __init__(self) -> None:
        super().__init__(frame=False, sampleType=Swatch)
        self.setFlag(self.GraphicsItemFlag.ItemIgnoresTransformations, False)
        self.setFlag(self.GraphicsItemFlag.ItemHasNoContents)
        self.all_swatches: list[Swatch] = []

    @property
    def swatches(self) -> list[Swatch]:
        return [each for each in self.all_swatches if each.isVisible()]

    def show_marks(
        self, marks: Collection[Mark], hidden: Collection[str], width: float, theme: Theme
    ) -> float:
        """Lays out an entry for each name, and returns their height."""
        entries = _entries(marks, width, theme)
        self.all_swatches += [Swatch(self) for _ in range(len(entries) - len(self.all_swatches))]
        for swatch, (alike, text, box) in zip(self.all_swatches, entries, strict=False):
            swatch.set_data(alike, text, box, theme, alike[0].name not in hidden)
        for place, swatch in enumerate(self.all_swatches):
            swatch.setVisible(place < len(entries))
        return entries[-1][2].bottom() if entries else 0

    def hoverEvent(self, event: object) -> None:
        """It stays where it is, and so claims no drags."""

    def mouseDragEvent(self, event: object) -> None:
        pass

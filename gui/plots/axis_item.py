"""pyqtgraph's axis, with plain-text labels that never run together."""

import html
from itertools import pairwise
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from noisycoin.gui.theme import Theme

from .mark_items import Projection
from .pens import NO_PEN, pen
from .ticks import Ticks

TEXT_SIZE = 0.92
_LEAST_SQUEEZE = 0.55


class LabelledAxis(pg.AxisItem):
    labelText: str
    picture: Any
    """What `generateDrawSpecs` gave. pyqtgraph sets it to None whenever that is out of date."""

    def __init__(self, orientation: str) -> None:
        super().__init__(orientation)
        self.enableAutoSIPrefix(False)
        self.label.document().setDocumentMargin(0)
        self.label.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.style.update(autoExpandTextSpace=False, tickAlpha=255, textFillLimits=[])
        self._is_left = orientation == "left"
        self._room = QRectF()
        self._gap = 0
        self._shown: object = None

    def setRange(self, low: float, high: float) -> None:
        """`show_ticks` says when it must be drawn again."""
        self.range = [low, high]

    def labelString(self) -> str:
        return f"<span style='white-space: pre'>{html.escape(self.labelText)}</span>"

    def restyle(self, theme: Theme) -> None:
        self._gap = gap = theme.px(4)
        self.style.update(
            tickLength=0 if self._is_left else gap - 1, tickTextOffset=[gap * 3 // 2, 0]
        )
        self.label.setFont(theme.font(TEXT_SIZE))
        self.label.setDefaultTextColor(theme.colour("muted"))
        # The setters would also colour the label, by way of HTML.
        self._textPen = pen(theme, "muted", 1)
        self._tickPen = pen(theme, "grid", 1) if self._is_left else self._textPen

    def show_ticks(self, ticks: Ticks, on: Projection) -> None:
        scale, theme = on.y if self._is_left else on.x, on.theme
        # Measuring and drawing labels is slow, and most changes move one axis alone.
        shown = (ticks, scale.axis.label, on.area, on.bounds, theme, ticks and scale)
        if shown == self._shown:
            return
        self._shown = shown
        self.setFlag(self.GraphicsItemFlag.ItemHasNoContents, scale.axis.ticks == ())
        self.prepareGeometryChange()
        self._room = self.mapRectFromParent(on.bounds)
        self._is_named = scale.axis.ticks is not None
        self._pen = NO_PEN if self._is_left or scale.axis.ticks == () else self._textPen
        self.grid = 255 if self._is_left else False
        squeeze = 1.0 if self._is_left else self._squeeze(ticks, on)
        self.style["tickFont"] = theme.font(TEXT_SIZE * squeeze)
        # pyqtgraph drops a tick that rounding has put a hair beyond the end.
        hair = 1e-4 * scale.per_pixel
        inside = scale.low + hair, scale.high - hair
        self.setTicks(
            [[(min(max(scale.place(at), inside[0]), inside[1]), text) for at, text in ticks]]
        )
        self._place_label(scale.axis.label, on)

    def _squeeze(self, ticks: Ticks, on: Projection) -> float:
        """Crowded labels shrink before any is dropped: a lone "T = 0" would name the wrong bar."""
        metrics, squeeze = QFontMetricsF(on.theme.font(TEXT_SIZE)), 1.0
        for (one, first), (other, second) in pairwise(ticks):
            wanted = metrics.horizontalAdvance(first + second) / 2 + 2 * self._gap
            squeeze = min(squeeze, abs(on.x.pixel(other) - on.x.pixel(one)) / wanted)
        return squeeze if squeeze > _LEAST_SQUEEZE else 1.0

    def _place_label(self, label: str, on: Projection) -> None:
        metrics, room = QFontMetricsF(self.label.font()), self._room
        length = room.bottom() + metrics.height() / 2 if self._is_left else room.width()
        text = metrics.elidedText(label, Qt.TextElideMode.ElideRight, length)
        if text != self.labelText:
            self.labelText = text
            self.label.setHtml(self.labelString())
        self.label.setVisible(bool(text))
        width = metrics.horizontalAdvance(text)
        if self._is_left:
            place = QPointF(0, min((on.area.height() + width) / 2, room.bottom()))
        else:
            left = min((on.area.width() - width) / 2, room.right() - width)
            place = QPointF(left, self.height() - metrics.height())
        self.label.setPos(place.toPoint())

    def resizeEvent(self, event: object = None) -> None:
        self.picture = None

    def boundingRect(self) -> QRectF:
        """Labels at the ends overhang the axis, and the left axis draws the grid."""
        if self._is_left:
            return self._room
        return QRectF(self._room.left(), -1, self._room.width(), self._room.bottom() + 1)

    def shape(self) -> Any:
        """Only the axis itself takes the wheel, and not its grid."""
        path = pg.QtGui.QPainterPath()
        path.addRect(self.rect())
        return path

    def generateDrawSpecs(self, painter: QPainter) -> Any:
        room, self._room = self._room, self._room.adjusted(-999, -999, 999, 999)
        specs = super().generateDrawSpecs(painter)  # It would drop the labels that overhang.
        self._room = room
        if specs is None:
            return None
        (stroke, start, end), ticks, labels = specs
        kept: list[tuple[QRectF, Any, str]] = []
        # A number can be spared, but a name cannot.
        gap = 1 if self._is_named else self._gap
        for box, flags, text in labels:
            if not self._is_left:
                box.moveLeft(min(max(box.left(), room.left()), room.right() - box.width()))
                box.moveTop(1.5 * self._gap - 1)  # Clear of a handle that sits on the axis.
            if not (kept and box.adjusted(-gap, 0, gap, 0).intersects(kept[-1][0])):
                kept.append((box, flags, text))
        line = stroke, start + QPointF(1, -1), end + QPointF(-1, -1)
        return line, ticks, kept

    def paint(self, painter: QPainter, *_: object) -> None:
        """Without pyqtgraph's `QPicture`, which rescales itself to each device's resolution."""
        self.picture = self.picture or self.generateDrawSpecs(painter)
        if self.picture:
            self.drawPicture(painter, *self.picture)

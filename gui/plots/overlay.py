"""What belongs on the screen but not in an export: handles, the read-out and the focus."""

from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPainterPath
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem

from noisycoin.gui.theme import Theme

from .mark_items import Projection
from .marks import Handle, Text
from .pens import brush, pen
from .text_item import PlainTextItem

GRIP = 12
_ABOVE_THE_MARKS = 1e6


def handle_point(handle: Handle, on: Projection) -> QPointF:
    """A handle whose value is off the plot waits on its edge, to be grabbed."""
    return on.point(on.x.axis.clamp(handle.x), on.y.axis.clamp(handle.y))


class HandleItem(pg.TargetItem):
    """It reports a drag and stays put, since the scenario decides where it goes."""

    dragged = Signal(object)

    def __init__(self, parent: pg.PlotItem) -> None:
        self._grip, self._radius = QPainterPath(), 0.0
        self._bearing: float | None = None
        """Which way its value lies, if that is off the plot. It is then drawn as an arrowhead."""
        super().__init__(symbol="o")
        self.setParentItem(parent)
        self.setZValue(_ABOVE_THE_MARKS)
        # Nothing follows its moves, and each report of one is a call into Python.
        self.setFlag(self.GraphicsItemFlag.ItemSendsGeometryChanges, False)
        self.setFlag(self.GraphicsItemFlag.ItemSendsScenePositionChanges, False)

    def set_data(self, handle: Handle, is_active: bool, on: Projection) -> None:
        theme, self._radius = on.theme, on.theme.px(7 if is_active else 5.5)
        if self._grip.boundingRect().right() != theme.px(GRIP):
            self.prepareGeometryChange()
            self._grip = QPainterPath()
            self._grip.addEllipse(QPointF(), theme.px(GRIP), theme.px(GRIP))
        self.pen = pen(theme, handle.colour, 2)
        self.brush = brush(theme, handle.colour if is_active else "paper")
        place = handle_point(handle, on)
        beyond = QLineF(place, on.point(handle.x, handle.y))
        self._bearing = beyond.angle() if beyond.length() > 1 else None
        QGraphicsItem.setPos(self, place)
        self.update()

    def shape(self) -> QPainterPath:
        return self._grip

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setPen(self.pen)
        painter.setBrush(self.brush)
        if self._bearing is None:
            painter.drawEllipse(QPointF(), self._radius, self._radius)
        else:
            corners = (
                QLineF.fromPolar(1.3 * self._radius, self._bearing + turn) for turn in (0, 120, 240)
            )
            painter.drawPolygon([corner.p2() for corner in corners])

    def mouseDragEvent(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            event.accept()
            self.dragged.emit(event)


class Overlay(QObject):
    dragged = Signal(object)
    """A handle's drag, as pyqtgraph's event."""

    def __init__(self, plot: pg.PlotItem) -> None:
        super().__init__(plot)
        self._plot = plot
        self._handles: list[HandleItem] = []
        self._texts: dict[str, PlainTextItem] = {}
        self._crosshair, self._focus = QGraphicsPathItem(plot), QGraphicsPathItem(plot)
        for item in (self._crosshair, self._focus):
            item.setZValue(_ABOVE_THE_MARKS - 1)
            item.hide()

    def _show_text(self, key: str, mark: Text | None, at: QPointF, on: Projection) -> None:
        if mark and key not in self._texts:
            self._texts[key] = PlainTextItem()
            self._texts[key].setParentItem(self._plot)
            self._texts[key].setZValue(_ABOVE_THE_MARKS + 1)
        if key in self._texts:
            self._texts[key].setVisible(mark is not None)
        if mark:
            self._texts[key].set_data(mark, at, on.bounds, on.theme)

    def show_handles(self, handles: Sequence[Handle], active: int | None, on: Projection) -> None:
        while len(self._handles) < len(handles):
            self._handles.append(HandleItem(self._plot))
            self._handles[-1].dragged.connect(self.dragged)
        label, at = None, QPointF()
        for index, item in enumerate(self._handles):
            item.setVisible(index < len(handles))
            if index < len(handles):
                item.set_data(handles[index], index == active, on)
                if index == active:
                    label = Text(0, 0, handles[index].label, "above", 0.92, backed=True)
                    at = handle_point(handles[index], on) - QPointF(0, on.theme.px(7))
        self._show_text("handle", label, at, on)

    def show_readout(self, at: QPointF | None, text: str, crossed: bool, on: Projection) -> None:
        """A line at the cursor, `crossed` by another where a click would choose a height too."""
        area, label = on.area, None
        self._crosshair.setVisible(at is not None)
        if at is not None:
            lines = [QLineF(at.x(), area.top(), at.x(), area.bottom())]
            lines += [QLineF(area.left(), at.y(), area.right(), at.y())] * crossed
            path = QPainterPath()
            for line in lines:
                path.addPolygon([line.p1(), line.p2()])
            self._crosshair.setPen(pen(on.theme, "muted", 1))
            self._crosshair.setPath(path)
            label = Text(0, 0, text, "below right", backed=True)
            if at.x() > area.center().x():
                label.side = "below left"
        level = area.top() + on.theme.px(17)  # Below the note on a cut-off peak.
        self._show_text("readout", label, QPointF(at.x() if at else 0, level), on)

    def show_focus(self, bounds: QRectF | None, theme: Theme) -> None:
        self._focus.setVisible(bounds is not None)
        if bounds is not None:
            path = QPainterPath()
            path.addRoundedRect(bounds.adjusted(1, 1, -1, -1), 4, 4)
            self._focus.setPen(pen(theme, "single", 2))
            self._focus.setPath(path)

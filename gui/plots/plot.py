"""A canvas that answers the mouse and the keys: read-outs, handles and clicks."""

import math
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QWidget

from noisycoin.gui.document import Document
from noisycoin.model.blocks.paths import Changes
from noisycoin.model.errors import InputError
from noisycoin.model.text import formatting

from .canvas import Canvas
from .chart import Chart
from .frame import Frame, Scale
from .marks import Handle, Text
from .pens import brush, pen
from .rendering import draw_label

_Key = Qt.Key
_ARROWS: dict[int, tuple[int, int]] = {
    _Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0), _Key.Key_Up: (0, 1), _Key.Key_Down: (0, -1),
}  # fmt: skip
_GRIP = 12


def _rounded(scale: Scale, pixel: float) -> float:
    """The value at a pixel, with no more digits than a pixel can mean."""
    value = scale.value(pixel)
    if scale.axis.whole:
        return float(min(max(round(value), math.ceil(scale.axis.low)), math.floor(scale.axis.high)))
    if scale.axis.log:
        return formatting.rounded(value, 3)
    rounded = round(value, math.ceil(math.log10(abs(scale.slope))))
    return min(max(rounded, scale.axis.low), scale.axis.high)


def _stepped(scale: Scale, value: float, steps: int) -> float:
    """A step is a hundredth of the axis, or a whole number."""
    if not steps:
        return value
    moved = _rounded(scale, scale.pixel(value) + steps * (scale.end - scale.start) / 100)
    if scale.axis.whole and moved == round(value):
        return _rounded(scale, scale.pixel(moved + math.copysign(1, steps)))
    return moved


class Plot(Canvas):
    """Tab visits each handle, and the arrows move it, or else the read-out. Enter clicks."""

    def __init__(self, document: Document, height: int | None = None) -> None:
        super().__init__(height)
        self._document = document
        self._cursor: tuple[float, float] | None = None
        self._chosen = 0
        self._is_held = self._shows_focus = False
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def handles(self) -> list[Handle]:
        return [mark for mark in self.chart.marks if isinstance(mark, Handle)]

    @property
    def _handle(self) -> Handle | None:
        return next(iter(self.handles[self._chosen :]), None)

    @property
    def readout(self) -> str:
        """What is read off at the cursor."""
        return self.chart.hover(*self._cursor) if self._cursor and self.chart.hover else ""

    def show_chart(self, chart: Chart) -> None:
        super().show_chart(chart)
        if self._cursor:
            (x, y), across, up = self._cursor, self.chart.x, self.chart.y
            # A chart can be read off only within its axes, which may have shrunk under the cursor.
            if not across.low <= x <= across.high:
                self._cursor = None
            elif not up.low <= y <= up.high:
                self._cursor = x, _rounded(self.frame.y, self.frame.y.pixel(y))

    def _edit(self, changes: Callable[[float, float], Changes], x: float, y: float) -> None:
        # A handle that is pulled past a limit just stops there.
        with suppress(InputError):
            self._document.edit(changes(x, y))

    def _values_at(self, place: QPointF) -> tuple[float, float]:
        return _rounded(self.frame.x, place.x()), _rounded(self.frame.y, place.y())

    def _handle_near(self, place: QPointF) -> int | None:
        frame = self.frame
        gaps = [QLineF(place, frame.point(each.x, each.y)).length() for each in self.handles]
        return gaps.index(min(gaps)) if gaps and min(gaps) <= frame.theme.px(_GRIP) else None

    def _move(self, handle: Handle, x: float, y: float) -> None:
        along = handle.along
        self._edit(handle.move, x if "x" in along else handle.x, y if "y" in along else handle.y)

    def _point_at(self, cursor: tuple[float, float] | None) -> None:
        if cursor != self._cursor:
            self._cursor = cursor
            if self.chart.hover or self.chart.click:
                self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if (near := self._handle_near(event.position())) is not None:
            self._chosen, self._is_held, self._cursor = near, True, None
            self._document.begin_drag()
            self.update()
        elif self.chart.click and self.frame.area.contains(event.position()):
            self._edit(self.chart.click, *self._values_at(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = event.position()
        if self._is_held and self._handle:
            self._move(self._handle, *self._values_at(place))
            return
        is_near = self._handle_near(place) is not None
        is_inside = self.frame.area.contains(place) and not is_near
        shape = Qt.CursorShape
        resting = shape.PointingHandCursor if is_inside and self.chart.click else shape.ArrowCursor
        self.setCursor(shape.OpenHandCursor if is_near else resting)
        self._point_at(self._values_at(place) if is_inside else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._let_go()

    def hideEvent(self, event: object) -> None:
        super().hideEvent(event)
        self._let_go()

    def _let_go(self) -> None:
        if self._is_held:
            self._is_held = False
            self._document.end_drag()
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        reason = Qt.FocusReason
        self._shows_focus = event.reason() in (reason.TabFocusReason, reason.BacktabFocusReason)
        if self._shows_focus:
            is_backwards = event.reason() == reason.BacktabFocusReason
            self._chosen = max(len(self.handles) - 1, 0) * is_backwards
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._shows_focus, self._cursor = False, None
        self.update()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        chosen = self._chosen + (1 if forwards else -1)
        if not 0 <= chosen < len(self.handles):
            return QWidget.focusNextPrevChild(self, forwards)
        self._chosen, self._shows_focus = chosen, True
        self.update()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        frame, chart = self.frame, self.chart
        if event.key() in _ARROWS:
            size = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            across, up = (size * step for step in _ARROWS[event.key()])
            handle, self._shows_focus = self._handle, True
            x, y = self._cursor or self._values_at(frame.area.center())
            x, y = (handle.x, handle.y) if handle else (x, y)
            place = _stepped(frame.x, x, across), _stepped(frame.y, y, up)
            if handle:
                self._move(handle, *place)
            else:
                self._point_at(place)
        elif event.key() in (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Space) and chart.click:
            self._edit(chart.click, *(self._cursor or self._values_at(frame.area.center())))
        else:
            event.ignore()

    def draw_controls(self, painter: QPainter, frame: Frame) -> None:
        theme = frame.theme
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._shows_focus:
            painter.setPen(pen(theme, "single", 2))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 4, 4)
        for index, handle in enumerate(self.handles):
            is_active = index == self._chosen and (self._is_held or self._shows_focus)
            place, radius = frame.point(handle.x, handle.y), theme.px(7 if is_active else 5.5)
            painter.setPen(pen(theme, handle.colour, 2))
            painter.setBrush(brush(theme, handle.colour if is_active else "paper"))
            painter.drawEllipse(place, radius, radius)
            if is_active:
                label = Text(0, 0, handle.label, "above", 0.92, backed=True)
                draw_label(painter, frame, place - QPointF(0, radius), label)
        if self._cursor and (self.chart.hover or self.chart.click):
            self._draw_readout(painter, frame, frame.point(*self._cursor))

    def _draw_readout(self, painter: QPainter, frame: Frame, place: QPointF) -> None:
        area = frame.area
        painter.setPen(pen(frame.theme, "muted", 1))
        painter.drawLine(QLineF(place.x(), area.top(), place.x(), area.bottom()))
        if self.chart.click:
            painter.drawLine(QLineF(area.left(), place.y(), area.right(), place.y()))
        label = Text(0, 0, self.readout, "below right", backed=True)
        if place.x() > area.center().x():
            label.side = "below left"
        draw_label(painter, frame, QPointF(place.x(), area.top()), label)

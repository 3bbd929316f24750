"""A slider over a parameter's range, linear or logarithmic, that gives round values."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSlider

from noisycoin.gui.plots.pens import brush, pen
from noisycoin.gui.theme import current_theme
from noisycoin.model.blocks.paths import Parameter
from noisycoin.model.text import formatting

from .accessible_slider import AccessibleSlider, RangeValue

_STEPS = 1000


class Slider(QSlider):
    moved = Signal(float)
    """The user has chosen this value."""

    def __init__(self, declared: Parameter) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._declared, self._shown = declared, math.nan
        self.setRange(0, _STEPS)
        self.setSingleStep(_STEPS // 100)
        self.setPageStep(_STEPS // 10)
        self.setAccessibleName(f"{declared.description or declared.label} (slider)")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.set_span(*(declared.slider or (declared.low, declared.high)))
        self.valueChanged.connect(self._announce)
        AccessibleSlider(self, self._range_value, self._choose)

    def set_span(self, low: float, high: float) -> None:
        self._low, self._high = low, high
        # A log slider that starts at 0 runs over log(1 + value).
        self._shift = 1.0 if low <= 0 else 0.0
        self._ends = self._place(low), self._place(high)

    def _place(self, value: float) -> float:
        return math.log(value + self._shift) if self._declared.log else value

    def _value_at(self, position: int) -> float:
        if position in (0, _STEPS) or self._high == self._low:
            return self._high if position else self._low
        start, end = self._ends
        value = start + (end - start) * position / _STEPS
        if self._declared.log:
            value = math.exp(value) - self._shift
            value = formatting.rounded(value, 2 if f"{value:e}"[0] > "1" else 3)
        else:
            value = round(value, math.ceil(2.6 - math.log10(end - start)))
        return min(max(round(value) if self._declared.whole else value, self._low), self._high)

    def _position_of(self, value: float) -> int:
        start, end = self._ends
        place = self._place(min(self._high, max(self._low, value)))
        return round(_STEPS * (place - start) / (end - start or 1))

    def _range_value(self) -> RangeValue:
        # Qt tells a screen reader of a move before the new value has come back to be shown.
        position = self.value()
        is_shown = position == self._position_of(self._shown)
        value = self._shown if is_shown else self._value_at(position)
        below = min(position, _STEPS - self.singleStep())
        step = self._value_at(below + self.singleStep()) - self._value_at(below)
        if self._declared.whole:
            return RangeValue(value, f"{value:.0f}", self._low, self._high, max(step, 1))
        return RangeValue(value, formatting.compact(value), self._low, self._high, step)

    def _choose(self, value: float) -> None:
        value = min(self._high, max(self._low, value))
        if self.isEnabled():
            self.moved.emit(round(value) if self._declared.whole else formatting.rounded(value, 12))

    def show_value(self, value: float) -> None:
        self._shown = value
        if self._value_at(self.value()) != value or not self.isSliderDown():
            self.blockSignals(True)
            self.setValue(self._position_of(value))
            self.blockSignals(False)

    def _announce(self, position: int) -> None:
        if (value := self._value_at(position)) != self._shown:
            self.moved.emit(value)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Repeats an arrow key until the value changes, as many positions can share a value."""
        before, position = self._shown, -1
        while self._shown == before and self.value() != position:
            position = self.value()
            super().keyPressEvent(event)

    def _track(self) -> QRectF:
        radius = current_theme().px(8)
        return QRectF(radius, self.height() / 2, max(self.width() - 2 * radius, 1), 0)

    def handle_centre(self) -> QPointF:
        track = self._track()
        return QPointF(track.left() + track.width() * self.value() / _STEPS, track.top())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            if abs(event.position().x() - self.handle_centre().x()) > current_theme().px(8):
                self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            track = self._track()
            self.setValue(round(_STEPS * (event.position().x() - track.left()) / track.width()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def hideEvent(self, event: object) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def sizeHint(self) -> QSize:
        return QSize(current_theme().px(50), current_theme().px(20))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draws the slider, since Fusion's would not grow with the zoom or show on a projector."""
        theme, centre = current_theme(), self.handle_centre()
        track = self._track().adjusted(0, -theme.px(2), 0, theme.px(2))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("paper"))
            painter.fillRect(track, theme.colour("edge"))
            if self.isEnabled():
                track.setRight(centre.x())
                painter.fillRect(track, theme.colour("muted"))
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(pen(theme, "single" if self.hasFocus() else "muted", 1.6))
                painter.setBrush(brush(theme, "single" if self.hasFocus() else "paper"))
                painter.drawEllipse(centre, theme.px(6), theme.px(6))

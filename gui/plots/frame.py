"""The still part of a chart: its legend, axes and grid, and the map from values to pixels."""

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from noisycoin.gui.theme import Theme
from noisycoin.model.numerics.arrays import Floats

from .chart import Axis, Chart
from .legend import Legend
from .ticks import ticks_of

_FAR = 20_000.0


class Scale:
    """Maps an axis onto the pixels from `start` to `end`."""

    def __init__(self, axis: Axis, start: float, end: float) -> None:
        self.axis, self.start, self.end = axis, start, end
        self._low = axis.to_linear(axis.low)
        self.slope = (end - start) / (axis.to_linear(axis.high) - self._low)

    def pixel(self, value: float) -> float:
        place = self.start + (self.axis.to_linear(float(value)) - self._low) * self.slope
        return min(max(place, -_FAR), _FAR)

    def pixels(self, values: ArrayLike) -> Floats:
        places = np.array(values, float, ndmin=1)
        if self.axis.log:
            places = np.log10(np.maximum(places, 5e-324))
        # Held near the plot first: infinities must not reach Qt, nor overflow on the way.
        reach = _FAR / abs(self.slope)
        places -= self._low
        np.minimum(np.maximum(places, -reach, out=places), reach, out=places)
        places *= self.slope
        places += self.start
        return places

    def value(self, pixel: float) -> float:
        """The value at a pixel, kept within the axis."""
        value = self.axis.from_linear(self._low + (pixel - self.start) / self.slope)
        return min(max(value, self.axis.low), self.axis.high)


class Frame:
    def __init__(self, chart: Chart, bounds: QRectF, theme: Theme) -> None:
        self.bounds, self.theme = bounds, theme
        self._metrics = metrics = QFontMetricsF(theme.font(0.92))
        self._line, self._gap = line, gap = metrics.height(), theme.px(4)
        self._legend = Legend(chart, bounds.width() - 2 * gap, theme)
        x, y = chart.x, chart.y
        top = self._legend.height + (line * 0.6 if y.ticks != () else gap / 2)
        bottom = (line + gap if x.ticks != () else gap / 2) + (line if x.label else 0)
        self._y_ticks = ticks_of(y, int((bounds.height() - top - bottom) / (2.4 * line)) + 1)
        widest = self._widest(self._y_ticks)
        # A least width keeps the plot still while its labels change.
        self._y_room = max(widest, 2.2 * line * (y.ticks is None))
        left = self._y_room + 1.5 * gap if widest else 0
        side = line * 0.7 if x.ticks != () else gap / 2
        left = max(left + (line + 1.5 * gap if y.label else 0), side)
        self.area = area = bounds.adjusted(round(left), round(top), -round(side), -round(bottom))
        area.setSize(area.size().expandedTo(QRectF(0, 0, 8, 8).size()))
        if chart.square:
            unit = min(area.width() / (x.high - x.low), area.height() / (y.high - y.low))
            spare_x = (area.width() - unit * (x.high - x.low)) / 2
            spare_y = (area.height() - unit * (y.high - y.low)) / 2
            area.adjust(spare_x, spare_y, -spare_x, -spare_y)
        room = max(self._widest(ticks_of(x, 6)) + 1.5 * line, 3.4 * line)
        self._x_ticks = ticks_of(x, min(int(area.width() / room), 10))
        self.x = Scale(x, area.left(), area.right())
        self.y = Scale(y, area.bottom(), area.top())

    def _widest(self, ticks: tuple[tuple[float, str], ...]) -> float:
        return max((self._metrics.horizontalAdvance(label) for _, label in ticks), default=0.0)

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(self.x.pixel(x), self.y.pixel(y))

    def draw(self, painter: QPainter) -> None:
        area, theme = self.area, self.theme
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(QPen(theme.colour("grid"), 1))
        for value, _ in self._y_ticks:
            level = round(self.y.pixel(value))
            painter.drawLine(QLineF(area.left(), level, area.right(), level))
        painter.setPen(QPen(theme.colour("muted"), 1))
        painter.setFont(theme.font(0.92))
        self._draw_x(painter)
        self._draw_y(painter)
        self._legend.draw(painter, self.bounds.topLeft() + QPointF(self._gap, 0))

    def _x_squeeze(self) -> float:
        """Crowded labels shrink before any is dropped: a lone "T = 0" would name the wrong bar."""
        squeeze = 1.0
        for (one, first), (other, second) in pairwise(self._x_ticks):
            wanted = self._metrics.horizontalAdvance(first + second) / 2 + 2 * self._gap
            squeeze = min(squeeze, abs(self.x.pixel(other) - self.x.pixel(one)) / wanted)
        return squeeze if squeeze > 0.55 else 1.0

    def _draw_x(self, painter: QPainter) -> None:
        area, metrics, axis = self.area, self._metrics, self.x.axis
        baseline = area.bottom() + metrics.ascent()
        if axis.ticks != ():
            painter.drawLine(QLineF(area.bottomLeft(), area.bottomRight()))
            baseline += self._gap
        free_from = self.bounds.left()
        painter.setFont(self.theme.font(0.92 * self._x_squeeze()))
        for value, label in self._x_ticks:
            place = round(self.x.pixel(value))
            width: float = painter.fontMetrics().horizontalAdvance(label)
            painter.drawLine(QLineF(place, area.bottom(), place, area.bottom() + self._gap - 1))
            left = min(max(place - width / 2, self.bounds.left()), self.bounds.right() - width)
            if left >= free_from:
                painter.drawText(QPointF(left, baseline), label)
                # A number can be spared, but a name cannot.
                free_from = left + width + (self._gap if axis.ticks is None else 1)
        painter.setFont(self.theme.font(0.92))
        label = metrics.elidedText(axis.label, Qt.TextElideMode.ElideRight, self.bounds.width())
        width = metrics.horizontalAdvance(label)
        left = min(area.center().x() - width / 2, self.bounds.right() - width)
        painter.drawText(QPointF(left, baseline + self._line * (axis.ticks != ())), label)

    def _draw_y(self, painter: QPainter) -> None:
        area, metrics = self.area, self._metrics
        right = area.left() - 1.5 * self._gap
        last = _FAR
        for value, label in self._y_ticks:
            baseline = self.y.pixel(value) + metrics.capHeight() / 2
            if abs(baseline - last) >= metrics.ascent():
                painter.drawText(QPointF(right - metrics.horizontalAdvance(label), baseline), label)
                last = baseline
        room = self.bounds.height() - self._legend.height
        if label := metrics.elidedText(self.y.axis.label, Qt.TextElideMode.ElideRight, room):
            width = metrics.horizontalAdvance(label)
            foot = max(area.center().y() + width / 2, self.bounds.bottom() - room + width)
            left = right - self._y_room
            painter.save()
            painter.translate(
                max(left - 2 * self._gap, self.bounds.left() + metrics.ascent()), foot
            )
            painter.rotate(-90)
            painter.drawText(QPointF(0, 0), label)
            painter.restore()

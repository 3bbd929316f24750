"""Draws a chart's marks with any QPainter: on screen, or into a PNG, SVG or PDF."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from pyqtgraph.functions import ndarray_to_qimage
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPolygonF

from noisycoin.gui.theme import Theme
from noisycoin.model.numerics.arrays import Floats

from .chart import Chart
from .frame import Frame
from .marks import Area, Bars, Boxes, Heatmap, Line, Mark, Points, Rule, Segments, Text
from .pens import brush, pen, symbol_path
from .shapes import between, hatch, polygon, thinned

_SMOOTH = QPainter.RenderHint.Antialiasing
_NO_PEN = Qt.PenStyle.NoPen
_THINNEST_BAR = 4


def _curve(frame: Frame, xs: ArrayLike, ys: ArrayLike) -> tuple[Floats, Floats]:
    x, y = np.asarray(xs, float), np.asarray(ys, float)
    low, high = frame.x.axis.low, frame.x.axis.high
    overhang = high - low
    if (x[0] < low - overhang or x[-1] > high + overhang) and x[0] < high and x[-1] > low:
        x, y = between(x, np.clip(y, -1e300, 1e300), low, high)
    levels = frame.y.pixels(y)
    if len(levels) > 200:
        # Qt would stroke a needle's unseen height. Among close points, the cut does not show.
        np.maximum(levels, frame.area.top() - frame.area.height() / 2, out=levels)
    return frame.x.pixels(x), levels


def _line(painter: QPainter, frame: Frame, mark: Line) -> None:
    x, y = _curve(frame, mark.x, mark.y)
    painter.setPen(pen(frame.theme, mark.colour, mark.width, mark.dash))
    start = 0
    for stop in [*np.isnan(y).nonzero()[0].tolist(), len(y)]:
        if stop - start > 1:
            painter.drawPolyline(polygon(*thinned(x[start:stop], y[start:stop])))
        start = stop + 1


def _tint(
    painter: QPainter, outline: QPolygonF, frame: Frame, mark: Area | Bars, opacity: float
) -> None:
    # A pale edge shows no steps, and smoothing it would triple the cost.
    painter.setRenderHint(_SMOOTH, False)
    painter.setPen(_NO_PEN)
    painter.setBrush(brush(frame.theme, mark.colour, opacity))
    painter.drawPolygon(outline)
    painter.setRenderHint(_SMOOTH)


def _area(painter: QPainter, frame: Frame, mark: Area) -> None:
    x, y = thinned(*_curve(frame, mark.x, mark.y))
    if mark.base is None:
        back_x, back_y = x[[-1, 0]], np.full(2, frame.area.bottom())
    else:
        base = thinned(*_curve(frame, mark.x, np.broadcast_to(mark.base, np.shape(mark.x))))
        back_x, back_y = base[0][::-1], base[1][::-1]
    outline = polygon(np.concatenate([x, back_x]), np.concatenate([y, back_y]))
    _tint(painter, outline, frame, mark, mark.opacity)


def _bars(painter: QPainter, frame: Frame, mark: Bars) -> None:
    theme, area = frame.theme, frame.area
    x, y = frame.x.pixels(mark.x), frame.y.pixels(mark.y)
    width = mark.width * frame.x.slope
    foot = area.bottom() if frame.y.axis.log else min(frame.y.pixel(0), area.bottom())
    if width < _THINNEST_BAR * theme.scale and len(x) > 30:
        x, y = thinned(x, np.minimum(y, area.bottom() + 2))
        outline = polygon(np.concatenate([x, x[[-1, 0]]]), np.concatenate([y, [foot, foot]]))
        _tint(painter, outline, frame, mark, min(mark.opacity, 0.22))
        painter.setPen(pen(theme, mark.colour, 1.8 if len(x) < 300 else 1))
        painter.drawPolyline(polygon(x, y))
        return
    width = max(width, 2.0)
    bars = [
        QRectF(middle - width / 2, top, width, foot - top)
        for middle, top in zip(x.tolist(), y.tolist(), strict=True)
        if abs(foot - top) > 0.05 and top < area.bottom() + 1
    ]
    is_pale = mark.opacity < 0.6
    painter.setPen(pen(theme, mark.colour, 1.3) if is_pale else _NO_PEN)
    painter.setBrush(brush(theme, mark.colour, mark.opacity))
    if bars:
        painter.drawRects(bars)


def _points(painter: QPainter, frame: Frame, mark: Points) -> None:
    if not mark.size:
        return
    theme = frame.theme
    path = symbol_path(mark.symbol, mark.size * theme.scale)
    painter.setPen(pen(theme, mark.colour, 1.3) if mark.hollow else _NO_PEN)
    painter.setBrush(brush(theme, "paper" if mark.hollow else mark.colour))
    places = np.broadcast_arrays(frame.x.pixels(mark.x), frame.y.pixels(mark.y))
    reach = frame.area.adjusted(-1, -1, 1, 1)
    painter.setClipping(False)
    for x, y in zip(*(each.tolist() for each in places), strict=True):
        if y == y and reach.contains(x, y):
            painter.drawPath(path.translated(x, y))
    painter.setClipping(True)


def _corners(frame: Frame, mark: Segments | Boxes) -> Iterable[tuple[float, ...]]:
    match mark.x, mark.y, mark.x2, mark.y2:
        # Most are a single shape, for which arrays would cost more than the drawing.
        case (
            int() | float() as x,
            int() | float() as y,
            int() | float() as x2,
            int() | float() as y2,
        ):
            return [(frame.x.pixel(x), frame.y.pixel(y), frame.x.pixel(x2), frame.y.pixel(y2))]
    across, up = frame.x.pixels, frame.y.pixels
    corners = np.broadcast_arrays(across(mark.x), up(mark.y), across(mark.x2), up(mark.y2))
    return zip(*(each.ravel().tolist() for each in corners), strict=True)


def _segments(painter: QPainter, frame: Frame, mark: Segments) -> None:
    theme = frame.theme
    lines = [QLineF(x, y, x2, y2) for x, y, x2, y2 in _corners(frame, mark)]
    if mark.arrow:
        head = 5 * theme.scale + 1.8 * theme.line_width(mark.width)
        painter.setPen(_NO_PEN)
        painter.setBrush(brush(theme, mark.colour))
        for line in lines:
            barbs = [QLineF.fromPolar(head, line.angle() + turn).p2() for turn in (156, -156)]
            painter.drawPolygon([line.p2(), *(line.p2() + barb for barb in barbs)])
            line.setLength(max(line.length() - 0.8 * head, 0.01))
    painter.setPen(pen(theme, mark.colour, mark.width, mark.dash))
    painter.drawLines(lines)


def _boxes(painter: QPainter, frame: Frame, mark: Boxes) -> None:
    theme = frame.theme
    boxes = [QRectF(x, y, x2 - x, y2 - y).normalized() for x, y, x2, y2 in _corners(frame, mark)]
    painter.setPen(pen(theme, mark.colour, 1.3) if mark.outlined else _NO_PEN)
    painter.setBrush(brush(theme, mark.colour, mark.opacity))
    for box in boxes:
        if mark.shape == "round":
            painter.drawEllipse(box)
        elif mark.shape == "rounded":
            painter.drawRoundedRect(box, theme.px(5), theme.px(5))
        else:
            painter.drawRect(box)
        if mark.hatched:
            hatch(painter, box & frame.area, theme, mark.colour)


def draw_label(painter: QPainter, frame: Frame, at: QPointF, mark: Text) -> None:
    """Draws a text mark beside a pixel."""
    theme, bounds = frame.theme, frame.bounds
    painter.setFont(theme.font(mark.size, bold=mark.bold))
    size = painter.fontMetrics().size(0, mark.text)
    width, height, gap = size.width(), size.height(), theme.px(4)
    across = ("right" in mark.side) - ("left" in mark.side)
    down = ("below" in mark.side) - ("above" in mark.side)
    left = at.x() - width / 2 + across * (width / 2 + gap)
    top = at.y() - height / 2 + down * (height + gap) / 2
    left = max(min(left, bounds.right() - width - 2), bounds.left() + 2)
    box = QRectF(left, max(min(top, bounds.bottom() - height), bounds.top()), width, height)
    was_clipping = painter.hasClipping()
    painter.setClipping(False)
    if mark.backed:
        painter.fillRect(box.adjusted(-2, 0, 2, 0), theme.colour("paper", 0.9))
    painter.setPen(theme.text_colour(mark.colour))
    flag = Qt.AlignmentFlag
    align = (flag.AlignHCenter, flag.AlignLeft, flag.AlignRight)[across]
    painter.drawText(box, align | Qt.TextFlag.TextDontClip, mark.text)
    painter.setClipping(was_clipping)


def _text(painter: QPainter, frame: Frame, mark: Text) -> None:
    x = min(max(mark.x, frame.x.axis.low), frame.x.axis.high)
    draw_label(painter, frame, frame.point(x, min(mark.y, frame.y.axis.high)), mark)


def _rule(painter: QPainter, frame: Frame, mark: Rule) -> None:
    area = frame.area
    label = Text(0, 0, mark.text, "above left", 0.92, backed=True, colour=mark.colour)
    if mark.x is not None:
        x = frame.x.pixel(mark.x)
        line = QLineF(x, area.bottom(), x, area.top())
        label.side = "below left" if x > area.center().x() else "below right"
    else:
        y = frame.y.pixel(mark.y or 0.0)
        line = QLineF(area.left(), y, area.right(), y)
        label.side = "below left" if y < area.top() + frame.theme.px(18) else "above left"
    if area.adjusted(-1, -1, 1, 1).contains(line.p2()):
        painter.setPen(pen(frame.theme, mark.colour, mark.width, mark.dash))
        painter.drawLine(line)
        if mark.text:
            draw_label(painter, frame, line.p2(), label)


def _heatmap(painter: QPainter, frame: Frame, mark: Heatmap) -> None:
    colour = frame.theme.colour(mark.colour)
    alpha = (np.clip(np.asarray(mark.values, float)[::-1], 0, 1) * 255).astype(np.uint32)
    pixels = np.ascontiguousarray(alpha << 24 | np.uint32(colour.rgb() & 0xFFFFFF))
    image = ndarray_to_qimage(pixels, QImage.Format.Format_ARGB32).copy()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, mark.smooth)
    painter.drawImage(QRectF(frame.point(mark.x, mark.y2), frame.point(mark.x2, mark.y)), image)


_DRAW: dict[type, Callable[[QPainter, Frame, Any], None]] = {
    Line: _line, Area: _area, Bars: _bars, Points: _points, Segments: _segments,
    Boxes: _boxes, Text: _text, Rule: _rule, Heatmap: _heatmap,
}  # fmt: skip


def draw_marks(painter: QPainter, frame: Frame, marks: Iterable[Mark]) -> None:
    """All but the handles, which are controls."""
    painter.save()
    painter.setRenderHint(_SMOOTH)
    spill = math.ceil(frame.theme.line_width(1.5))
    painter.setClipRect(frame.area.toRect().adjusted(-spill, -spill, spill, spill))
    for mark in marks:
        is_empty = isinstance(mark, Line | Area | Bars | Points) and not np.size(mark.x)
        if (draw := _DRAW.get(type(mark))) and not is_empty:
            draw(painter, frame, mark)
    painter.restore()


def draw_message(painter: QPainter, frame: Frame, message: str) -> None:
    if message:
        margin = min(frame.theme.px(24), frame.bounds.width() / 20)
        painter.setFont(frame.theme.font())
        painter.setPen(frame.theme.colour("text"))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        painter.drawText(frame.bounds.adjusted(margin, 0, -margin, 0), flags, message)


def draw_chart(painter: QPainter, bounds: QRectF, chart: Chart, theme: Theme) -> None:
    """A whole chart, without its title and caption."""
    chart = replace(chart, x=chart.x.settled(chart.x), y=chart.y.settled(chart.y))
    frame = Frame(chart, bounds, theme)
    painter.save()
    frame.draw(painter)
    draw_marks(painter, frame, chart.marks)
    draw_message(painter, frame, chart.message)
    painter.restore()

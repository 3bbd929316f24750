"""Which items show each kind of mark, and with what data."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPen

from noisycoin.gui.theme import ColourRole, Theme
from noisycoin.model.numerics.arrays import Floats

from .curves import between, thinned
from .glyphs import glyph
from .items import BarItem, CurveItem, HeatmapItem, ScatterItem, ShapedBarItem
from .marks import (
    Area,
    Bars,
    Boxes,
    Dash,
    Glyphs,
    Heatmap,
    Line,
    Mark,
    Points,
    Rule,
    Segments,
    Text,
)
from .pens import NO_PEN, SYMBOLS, brush, pen
from .scale import Scale
from .text_item import PlainTextItem

ItemData = tuple[type, dict[str, Any]]
"""A class of item, and the arguments of its `set_data`."""
_THINNEST_BAR = 4
_BARB = np.exp(1j * np.radians(156))


@dataclass(frozen=True)
class Projection:
    """Where a chart's values fall, in the view box's coordinates and in pixels."""

    x: Scale
    y: Scale
    area: QRectF
    """The view box, in pixels."""
    bounds: QRectF
    """The whole chart, with its axes and legend."""
    theme: Theme
    pixel_ratio: float | None
    """The screen's. In an export it is None, and the view box's coordinates are pixels."""

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(self.area.left() + self.x.pixel(x), self.area.bottom() - self.y.pixel(y))

    def values_at(self, point: QPointF) -> tuple[float, float]:
        across, up = point.x() - self.area.left(), self.area.bottom() - point.y()
        return self.x.value_at(across), self.y.value_at(up)

    def view_rect(self, margin: float) -> QRectF:
        """What is on show, in the view box's coordinates, with a margin in pixels."""
        across, up = margin * self.x.per_pixel, margin * self.y.per_pixel
        corner = QPointF(self.x.high + across, self.y.high + up)
        return QRectF(QPointF(self.x.low - across, self.y.low - up), corner)

    def pen(
        self, colour: ColourRole, width: float, dash: Dash = "solid", opacity: float = 1
    ) -> QPen:
        return pen(self.theme, colour, width, dash, opacity, self.pixel_ratio)

    def text(self, mark: Text, at: QPointF) -> ItemData:
        return PlainTextItem, {"mark": mark, "at": at, "bounds": self.bounds, "theme": self.theme}


def _curve(xs: ArrayLike, ys: ArrayLike, on: Projection) -> tuple[Floats, Floats]:
    x, y = np.asarray(xs, float), np.asarray(ys, float)
    low, high = on.x.axis.low, on.x.axis.high
    if (x[0] < 2 * low - high or x[-1] > 2 * high - low) and x[0] < high and x[-1] > low:
        x, y = between(x, np.clip(y, -1e300, 1e300), low, high)
    levels = on.y.places(y)
    if len(levels) > 200:
        # Qt would stroke a needle's unseen height. Among close points, the cut does not show.
        np.minimum(levels, 1.5 * on.y.high - 0.5 * on.y.low, out=levels)
    return thinned(on.x.places(x), levels, on.x.per_pixel, on.y.per_pixel)


def _line(mark: Line, on: Projection) -> Iterator[ItemData]:
    x, y = _curve(mark.x, mark.y, on)
    stroke = on.pen(mark.colour, mark.width, mark.dash, mark.opacity)
    connect = "finite" if np.isnan(y.sum()) else "all"
    yield CurveItem, {"x": x, "y": y, "pen": stroke, "connect": connect}


def _fill(
    edge: tuple[Floats, Floats],
    base: tuple[Floats, Floats],
    mark: Mark,
    opacity: float,
    on: Projection,
) -> ItemData:
    x, y = (np.concatenate([there, back[::-1]]) for there, back in zip(edge, base, strict=True))
    # On screen a pale edge shows no steps, and smoothing it would triple the cost.
    fill = {"brush": brush(on.theme, mark.colour, opacity), "antialias": on.pixel_ratio is None}
    return CurveItem, {"x": x, "y": y, "fillLevel": "enclosed", **fill}


def _area(mark: Area, on: Projection) -> Iterator[ItemData]:
    x, y = _curve(mark.x, mark.y, on)
    base = x[[0, -1]], np.array([on.y.low, on.y.low])
    if mark.base is not None:
        base = _curve(mark.x, np.broadcast_to(mark.base, np.shape(mark.x)), on)
    yield _fill((x, y), base, mark, mark.opacity, on)


def _bars(mark: Bars, on: Projection) -> Iterator[ItemData]:
    x, y = on.x.places(mark.x), on.y.places(mark.y)
    width = mark.width / on.x.unit
    foot = on.y.low if on.y.axis.log else max(on.y.place(mark.base), on.y.low)
    if width < _THINNEST_BAR * on.theme.scale * on.x.per_pixel and len(x) > 30:
        y = np.maximum(y, on.y.low - 2 * on.y.per_pixel)
        x, y = thinned(x, y, on.x.per_pixel, on.y.per_pixel)
        yield _fill((x, y), (x[[0, -1]], np.array([foot, foot])), mark, min(mark.opacity, 0.22), on)
        yield CurveItem, {"x": x, "y": y, "pen": on.pen(mark.colour, 1.8 if len(x) < 300 else 1)}
        return
    half = max(width / 2, on.x.per_pixel)
    is_seen = (np.abs(y - foot) > 0.05 * on.y.per_pixel) & (y > on.y.low - on.y.per_pixel)
    is_seen &= (x > on.x.low - half) & (x < on.x.high + half)
    x, y = x[is_seen], y[is_seen]
    outline = on.pen(mark.colour, 1.3) if mark.opacity < 0.6 else NO_PEN
    look = {"pen": outline, "brush": brush(on.theme, mark.colour, mark.opacity)}
    yield BarItem, {"x0": x - half, "x1": x + half, "y0": foot, "y1": y, **look}


def _points(mark: Points, on: Projection) -> Iterator[ItemData]:
    size = mark.size * on.theme.scale
    x, y = np.broadcast_arrays(on.x.places(mark.x), on.y.places(mark.y))
    view = on.view_rect(1)
    is_seen = (view.left() <= x) & (x <= view.right()) & (view.top() <= y) & (y <= view.bottom())
    outline = on.pen(mark.colour, 1.3) if mark.hollow else NO_PEN
    if mark.hollow and not outline.isCosmetic():
        outline = QPen(outline)
        outline.setWidthF(outline.widthF() / size)  # A symbol is a unit shape, scaled up.
    fill = brush(on.theme, "paper" if mark.hollow else mark.colour)
    look = {"symbol": SYMBOLS[mark.symbol], "size": size, "pen": outline, "brush": fill}
    yield ScatterItem, {"x": x[is_seen], "y": y[is_seen], **look}


def _glyphs(mark: Glyphs, on: Projection) -> Iterator[ItemData]:
    size = max(round(on.y.pixel(on.y.axis.low + mark.height)), 1)
    for character in dict.fromkeys(mark.characters):
        x, y = np.broadcast_arrays(on.x.places(mark.x), on.y.places(mark.y))
        is_it = np.array([each == character for each in mark.characters])
        look = {"symbol": glyph(character), "size": size, "pen": NO_PEN}
        fill = brush(on.theme, mark.colour)
        yield ScatterItem, {"x": x[is_it], "y": y[is_it], "brush": fill, **look}


def _corners(mark: Segments | Boxes, on: Projection) -> Floats:
    """The rows x, y, x2 and y2, with a column for each shape."""
    ends = mark.x, mark.y, mark.x2, mark.y2
    pairs = list(zip((on.x, on.y, on.x, on.y), ends, strict=True))
    # Most are a single shape, for which arrays would cost more than the drawing.
    plain = [[scale.place(end)] for scale, end in pairs if isinstance(end, int | float)]
    if len(plain) == len(pairs):
        return np.array(plain)
    places = np.broadcast_arrays(*(scale.places(end) for scale, end in pairs))
    return np.reshape(places, (4, -1))


def _segments(mark: Segments, on: Projection) -> Iterator[ItemData]:
    ends = _corners(mark, on)
    if mark.arrow:
        np.minimum(ends[3], on.y.high, out=ends[3])  # An endless arrow points at the top.
        # As complex pixels, in which a barb is a turn of the shaft.
        across, up = on.x.per_pixel, on.y.per_pixel
        start, tip = ends[::2] / across + 1j * ends[1::2] / up
        length = 5 * on.theme.scale + 1.8 * on.theme.line_width(mark.width)
        head = length * np.exp(1j * np.angle(tip - start))
        heads = np.array([tip, tip + head * _BARB, tip + head / _BARB, tip * np.nan]).T.ravel()
        fill = {"fillLevel": "enclosed", "brush": brush(on.theme, mark.colour), "connect": "finite"}
        yield CurveItem, {"x": heads.real * across, "y": heads.imag * up, **fill}
        tip -= head * np.minimum(0.8, np.abs(tip - start) / length)
        ends[2:] = tip.real * across, tip.imag * up
    stroke, connect = on.pen(mark.colour, mark.width, mark.dash), "pairs"
    x, y = ends[::2].T.ravel(), ends[1::2].T.ravel()
    yield CurveItem, {"x": x, "y": y, "pen": stroke, "connect": connect if len(x) > 2 else "all"}


def _boxes(mark: Boxes, on: Projection) -> Iterator[ItemData]:
    theme = on.theme
    data: dict[str, Any] = dict(zip(("x0", "y0", "x1", "y1"), _corners(mark, on), strict=True))
    data["pen"] = on.pen(mark.colour, 1.3) if mark.outlined else NO_PEN
    data["brush"] = brush(theme, mark.colour, mark.opacity)
    if mark.shape == "square" and not mark.hatched:
        yield BarItem, data
        return
    data["shape"], data["radius"] = mark.shape, theme.px(5) * (mark.shape == "rounded")
    data["hatch_pen"], data["hatch_step"] = mark.hatched and on.pen(mark.colour, 1), theme.px(7)
    yield ShapedBarItem, data | {"per_pixel": (on.x.per_pixel, on.y.per_pixel)}


def _text(mark: Text, on: Projection) -> Iterator[ItemData]:
    x, y = on.x.axis, on.y.axis
    if mark.tallest:
        fitting = on.y.pixel(y.low + mark.tallest) / on.theme.font().pixelSize()
        mark = replace(mark, size=min(mark.size, max(fitting, 0.3)))
    if not mark.if_cut_off or (mark.y > y.high and x.low <= mark.x <= x.high):
        yield on.text(mark, on.point(x.clamp(mark.x), min(mark.y, y.high)))


def _rule(mark: Rule, on: Projection) -> Iterator[ItemData]:
    x, y, area = on.x.axis, on.y.axis, on.area
    label = Text(0, 0, mark.text, size=0.92, backed=True, colour=mark.colour)
    if mark.x is not None:
        ends, end = (mark.x, y.low, mark.x, y.high), on.point(mark.x, y.high)
        label.side = "below left" if end.x() > area.center().x() else "below right"
    else:
        level = mark.y or 0.0
        ends, end = (x.low, level, x.high, level), on.point(x.high, level)
        label.side = "below left" if end.y() < area.top() + on.theme.px(18) else "above left"
    if area.adjusted(-1, -1, 1, 1).contains(end):
        yield from _segments(Segments(*ends, mark.dash, mark.width, colour=mark.colour), on)
        if mark.text:
            yield on.text(label, end)


def _heatmap(mark: Heatmap, on: Projection) -> Iterator[ItemData]:
    """Only the cells in view, since a deep zoom would put the rest beyond Qt's reach."""
    values, ends = np.asarray(mark.values, float), []
    for dimension, (scale, low, high) in enumerate(
        ((on.y, mark.y, mark.y2), (on.x, mark.x, mark.x2))
    ):
        edges = np.linspace(low, high, values.shape[dimension] + 1)
        start = max(int(edges.searchsorted(scale.axis.low)) - 2, 0)
        stop = min(int(edges.searchsorted(scale.axis.high)) + 1, len(edges) - 1)
        values = values.take(range(start, stop), dimension)
        ends.append((scale.place(edges[start]), scale.place(edges[stop])))
    (bottom, top), (left, right) = ends
    rect = QRectF(left, bottom, right - left, top - bottom)
    look = {"colour": on.theme.colour(mark.colour), "smooth": mark.smooth}
    if values.size:
        yield HeatmapItem, {"values": values, "rect": rect, "as_shapes": not on.pixel_ratio, **look}


_ITEMS: dict[type, Callable[[Any, Projection], Iterator[ItemData]]] = {
    Line: _line, Area: _area, Bars: _bars, Points: _points, Segments: _segments,
    Boxes: _boxes, Text: _text, Rule: _rule, Heatmap: _heatmap, Glyphs: _glyphs,
}  # fmt: skip


def items_of(mark: Mark, on: Projection) -> list[ItemData]:
    """Nothing for a handle, which is a control, and which `Overlay` shows on screen alone."""
    is_empty = isinstance(mark, Line | Area | Bars | Points | Glyphs) and not np.size(mark.x)
    return [] if is_empty or type(mark) not in _ITEMS else list(_ITEMS[type(mark)](mark, on))

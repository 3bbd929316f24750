"""pyqtgraph's items, with what they lack. Each is made once, and given new data by `set_data`."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath
from PySide6.QtWidgets import QGraphicsItem

from noisycoin.model.numerics.arrays import Floats

_SHADES, _SHADE_PIXELS = 32, 2
_FEW_POINTS = 8
_MOST_STYLES = 32
_CACHE = QGraphicsItem.CacheMode
_PLAIN_CURVE = {
    "pen": None, "brush": None, "fillLevel": None, "connect": "all", "antialias": True,
    "segmentedLineMode": "off",
}  # fmt: skip


class ShapeItem:
    """Takes the view as its bounds, which spares pyqtgraph measuring the data on every frame.

    pyqtgraph's setters accept many forms of data, and checking which costs more than painting.
    So each `set_data` fills the item's own fields, and pyqtgraph paints from those.
    """

    extent = QRectF()
    is_cached = False
    setCacheMode: Callable[[QGraphicsItem.CacheMode], None]

    def boundingRect(self) -> QRectF:
        return self.extent

    def viewRect(self) -> QRectF:
        return self.extent

    def shape(self) -> QPainterPath:
        """Empty, so that the mouse never finds it."""
        return QPainterPath()

    def changeParent(self) -> None:
        """It is given new data whenever the view box moves, and so need not follow it."""

    def informViewBoundsChanged(self) -> None:
        """The chart sets the range, and the view box need not work it out."""

    def is_slow_to_paint(self) -> bool:
        """Whether painting it costs more than copying a picture of the whole view."""
        return False

    def set_cached(self, is_cached: bool) -> None:
        if is_cached != self.is_cached and (self.is_cached or self.is_slow_to_paint()):
            self.is_cached = is_cached
            self.setCacheMode(_CACHE.DeviceCoordinateCache if is_cached else _CACHE.NoCache)


class CurveItem(ShapeItem, pg.PlotCurveItem):
    def set_data(self, x: Floats, y: Floats, **options: Any) -> None:
        self.opts.update(_PLAIN_CURVE, **options)
        self.opts["skipFiniteCheck"] = self.opts["connect"] != "finite"
        self.xData, self.yData, self.path, self.fillPath = x, y, None, None
        self.update()

    def generatePath(self, x: Floats, y: Floats) -> QPainterPath:
        """From right to left. Qt fills a row of pixels in quadratic time the other way."""
        if x[0] < x[-1] and self.opts["connect"] != "finite":
            x, y = x[::-1], y[::-1]
        if self.opts["connect"] != "all":
            return cast(QPainterPath, super().generatePath(x, y))
        path = QPainterPath()
        path.addPolygon(pg.functions.arrayToQPolygonF(x, y))
        return path

    def is_slow_to_paint(self) -> bool:
        return self.opts["pen"] is not None and len(self.xData) > _FEW_POINTS


class ScatterItem(ShapeItem, pg.ScatterPlotItem):
    """Symbols that all look alike, and all lie in view."""

    def set_data(self, x: Floats, y: Floats, **options: Any) -> None:
        self.opts.update(options, antialias=True)
        if len(x) != len(self.data):
            self.setData(x=x, y=y)
        else:
            self.data["x"], self.data["y"] = x, y
            self.updateSpots()

    def updateSpots(self, spots: object = None) -> None:
        """pyqtgraph would look each symbol up by itself."""
        if len(self.data):
            style = tuple(self.opts[key] for key in ("symbol", "size", "pen", "brush"))
            if len(self.fragmentAtlas) > _MOST_STYLES:
                self.fragmentAtlas.clear()
            self.data["sourceRect"] = self.fragmentAtlas[[style]][0]
        self.update()

    def _maskAt(self, place: object) -> Any:
        return self.data["visible"]

    def is_slow_to_paint(self) -> bool:
        return len(self.data) > _FEW_POINTS


def hatching(box: QRectF, step: float) -> list[QLineF]:
    """Real lines across a box of pixels, since Qt's pattern brushes are bitmaps in SVG and PDF."""
    first, last = box.left() + box.top(), box.right() + box.bottom()
    lines = []
    for total in np.arange(first - first % step + step, last, step).tolist():
        left, right = max(total - box.bottom(), box.left()), min(total - box.top(), box.right())
        lines.append(QLineF(left, total - left, right, total - right))
    return lines


class BarItem(ShapeItem, pg.BarGraphItem):
    def __init__(self) -> None:
        super().__init__(x0=[], x1=[], y0=[], y1=[])

    def set_data(self, **options: Any) -> None:
        self.opts.update(options)
        self._sharedPen, self._sharedBrush = options["pen"], options["brush"]
        self._rectarray.resize(len(options["x0"]))
        rects = self._rectarray.ndarray()
        for axis, (one, other) in enumerate((("x0", "x1"), ("y0", "y1"))):
            rects[:, axis] = np.minimum(options[one], options[other])
            rects[:, axis + 2] = np.abs(options[other] - options[one])
        self.update()

    def is_slow_to_paint(self) -> bool:
        return len(self._rectarray) > _FEW_POINTS


class ShapedBarItem(BarItem):
    """Bars that are round, rounded or hatched."""

    def paint(self, painter: QPainter, *_: object) -> None:
        options, (across, up) = self.opts, self.opts["per_pixel"]
        painter.scale(across, -up)
        view = QRectF(self.extent.left() / across, -self.extent.bottom() / up, 0, 0)
        view.adjust(0, 0, self.extent.width() / across, self.extent.height() / up)
        painter.setBrush(options["brush"])
        ends = (
            options["x0"] / across,
            -options["y0"] / up,
            options["x1"] / across,
            -options["y1"] / up,
        )
        for x, y, x2, y2 in zip(*(each.tolist() for each in ends), strict=True):
            box = QRectF(x, y, x2 - x, y2 - y).normalized()
            painter.setPen(options["pen"])
            if options["shape"] == "round":
                painter.drawEllipse(box)
            else:
                painter.drawRoundedRect(box, options["radius"], options["radius"])
            if options["hatch_pen"]:
                painter.setPen(options["hatch_pen"])
                painter.drawLines(hatching(box & view, options["hatch_step"]))


def _runs(mask: NDArray[np.bool_]) -> QPainterPath:
    """The true cells of a mask as one shape, which shows no seams."""
    rows, edges = np.diff(mask, axis=1, prepend=False, append=False).nonzero()
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for row, start, stop in zip(rows[::2], edges[::2], edges[1::2], strict=True):
        path.addRect(start, row, stop - start, 1)
    return path


class HeatmapItem(pg.ImageItem):
    """An image of one colour. In a drawing it is layers of tinted shapes, and so no bitmap."""

    def set_data(
        self, values: Floats, rect: QRectF, colour: QColor, smooth: bool, as_shapes: bool
    ) -> None:
        pixels = np.empty((*values.shape, 4), np.uint8)
        pixels[..., :3] = colour.red(), colour.green(), colour.blue()
        pixels[..., 3] = np.clip(values, 0, 1) * 255
        self._colour, self._is_smooth, self._rect = colour, smooth, rect
        self._as_shapes = as_shapes
        self.setImage(pixels, autoLevels=False, axisOrder="row-major", rect=rect)

    def paint(self, painter: QPainter, *others: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._is_smooth)
        if not self._as_shapes:
            super().paint(painter, *others)
            return
        self.render()
        image = self.qimage.convertToFormat(QImage.Format.Format_ARGB32)
        if self._is_smooth:
            size = (self._rect.size() / _SHADE_PIXELS).toSize().expandedTo(image.size())
            smoothly = Qt.TransformationMode.SmoothTransformation
            image = image.scaled(size.boundedTo(image.size() * 8), mode=smoothly)
        painter.scale(self.width() / image.width(), self.height() / image.height())
        pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
        shades, colour = np.rint((pixels >> 24) * (_SHADES / 255)), QColor(self._colour)
        for shade in range(shades.max().astype(int)):
            # Over the layers below, this brings the tint up by one even step.
            colour.setAlphaF(1 / (_SHADES - shade))
            painter.fillPath(_runs(shades > shade), colour)

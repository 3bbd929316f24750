"""pyqtgraph's items, with what they lack. Each is made once, and given new data by `set_data`."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QTextOption

from noisycoin.gui.theme import Theme
from noisycoin.model.numerics.arrays import Floats

from .marks import Text

_SHADES, _SHADE_PIXELS = 32, 2
_EDGE = 2


class _FillsTheView:
    """Takes the view as its bounds, which spares pyqtgraph measuring the data on every frame."""

    extent = QRectF()

    def boundingRect(self) -> QRectF:
        return self.extent

    def informViewBoundsChanged(self) -> None:
        """The chart sets the range, and the view box need not work it out."""


class CurveItem(_FillsTheView, pg.PlotCurveItem):
    def set_data(self, x: Floats, y: Floats, **options: Any) -> None:
        usual = {"pen": None, "brush": None, "fillLevel": None, "connect": "all", "antialias": True}
        usual["segmentedLineMode"] = "off"
        self.opts.update(usual, skipFiniteCheck=options.get("connect") != "finite", **options)
        self.setData(x, y)


class ScatterItem(_FillsTheView, pg.ScatterPlotItem):
    def set_data(self, x: Floats, y: Floats, **options: Any) -> None:
        self.opts.update(options, antialias=True)
        self.setData(x=x, y=y)


def hatching(box: QRectF, step: float) -> list[QLineF]:
    """Real lines across a box of pixels, since Qt's pattern brushes are bitmaps in SVG and PDF."""
    first, last = box.left() + box.top(), box.right() + box.bottom()
    lines = []
    for total in np.arange(first - first % step + step, last, step).tolist():
        left, right = max(total - box.bottom(), box.left()), min(total - box.top(), box.right())
        lines.append(QLineF(left, total - left, right, total - right))
    return lines


class BarItem(_FillsTheView, pg.BarGraphItem):
    def __init__(self) -> None:
        super().__init__(x0=[], x1=[], y0=[], y1=[])

    def set_data(self, **options: Any) -> None:
        self.setOpts(**options)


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


class PlainTextItem(pg.TextItem):
    """Plain text beside a pixel, nudged and wrapped to stay inside the chart."""

    def __init__(self) -> None:
        super().__init__()
        self.textItem.document().setDocumentMargin(0)
        self.textItem.document().setUndoRedoEnabled(False)
        self.textItem.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.textItem.setAcceptHoverEvents(False)
        self.setFlag(self.GraphicsItemFlag.ItemSendsGeometryChanges, False)
        self._look: object = None

    def set_data(self, mark: Text, at: QPointF, bounds: QRectF, theme: Theme) -> None:
        text = self.textItem
        across = ("right" in mark.side) - ("left" in mark.side)
        down = ("below" in mark.side) - ("above" in mark.side)
        look = (theme, mark.size, mark.bold, mark.colour, mark.backed, across)
        if look != self._look:
            self._look, flag = look, Qt.AlignmentFlag
            text.setFont(theme.font(mark.size, bold=mark.bold))
            text.setDefaultTextColor(theme.text_colour(mark.colour))
            self.fill = QBrush(theme.colour("paper", 0.9)) if mark.backed else None
            alignment = (flag.AlignHCenter, flag.AlignLeft, flag.AlignRight)[across]
            text.document().setDefaultTextOption(QTextOption(alignment))
        self.prepareGeometryChange()
        text.setTextWidth(-1)
        if mark.text != text.toPlainText():
            text.setPlainText(mark.text)
        if text.boundingRect().width() > (room := bounds.width() - 2 * _EDGE):
            text.setTextWidth(room)
        elif "\n" in mark.text:
            # Lines are aligned only within a set width.
            text.setTextWidth(text.boundingRect().width() + 1)
        box, gap = text.boundingRect(), theme.px(4)
        self._bounds = box.adjusted(-_EDGE, 0, _EDGE, 0)
        left = at.x() - box.width() / 2 + across * (box.width() / 2 + gap)
        top = at.y() - box.height() / 2 + down * (box.height() + gap) / 2
        self.setPos(
            round(max(min(left, bounds.right() - box.width() - _EDGE), bounds.left() + _EDGE)),
            round(max(min(top, bounds.bottom() - box.height()), bounds.top())),
        )
        # Most have no patch behind them, and need no call into Python to be painted.
        self.setFlag(self.GraphicsItemFlag.ItemHasNoContents, self.fill is None)

    def boundingRect(self) -> QRectF:
        bounds: QRectF = self._bounds
        return bounds

    def updateTransform(self, force: bool = False) -> None:
        """Its parent's coordinates are pixels already."""

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.fillRect(self._bounds, self.fill)

"""The painter for SVG and PDF, which leaves no bitmap in them."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

_SHADES, _SHADE_PIXELS = 32, 2


def _runs(mask: NDArray[np.bool_], bounds: QRectF) -> QPainterPath:
    """The true cells of a mask as one shape, which shows no seams."""
    rows, edges = np.diff(mask, axis=1, prepend=False, append=False).nonzero()
    across, down = bounds.width() / mask.shape[1], bounds.height() / mask.shape[0]
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for row, start, stop in zip(rows[::2], edges[::2], edges[1::2], strict=True):
        left, top = bounds.left() + start * across, bounds.top() + row * down
        path.addRect(left, top, (stop - start) * across, down)
    return path


class VectorPainter(QPainter):
    def restore(self) -> None:
        super().restore()
        # The SVG generator would keep an inner clip, such as a hatched box's, for all that follows.
        if self.hasClipping():
            self.setClipPath(self.clipPath())

    def drawImage(self, bounds: QRectF, image: QImage) -> None:  # type: ignore[override]
        """Draws a heat map, which comes as a bitmap of one ink, as layers of tinted shapes."""
        colour = image.pixelColor(0, 0)
        if self.testRenderHint(QPainter.RenderHint.SmoothPixmapTransform):
            size = (bounds.size() / _SHADE_PIXELS).toSize()
            smoothly = Qt.TransformationMode.SmoothTransformation
            image = image.scaled(size.expandedTo(image.size()), mode=smoothly)
        pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
        shades = np.rint((pixels >> 24) * (_SHADES / 255))
        for shade in range(shades.max().astype(int)):
            # Over the layers below, this brings the tint up by one even step.
            colour.setAlphaF(1 / (_SHADES - shade))
            self.fillPath(_runs(shades > shade, bounds), colour)

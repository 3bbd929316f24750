"""Arrays of pixels as Qt's shapes, with no more points than the eye needs."""

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from noisycoin.gui.theme import ColourRole, Theme
from noisycoin.model.numerics.arrays import Floats

from .pens import pen


def polygon(x: Floats, y: Floats) -> QPolygonF:
    made: QPolygonF = create_qpolygonf(len(x))
    points = ndarray_from_qpolygonf(made)
    points[:, 0], points[:, 1] = x, y
    return made


def thinned(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """A curve's points, kept where it bends, so that it strays by about a tenth of a pixel."""
    if len(x) < 40:
        return x, y
    across, up = x[1:] - x[:-1], y[1:] - y[:-1]
    lengths, angles = np.hypot(across, up), np.arctan2(up, across)
    turns = np.abs(angles[1:] - angles[:-1])
    spans = lengths[1:] + lengths[:-1]
    # A chord's error grows as length × turn; corners and long runs each get a point too.
    effort = (np.sqrt(turns * spans * 0.5) + 2 * turns + spans / 160).cumsum().astype(np.int64)
    keep = np.ones(len(x), bool)
    keep[2:-1] = effort[1:] != effort[:-1]
    return x[keep], y[keep]


def between(x: Floats, y: Floats, low: float, high: float) -> tuple[Floats, Floats]:
    """The part of a curve over rising x from `low` to `high`, with its ends interpolated."""
    low, high = max(low, x[0]), min(high, x[-1])
    start, stop = x.searchsorted(low, "right"), x.searchsorted(high, "left")
    first, last = np.interp((low, high), x, y)
    inside = slice(start, stop)
    return np.concatenate([[low], x[inside], [high]]), np.concatenate([[first], y[inside], [last]])


def hatch(painter: QPainter, box: QRectF, theme: Theme, colour: ColourRole) -> None:
    """Real lines, since Qt's pattern brushes become bitmaps in SVG and PDF."""
    painter.save()
    painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    painter.setPen(pen(theme, colour, 1))
    step, rise = theme.px(7), box.height()
    first = box.left() - rise - (box.left() + box.top()) % step
    starts = np.arange(first, box.right(), step).tolist()
    painter.drawLines([QLineF(start, box.bottom(), start + rise, box.top()) for start in starts])
    painter.restore()

"""Pens, brushes and symbols, each made once."""

from functools import lru_cache

from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QPainterPath, QPen, QTransform

from noisycoin.gui.theme import ColourRole, Theme

from .marks import Dash, Symbol

_DASHES: dict[Dash, list[float]] = {
    "dashed": [4, 2.5],
    "dotted": [1, 1.6],
    "dash-dot": [6, 2, 1.2, 2],
}
_SYMBOLS: dict[Symbol, str] = {
    "circle": "o", "square": "s", "triangle": "t1", "diamond": "d",
    "cross": "x", "plus": "+",
}  # fmt: skip


@lru_cache(maxsize=512)
def pen(theme: Theme, colour: ColourRole, width: float, dash: Dash = "solid") -> QPen:
    made = QPen(theme.colour(colour), theme.line_width(width) if width > 1 else width)
    made.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dash != "solid":
        made.setDashPattern(_DASHES[dash])
    return made


@lru_cache(maxsize=512)
def brush(theme: Theme, colour: ColourRole, opacity: float = 1.0) -> QBrush:
    return QBrush(theme.colour(colour, opacity)) if opacity else QBrush()


@lru_cache(maxsize=128)
def symbol_path(symbol: Symbol, size: float) -> QPainterPath:
    return QTransform.fromScale(size, size).map(QPainterPath(Symbols[_SYMBOLS[symbol]]))

"""Pens and brushes, each made once."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QPen

from noisycoin.gui.theme import ColourRole, Theme

from .marks import Dash, Symbol

NO_PEN = QPen(Qt.PenStyle.NoPen)
SYMBOLS: dict[Symbol, str] = {
    "circle": "o", "square": "s", "triangle": "t1", "diamond": "d", "cross": "x", "plus": "+",
}  # fmt: skip
"""pyqtgraph's names for them."""
_DASHES: dict[Dash, list[float]] = {
    "dashed": [4, 2.5],
    "dotted": [1, 1.6],
    "dash-dot": [6, 2, 1.2, 2],
}


@lru_cache(maxsize=512)
def pen(
    theme: Theme,
    colour: ColourRole,
    width: float,
    dash: Dash = "solid",
    opacity: float = 1.0,
    pixel_ratio: float | None = None,
) -> QPen:
    """With a screen's `pixel_ratio`, it is cosmetic: as wide in any view box's coordinates."""
    width = theme.line_width(width) if width > 1 else width
    made = QPen(theme.colour(colour, opacity), width * (pixel_ratio or 1))
    made.setCosmetic(pixel_ratio is not None)
    made.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dash != "solid":
        made.setDashPattern(_DASHES[dash])
    return made


@lru_cache(maxsize=512)
def brush(theme: Theme, colour: ColourRole, opacity: float = 1.0) -> QBrush:
    return QBrush(theme.colour(colour, opacity)) if opacity else QBrush()

"""Characters as scatter symbols, so that they grow and shrink with a picture."""

from functools import cache

from PySide6.QtGui import QPainterPath, QTransform

from noisycoin.gui.theme import Theme

_FONT_SIZE = 8.0


@cache
def glyph(character: str) -> QPainterPath:
    """Its bold outline, centred on the origin and 1 high, as pyqtgraph wants a symbol."""
    path = QPainterPath()
    path.addText(0, 0, Theme().font(_FONT_SIZE, bold=True), character)
    box = path.boundingRect()
    scaled = QTransform.fromScale(1 / box.height(), 1 / box.height())
    return scaled.map(path.translated(-box.center()))

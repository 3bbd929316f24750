"""pyqtgraph's text item, for plain text that is placed in pixels."""

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QTextOption

from noisycoin.gui.theme import Theme

from .marks import Text

_EDGE = 2


class PlainTextItem(pg.TextItem):
    """Plain text beside a pixel, nudged and wrapped to stay inside the chart."""

    def __init__(self) -> None:
        super().__init__()
        self.textItem.document().setDocumentMargin(0)
        self.textItem.document().setUndoRedoEnabled(False)
        self.textItem.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.textItem.setAcceptHoverEvents(False)
        self.setFlag(self.GraphicsItemFlag.ItemSendsGeometryChanges, False)
        self.textItem.setCacheMode(self.CacheMode.DeviceCoordinateCache)
        self._look: object = None
        self._laid_out: object = None

    def set_data(self, mark: Text, at: QPointF, bounds: QRectF, theme: Theme) -> None:
        across = ("right" in mark.side) - ("left" in mark.side)
        down = ("below" in mark.side) - ("above" in mark.side)
        look = (theme, mark.size, mark.bold, mark.colour, mark.backed, across)
        if look != self._look:
            self._look, text, flag = look, self.textItem, Qt.AlignmentFlag
            text.setFont(theme.font(mark.size, bold=mark.bold))
            text.setDefaultTextColor(theme.text_colour(mark.colour))
            self.fill = QBrush(theme.colour("paper", 0.9)) if mark.backed else None
            # Most have no patch behind them, and need no call into Python to be painted.
            self.setFlag(self.GraphicsItemFlag.ItemHasNoContents, self.fill is None)
            alignment = (flag.AlignHCenter, flag.AlignLeft, flag.AlignRight)[across]
            text.document().setDefaultTextOption(QTextOption(alignment))
        if (laid_out := (look, mark.text, bounds.width())) != self._laid_out:
            self._laid_out = laid_out
            self._lay_out(mark.text, bounds.width() - 2 * _EDGE)
        width, height, gap = self._bounds.width() - 2 * _EDGE, self._bounds.height(), theme.px(4)
        left = at.x() - width / 2 + across * (width / 2 + gap)
        top = at.y() - height / 2 + down * (height + gap) / 2
        self.setPos(
            round(max(min(left, bounds.right() - width - _EDGE), bounds.left() + _EDGE)),
            round(max(min(top, bounds.bottom() - height), bounds.top())),
        )

    def _lay_out(self, words: str, room: float) -> None:
        text = self.textItem
        self.prepareGeometryChange()
        if text.textWidth() != -1:
            text.setTextWidth(-1)
        text.document().setPlainText(words)
        if (width := text.boundingRect().width()) > room:
            text.setTextWidth(room)
        elif "\n" in words:
            text.setTextWidth(width + 1)  # Lines are aligned only within a set width.
        self._bounds = text.boundingRect().adjusted(-_EDGE, 0, _EDGE, 0)

    def boundingRect(self) -> QRectF:
        bounds: QRectF = self._bounds
        return bounds

    def updateTransform(self, force: bool = False) -> None:
        """Its parent's coordinates are pixels already."""

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.fillRect(self._bounds, self.fill)

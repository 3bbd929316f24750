"""Hides what would give a question's answer away."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from noisycoin.gui.theme import current_theme

COVERED = "Shown with the answer"


class Cover(QWidget):
    """An opaque child that fills its target, so that the layout is the same without it."""

    def __init__(self, target: QWidget) -> None:
        super().__init__(target)
        self.target = target
        self.setAccessibleName(COVERED)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.resize(target.size())
        target.installEventFilter(self)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.resize(self.target.size())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), self.window().palette().window())
            painter.setPen(theme.colour("edge"))
            painter.setBrush(theme.colour("paper"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
            painter.setFont(theme.font())
            painter.setPen(theme.colour("muted"))
            fits = painter.fontMetrics().horizontalAdvance(COVERED) < self.width()
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, COVERED if fits else "?")

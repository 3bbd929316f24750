"""The rounded sheet of paper behind plots and controls."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from noisycoin.gui.theme import current_theme


class Panel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(10, 7, 10, 7)
        self.column.setSpacing(3)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        with QPainter(self) as painter:
            if self.rect().adjusted(6, 6, -6, -6).contains(event.rect()):
                painter.fillRect(event.rect(), theme.colour("paper"))
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("edge"), 1))
            painter.setBrush(theme.colour("paper"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)


def _packed(layout: QHBoxLayout | QVBoxLayout, widgets: tuple[QWidget, ...], gap: int) -> QWidget:
    holder = QWidget()
    holder.setLayout(layout)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for widget in widgets:
        layout.addWidget(widget)
    return holder


def side_by_side(*widgets: QWidget) -> QWidget:
    return _packed(QHBoxLayout(), widgets, 5)


def stacked(*widgets: QWidget) -> QWidget:
    return _packed(QVBoxLayout(), widgets, 3)

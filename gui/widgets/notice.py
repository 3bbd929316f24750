"""A line that floats in the window's top corner for a while, clear of plots and buttons."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPalette
from PySide6.QtWidgets import QWidget

from .labels import Label

_MILLISECONDS_A_CHARACTER = 70


class Notice(Label):
    def __init__(self, window: QWidget) -> None:
        super().__init__(colour="paper", wrap=True)
        self.setParent(window)
        self.setMargin(6)
        self.setBackgroundRole(QPalette.ColorRole.ButtonText)
        self.setForegroundRole(QPalette.ColorRole.Text)
        self.setAutoFillBackground(True)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        self.setText(text)
        room = self.window().rect()
        width = min(self.fontMetrics().horizontalAdvance(text) + 24, room.width() - 40)
        height = self.heightForWidth(width)
        self.setGeometry(room.width() - width, 0, width, height)
        self.setVisible(bool(text))
        self.raise_()
        self._timer.start(2500 + _MILLISECONDS_A_CHARACTER * len(text))
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

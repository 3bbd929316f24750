"""A clicker's blank key, which sends B or a full stop: the window goes black until the next key."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from noisycoin.gui.pages.window import PageWindow
from noisycoin.gui.theme import current_theme

_HINT = "The screen is blanked. Any key brings it back.\nTo choose B, press 2 or Shift+B."


def is_blank_key(event: QKeyEvent) -> bool:
    is_bare = event.modifiers() == Qt.KeyboardModifier.NoModifier
    return is_bare and event.key() in (Qt.Key.Key_B, Qt.Key.Key_Period)


class BlankScreen(QWidget):
    """It works while presenting and in a lesson, on a key that no control has taken as typing."""

    def __init__(self, window: PageWindow) -> None:
        super().__init__(window)
        self._window = window
        self._focused: QWidget | None = None
        self.setAccessibleName("The screen is blanked")
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._window.rect())
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            is_in_class = current_theme().presenting or self._window.document.in_lesson
            if is_in_class and is_blank_key(event) and not event.isAutoRepeat():
                self._focused = self._window.focusWidget()
                self.setGeometry(self._window.rect())
                self.show()
                self.raise_()
                self.setFocus()
                return True
        return False

    def event(self, event: QEvent) -> bool:
        """A key only brings the page back: the class has not seen it, so it must not move on."""
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if not event.isAutoRepeat():
                self._lift()
        elif event.type() != QEvent.Type.ShortcutOverride:
            return super().event(event)
        event.accept()
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._lift()

    def _lift(self) -> None:
        (self._focused or self._window).setFocus()
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
            if not current_theme().presenting:  # A student may have meant the letter.
                painter.setPen(Qt.GlobalColor.gray)
                painter.setFont(current_theme().font(1.3))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, _HINT)

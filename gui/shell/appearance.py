"""The theme, the text zoom, presenting, and the window's size: all but presenting remembered."""

from dataclasses import replace

from PySide6.QtCore import QByteArray, QObject, QSize, Qt, Signal
from PySide6.QtWidgets import QWidget

from noisycoin.gui.storage import settings
from noisycoin.gui.theme import Theme, apply_theme, current_theme

_ZOOMS = (0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)
_USUAL_SIZE = QSize(1400, 900)
_FRAME = QSize(8, 40)


def restyle_everything(window: QWidget, theme: Theme) -> None:
    apply_theme(theme)
    # Not `allWidgets`: the garbage collector can delete one of those while Qt is listing them.
    for widget in (window, *window.findChildren(QWidget)):
        if restyle := getattr(widget, "restyle", None):
            restyle(theme)
        widget.updateGeometry()
        QWidget.update(widget)


def apply_stored_theme() -> None:
    """Applies the theme and zoom that were last chosen. It comes before any widget is made."""
    stored = settings()
    zoom = next((zoom for zoom in _ZOOMS if str(zoom) == stored.value("zoom")), 1.0)
    apply_theme(Theme(dark=stored.value("theme") == "dark", scale=zoom))


class Appearance(QObject):
    changed = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window, self._zoom = window, current_theme().scale
        self._usual_state = Qt.WindowState.WindowNoState

    def _apply(self, theme: Theme) -> None:
        # Large, but with room left for the plots on a small projector.
        enlargement = min(max(self._window.screen().size().height() / 720, 1.2), 2.0)
        scale = (
            max(self._zoom * enlargement**0.5, enlargement)
            if self._zoom > 1
            else self._zoom * enlargement
        )
        restyle_everything(
            self._window, replace(theme, scale=scale if theme.presenting else self._zoom)
        )
        self.changed.emit()

    def set_dark(self, is_dark: bool) -> None:
        settings().setValue("theme", "dark" if is_dark else "light")
        self._apply(replace(current_theme(), dark=is_dark))

    def zoom(self, steps: int) -> None:
        """Makes the text larger or smaller by some steps. 0 goes back to the normal size."""
        index = min(max(_ZOOMS.index(self._zoom) + steps, 0), len(_ZOOMS) - 1)
        self._zoom = _ZOOMS[index] if steps else 1.0
        settings().setValue("zoom", str(self._zoom))
        self._apply(current_theme())

    def set_presenting(self, is_presenting: bool) -> None:
        if is_presenting == current_theme().presenting:
            return
        if is_presenting:
            self.remember_geometry()
            self._usual_state = self._window.windowState()
        self._apply(replace(current_theme(), presenting=is_presenting))
        # A maximised window stays so underneath. Weston ends a program that swaps the two at once.
        full = self._usual_state | Qt.WindowState.WindowFullScreen
        self._window.setWindowState(full if is_presenting else self._usual_state)

    def remember_geometry(self) -> None:
        if not current_theme().presenting:
            settings().setValue("geometry", self._window.saveGeometry())

    def restore_geometry(self) -> None:
        stored = settings().value("geometry")
        if isinstance(stored, QByteArray) and self._window.restoreGeometry(stored):
            return
        available = self._window.screen().availableSize() - _FRAME
        self._window.resize(_USUAL_SIZE.boundedTo(available))

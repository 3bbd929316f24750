"""The widget that shows a view's layout, or one of its plots enlarged."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from noisycoin.gui.widgets.card import Card

from .layout import Layout


class PanelGrid(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.declared = self.framed = Layout({})
        """The view's whole layout, and what of it is on show."""
        self.enlarged: Card | None = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(8)

    def arrange(self, layout: Layout) -> None:
        self.declared = layout
        self.enlarge(self.enlarged if self.enlarged in layout.places else None)

    def enlarge(self, card: Card | None) -> None:
        """Lets one plot fill the page. None brings the others back."""
        if card is not self.enlarged:
            if self.enlarged:
                self.enlarged.show_enlarged(False)
                self.window().removeEventFilter(self)
            if card:
                card.show_enlarged(True)
                self.window().installEventFilter(self)
        self.enlarged = card
        self._show(Layout.alone(card) if card else self.declared)

    def toggle(self, card: Card) -> None:
        self.enlarge(None if card is self.enlarged else card)

    def _show(self, layout: Layout) -> None:
        grid, before, self.framed = self._grid, self.framed.places, layout
        for panel, place in before.items():
            if layout.places.get(panel) != place:
                grid.removeWidget(panel)
            if panel not in layout.places:
                panel.hide()
        for panel, place in layout.places.items():
            if before.get(panel) != place:
                grid.addWidget(panel, *place)
                panel.show()
        layout.share_out(grid)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Takes an Esc that no control wanted, ahead of the shortcut that stops presenting."""
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if not (is_escape and self.isVisible()):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self.enlarge(None)
        event.accept()
        return True

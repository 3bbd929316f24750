"""The widget that shows a view's layout: all of it, as much as fits, or one plot enlarged."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QLayout, QSizePolicy, QWidget

from noisycoin.gui.widgets.card import Card

from .layout import Layout
from .screenfuls import GAP, least_sizes, screenfuls


class PanelGrid(QWidget):
    turned = Signal(int, int)
    """Which screenful is on show, from 0, and how many there are."""

    def __init__(self) -> None:
        super().__init__()
        self.declared = self.shown = Layout({})
        """The view's whole layout, and what of it is on show."""
        self.enlarged: Card | None = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GAP)
        self._grid.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._screenfuls = [self.declared]
        self._wanted: QWidget | None = None
        """The screenful on show is the one that holds this."""

    @property
    def framed(self) -> Layout:
        """What an export shows, whatever the window's size."""
        return Layout.alone(self.enlarged) if self.enlarged else self.declared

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
        self.refit()

    def refit(self) -> None:
        self._screenfuls = (
            screenfuls(self.framed, self.size()) if self.isVisible() else [self.framed]
        )
        holders = (n for n, part in enumerate(self._screenfuls) if self._wanted in part.places)
        index = next(holders, 0)
        self._show(self._screenfuls[index])
        if self.isVisible():
            least = least_sizes(self.shown, self.size())
            for card in self.shown.cards:
                card.setMinimumHeight(least[card].height() if len(least) > 1 else 1)
        self.turned.emit(index, len(self._screenfuls))

    def show_next(self) -> None:
        """The next screenful, and after the last the first."""
        index = (self._screenfuls.index(self.shown) + 1) % len(self._screenfuls)
        self.bring_into_view(next(iter(self._screenfuls[index].places)))

    def bring_into_view(self, widget: QWidget | None) -> None:
        """Turns to the panel that holds this widget, or with None to the first."""
        holders = (each for each in self.declared.places if widget and each.isAncestorOf(widget))
        self._wanted = next(holders, None)
        self.refit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refit()

    def showEvent(self, event: QEvent) -> None:
        self.refit()

    def event(self, event: QEvent) -> bool:
        # A caption has grown, or the text's size has changed. No plot may vanish under a drag.
        if event.type() == QEvent.Type.LayoutRequest and not QApplication.mouseButtons():
            self.refit()
        return super().event(event)

    def toggle(self, card: Card) -> None:
        self.enlarge(None if card is self.enlarged else card)

    def _show(self, layout: Layout) -> None:
        if layout == self.shown:
            return
        grid, before, self.shown = self._grid, self.shown.places, layout
        for panel, place in before.items():
            if layout.places.get(panel) != place:
                grid.removeWidget(panel)
            if panel not in layout.places:
                panel.hide()
        for panel, place in layout.places.items():
            if before.get(panel) != place:
                grid.addWidget(panel, *place)
                panel.show()
        self.shown.share_out(grid)  # Showing a panel can resize the grid, and so choose anew.

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Takes an Esc that no control wanted, ahead of the shortcut that stops presenting."""
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if not (is_escape and self.isVisible()):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self.enlarge(None)
        event.accept()
        return True

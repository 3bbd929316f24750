"""Points at a page's controls and plots, by drawing rings round them, and covers others."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QEvent, QMargins, QObject, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QRegion
from PySide6.QtWidgets import QWidget

from noisycoin.gui.editors.controls import Choice, NumberRow
from noisycoin.gui.pages.page import Page
from noisycoin.gui.theme import current_theme
from noisycoin.gui.widgets.group import Group
from noisycoin.gui.widgets.panel import Panel
from noisycoin.model.teaching.lessons.lesson import Stop

from .cover import Cover
from .guide import card_named

_MOVES = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide)


def _with_ancestors(widget: QWidget | None) -> Iterator[QWidget]:
    while widget is not None:
        yield widget
        widget = widget.parentWidget()


def _with_label(control: QWidget) -> QWidget:
    row = control.parentWidget()
    return row if isinstance(row, NumberRow | Choice) else control


def named(page: Page, name: str) -> list[QWidget]:
    if name == "sentence":
        return [page.view.sentence]
    return [each for part in (page.sidebar, page) for each in part.findChildren(QWidget, name)]


def _is_on_page(page: Page, widget: QWidget) -> bool:
    """Whether it is on show, or would be if the view had room for all its panels."""
    return widget.isVisible() or widget in page.view.grid.declared.places


def _panel_of(widget: QWidget) -> QWidget:
    return next(each for each in _with_ancestors(widget) if isinstance(each, Panel | Page))


class HighlightRing(QWidget):
    """An outline round some widgets. As their panel's child, it scrolls and hides with it."""

    def __init__(self, host: QWidget, targets: list[QWidget]) -> None:
        super().__init__(host)
        self.host, self.targets = host, targets
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for widget in {each for target in targets for each in _with_ancestors(target)}:
            if host.isAncestorOf(widget):
                widget.installEventFilter(self)
        self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _MOVES:
            self._follow()
        return False

    def _follow(self) -> None:
        host, box = self.host, QRect()
        for target in self.targets:
            if target is host or target.isVisibleTo(host):
                box |= QRect(target.mapTo(host, QPoint()), target.size())
        self.setGeometry(box.marginsAdded(QMargins(6, 3, 6, 3)) & host.rect())
        # With its middle cut out, it costs nothing when a plot inside it is redrawn.
        self.setMask(QRegion(self.rect()) - QRegion(self.rect().adjusted(7, 7, -7, -7)))
        self.setHidden(box.isNull())
        self.raise_()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        width = min(theme.line_width(2.5), 4)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("purple"), width))
            box = QRectF(self.rect()).adjusted(width / 2, width / 2, -width / 2, -width / 2)
            painter.drawRoundedRect(box, 7, 7)


class Pointer:
    def __init__(self) -> None:
        self.rings: list[HighlightRing] = []
        self.covers: list[Cover] = []
        self._unfolded: list[Group] = []

    def clear(self) -> None:
        """Removes the rings and covers, and folds again the groups that were unfolded."""
        for ring in self.rings:
            ring.targets = []
        for overlay in (*self.rings, *self.covers):
            overlay.hide()
            overlay.deleteLater()
        for group in self._unfolded:
            group.set_folded(True)
        self.rings, self.covers, self._unfolded = [], [], []

    def show_stop(self, page: Page, stop: Stop) -> str:
        """Rings and covers what the step names. Returns a message if a name is wrong."""
        step, dragged = stop.step, stop.step.drag.plot if stop.step.drag else ""
        names = () if stop.is_recap else step.point_at
        missing = [("point_at", name) for name in self.point_at(page, names)]
        if stop.is_asking:
            missing += [("cover", name) for name in self.cover(page, step.cover)]
        for key, name in (("enlarge", step.enlarge), ("drag", dragged)):
            if card := card_named(page.view, name):
                page.view.grid.bring_into_view(card)
            elif name:
                missing.append((key, name))
        if not missing:
            return ""
        (key, name), plots = missing[0], ", ".join(card.objectName() for card in page.view.cards)
        return (
            f"{step.place}: `{key}`: nothing on show is named `{name}`. "
            f"Controls are named by their keys, and these plots are: {plots}."
        )

    def point_at(self, page: Page, names: tuple[str, ...]) -> list[str]:
        """Rings the widgets of these names. Returns the names that nothing on show has."""
        self.clear()
        shown = (each for name in names for each in named(page, name))
        page.view.grid.bring_into_view(next(filter(page.view.grid.isAncestorOf, shown), None))
        missing = []
        by_panel: dict[QWidget, list[QWidget]] = {}
        for name in names:
            if found := next(filter(partial(self._unfold_for, page), named(page, name)), None):
                by_panel.setdefault(_panel_of(found), []).append(_with_label(found))
            else:
                missing.append(name)
        self.rings = [HighlightRing(panel, targets) for panel, targets in by_panel.items()]
        return missing

    def cover(self, page: Page, names: tuple[str, ...]) -> list[str]:
        """Covers these widgets until `clear`. Returns the names that nothing on show has."""
        is_there = partial(_is_on_page, page)
        found = {name: next(filter(is_there, named(page, name)), None) for name in names}
        self.covers += [Cover(target) for target in found.values() if target]
        for ring in self.rings:
            ring.raise_()
        return [name for name, target in found.items() if not target]

    def _unfold_for(self, page: Page, widget: QWidget) -> bool:
        group = next((each for each in _with_ancestors(widget) if isinstance(each, Group)), None)
        if group and group.isVisible() and group.is_folded:
            group.set_folded(False)
            self._unfolded.append(group)
        return _is_on_page(page, widget)

    def scroll_to_rings(self, page: Page) -> None:
        """Scrolls each ring, with its group's title, into view: the first last, so that it wins."""
        for ring in reversed(self.rings):
            if page.sidebar.isAncestorOf(ring):
                if ring.host.visibleRegion().boundingRect() != ring.host.rect():
                    page.sidebar.verticalScrollBar().setValue(ring.host.y())
                page.sidebar.ensureWidgetVisible(ring, 0, current_theme().px(6))

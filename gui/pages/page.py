"""A page: groups of controls on the left, and one of its views on the right."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QStackedLayout,
    QVBoxLayout,
    QWidget,
)

from noisycoin.gui.document import Document
from noisycoin.gui.editors.story import StoryBanner
from noisycoin.gui.theme import Theme, current_theme
from noisycoin.gui.widgets.card import Card
from noisycoin.gui.widgets.group import Group
from noisycoin.gui.widgets.labels import tooltip
from noisycoin.gui.widgets.tabs import Tabs
from noisycoin.model.blocks.scenario import PageName, Scenario
from noisycoin.model.blocks.wording import wording

from .notes import Notes
from .view import View

_SIDEBAR_WIDTH = 304


def _scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


class Page(QWidget):
    view_shown = Signal()
    import_requested = Signal(object)
    """The path of a data file that the user has chosen on this page."""
    plot_menu_requested = Signal(Card, QPoint)

    def __init__(self, document: Document, name: PageName, title: str) -> None:
        super().__init__()
        self.document, self.title, self.block = document, title, name.replace("-", "_")
        self.setObjectName(name)
        self.is_built = False
        self.view_titles: dict[str, str] = {}
        self._makers: dict[str, Callable[[Document], View]] = {}
        self._views: dict[str, View] = {}
        self._groups: list[tuple[Group, tuple[str, ...], bool]] = []
        self._conditions: dict[Group, Callable[[Scenario], bool]] = {}
        self._openers: dict[Group, Callable[[Scenario], bool]] = {}
        self._shown_groups: list[Group] = []
        self._switches: list[tuple[QWidget, tuple[str, ...]]] = []

    def add_group(
        self,
        title: str,
        *controls: QWidget,
        views: tuple[str, ...] = (),
        folded: bool = False,
        essential: bool = True,
        when: Callable[[Scenario], bool] = lambda _: True,
        open_when: Callable[[Scenario], bool] = lambda _: False,
    ) -> None:
        """`views` limits it to some views, and `when` to some states of the page's own block.

        Presenting hides it unless it is `essential`. It unfolds if `open_when` holds as the page
        is shown, so that what was set on another page does not work unseen.
        """
        group = Group(title, controls, folded=folded)
        self._groups.append((group, views, essential))
        self._conditions[group] = when
        self._openers[group] = open_when

    def add_switch(self, control: QWidget, views: tuple[str, ...]) -> None:
        """A small control beside the tabs, for a choice that must not be missed."""
        self._switches.append((control, views))

    def add_view(self, key: str, title: str, make: Callable[[Document], View]) -> None:
        """`key` is a value of the block's `view`. A page with one view needs no such field."""
        self.view_titles[key], self._makers[key] = title, make

    def set_notes(self, notes: Callable[[Scenario], Notes]) -> None:
        """How to put the page's inputs, assumptions and methods in words. Every page needs this."""
        self._notes = notes

    @property
    def notes(self) -> Notes:
        return self._notes(self.document.played).reworded(wording(self.document.scenario))

    def finish(self) -> None:
        """Lays out what was added."""
        controls = QWidget()
        column = QVBoxLayout(controls)
        column.setContentsMargins(0, 0, 2, 0)
        column.setSpacing(5)
        for group, _, _ in self._groups:
            column.addWidget(group)
        column.addStretch()
        self.sidebar = _scrolling(controls)
        self.sidebar.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tabs = Tabs(f"Views of {self.title}", list(self.view_titles.values()), size=1.0)
        self.tabs.setObjectName(f"{self.block}.view")
        self.tabs.currentChanged.connect(self._choose_view)
        self._stack = QStackedLayout()
        right = QVBoxLayout()
        right.setSpacing(5)
        head = QHBoxLayout()
        head.addWidget(self.tabs, 1)
        for control, _ in self._switches:
            head.addWidget(control, alignment=Qt.AlignmentFlag.AlignVCenter)
        self._more = QPushButton()
        self._more.setObjectName("more-plots")
        self._more.setToolTip(tooltip("This view has more than fits at this size: show the rest"))
        self._more.clicked.connect(lambda: self.view.grid.show_next())
        self._more.hide()
        head.addWidget(self._more, alignment=Qt.AlignmentFlag.AlignVCenter)
        right.addWidget(StoryBanner(self, self.document))
        right.addLayout(head)
        right.addLayout(self._stack, 1)
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 8, 8, 6)
        row.addWidget(self.sidebar)
        row.addLayout(right, 1)
        self.tabs.setVisible(len(self._makers) > 1)
        self.is_built, self._shown_key = True, ""
        self.document.watch(self.block).changed.connect(self._show_view)
        self._show_view()

    @property
    def view_key(self) -> str:
        block = getattr(self.document.scenario, self.block)
        return str(getattr(block, "view", next(iter(self._makers))))

    @property
    def groups(self) -> list[Group]:
        """Those that bear on the view on show, whether or not presenting hides them."""
        return [
            group
            for group, views, _ in self._groups
            if (not views or self.view_key in views)
            and self._conditions[group](self.document.scenario)
        ]

    def make_view(self, key: str) -> View:
        return self._makers[key](self.document)

    @property
    def view(self) -> View:
        """The view on show."""
        key = self.view_key
        if key not in self._views:
            self._views[key] = self.make_view(key)
            self._views[key].menu_requested.connect(self.plot_menu_requested)
            self._views[key].grid.turned.connect(partial(self._offer_more, key))
            self._stack.addWidget(self._views[key])
        return self._views[key]

    def _offer_more(self, key: str, index: int, count: int) -> None:
        if key == self.view_key:
            self._more.setText(f"{index + 1} of {count}  ▸")
            self._more.setAccessibleName(f"More of this view: part {index + 1} of {count} is shown")
            self._more.setVisible(count > 1)

    def _choose_view(self, index: int) -> None:
        if len(self._makers) > 1:
            self.document.edit({f"{self.block}.view": list(self._makers)[index]})

    def _show_view(self) -> None:
        if self.view_key != self._shown_key:
            self._shown_key = self.view_key
            self.tabs.setCurrentIndex(list(self._makers).index(self.view_key))
            self.restyle(current_theme())
            self._stack.setCurrentWidget(self.view)
            self.view_shown.emit()
        elif self.groups != self._shown_groups:
            self.restyle(current_theme())

    def showEvent(self, event: QShowEvent) -> None:
        for group, is_wanted in self._openers.items():
            if is_wanted(self.document.scenario):
                group.set_folded(False)

    def restyle(self, theme: Theme) -> None:
        if self.is_built:
            self.sidebar.setFixedWidth(theme.px(_SIDEBAR_WIDTH))
            self._shown_groups = self.groups
            for group, _, essential in self._groups:
                group.setVisible(
                    group in self._shown_groups and (essential or not theme.presenting)
                )
            for control, views in self._switches:
                control.setVisible(self.view_key in views)

"""The window as the layers below the shell know it: a document, its pages, and notices."""

from itertools import chain

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QHBoxLayout,
    QMainWindow,
    QSizePolicy,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from noisycoin.gui.document import Document
from noisycoin.gui.widgets.notice import Notice
from noisycoin.gui.widgets.tabs import Tabs
from noisycoin.model.blocks.scenario import PageName

from . import built, empty_page
from .order import GROUPS, SHORTCUTS
from .page import Page


class PageWindow(QMainWindow):
    """A row of tabs that chooses among the pages. `MainWindow` adds the menus and files."""

    page_shown = Signal()
    theme_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.document = Document(self)
        self.pages = {name: empty_page(self.document, name) for name in chain(*GROUPS.values())}
        """In the order of their tabs."""
        headings = {list(self.pages).index(names[0]): group for group, names in GROUPS.items()}
        self.tabs = Tabs("Pages", [page.title for page in self.pages.values()], 1.08, headings)
        for index, (name, page) in enumerate(self.pages.items()):
            self.tabs.setTabToolTip(index, f"{page.title} ({SHORTCUTS[name]})")
        self.tabs.setObjectName("pages")
        self.tabs.currentChanged.connect(self._show_chosen_page)
        self.top_row = QHBoxLayout()
        self.top_row.setContentsMargins(8, 2, 8, 0)
        self.top_row.addWidget(self.tabs, 1)
        self._stack = QStackedWidget()
        # Pages fit themselves to the window, and a hidden one must not hold it wide.
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        for page in self.pages.values():
            self._stack.addWidget(page)
        self._stack.currentChanged.connect(self.tabs.setCurrentIndex)
        self.body = QHBoxLayout()
        """The pages, with room beside them for a panel."""
        self.body.setSpacing(0)
        self.body.addWidget(self._stack, 1)
        self._centre = QWidget()
        self.setCentralWidget(self._centre)
        self._column = column = QVBoxLayout(self._centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(self.top_row)
        column.addLayout(self.body, 1)
        self.notice = Notice(self)
        self.document.changed.connect(self.notice.hide)

    @property
    def page_name(self) -> PageName:
        return list(self.pages)[self.tabs.currentIndex()]

    @property
    def page(self) -> Page:
        return self.pages[self.page_name]

    def show_page(self, name: PageName) -> Page:
        self.tabs.setCurrentIndex(list(self.pages).index(name))
        return built(self.page)

    def _show_chosen_page(self) -> None:
        self._stack.setCurrentWidget(built(self.page))
        self.page_shown.emit()

    def add_banner(self, banner: QWidget) -> None:
        """Puts a strip between the tabs and the page."""
        self._column.insertWidget(1, banner)

    def notify(self, text: str) -> None:
        self.notice.say(text)

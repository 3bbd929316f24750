"""The main window: the pages, and the row of tabs that chooses among them."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QStackedWidget, QVBoxLayout, QWidget

from noisycoin.gui.document import Document
from noisycoin.gui.pages import TITLES, built, empty_page
from noisycoin.gui.pages.page import Page
from noisycoin.gui.widgets.notice import Notice
from noisycoin.gui.widgets.tabs import Tabs
from noisycoin.model.blocks.scenario import PageName

from .appearance import Appearance
from .files import Files
from .menus import Menus
from .tab_order import order_tabs


class MainWindow(QMainWindow):
    page_shown = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.document = Document(self)
        self.appearance = Appearance(self)
        self.pages = {name: empty_page(self.document, name) for name in TITLES}
        self.tabs = Tabs("Pages", list(TITLES.values()), size=1.08)
        self.tabs.setObjectName("pages")
        self.tabs.currentChanged.connect(self._show_chosen_page)
        self.top_row = QHBoxLayout()
        self.top_row.setContentsMargins(8, 2, 8, 0)
        self.top_row.addWidget(self.tabs, 1)
        self._stack = QStackedWidget()
        for page in self.pages.values():
            self._stack.addWidget(page)
        self._stack.currentChanged.connect(self.tabs.setCurrentIndex)
        self.body = QHBoxLayout()
        """The pages, with room beside them for a panel."""
        self.body.setSpacing(0)
        self.body.addWidget(self._stack, 1)
        self._centre = QWidget()
        self.setCentralWidget(self._centre)
        column = QVBoxLayout(self._centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(self.top_row)
        column.addLayout(self.body, 1)
        self.notice = Notice(self)
        self.files = Files(self)
        self.menus = Menus(self)
        self.setAcceptDrops(True)
        self.document.changed.connect(self._show_state)
        self.document.file_changed.connect(self._show_title)
        self._show_title()
        self.show_page("denoising")
        self.appearance.restore_geometry()
        self.setFocus()

    @property
    def page_name(self) -> PageName:
        return list(TITLES)[self.tabs.currentIndex()]

    @property
    def page(self) -> Page:
        return self.pages[self.page_name]

    def show_page(self, name: PageName) -> Page:
        self.tabs.setCurrentIndex(list(TITLES).index(name))
        return built(self.page)

    def _show_chosen_page(self) -> None:
        self._stack.setCurrentWidget(built(self.page))
        self.page_shown.emit()

    def notify(self, text: str) -> None:
        self.notice.say(text)

    def _show_title(self) -> None:
        path = self.document.path
        # Qt reads "[*]" as the place for its mark of unsaved changes, and a doubled one as text.
        name = path.name.replace("[*]", "[*][*]") if path else "Untitled"
        self.setWindowTitle(f"{name}[*] – Noisy Coin")
        self._show_state()

    def _show_state(self) -> None:
        if self.document.is_modified != self.isWindowModified():
            self.setWindowModified(self.document.is_modified)
        self.notice.hide()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        order_tabs(self._centre)
        return super().focusNextPrevChild(forwards)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        event.setAccepted(len(urls) == 1 and urls[0].isLocalFile())

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.open_soon(Path(event.mimeData().urls()[0].toLocalFile()))
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.files.may_discard())
        if event.isAccepted():
            self.appearance.remember_geometry()
            self.files.recovery.finish()

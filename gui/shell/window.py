"""The main window: the pages, with their menus, files and appearance."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent

from noisycoin.gui.pages.window import PageWindow

from .actions import show_plot_menu
from .appearance import Appearance, apply_stored_theme
from .files import Files
from .menus import Menus
from .tab_order import order_tabs


class MainWindow(PageWindow):
    def __init__(self) -> None:
        apply_stored_theme()
        super().__init__()
        self.appearance = Appearance(self)
        self.appearance.changed.connect(self.theme_changed)
        self.files = Files(self)
        self.menus = Menus(self, self.files, self.appearance)
        for page in self.pages.values():
            page.import_requested.connect(self.files.import_data)
            page.plot_menu_requested.connect(partial(show_plot_menu, self))
        self.setAcceptDrops(True)
        self.document.changed.connect(self._show_state)
        self.document.file_changed.connect(self._show_title)
        self.document.lesson_edits_set_aside.connect(self._point_to_undo)
        self._show_title()
        self.show_page("denoising")
        self.appearance.restore_geometry()
        self.setFocus()

    def _point_to_undo(self) -> None:
        self.notify("Your own scenario is back. Undo returns to what you changed in the lesson.")

    def _show_title(self) -> None:
        path = self.document.path
        # Qt reads "[*]" as the place for its mark of unsaved changes, and a doubled one as text.
        name = path.name.replace("[*]", "[*][*]") if path else "Untitled"
        self.setWindowTitle(f"{name}[*] – Noisy Coin")
        self._show_state()
        self.notice.hide()

    def _show_state(self) -> None:
        if self.document.is_modified != self.isWindowModified():
            self.setWindowModified(self.document.is_modified)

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

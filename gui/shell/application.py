"""Starting Qt, and the window."""

import gc
import sys
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt, QTimer
from PySide6.QtGui import QIcon, QPixmapCache
from PySide6.QtWidgets import QApplication, QWidget

from noisycoin.model.files.disk import RESOURCES

_ROOM_FOR_PANELS = 100


def start_qt(*arguments: str) -> QApplication:
    existing = QApplication.instance()
    application = existing if isinstance(existing, QApplication) else None
    application = application or QApplication(["noisycoin", *arguments])
    QApplication.setStyle("Fusion")
    QApplication.setApplicationName("Noisy Coin")
    # On macOS, Tab would otherwise pass over buttons and tabs.
    QApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    # On a dense screen the pictures of one view's axes overflow Qt's usual 10 MB.
    QPixmapCache.setCacheLimit(64 * 1024)
    # So that a worker thread releases the GIL within a fraction of a frame.
    sys.setswitchinterval(0.0005)
    return application


def _set_icon() -> None:
    """Sets the icon, and the name by which a taskbar tells this program from Python."""
    QApplication.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    menu = QStandardPaths.StandardLocation.ApplicationsLocation
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("NoisyCoin.NoisyCoin")
    elif QStandardPaths.locate(menu, "noisycoin.desktop"):
        QApplication.setDesktopFileName("noisycoin")


def show_within_screen(window: QWidget) -> None:
    """Maximises a tall window under Wayland, which does not say what room its panels leave."""
    is_tall = window.height() > window.screen().size().height() - _ROOM_FOR_PANELS
    if is_tall and QApplication.platformName().startswith("wayland"):
        window.showMaximized()
    else:
        window.show()


def run(file: Path | None) -> int:
    from .exception_hook import install_exception_hook
    from .welcome import announce_kept_draft, welcome_once
    from .window import MainWindow

    application = start_qt()
    _set_icon()
    window = MainWindow()
    install_exception_hook(window)
    if file is None:
        welcome_once(window, window.files)
    show_within_screen(window)

    def begin() -> None:
        # A full garbage collection over every loaded module would stall a drag.
        gc.freeze()
        has_recovered = window.files.offer_recovery()
        if file and has_recovered:
            window.notify(f"{window.notice.text()} {file.name} was not opened.")
        elif file:
            window.files.open(file)
        elif not has_recovered:
            announce_kept_draft(window)

    QTimer.singleShot(0, window, begin)
    return application.exec()

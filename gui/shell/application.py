"""Starting Qt, and the window."""

import gc
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from noisycoin.model.files.disk import RESOURCES


def start_qt(*arguments: str) -> QApplication:
    existing = QApplication.instance()
    application = existing if isinstance(existing, QApplication) else None
    application = application or QApplication(["noisycoin", *arguments])
    QApplication.setStyle("Fusion")
    QApplication.setApplicationName("Noisy Coin")
    # So that a worker thread releases the GIL within a fraction of a frame.
    sys.setswitchinterval(0.0005)
    return application


def run(file: Path | None) -> int:
    from .exception_hook import install_exception_hook
    from .welcome import welcome_once
    from .window import MainWindow

    application = start_qt()
    application.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    window = MainWindow()
    install_exception_hook(window)
    if file is None:
        welcome_once(window, window.files)
    window.show()

    def begin() -> None:
        # A full garbage collection over every loaded module would stall a drag.
        gc.freeze()
        has_recovered = window.files.offer_recovery()
        if file and has_recovered:
            window.notify(f"{window.notice.text()} {file.name} was not opened.")
        elif file:
            window.files.open(file)

    QTimer.singleShot(0, window, begin)
    return application.exec()

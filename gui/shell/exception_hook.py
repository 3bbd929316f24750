"""An unexpected exception is logged and shown, and the window lives on."""

import logging
import sys
import traceback
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtWidgets import QMessageBox, QWidget

from noisycoin.gui.storage import app_data_folder
from noisycoin.gui.widgets.dialogs import complain

_TITLE = "Something went wrong"


def install_exception_hook(window: QWidget) -> None:
    log, path = logging.getLogger("noisycoin"), app_data_folder() / "noisycoin.log"
    log.addHandler(logging.StreamHandler())
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(
            path, maxBytes=10**6, backupCount=1, encoding="utf-8", delay=True
        )
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        log.addHandler(handler)
    seen: set[str] = set()

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        log.error("Unexpected exception", exc_info=(kind, error, trace))
        place = "".join(traceback.format_tb(trace))
        is_open = any(box.isVisible() for box in window.findChildren(QMessageBox))
        # An error in painting recurs on every frame, and must not bury the window in dialogs.
        if not (is_open or ("paintEvent" in place and place in seen)):
            seen.add(place)
            text = (
                f"Noisy Coin met an unexpected error: {kind.__name__}: {error}\n\n"
                f"Your work is still open, and File ▸ Save still works. The log is {path}."
            )
            complain(window, _TITLE, text, "".join(traceback.format_exception(error)))

    sys.excepthook = report

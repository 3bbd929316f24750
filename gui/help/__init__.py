"""The manual, offline."""

from PySide6.QtWidgets import QWidget

from .topics import DOCS, FRONT_PAGE
from .window import HelpWindow


def show_topic(window: QWidget, name: str | None) -> None:
    """Opens the manual at a file in docs/, or with no name at the topic last read."""
    manual = window.findChild(HelpWindow) or HelpWindow(window, DOCS)
    manual.bring_up(DOCS / name if name else manual.reader.path or DOCS / FRONT_PAGE)

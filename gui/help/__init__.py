"""The manual, offline. These are the actions of the Help menu."""

from PySide6.QtWidgets import QWidget

from .topics import DOCS, FRONT_PAGE
from .window import HelpWindow


def _show(window: QWidget, name: str | None) -> None:
    """With no name, it stays on the topic that was being read."""
    manual = window.findChild(HelpWindow) or HelpWindow(window, DOCS)
    manual.bring_up(DOCS / name if name else manual.reader.path or DOCS / FRONT_PAGE)


def show_manual(window: QWidget) -> None:
    _show(window, None)


def show_glossary(window: QWidget) -> None:
    _show(window, "glossary.md")


def show_shortcuts(window: QWidget) -> None:
    _show(window, "shortcuts.md")


def show_credits(window: QWidget) -> None:
    _show(window, "credits.md")

"""Text that is typed but not yet entered."""

from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QWidget


def finish_typing(widget: QWidget) -> None:
    """Commits the focused field's text, for actions that leave the focus where it is."""
    if isinstance(field := widget.window().focusWidget(), QAbstractSpinBox | QLineEdit):
        field.clearFocus()
        field.setFocus()

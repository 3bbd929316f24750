"""Exercise sheets and their answer key, as two PDFs."""

from PySide6.QtWidgets import QWidget

from .dialog import ExerciseDialog


def make_sheets(window: QWidget) -> None:
    dialog = ExerciseDialog(window)
    dialog.exec()
    dialog.deleteLater()

"""The progress of slow work, with a button to stop it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QWidget

from .labels import Label


class ProgressStrip(QWidget):
    cancelled = Signal()
    resumed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._note = Label("Stopped: some plots are out of date.", colour="error")
        self._bar = QProgressBar(textVisible=False, maximum=100)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedSize(110, 8)
        self.button = QPushButton()
        self.button.setAccessibleName("Cancel or resume the computation")
        self.button.clicked.connect(self._press)
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 0, 0, 0)
        for widget in (self._note, self._bar, self.button):
            row.addWidget(widget)
        self.hide()

    def _press(self) -> None:
        (self.resumed if self._bar.isHidden() else self.cancelled).emit()

    def show_progress(self, share: float | None) -> None:
        """Shows the share that is done, or with None that the user has stopped the work."""
        self._note.setVisible(share is None)
        self._bar.setVisible(share is not None)
        self._bar.setValue(round(100 * (share or 0)))
        self.button.setText("Resume" if share is None else "Cancel")
        self.show()

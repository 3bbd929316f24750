"""A question's answers, a button each."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QWidget

from noisycoin.gui.widgets.labels import tooltip
from noisycoin.model.files.tables.choices import Answer

from .models import one_line

_ACROSS, _MOST = 3, 9


class AnswerButtons(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._answers: tuple[Answer, ...] = ()
        self.buttons = [QPushButton(autoDefault=False) for _ in range(_MOST)]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, button in enumerate(self.buttons):
            button.setObjectName(f"import.answer{place + 1}")
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.clicked.connect(lambda _, place=place: self.chosen.emit(self._answers[place]))
            grid.addWidget(button, *divmod(place, _ACROSS))
            grid.setColumnStretch(place % _ACROSS, 1)

    def offer(self, answers: tuple[Answer, ...]) -> None:
        self._answers = answers
        self.setVisible(bool(answers))
        for place, button in enumerate(self.buttons):
            label = answers[place].label if place < len(answers) else ""
            label = label[:1].upper() + label[1:]
            shown = one_line(label, 55) + "…" * (len(label) > 55)
            button.setText(shown.replace("&", "&&"))
            button.setToolTip(tooltip(label))
            button.setVisible(bool(label))

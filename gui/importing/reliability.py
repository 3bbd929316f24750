"""The preview's question of how reliable the readings are."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from noisycoin.gui.editors.controls import button
from noisycoin.gui.theme import current_theme
from noisycoin.gui.widgets.labels import Label, tooltip
from noisycoin.model.blocks.items import ItemCounts
from noisycoin.model.blocks.noise import Noise
from noisycoin.model.blocks.rate_text import FORMS, parse_rate, rate_text
from noisycoin.model.errors import InputError
from noisycoin.model.items.reliability import (
    RATE_NAMES,
    RateNeeded,
    Reliability,
    StatedRates,
    reliability_of,
)


class ReliabilityForm(QWidget):
    changed = Signal()

    def __init__(self, current: Noise) -> None:
        super().__init__()
        self.answer: Reliability | None = None
        """None while the fields cannot be used."""
        self._items: ItemCounts | None = None
        self._fields = {key: QLineEdit(placeholderText="not known") for key in RATE_NAMES}
        self._sentence = Label(wrap=True)
        self._sentence.setObjectName("import.reliability")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, current_theme().px(6), 0, 0)
        grid.addWidget(Label("How reliable are the readings?", bold=True), 0, 0)
        for place, (key, field) in enumerate(self._fields.items()):
            name, bit = RATE_NAMES[key], 1 - place
            field.setObjectName(f"import.{name}")
            field.setAccessibleName(name.capitalize())
            field.setToolTip(tooltip(f"How often a true {bit} reads as {bit}: {FORMS}"))
            field.setFixedWidth(current_theme().px(130))
            field.textChanged.connect(self._update)
            grid.addWidget(Label(name.capitalize()), 0, 2 * place + 1)
            grid.addWidget(field, 0, 2 * place + 2)
        purpose = "Fill in the rates of the open scenario"
        keep = button("Use the scenario’s", purpose, lambda: self._fill(current), "import.keep")
        keep.setAutoDefault(False)
        grid.addWidget(keep, 0, 5)
        grid.addWidget(self._sentence, 1, 0, 1, 7)
        grid.setColumnStretch(6, 1)
        grid.setHorizontalSpacing(current_theme().px(10))

    def _fill(self, noise: Noise) -> None:
        for key, field in self._fields.items():
            field.setText(rate_text(getattr(noise, key)))

    def show_for(self, items: ItemCounts | None) -> None:
        self._items = items
        self._update()

    def _update(self) -> None:
        self.answer, stated, name = None, StatedRates(), ""
        try:
            for key, field in self._fields.items():
                name = RATE_NAMES[key]
                stated |= {key: parse_rate(field.text())} if field.text().strip() else {}
            self.answer = reliability_of(stated, self._items)
            sentence = self.answer.sentence
        except RateNeeded as error:
            sentence = f"Give the {error.name} too. It is 1 if the test never errs that way."
        except InputError as error:
            sentence = f"{name.capitalize()}: {error}"
        self._sentence.colour = "muted" if self.answer else "error"
        self._sentence.restyle(current_theme())
        self._sentence.setText(sentence)
        self.changed.emit()

"""The editor of a sensitivity or a specificity, which takes the same text as the commands."""

from PySide6.QtWidgets import QLineEdit

from noisycoin.gui.document import Document
from noisycoin.gui.editors.controls import ComboBox, Editor
from noisycoin.gui.theme import Theme, current_theme
from noisycoin.gui.widgets.labels import Label, tooltip
from noisycoin.model.blocks.noise import UncertainRate
from noisycoin.model.blocks.paths import value_at
from noisycoin.model.blocks.rate_text import FORMS, parse_rate, rate_text
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.stated_rates import RateKind, kind_of, restated
from noisycoin.model.pages.prevalence.provenance import borrowed_rates
from noisycoin.model.pages.prevalence.words import rate_words
from noisycoin.model.prevalence.noise_analysis import RATE_NAMES

_KINDS: dict[RateKind, str] = {
    "number": "an exact number",
    "controls": "from controls",
    "range": "a range",
    "prior": "a beta prior",
    "stretched": "a beta over a range",
}


class RateEditor(Editor):
    """A list of the ways to state the rate, its text, and what that text means."""

    def __init__(self, document: Document, key: str) -> None:
        super().__init__(document)
        self._key, name = key, RATE_NAMES[key]
        self._truth = "positive" if key == "false_negative" else "negative"
        self._label = Label(name)
        self.kinds = ComboBox(f"How the {name.lower()} is stated", list(_KINDS.values()))
        self.kinds.setObjectName(f"prevalence.{name.lower()}:kind")
        self.kinds.activated.connect(self._restate)
        self.field = QLineEdit()
        self.field.setObjectName(f"prevalence.{name.lower()}")
        purpose = f"{name}: how often the truly {self._truth} test {self._truth}"
        self.field.setAccessibleName(purpose)
        self.field.setToolTip(tooltip(f"{purpose}. Type {FORMS}."))
        self.field.editingFinished.connect(self._commit)
        self._words = Label(colour="muted", size=0.92, wrap=True)
        self.credit = Label(colour="error", size=0.92, wrap=True)
        self.credit.setObjectName(f"prevalence.{name.lower()}:credit")
        self.row.addWidget(self._label)
        self.row.addWidget(self.kinds, 1)
        self.column.addWidget(self.field)
        self.column.addWidget(self._words)
        self.column.addWidget(self.credit)
        self.column.setContentsMargins(0, 0, 0, 4)
        self.restyle(current_theme())
        self.follow("prevalence", "noise")

    def restyle(self, theme: Theme) -> None:
        self._label.setMinimumWidth(theme.px(70))

    def _path(self, scenario: Scenario) -> str:
        return f"{'prevalence.' * (scenario.prevalence.source == 'survey')}noise.{self._key}"

    def _rate(self, scenario: Scenario) -> float | UncertainRate:
        rate: float | UncertainRate = value_at(scenario, self._path(scenario))
        return rate

    def _restate(self, index: int) -> None:
        kind, text = list(_KINDS)[index], f"change of {self._label.text().lower()}"
        self.attempt(lambda s: {self._path(s): restated(self._rate(s), kind)}, text)

    def _commit(self) -> None:
        if self.field.isModified():
            typed, text = self.field.text(), f"change of {self._label.text().lower()}"
            self.refuse("")
            self.attempt(lambda s: {self._path(s): parse_rate(typed)}, text)
            self.sync(self.document.scenario)

    def sync(self, scenario: Scenario) -> None:
        rate = self._rate(scenario)
        is_flat = rate == UncertainRate()
        self.kinds.setCurrentIndex(list(_KINDS).index("range" if is_flat else kind_of(rate)))
        self.field.setText("0..1" if is_flat else rate_text(rate))
        self._words.setText(rate_words(rate, self._truth))
        block = scenario.prevalence
        is_borrowed = self._key in borrowed_rates(block)
        self.credit.setText(f"From “{block.rates_from}”. Type your own test's." * is_borrowed)
        self.credit.setHidden(not is_borrowed)

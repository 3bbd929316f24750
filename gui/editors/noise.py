"""The editor of the two error rates: each a number, a beta, a range or controls."""

from dataclasses import replace

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from noisycoin.gui.document import Document
from noisycoin.gui.plots.canvas import Canvas
from noisycoin.gui.plots.diagrams import channel_diagram
from noisycoin.gui.widgets.group import advanced
from noisycoin.gui.widgets.labels import LiveLabel
from noisycoin.gui.widgets.panel import side_by_side, stacked
from noisycoin.model.blocks.noise import UncertainRate, mean_rate
from noisycoin.model.blocks.paths import Changes, Parameter, parameter, value_at
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.stated_rates import RateKind, kind_of, restated, with_controls
from noisycoin.model.denoising.channel import Channel

from .binding import Binding, bound
from .controls import Choice, Editor, NumberRow, Switch
from .prior import PriorEditor

_PATHS = ("noise.false_positive", "noise.false_negative")
_KINDS: dict[RateKind, str] = {
    "number": "a known number",
    "prior": "a beta prior",
    "controls": "validation counts",
    "range": "a range",
    "stretched": "a beta over a range",
}


def _is_linked(scenario: Scenario) -> bool:
    noise = scenario.noise
    is_equal = noise.false_positive == noise.false_negative and not noise.is_uncertain
    return scenario.denoising.linked_rates and is_equal


def rate_changes(path: str, scenario: Scenario, value: float) -> Changes:
    """Sets one error rate, or both where they are linked."""
    return {path: value} | dict.fromkeys(_PATHS if _is_linked(scenario) else (), value)


def _link(scenario: Scenario, is_linked: bool) -> Changes:
    equal = {_PATHS[1]: scenario.noise.false_positive} if is_linked else {}
    return {"denoising.linked_rates": is_linked, **equal}


_LINKED = replace(
    bound("denoising.linked_rates"), read=_is_linked, write=_link, also_follows=("noise",)
)
_UNCERTAIN = Binding(
    "noise.uncertain",
    Parameter("Uncertain", "Give the error rates priors or validation counts"),
    lambda scenario: scenario.noise.is_uncertain,
    lambda scenario, is_on: {
        path: restated(value_at(scenario, path), "prior" if is_on else "number") for path in _PATHS
    },
)


class _Controls(Editor):
    """Edits a rate's controls, such as "399 of 401 known negatives tested negative"."""

    def __init__(self, document: Document, path: str) -> None:
        super().__init__(document)
        self._path = path
        self._words = LiveLabel(colour="muted", size=0.92)

        def count(key: str) -> Binding:
            return replace(
                bound(f"{path}.{key}"),
                write=lambda s, n: {path: with_controls(value_at(s, path), **{key: n})},
            )

        tested = count("tested").but(low=1, slider=(1, 1e4))
        correct = NumberRow(document, count("correct"), span=lambda s: (0, tested.read(s)))
        self.row.addWidget(stacked(correct, NumberRow(document, tested), self._words))
        self.follow(path)

    def sync(self, scenario: Scenario) -> None:
        correct, tested = (
            value_at(scenario, f"{self._path}.{key}") for key in ("correct", "tested")
        )
        truth = "negative" if self._path == _PATHS[0] else "positive"
        self._words.setText(f"{correct:,} of {tested:,} known {truth}s tested {truth}")


class _Rate(Editor):
    """Edits one rate. The controls for an uncertain one are built when first needed."""

    def __init__(self, document: Document, path: str) -> None:
        super().__init__(document)
        self._path = path
        number = Binding(
            path,
            parameter(path),
            lambda scenario: mean_rate(value_at(scenario, path)),
            lambda scenario, value: rate_changes(path, scenario, value),
        )
        self._parts: dict[str, QWidget] = {"number": NumberRow(document, number)}
        self.column.addWidget(self._parts["number"])
        self.follow(path)

    def _build_uncertain_parts(self) -> None:
        path = self._path
        kind = Binding(
            f"{path}:kind",
            parameter(path),
            lambda scenario: kind_of(value_at(scenario, path)),
            lambda scenario, kind: {path: restated(value_at(scenario, path), kind)},
        )
        self._parts["kind"] = Choice(self.document, kind, _KINDS)
        self._parts["controls"] = _Controls(self.document, path)
        self._parts["prior"] = PriorEditor(self.document, path)
        ends = (NumberRow(self.document, f"{path}.{end}") for end in ("low", "high"))
        self._parts["range"] = stacked(*ends)
        self.row.addWidget(self._parts["kind"])
        self.column.addWidget(self._parts["range"])
        self.column.addWidget(self._parts["controls"])
        self.column.addWidget(self._parts["prior"])

    def sync(self, scenario: Scenario) -> None:
        rate = value_at(scenario, self._path)
        shown: set[str] = {kind_of(rate)}
        if scenario.noise.is_uncertain:
            shown.add("kind")
            if "kind" not in self._parts:
                self._build_uncertain_parts()
        if isinstance(rate, UncertainRate) and (rate.alpha, rate.beta) != (1, 1):
            shown.add("prior")
        if isinstance(rate, UncertainRate) and rate.is_stretched:
            shown |= {"range", "controls"} if rate.tested else {"range"}
        for name, part in self._parts.items():
            part.setVisible(name in shown)


class NoiseEditor(Editor):
    """Edits both rates. A page that takes an uncertain one at its mean sets `uncertain=False`."""

    def __init__(self, document: Document, *, uncertain: bool = True, diagram: bool = True) -> None:
        super().__init__(document)
        self._linked, self._uncertain = Switch(document, _LINKED), Switch(document, _UNCERTAIN)
        self._offers_uncertain = uncertain
        self._diagram = Canvas(height=62) if diagram else None
        switches = advanced(side_by_side(self._linked, self._uncertain))
        self.row.addWidget(stacked(*(_Rate(document, path) for path in _PATHS), switches))
        if self._diagram:
            self._diagram.setObjectName("noise:diagram")
            self.column.addWidget(self._diagram)
        self.follow("noise", "outcomes")

    def showEvent(self, event: QShowEvent) -> None:
        self.sync(self.document.scenario)

    def sync(self, scenario: Scenario) -> None:
        if self.isVisible():
            self._linked.setEnabled(not scenario.noise.is_uncertain)
            self._uncertain.setVisible(self._offers_uncertain or scenario.noise.is_uncertain)
            if self._diagram:
                self._diagram.show_chart(
                    channel_diagram(Channel.of(scenario.noise), scenario.outcomes)
                )

"""The controls of the world. None of them touches the user's data."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from noisycoin.gui.document import Document
from noisycoin.gui.editors.binding import Binding, bound
from noisycoin.gui.editors.controls import EditButton, Editor, NumberRow
from noisycoin.gui.widgets.group import advanced
from noisycoin.gui.widgets.labels import LiveLabel
from noisycoin.gui.widgets.panel import side_by_side
from noisycoin.model.blocks.paths import Changes, Parameter, value_at
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.seeds import next_seed
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.pages.wrong_model.study import asked_trials, study_trials
from noisycoin.model.pages.wrong_model.words import sharing_text

_RATES = ("world.false_positive", "world.false_negative")
_LARGE_N = 500


def _in_world(scenario: Scenario, changes: Changes) -> Changes:
    """A new world keeps the N on show, so that large data, now or later, cannot stop a report."""
    shown = study_trials(scenario)
    is_settled = scenario.world is not None and shown == asked_trials(scenario)
    return changes if is_settled else {**changes, "world.trials": shown}


def _field(path: str) -> Binding:
    return replace(bound(path), write=lambda scenario, value: _in_world(scenario, {path: value}))


def _assumed_rates(scenario: Scenario) -> Changes:
    assumed = Channel.of(scenario.noise)
    rates = zip(_RATES, (assumed.false_positive, assumed.false_negative), strict=True)
    return _in_world(scenario, dict(rates))


_BOTH_RATES = Binding(
    "world.both_rates",
    Parameter(
        "Error rate", "How often a reading is really wrong. If the two rates differ, their mean"
    ),
    lambda scenario: sum(value_at(scenario, path) for path in _RATES) / 2,
    lambda scenario, rate: _in_world(scenario, dict.fromkeys(_RATES, rate)),
)
_TRIALS = replace(bound("world.trials"), read=study_trials, also_follows=("data",))


class _SharingNote(Editor):
    """The sharing, in words."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._words = LiveLabel(2, colour="muted", size=0.92)
        self._words.setObjectName("world:story")
        self.row.addWidget(self._words)
        self.follow("world")

    def sync(self, scenario: Scenario) -> None:
        self._words.setText(sharing_text(value_at(scenario, "world.sharing")))


def world_controls(document: Document) -> list[QWidget]:
    as_assumed = EditButton(
        document,
        "Use the assumed rates",
        "Make the true error rates those that the models assume",
        _assumed_rates,
        "world:assumed",
    )
    return [
        NumberRow(document, _BOTH_RATES),
        advanced(as_assumed),
        NumberRow(document, _field("world.sharing")),
        _SharingNote(document),
        NumberRow(document, _TRIALS),
    ]


def separate_rates(document: Document) -> list[QWidget]:
    return [NumberRow(document, _field(path)) for path in _RATES]


def _next_draw(scenario: Scenario) -> Changes:
    if scenario.wrong_model.view != "draw":
        return {"wrong_model.view": "draw"}
    return {"wrong_model.seed": next_seed(scenario.wrong_model.seed)}


def draw_button(document: Document) -> QWidget:
    return EditButton(
        document,
        "Draw a data set from this world",
        "Draw a data set from this world, and fit both models to it",
        _next_draw,
        "wrong_model:draw",
    )


def claim_buttons(document: Document) -> QWidget:
    def claim(text: str, bits: str, sharing: float, name: str) -> QWidget:
        world = {"world.sharing": sharing, "world.trials": _LARGE_N}
        return EditButton(
            document,
            text,
            f"A world of {_LARGE_N} readings of {bits}, at the assumed error rates",
            lambda scenario: {**_assumed_rates(scenario), **world},
            f"wrong_model:{name}",
        )

    return side_by_side(
        claim("Fresh-bits world", "fresh bits", 0, "underfits"),
        claim("One-bit world", "one bit", 1, "piles"),
    )

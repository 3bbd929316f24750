"""Tossing readings: from either model, or from a coin that is read without noise."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from noisycoin.gui.document import Document
from noisycoin.gui.player import player_of
from noisycoin.gui.plots.canvas import Canvas
from noisycoin.gui.plots.chart import Chart, bare
from noisycoin.gui.plots.coin import coin_marks
from noisycoin.gui.widgets.dialogs import Button, ask
from noisycoin.gui.widgets.panel import side_by_side, stacked
from noisycoin.model.blocks.denoising import ModelName
from noisycoin.model.blocks.own_work import has_own_readings
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.pages.denoising.tosses import new_coin, toss, toss_plainly

from .controls import Choice, EditButton, Editor, NumberRow, Switch, button

_MODELS = {"fresh_bits": "a fresh bit each time", "single_bit": "one hidden bit"}


def _may_toss(asker: QWidget, scenario: Scenario) -> bool:
    """Whether tossed readings may take the place of the present ones."""
    question = (
        "Toss simulates a new coin, so its readings cannot be added to yours. "
        f"Replace your readings (N = {scenario.data.trials:,})? Undo brings them back."
    )
    return (
        not has_own_readings(scenario)
        or ask(asker, "Replace the readings", question, Button.Cancel, Button.Yes) == Button.Yes
    )


def toss_coin(
    asker: QWidget, document: Document, count: int, model: ModelName | None = None
) -> None:
    """Tosses by this model, or else the chosen one. It plays where the process is on show."""
    if _may_toss(asker, document.scenario):
        document.edit(toss(document.scenario, count, model), "toss")
        if document.scenario.denoising.view == "models":
            player_of(document).play_tosses(count)


class TossButtons(Editor):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        for count in (1, 10, 100):
            words = f"Toss {count} more from a hidden coin. The first toss replaces other data"
            press = partial(self._try_to_toss, count)
            self.row.addWidget(button(f"Toss {count}", words, press, f"data:toss-{count}"))

    def _try_to_toss(self, count: int) -> None:
        try:
            self.toss(count)
        except InputError as error:
            self.refuse(str(error))

    def toss(self, count: int) -> None:
        toss_coin(self, self.document, count)


class PlainTossButtons(TossButtons):
    """Tosses that are read without noise, beside the coin itself."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._player = player_of(document)
        self.coin = Canvas(height=36, width=32)
        self.coin.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.row.insertWidget(0, self.coin)
        self._player.ticked.connect(self._show_coin)
        document.playhead_moved.connect(self._show_coin)
        self.follow("data")

    def toss(self, count: int) -> None:
        if _may_toss(self, self.document.scenario):
            self.document.edit(toss_plainly(self.document.scenario, count), "toss")
            self._player.play_tosses(count)

    def sync(self, scenario: Scenario) -> None:
        self._show_coin()

    def _show_coin(self) -> None:
        face = self.document.scenario.data.readings[: self.document.playhead][-1:]
        # It rests for a while on the last reading, before it goes up for the next.
        marks = coin_marks(0, 0, 1, face, max(self._player.phase - 0.3, 0) / 0.7)
        words = f"The coin shows {face}." if face else "A coin."
        across, up = bare(-1.05, 1.05), bare(-1.2, 1.2)
        self.coin.show_chart(Chart("The coin", words, across, up, marks, square=True))


def coin_settings(document: Document) -> QWidget:
    """The seed, and revealing."""
    return stacked(
        side_by_side(
            NumberRow(document, "denoising.tosses.seed", slider=False),
            EditButton(
                document, "New coin", "Start again with the next seed", new_coin, "data:new-coin"
            ),
        ),
        Switch(document, "denoising.tosses.revealed"),
    )


def toss_settings(document: Document) -> QWidget:
    """The model as well."""
    return stacked(Choice(document, "denoising.tosses.model", _MODELS), coin_settings(document))

"""Tossing readings from either model."""

from functools import partial

from PySide6.QtWidgets import QWidget

from noisycoin.gui.document import Document
from noisycoin.gui.widgets.dialogs import Button, ask
from noisycoin.gui.widgets.panel import side_by_side, stacked
from noisycoin.model.blocks.own_work import has_own_readings
from noisycoin.model.pages.denoising.tosses import new_coin, toss

from .controls import Choice, EditButton, Editor, NumberRow, Switch, button

_MODELS = {"fresh_bits": "a fresh bit each time", "single_bit": "one hidden bit"}


class TossButtons(Editor):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        for count in (1, 10, 100):
            words = f"Toss {count} more from a hidden coin. The first toss replaces other data"
            press = partial(self._toss, count)
            self.row.addWidget(button(f"Toss {count}", words, press, f"data:toss-{count}"))

    def _toss(self, count: int) -> None:
        if has_own_readings(scenario := self.document.scenario):
            question = (
                "Toss simulates a new coin, so its readings cannot be added to yours. "
                f"Replace your readings (N = {scenario.data.trials:,})? Undo brings them back."
            )
            if ask(self, "Replace the readings", question, Button.Cancel, Button.Yes) != Button.Yes:
                return
        self.attempt(partial(toss, count=count), "toss")


def toss_settings(document: Document) -> QWidget:
    return stacked(
        Choice(document, "denoising.tosses.model", _MODELS),
        side_by_side(
            NumberRow(document, "denoising.tosses.seed", slider=False),
            EditButton(
                document, "New coin", "Start again with the next seed", new_coin, "data:new-coin"
            ),
        ),
        Switch(document, "denoising.tosses.revealed"),
    )

"""The two models side by side: each one's posterior, above its own process."""

from functools import partial

from PySide6.QtCore import Qt, QVariantAnimation
from PySide6.QtWidgets import QToolButton

from noisycoin.gui.document import Document
from noisycoin.gui.editors.tosses import toss_coin
from noisycoin.gui.pages.view import View
from noisycoin.gui.player import is_animated, player_of
from noisycoin.gui.plots.two_models import MODEL_STYLES
from noisycoin.gui.widgets.card import Card
from noisycoin.gui.widgets.labels import tooltip
from noisycoin.model.blocks.denoising import ModelName
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.pages.denoising.analysis import Analysis, analyse, is_analysis_quick
from noisycoin.model.pages.denoising.experiment import Experiment, experiment
from noisycoin.model.pages.denoising.words import models_sentence

from .posterior_charts import posterior_charts
from .process_chart import process_chart

_TURN_MILLISECONDS = 700

_Frame = tuple[Experiment, str, float, float]
"""The arguments of `process_chart`."""


def _add_button(card: Card, name: str, text: str, purpose: str) -> QToolButton:
    button = QToolButton()
    button.setText(text)
    button.setObjectName(f"{card.objectName()}:{name}")
    button.setToolTip(tooltip(purpose))
    button.setAccessibleName(purpose)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    card.header.insertWidget(1, button)
    return button


class ModelsView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._player = player_of(document)
        self._player.ticked.connect(self.refresh_soon)
        self._turning = QVariantAnimation(self)
        self._turning.setStartValue(0.0)
        self._turning.setEndValue(1.0)
        self._turning.setDuration(_TURN_MILLISECONDS)
        self._turning.valueChanged.connect(self.refresh_soon)
        self._was_revealed = document.scenario.denoising.tosses.revealed
        document.watch("denoising").changed.connect(self._turn_bits_over)
        self.posteriors = [
            self.add_card(name, 0, side, colour=style.colour, caption_lines=2)
            for side, (name, style) in enumerate(
                zip(("theta", "phi"), MODEL_STYLES.values(), strict=True)
            )
        ]
        for side, model in enumerate(MODEL_STYLES):
            self._add_process(side, model)
        self.stretch(rows=(4, 3), columns=(1, 1))
        self.follow_slowly(analyse, self.show_result, quick=is_analysis_quick)

    def _add_process(self, side: int, model: ModelName) -> None:
        colour = MODEL_STYLES[model].colour
        card = self.add_card(f"{colour}-process", 1, side, colour=colour, caption_lines=1)
        purpose = "Make a reading this way. Readings that were made in any other way are replaced"
        _add_button(card, "toss", "Toss", purpose).clicked.connect(partial(self._toss, model))
        reveal = _add_button(card, "reveal", "Reveal", "Turn the hidden bits over, or back")
        reveal.clicked.connect(self._toggle_truth)
        reveal.hide()

        def show(frame: _Frame) -> None:
            shown = frame[0]
            reveal.setText("Hide" if shown.truth else "Reveal")
            reveal.setVisible(shown.source == model)
            card.show_chart(process_chart(*frame))

        # A frame holds nothing of the prior, so dragging that draws no process again.
        frame = partial(self._frame, model)
        self.follow_slowly(lambda played, _: frame(played), show, key=frame, quick=lambda _: True)

    def _frame(self, model: ModelName, played: Scenario) -> _Frame:
        scenario, phase, landed = self.document.scenario, self._player.phase, played.data.trials
        shown = experiment(scenario, model, landed + (phase > 0))
        # The words tell of no reading before it has landed.
        caption = (experiment(scenario, model, landed) if phase and landed else shown).caption
        is_turning = shown.truth and self._turning.state() == QVariantAnimation.State.Running
        return shown, caption, phase, self._turning.currentValue() if is_turning else 1.0

    def _toss(self, model: ModelName) -> None:
        try:
            toss_coin(self, self.document, 1, model)
        except InputError as error:
            self.say(str(error))

    def _toggle_truth(self) -> None:
        is_revealed = self.document.scenario.denoising.tosses.revealed
        self.document.edit({"denoising.tosses.revealed": not is_revealed})

    def _turn_bits_over(self) -> None:
        is_revealed = self.document.scenario.denoising.tosses.revealed
        if is_revealed and not self._was_revealed and self.isVisible() and is_animated():
            self._turning.start()
        self._was_revealed = is_revealed

    def show_result(self, result: Analysis) -> None:
        for card, chart in zip(self.posteriors, posterior_charts(result), strict=True):
            card.show_chart(chart)
        self.say(models_sentence(result.comparison))

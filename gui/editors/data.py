"""The editor of the readings: counts, a tape, and playback."""

from dataclasses import replace

from PySide6.QtGui import QShowEvent

from noisycoin.gui.document import Document
from noisycoin.gui.widgets.labels import LiveLabel
from noisycoin.gui.widgets.panel import stacked
from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.order import spliced
from noisycoin.model.blocks.outcomes import UNNAMED
from noisycoin.model.blocks.own_work import has_own_readings
from noisycoin.model.blocks.paths import Changes
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.denoising.tosses import revealed_run

from .binding import bound
from .controls import EditButton, Editor, NumberRow
from .playback import Playback
from .tape import Tape


def _replaced_data(before: Scenario, after: Scenario) -> Data | None:
    """The user's data, if the edit replaced them with tosses or with bare counts."""
    if before.data == after.data or has_own_readings(after):
        return None
    if has_own_readings(before):
        return before.data if after.data.trials or before.data.trials > 1 else None
    had_counts = before.data.trials and not before.data.readings and before.data != Scenario().data
    return before.data if had_counts and after.data.readings else None


class DataEditor(Editor):
    def __init__(self, document: Document, *, tape: bool = True) -> None:
        super().__init__(document)
        self._held_share: float | None = None
        trials = NumberRow(document, replace(bound("data.trials"), write=self._write_trials))
        trials.slider.sliderPressed.connect(self._hold_share)
        trials.slider.sliderReleased.connect(self._release_share)
        ones = replace(bound("data.successes"), write=self._write_successes)
        self.row.addWidget(
            stacked(trials, NumberRow(document, ones, span=lambda s: (0, s.data.trials)))
        )
        self.tape = Tape()
        self.tape.spliced.connect(self._splice)
        self.tape.refused.connect(self.refuse)
        self._note = LiveLabel(0, colour="muted", size=0.92)
        if tape:
            playback = Playback(document)
            clear = {"data": Data(0, 0)}
            playback.row.addWidget(
                EditButton(document, "Clear", "Remove every reading", lambda _: clear, "data:clear")
            )
            self.column.addWidget(self.tape)
            self.column.addWidget(playback)
        self.column.addWidget(self._note)
        document.playhead_moved.connect(self._show)
        document.histories.indexChanged.connect(self._show)
        self.follow("data", "denoising", "outcomes")

    def _hold_share(self) -> None:
        data = self.document.scenario.data
        self._held_share = data.successes / data.trials if data.trials else 0.5

    def _release_share(self) -> None:
        self._held_share = None

    def _write_trials(self, scenario: Scenario, trials: int) -> Changes:
        """Dragging N keeps the share of ones. Typing it keeps their number."""
        share = self._held_share
        ones = min(scenario.data.successes, trials) if share is None else round(share * trials)
        return {"data": Data(trials, ones, scenario.data.missing)}

    def _write_successes(self, scenario: Scenario, ones: int) -> Changes:
        return {"data": Data(max(scenario.data.trials, ones), ones, scenario.data.missing)}

    def _splice(self, start: int, stop: int, readings: str) -> None:
        self.attempt(
            lambda s: {"data": spliced(s.data, start, stop, readings)}, "change of a reading"
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def sync(self, scenario: Scenario) -> None:
        self._show()

    def _show(self) -> None:
        if not self.isVisible():
            return
        scenario, playhead = self.document.scenario, self.document.playhead
        data, run = scenario.data, revealed_run(scenario)
        self.tape.show_readings(data, run.hidden if run else "", playhead)
        notes = [f"{data.missing:,} missing"] * bool(data.missing)
        if playhead is not None:
            spread = "" if data.readings else ", evenly spread"
            notes.append(f"Showing the first {playhead:,}{spread}")
        elif run and run.hidden != run.readings:
            notes.append("Red squares were misread")
        elif self.tape.isVisible() and (names := scenario.outcomes) != UNNAMED:
            notes.append(
                f"● 1: {names.name(1, singular=True)}    ○ 0: {names.name(0, singular=True)}"
            )
        replaced = _replaced_data(self.document.before_last_edit, scenario)
        # A lesson's step may replace the data of the step before, and those are not the user's.
        if replaced and (not self.document.in_lesson or self.document.unsaved_lesson_edits):
            notes.append(f"Undo restores N = {replaced.trials:,}, S = {replaced.successes:,}")
        self._note.setText(". ".join(notes))

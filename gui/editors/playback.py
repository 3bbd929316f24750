"""Playing and scrubbing through the readings. It changes what is shown, never the data."""

from PySide6.QtCore import QElapsedTimer, QTimer
from PySide6.QtGui import QHideEvent

from noisycoin.gui.document import Document
from noisycoin.model.blocks.paths import Parameter
from noisycoin.model.blocks.scenario import Scenario

from .controls import Editor, button
from .slider import Slider

_SECONDS_A_READING = 0.45
_LONGEST_SECONDS = 10.0


class Playback(Editor):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.button = button("Play", "Play or pause the readings", self._toggle, "data:play")
        declared = Parameter("Shown", "How many readings are shown", whole=True, log=True)
        self.slider = Slider(declared)
        self.slider.setObjectName("data:scrub")
        self.slider.moved.connect(self._scrub)
        self.row.addWidget(self.button)
        self.row.addWidget(self.slider, 1)
        self._clock, self._started_at = QElapsedTimer(), 0
        self._timer = QTimer(self, interval=25)
        self._timer.timeout.connect(self._advance)
        document.playhead_moved.connect(self._show_playhead)
        self.follow("data")

    def _set_playing(self, is_playing: bool) -> None:
        self._timer.start() if is_playing else self._timer.stop()
        self.button.setText("Pause" if is_playing else "Play")

    def _toggle(self) -> None:
        self._started_at = self.document.playhead or 0
        self._clock.start()
        self._set_playing(not self._timer.isActive())
        self.document.move_playhead(self._started_at)

    def _advance(self) -> None:
        """Moves the playhead: a reading at a time at first, then faster, as each matters less."""
        trials, seconds = self.document.scenario.data.trials, self._clock.elapsed() / 1000
        growth = max(trials / 20, 1) ** (seconds / _LONGEST_SECONDS)
        steps = seconds / _SECONDS_A_READING
        self.document.move_playhead(int((self._started_at + steps) * growth))

    def _scrub(self, count: float) -> None:
        self._set_playing(False)
        self.document.move_playhead(round(count))

    def _show_playhead(self) -> None:
        playhead = self.document.playhead
        if playhead is None:
            self._set_playing(False)
        self.slider.show_value(self.document.scenario.data.trials if playhead is None else playhead)

    def sync(self, scenario: Scenario) -> None:
        self.setEnabled(scenario.data.trials > 0)
        self.slider.set_span(0, scenario.data.trials)
        self._show_playhead()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.document.move_playhead(None)

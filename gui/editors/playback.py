"""Playing and scrubbing through the readings. It changes what is shown, never the data."""

from PySide6.QtGui import QHideEvent

from noisycoin.gui.document import Document
from noisycoin.gui.player import player_of
from noisycoin.model.blocks.paths import Parameter
from noisycoin.model.blocks.scenario import Scenario

from .controls import Editor, button
from .slider import Slider


class Playback(Editor):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._player = player_of(document)
        self.button = button("Play", "Play or pause the readings", self._toggle, "data:play")
        declared = Parameter("Shown", "How many readings are shown", whole=True, log=True)
        self.slider = Slider(declared)
        self.slider.setObjectName("data:scrub")
        self.slider.moved.connect(self._scrub)
        self.row.addWidget(self.button)
        self.row.addWidget(self.slider, 1)
        self._player.toggled.connect(self._show_playing)
        document.playhead_moved.connect(self._show_playhead)
        self.follow("data")

    def _show_playing(self) -> None:
        self.button.setText("Pause" if self._player.is_playing else "Play")

    def _toggle(self) -> None:
        self._player.pause() if self._player.is_playing else self._player.play()

    def _scrub(self, count: float) -> None:
        self._player.pause()
        self.document.move_playhead(round(count))

    def _show_playhead(self) -> None:
        playhead = self.document.playhead
        self.slider.show_value(self.document.scenario.data.trials if playhead is None else playhead)

    def sync(self, scenario: Scenario) -> None:
        self.setEnabled(scenario.data.trials > 0)
        self.slider.set_span(0, scenario.data.trials)
        self._show_playhead()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.document.move_playhead(None)

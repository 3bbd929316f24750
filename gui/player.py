"""The clock that plays readings in order. It moves the playhead, and never changes the data."""

import math

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from .document import Document
from .storage import settings

_SECONDS_A_READING = 1.4
_LONGEST_REPLAY, _LONGEST_TOSS = 12.0, 6.0
_SHORTEST_TO_FOLLOW = 0.15
"""A reading that takes fewer seconds than this just lands, since its flight would flicker."""
_FRAME_MILLISECONDS = 20


def is_animated() -> bool:
    return bool(settings().value("animation") != "off")


def set_animated(is_wanted: bool) -> None:
    settings().setValue("animation", "on" if is_wanted else "off")


class Player(QObject):
    """Its timer runs only while it plays."""

    toggled = Signal()
    """It has started or stopped."""
    ticked = Signal()
    """`phase` has changed."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document, self._clock = document, QElapsedTimer()
        self.phase = 0.0
        """How far the reading after the playhead has come on its way, from 0 to 1."""
        self._start, self._seconds, self._is_animated = 0, 0.0, False
        self._timer = QTimer(self, interval=_FRAME_MILLISECONDS)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(lambda: self.seek(self._clock.elapsed() / 1000))
        document.playhead_moved.connect(self._stop_at_the_end)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    def play(self) -> None:
        """Plays on from the playhead, or from the first reading."""
        self._play(self._document.playhead or 0, _LONGEST_REPLAY)

    def play_tosses(self, count: int) -> None:
        """Plays the last `count` readings, which are in the data already, if animation is on."""
        if is_animated():
            self._play(self._document.scenario.data.trials - count, _LONGEST_TOSS)

    def _play(self, start: int, longest: float) -> None:
        count = self._document.scenario.data.trials - start
        if count > 0:
            self._start, self._seconds = start, min(count * _SECONDS_A_READING, longest)
            self._is_animated = is_animated()
            self._clock.start()
            self._timer.start()
            self.seek(0)
            self.toggled.emit()

    def seek(self, seconds: float) -> None:
        """Goes to a moment of the play, which speeds up as each reading matters less."""
        steps = self._readings_by(seconds)
        is_a_blur = self._readings_by(seconds + _SHORTEST_TO_FOLLOW) > steps + 1
        self.phase = steps % 1 if self._is_animated and not is_a_blur else 0.0
        self._document.move_playhead(self._start + int(steps))
        self.ticked.emit()

    def _readings_by(self, seconds: float) -> float:
        count = self._document.scenario.data.trials - self._start
        speed_up = count * _SECONDS_A_READING / self._seconds
        return seconds / _SECONDS_A_READING * math.pow(speed_up, min(seconds / self._seconds, 1))

    def pause(self) -> None:
        if self.is_playing:
            self._timer.stop()
            self.phase = 0.0
            self.ticked.emit()
            self.toggled.emit()

    def _stop_at_the_end(self) -> None:
        if self._document.playhead is None:
            self.pause()


def player_of(document: Document) -> Player:
    """The document's one player, which is made when first wanted."""
    return document.findChild(Player) or Player(document)

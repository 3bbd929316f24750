"""Work off the UI thread, with progress and cancelling."""

import math
import time
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from noisycoin.model.errors import InputError
from noisycoin.model.progress import Cancelled, Progress

Work = Callable[[Progress], Any]
"""Returns its result, or is a generator of ever more complete results."""


class _Run:
    """One run of some work. It touches no Qt object, so the window may close under it."""

    def __init__(self, work: Work, abandoned: Event) -> None:
        self._abandoned = abandoned
        self.share = 0.0
        self.started = time.monotonic()
        self.deadline = math.inf
        self.outcomes: SimpleQueue[Any] = SimpleQueue()
        self.thread = Thread(target=self._work, args=(work,), daemon=True)
        self.thread.start()

    def _progress(self, share: float) -> None:
        if time.monotonic() >= self.deadline or self._abandoned.is_set():
            raise Cancelled
        self.share = share

    def _work(self, work: Work) -> None:
        try:
            for result in results_of(work(self._progress)):
                self.outcomes.put(result)
        except Cancelled:
            pass
        except Exception as error:
            self.outcomes.put(error)


def results_of(outcome: Any) -> Iterator[Any]:
    """The results of some `Work`, whether it returned one or generates several."""
    return outcome if isinstance(outcome, Iterator) else iter([outcome])


class Job(QObject):
    """Runs one piece of work at a time. New work replaces the old, whose result is dropped."""

    result = Signal(object)
    refused = Signal(str)
    """The message of an `InputError`. Any other exception is raised on the UI thread."""
    progressed = Signal()
    """Fires often while busy, and once when no longer."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._run: _Run | None = None
        self._waiting: Work | None = None
        self._is_wanted = False
        # Nobody is left to hear the result once this object is deleted.
        self._abandoned = abandoned = Event()
        self.destroyed.connect(lambda: abandoned.set())
        self._poll = QTimer(self, interval=3)
        self._poll.timeout.connect(self._collect)

    @property
    def is_busy(self) -> bool:
        return self._is_wanted or self._waiting is not None

    @property
    def share(self) -> float:
        return self._run.share if self._run and self._waiting is None else 0.0

    def start(self, work: Work, grace: float = 0.0) -> None:
        """Starts the work as soon as the present run has stopped.

        That run may still deliver within `grace` seconds of its own start, so that plots keep
        moving under a drag.
        """
        self._stop_after(grace)
        self._waiting = work
        self._poll.start()
        self._collect()

    def cancel(self) -> None:
        was_busy = self.is_busy
        self._waiting = None
        self._stop_after(0.0)
        if was_busy:
            self.progressed.emit()

    def _stop_after(self, seconds: float) -> None:
        if self._run:
            self._run.deadline = self._run.started + seconds
            self._is_wanted &= time.monotonic() < self._run.deadline

    def _collect(self) -> None:
        outcomes = []
        if run := self._run:
            has_ended = not run.thread.is_alive()
            outcomes = [run.outcomes.get() for _ in range(run.outcomes.qsize())]
            outcomes = outcomes[-1:] if self._is_wanted else []
            if has_ended:
                self._run, self._is_wanted = None, False
        if self._run is None and self._waiting is not None:
            self._run = _Run(self._waiting, self._abandoned)
            self._waiting, self._is_wanted = None, True
        if self._run is None:
            self._poll.stop()
        self.progressed.emit()
        for outcome in outcomes:
            if isinstance(outcome, InputError):
                self.refused.emit(str(outcome))
            elif isinstance(outcome, Exception):
                raise outcome
            else:
                self.result.emit(outcome)

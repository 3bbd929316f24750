"""Work off the UI thread, with progress and cancelling."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from noisycoin.model.errors import InputError
from noisycoin.model.progress import Cancelled, Progress

Work = Callable[[Progress], Any]
"""Returns its result, or is a generator of ever more complete results."""
_PROGRESS_MILLISECONDS = 50


class _Courier(QObject):
    """Calls a function on the UI thread, for any other. It outlives every window."""

    sent = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.sent.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, function: Callable[[], None]) -> None:
        function()


_courier = cache(_Courier)


class _Run:
    """One run of some work. It touches no widget, so the window may close under it."""

    def __init__(self, work: Work, abandoned: Event, collect: Callable[[], None]) -> None:
        self._abandoned, self._collect, self._courier = abandoned, collect, _courier()
        self.share = 0.0
        self.started = time.monotonic()
        self.seconds: float | None = None
        """The CPU time that it took, once it has ended."""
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
            outcome = work(self._progress)
            for result in results_of(outcome):
                self.outcomes.put(result)
                if result is not outcome:
                    self._announce()
        except Cancelled:
            pass
        except Exception as error:
            self.outcomes.put(error)
        self.seconds = time.thread_time()
        self._announce()

    def _announce(self) -> None:
        with suppress(RuntimeError):  # Qt is gone if the program is ending.
            self._courier.sent.emit(self._deliver)

    def _deliver(self) -> None:
        if not self._abandoned.is_set():
            self._collect()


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
        self._last_seconds = 0.0
        self._ticker = QTimer(self, interval=_PROGRESS_MILLISECONDS)
        self._ticker.timeout.connect(self.progressed)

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
        self._ticker.start()
        self._collect()

    def wait(self, seconds: float) -> None:
        """Delivers the result here, if it comes in time. It does not wait for work that is slow."""
        is_fresh = self._run and self._is_wanted and self._waiting is None
        if self._run and is_fresh and self._last_seconds < seconds:
            self._run.thread.join(seconds)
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
            seconds = run.seconds
            outcomes = [run.outcomes.get() for _ in range(run.outcomes.qsize())]
            outcomes = outcomes[-1:] if self._is_wanted else []
            if seconds is not None:
                run.thread.join()
                self._run, self._is_wanted, self._last_seconds = None, False, seconds
        if self._run is None and self._waiting is not None:
            self._run = _Run(self._waiting, self._abandoned, self._collect)
            self._waiting, self._is_wanted = None, True
        if self._run is None:
            self._ticker.stop()
        self.progressed.emit()
        for outcome in outcomes:
            if isinstance(outcome, InputError):
                self.refused.emit(str(outcome))
            elif isinstance(outcome, Exception):
                raise outcome
            else:
                self.result.emit(outcome)

"""One screenful of plots, which follows the scenario."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QHideEvent, QPalette, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from noisycoin.gui.document import Document
from noisycoin.gui.jobs import Job, results_of
from noisycoin.gui.plots.chart import explanation
from noisycoin.gui.plots.plot import Plot
from noisycoin.gui.theme import ColourRole
from noisycoin.gui.widgets.card import Card
from noisycoin.gui.widgets.labels import LiveLabel
from noisycoin.gui.widgets.panel import Panel
from noisycoin.gui.widgets.progress_strip import ProgressStrip
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.wording import wording
from noisycoin.model.errors import InputError
from noisycoin.model.progress import Progress, ignore_progress
from noisycoin.model.text.formatting import counted

from .layout import Place
from .panel_grid import PanelGrid

Result = TypeVar("Result")
Child = TypeVar("Child", bound=Panel)

_REFRESH = QEvent.Type(QEvent.registerEventType())
_NOTHING_YET = object()
_DRAG_GRACE = 0.2
_PATIENCE = 0.02
_QUIET_SECONDS = 0.25


@dataclass
class _Feed:
    analyse: Callable[[Scenario, Progress], Any]
    show: Callable[[Any], None]
    key: Callable[[Scenario], object]
    quick: Callable[[Scenario], bool]
    job: Job
    shown: object = _NOTHING_YET


class View(QWidget):
    """A subclass adds cards in `__init__`, and says with `follow` how the scenario fills them."""

    menu_requested = Signal(Card, QPoint)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.grid = PanelGrid()
        self.sentence = LiveLabel(2, size=1.08, background=QPalette.ColorRole.Window)
        self.progress = ProgressStrip()
        self.progress.cancelled.connect(self._stop)
        self.progress.resumed.connect(self.refresh)
        self._plots: list[Plot] = []
        self._said = ""
        self._feeds: list[_Feed] = []
        self._is_due = self._is_stopped = False
        self._busy_since: float | None = None
        foot = QHBoxLayout()
        foot.setContentsMargins(6, 0, 0, 0)
        foot.addWidget(self.sentence, 1)
        foot.addWidget(self.progress)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.grid, 1)
        column.addLayout(foot)
        document.changed.connect(self.refresh_soon)
        document.playhead_moved.connect(self.refresh_soon)

    def add(self, panel: Child, row: int, column: int, rows: int = 1, columns: int = 1) -> Child:
        layout, place = self.grid.declared, Place(row, column, rows, columns)
        self.grid.arrange(replace(layout, places={**layout.places, panel: place}))
        return panel

    def add_card(
        self,
        name: str,
        row: int,
        column: int,
        rows: int = 1,
        columns: int = 1,
        *,
        colour: ColourRole = "text",
        caption_lines: int = 0,
    ) -> Card:
        card = Card(self.document, name, colour, caption_lines)
        card.plot.neighbours = self._plots
        self._plots.append(card.plot)
        card.menu_requested.connect(partial(self.menu_requested.emit, card))
        card.size_toggled.connect(partial(self.grid.toggle, card))
        return self.add(card, row, column, rows, columns)

    def stretch(self, rows: tuple[int, ...], columns: tuple[int, ...]) -> None:
        """The shares of the room that the grid's rows and columns get. 0 is just enough."""
        self.grid.arrange(replace(self.grid.declared, rows=rows, columns=columns))

    @property
    def cards(self) -> list[Card]:
        """The plots in reading order, with those that an enlarged one hides."""
        return self.grid.declared.cards

    def say(self, sentence: str) -> None:
        """What is on show, in one plain sentence from the live numbers."""
        self._said = sentence
        if (shown := self.document.playhead) is not None:
            readings = counted(self.document.scenario.data.trials, "reading")
            sentence = f"First {shown:,} of {readings}. {sentence}"
        self.sentence.setText(wording(self.document.scenario)(sentence))

    def follow(self, analyse: Callable[[Scenario], Result], show: Callable[[Result], None]) -> None:
        """Runs `show(analyse(scenario))` whenever the scenario has changed."""
        self.follow_slowly(lambda scenario, _: analyse(scenario), show, quick=lambda _: True)

    def follow_slowly(
        self,
        analyse: Callable[[Scenario, Progress], Result | Iterator[Result]],
        show: Callable[[Result], None],
        *,
        key: Callable[[Scenario], object] = lambda scenario: scenario,
        quick: Callable[[Scenario], bool] = lambda _: False,
    ) -> None:
        """As `follow`, but only when `key(scenario)` changes, and on a thread unless `quick`.

        `analyse` must touch no widget. If it is a generator, each result is shown as it comes.
        """
        job = Job(self)
        job.result.connect(show)
        job.refused.connect(self._explain)
        job.progressed.connect(self._show_progress)
        self._feeds.append(_Feed(analyse, show, key, quick, job))

    @property
    def is_busy(self) -> bool:
        return self._is_due or any(feed.job.is_busy for feed in self._feeds)

    def refresh_soon(self) -> None:
        """Any number of changes make one refresh, which comes before the next paint."""
        if not self._is_due and self.isVisible():
            self._is_due = True
            priority = Qt.EventPriority.HighEventPriority.value
            QCoreApplication.postEvent(self, QEvent(_REFRESH), priority)

    def customEvent(self, event: QEvent) -> None:
        self._is_due = False
        if self.isVisible():
            self.refresh()

    def refresh(self, *, wait: bool = False) -> None:
        """With `wait`, slow work is done here and now, and an `InputError` is the caller's."""
        scenario, self._is_stopped = self.document.played, False
        started = []
        for feed in self._feeds:
            key = feed.key(scenario), scenario.outcomes
            if feed.shown == key and not (wait and feed.job.is_busy):
                self.say(self._said)  # The same readings may now be all of them, or only the first.
                continue
            feed.shown = key
            if not (wait or feed.quick(scenario)):
                is_moving = self.document.is_dragging or self.document.playhead is not None
                feed.job.start(partial(feed.analyse, scenario), _DRAG_GRACE * is_moving)
                started.append(feed.job)
                continue
            feed.job.cancel()
            try:
                *_, result = results_of(feed.analyse(scenario, ignore_progress))
            except InputError as error:
                if wait:
                    raise
                self._explain(str(error))
                break
            feed.show(result)
        # A result that comes soon joins this frame, and its work need not compete with a paint.
        until = time.monotonic() + _PATIENCE
        for job in started:
            job.wait(until - time.monotonic())
        self._show_progress()

    def _explain(self, message: str) -> None:
        for feed in self._feeds:
            feed.job.cancel()
            feed.shown = _NOTHING_YET
        for card in self.cards:
            card.show_chart(explanation(card.chart.title or "Nothing to show", message))
        self.say(message)

    def _cancel_jobs(self) -> None:
        for feed in self._feeds:
            if feed.job.is_busy:
                feed.shown = _NOTHING_YET
                feed.job.cancel()

    def _stop(self) -> None:
        self._is_stopped = True
        self._cancel_jobs()

    def _show_progress(self) -> None:
        shares = [feed.job.share for feed in self._feeds if feed.job.is_busy]
        self._busy_since = (self._busy_since or time.monotonic()) if shares else None
        if self._is_stopped:
            self.progress.show_progress(None)
        elif self._busy_since and time.monotonic() > self._busy_since + _QUIET_SECONDS:
            if not self.document.is_dragging:
                self.progress.show_progress(min(shares))
        elif not self.progress.isHidden():
            self.progress.hide()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        self.grid.refit()

    def hideEvent(self, event: QHideEvent) -> None:
        self._cancel_jobs()

"""Moves through a lesson's steps, showing each one's scenario and computing its text."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Signal

from noisycoin.gui.jobs import Job
from noisycoin.gui.pages.view import View
from noisycoin.gui.pages.window import PageWindow
from noisycoin.gui.widgets.card import Card
from noisycoin.gui.widgets.typing_in import finish_typing
from noisycoin.model.blocks.scenario import PageName
from noisycoin.model.errors import InputError
from noisycoin.model.progress import Progress
from noisycoin.model.teaching.lessons.lesson import Lesson, Step, Stop, Words, stops_of
from noisycoin.model.teaching.lessons.quoting import worded


def _fill_in_numbers(step: Step, _: Progress) -> Words:
    return worded(step)


def card_named(view: View, name: str) -> Card | None:
    return next((card for card in view.cards if card.objectName() == name), None)


def keep_ghosts(view: View) -> None:
    """The question's curves stay behind the answer's."""
    with suppress(InputError):  # The view explains it, and has no curves to keep.
        view.refresh(wait=True)
        for card in view.cards:
            card.plot.keep_ghost("before")


class Guide(QObject):
    moved = Signal()
    """The guide has moved to another stop, or left the lesson."""
    words_ready = Signal()
    """The stop's `words`, or the `problem` with them, have come."""

    def __init__(self, window: PageWindow) -> None:
        super().__init__(window)
        self._window, self._document = window, window.document
        self.stops: list[Stop] = []
        self.index = 0
        """Kept after leaving, so that the lesson can be resumed."""
        self.words: Words | None = None
        self.problem = ""
        self._worded_step: Step | None = None
        self._own_page: PageName | None = None
        self._framed_view: View | None = None
        self._job = Job(self)
        self._job.result.connect(self._set_words)
        self._job.refused.connect(self._set_problem)
        self._document.lesson_ended.connect(self._end)

    @property
    def is_teaching(self) -> bool:
        return self._own_page is not None

    @property
    def is_busy(self) -> bool:
        return self._job.is_busy

    @property
    def stop(self) -> Stop:
        return self.stops[self.index]

    @property
    def differs_from_step(self) -> bool:
        """Whether what is on show is no longer what the words describe."""
        wanted = self.stop.scenario
        is_elsewhere = self._window.page_name != wanted.page
        return is_elsewhere or self._document.played != wanted

    def start(self, course: tuple[Lesson, ...], lesson: Lesson, step: int = 1) -> None:
        """Goes to this step of the lesson, or to its first if it has no such step."""
        self.stops = stops_of(course)
        own = [n for n, stop in enumerate(self.stops) if stop.lesson is lesson]
        self.go_to(next((n for n in own if self.stops[n].number == step), own[0]))

    @property
    def is_at_end_of_lesson(self) -> bool:
        following = self.stops[self.index + 1 : self.index + 2]
        return not following or following[0].lesson is not self.stop.lesson

    def go_to(self, index: int) -> None:
        finish_typing(self._window)
        self._own_page = self._own_page or self._window.page_name
        self.index = index
        step = self.stop.step
        self._document.restart()
        self._document.begin_lesson(step.before)
        self._document.move_playhead(None)
        if self.stop.is_revealed:
            if not self.stop.is_recap:
                keep_ghosts(self._window.show_page(step.before.page).view)
            # As an undo step, so that Undo and Redo flip between question and answer.
            self._document.begin_lesson(step.after, "the lesson's change")
        self._window.show_page(self.stop.scenario.page)
        view, is_new = self._window.page.view, step is not self._worded_step
        if is_new:
            self._worded_step, self.words, self.problem = step, None, ""
            self._job.start(partial(_fill_in_numbers, step))
        # A plot that the user enlarged for a question stays so for its answer.
        if is_new or step.enlarge or view is not self._framed_view:
            self._frame(view, step.enlarge)
        self.moved.emit()

    def _frame(self, view: View | None, name: str = "") -> None:
        """Enlarges the view's plot of this name, if any, and undoes the last step's."""
        if self._framed_view and self._framed_view is not view:
            self._framed_view.grid.enlarge(None)
        self._framed_view = view
        if view:
            view.grid.enlarge(card_named(view, name))

    def leave(self) -> None:
        finish_typing(self._window)
        self._document.end_lesson()

    def _end(self) -> None:
        if self._own_page is not None:
            page, self._own_page, self._worded_step = self._own_page, None, None
            self._job.cancel()
            self._frame(None)
            self._window.show_page(page)
            self.moved.emit()

    def _set_words(self, words: Words) -> None:
        self.words = words
        self.words_ready.emit()

    def _set_problem(self, message: str) -> None:
        self.problem = message
        self.words_ready.emit()

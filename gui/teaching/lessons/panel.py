"""The side panel, which moves between the list of lessons and their stops."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QToolButton, QVBoxLayout, QWidget

from noisycoin.gui.jobs import Job
from noisycoin.gui.pages.window import PageWindow
from noisycoin.gui.theme import Theme, current_theme
from noisycoin.gui.widgets.dialogs import complain
from noisycoin.model.teaching.lessons.formulas import spoken
from noisycoin.model.teaching.lessons.lesson import Lesson, Words
from noisycoin.model.teaching.lessons.quoting import check_numbers
from noisycoin.model.teaching.lessons.reading import built_in_lessons

from .fitting import PanelFitter
from .frame import LessonFrame
from .guide import Guide
from .library import Library
from .pointer import Pointer
from .quiz import Quiz
from .record import Record, store_record, stored_record
from .views import LessonList, StepView

_WAITING = Words("Working out the numbers…", "", (), "")
_NOTHING = Words("", "", (), "")


class LessonPanel(QWidget):
    file_wanted = Signal(Path, int)
    """A lesson file, and the step to continue from."""
    trial_ended = Signal()

    def __init__(self, window: PageWindow) -> None:
        super().__init__()
        self.setObjectName("lessons")
        self._window = window
        self.guide, self.pointer = Guide(window), Pointer()
        self.contents, self.sheet, self._library = LessonList(), StepView(), Library()
        self._fitter = PanelFitter(self, window, self.guide, self.sheet)
        self.quiz = Quiz(window, self.guide, self.sheet)
        self._will_resume = self._is_trial = False
        self._add_frame()
        self._check = Job(self)
        self._check.refused.connect(partial(complain, window, "The lesson has a mistake"))
        # The text is nearly always ready within a frame or two, so a notice would only flicker.
        self._waiting_timer = QTimer(self, singleShot=True, interval=200)
        self._waiting_timer.timeout.connect(lambda: self._show_words(_WAITING))
        self._fitter.settled.connect(self._scroll)
        self.contents.chosen.connect(self._start)
        self.quiz.answered.connect(self._remember)
        self.contents.resume.clicked.connect(self._continue)
        self.contents.forget.clicked.connect(self._forget)
        self.guide.moved.connect(self._show_stop)
        self.guide.words_ready.connect(self._show_outcome)
        for signal in (window.document.changed, window.document.playhead_moved, window.page_shown):
            signal.connect(self._frame.update_restore_button)
        window.theme_changed.connect(self._update_highlights)
        self._show_stop()

    def _add_frame(self) -> None:
        self._frame = frame = LessonFrame(self.guide, self.contents, self.sheet, self._fitter)
        frame.leave_button.clicked.connect(self._leave_lesson)
        frame.close_button.clicked.connect(self.close_panel)
        frame.back_wanted.connect(self.go_back)
        frame.next_wanted.connect(self.go_forward)
        for each in (frame.back, frame.next):
            each.installEventFilter(self.quiz)
        margins = QVBoxLayout(self)
        margins.setContentsMargins(0, 8, 8, 6)
        margins.addWidget(frame)

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        return self._library.lessons

    @property
    def is_busy(self) -> bool:
        return self.guide.is_busy or self._check.is_busy or self._fitter.is_busy

    def open_panel(self) -> None:
        """Shows the panel, and resumes the step at which it was closed."""
        self.show()
        if self._will_resume:
            self.guide.go_to(self.guide.index)
        else:
            self._show_stop()

    def close_panel(self) -> None:
        self._will_resume = self.guide.is_teaching and not self._is_trial
        self.guide.leave()
        self.hide()
        self._fitter.refit()
        self._window.setFocus()

    def start_from_file(self, path: Path, lesson: Lesson, step: int = 1) -> None:
        """Starts a user's lesson, and checks all its steps, so that no mistake shows in class."""
        self._library.add(path, lesson)
        self.start(lesson, step)
        self._check.start(partial(check_numbers, lesson))

    def start(self, lesson: Lesson, step: int = 1, *, is_trial: bool = False) -> None:
        """A trial is of the builder's draft, and is left out of the record."""
        self._is_trial = is_trial
        self.show()
        self.quiz.start()
        self.guide.start(self._library.course_of(lesson), lesson, step)
        self._remember()

    def _start(self, index: int) -> None:
        self.start(self.lessons[index])

    def _continue(self) -> None:
        place = stored_record().bookmark
        if place and place.path:
            self.file_wanted.emit(Path(place.path), place.step)
        elif place:
            self.start(self._library.titled(place.title), place.step)

    def _remember(self) -> None:
        """Called on moving forwards, so that backing into a lesson's end does not tick it."""
        if not self._is_trial:
            self._library.remember(self.guide.stop, is_last=self.guide.is_at_end_of_lesson)

    def _forget(self) -> None:
        store_record(Record())
        self._show_contents()

    def go_forward(self) -> None:
        guide = self.guide
        if self.isHidden():
            self.open_panel()
        elif not guide.is_teaching and self.contents.resume.hasFocus():
            self._continue()
        elif not guide.is_teaching:
            focused = (n for n, option in enumerate(self.contents.options) if option.hasFocus())
            self._start(next(focused, 0))
        elif guide.index + 1 < len(guide.stops):
            guide.go_to(guide.index + 1)
            self._remember()
        else:
            self._leave_lesson()

    def _leave_lesson(self) -> None:
        was_trial = self._is_trial
        self.guide.leave()
        if was_trial:
            self.hide()
            self.trial_ended.emit()

    def go_back(self) -> None:
        """Goes back one stop. From the list, it returns to the stop that was last on show."""
        guide = self.guide
        if self.isVisible() and guide.stops:
            guide.go_to(max(guide.index - guide.is_teaching, 0))

    def _show_stop(self) -> None:
        self._frame.show_place(is_trial=self._is_trial)
        self._fitter.fit_new_stop()
        if not self.guide.is_teaching:
            self._show_contents()
        elif self.guide.is_busy:
            # Cover the answer now, or it would show until the text is ready.
            self._update_highlights()
            self._waiting_timer.start()
        else:
            self._show_outcome()

    def _show_contents(self) -> None:
        self._waiting_timer.stop()
        self.pointer.clear()
        if self._is_trial:
            self._is_trial, self.guide.stops = False, []
        record, lessons = stored_record(), self.lessons
        self.contents.list_lessons(lessons, len(built_in_lessons()), record)
        to_do = (n for n, lesson in enumerate(lessons) if lesson.title not in record.finished)
        option = self.contents.options[next(to_do, 0)]
        (self.contents.resume if record.bookmark else option).setFocus()

    def _show_outcome(self) -> None:
        self._waiting_timer.stop()
        self._show_words(self.guide.words or _NOTHING)

    def _show_words(self, words: Words) -> None:
        stop = self.guide.stop
        if stop.is_recap:
            words = Words("", "", (), self.quiz.score(stop.lesson))
        self.sheet.show_words(stop, words)
        self.quiz.show(words)
        # The focus is on this button, so a screen reader says what is new.
        news = [words.answer] if stop.is_revealed else [words.text, words.question]
        news += stop.lesson.recap * stop.is_recap
        self._frame.next.setAccessibleDescription(spoken(" ".join(news)))
        self._update_highlights()

    def _update_highlights(self) -> None:
        guide = self.guide
        if guide.is_teaching:
            page = self._window.pages[guide.stop.scenario.page]
            wrong_name = self.pointer.show_stop(page, guide.stop)
            # Presenting hides the lesser controls, and a class need not hear of that.
            may_be_hidden = current_theme().presenting or guide.differs_from_step or guide.is_busy
            self.sheet.show_problem(guide.problem or ("" if may_be_hidden else wrong_name))
            self._fitter.check_soon()

    def _scroll(self) -> None:
        if self.guide.is_teaching:
            self.pointer.scroll_to_rings(self._window.page)
            self.sheet.scroll_to_answer()
        elif focused := self.contents.focusWidget():
            self.contents.ensureWidgetVisible(focused)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A choice's letter picks it, and Enter presses a button."""
        focused = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if isinstance(focused, QPushButton | QToolButton):
                focused.click()
        elif not self.quiz.take_key(event):
            super().keyPressEvent(event)

    def restyle(self, theme: Theme) -> None:
        self._fitter.refit()

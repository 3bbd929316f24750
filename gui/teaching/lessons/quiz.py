"""Takes a student's prediction at each question, marks it, and keeps the score for the recap."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

from noisycoin.gui.pages.window import PageWindow
from noisycoin.gui.plots.zoomable import ARROWS
from noisycoin.gui.teaching.blank import is_blank_key
from noisycoin.model.teaching.lessons.lesson import Lesson, Step, Words
from noisycoin.model.text.formatting import counted

from .guide import Guide, card_named
from .prediction import DraggedMark, choice_options
from .views import StepView, recap_options


class Quiz(QObject):
    answered = Signal()

    def __init__(self, window: PageWindow, guide: Guide, sheet: StepView) -> None:
        super().__init__(sheet)
        self._window, self._guide, self._sheet = window, guide, sheet
        self.mark: DraggedMark | None = None
        self._choice: int | None = None
        self._step: Step | None = None
        self._was_right: dict[str, bool] = {}
        """By the step's place. Only a first try counts."""
        sheet.pressed.connect(self.choose)

    def start(self) -> None:
        self._step, self._was_right = None, {}

    def show(self, words: Words) -> None:
        """Shows the stop's choices or its mark, with the prediction that was made for it."""
        stop, step, drag = self._guide.stop, self._guide.stop.step, self._guide.stop.step.drag
        guess = self.mark.guess if self.mark and step is self._step else None
        if step is not self._step or not stop.is_revealed:
            self._choice = None
        self._step, self.mark = step, None
        if stop.is_recap:
            self._sheet.show_options(recap_options(stop.lesson), can_press=False)
        elif drag and words.truth is not None:
            self.mark = DraggedMark(drag, words.truth, stop.is_revealed, guess, self._show_mark)
            if card := card_named(self._window.pages[stop.scenario.page].view, drag.plot):
                self.mark.show_on(card.plot)
            if stop.is_revealed and guess is not None:
                self._was_right.setdefault(step.place, self.mark.is_near)
            self._show_mark()
        else:
            self._sheet.show_options(choice_options(stop, words, self._choice), can_press=True)

    def _show_mark(self) -> None:
        if self.mark:
            self._sheet.show_options([self.mark.option], can_press=False)

    def choose(self, index: int) -> None:
        """Predicts a choice. With the answer on show, it shows that choice's reply."""
        guide = self._guide
        if not (guide.is_teaching and guide.words and 0 <= index < len(guide.words.choices)):
            return
        stop, self._choice = guide.stop, index
        if stop.is_asking:
            self._was_right.setdefault(stop.step.place, index == stop.step.correct)
            guide.go_to(guide.index + 1)
            self.answered.emit()
        elif not stop.is_recap:
            guide.words_ready.emit()

    def score(self, lesson: Lesson) -> str:
        tries = [self._was_right[s.place] for s in lesson.steps if s.place in self._was_right]
        made = counted(len(tries), "prediction")
        return f"You made {made}, and got {sum(tries)} right." if tries else ""

    def take_key(self, event: QKeyEvent) -> bool:
        """A choice's letter or number picks it. A bare B is left for a clicker's blank key."""
        if is_blank_key(event) or not event.text().isalnum():
            return False
        for first in (Qt.Key.Key_A, Qt.Key.Key_1):
            if 0 <= (index := event.key() - first) < len(self._sheet.options):
                self.choose(index)
                return True
        return False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrows move the mark, where on a button they would move the focus."""
        if not (event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent)):
            return False
        if not (self.mark and not self.mark.is_revealed and event.key() in ARROWS):
            return False
        is_far = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        self.mark.nudge(sum(ARROWS[event.key()]) * (10 if is_far else 1))
        return True

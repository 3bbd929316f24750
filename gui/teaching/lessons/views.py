"""The two things that the lesson panel shows: the list of lessons, or one stop."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt, Signal

from noisycoin.gui.editors.controls import button
from noisycoin.gui.theme import current_theme
from noisycoin.gui.widgets.panel import side_by_side, stacked
from noisycoin.model.teaching.lessons.entries import LETTERS
from noisycoin.model.teaching.lessons.lesson import Lesson, Stop, Words

from .option_button import TICK, Option, OptionButton
from .parts import ScrollColumn, paragraph, small_button
from .prose import ProseLabel
from .record import Record


def recap_options(lesson: Lesson) -> list[Option]:
    return [Option(str(number), point) for number, point in enumerate(lesson.recap, 1)]


class LessonList(ScrollColumn):
    chosen = Signal(int)
    file_wanted = Signal()
    builder_wanted = Signal()

    def __init__(self) -> None:
        super().__init__(spacing=3)
        self.options: list[OptionButton] = []
        note = paragraph("promise", 0.92, "muted")
        note.setText("Your own work is set aside during a lesson, and comes back when you leave.")
        note.setContentsMargins(0, 0, 0, 4)
        self.resume = OptionButton("resume")
        self.forget = small_button("Clear the ticks", "Forget my progress", "lesson:forget")
        self.own_buttons = side_by_side(
            button("Open…", "Open a lesson file", self.file_wanted.emit, "lesson:open"),
            button(
                "Build…", "Build a lesson of your own", self.builder_wanted.emit, "lesson:build"
            ),
        )
        """For the panel to place, so that they never scroll out of view."""
        self.add(note, self.resume, self.forget)

    def list_lessons(self, lessons: Sequence[Lesson], numbered: int, record: Record) -> None:
        """Lists the lessons. The first `numbered` are built in, and get a number."""
        for index, lesson in enumerate(lessons):
            if index == len(self.options):
                option = OptionButton(f"start:{index + 1}")
                option.clicked.connect(partial(self._choose, index))
                self.column.insertWidget(self.column.indexOf(self.forget), option)
                self.options.append(option)
            badge = str(index + 1) if index < numbered else "+"
            tick = TICK * (lesson.title in record.finished)
            shown = Option(badge, lesson.title, lesson.summary, tick, is_heading=True)
            self.options[index].present(shown)
        if place := record.bookmark:
            words = f"Continue from step {place.step}"
            self.resume.present(Option("▸", words, place.title, colour="single"))
        self.resume.setVisible(place is not None)
        self.forget.setVisible(bool(record.finished))

    def _choose(self, index: int, _: bool = False) -> None:
        self.chosen.emit(index)


class StepView(ScrollColumn):
    pressed = Signal(int)
    """The index of a choice."""

    def __init__(self) -> None:
        super().__init__(spacing=8)
        self.setAccessibleName("The step's text")
        self.title = paragraph("title", 1.3, bold=True)
        self.text, self.question = ProseLabel("text"), ProseLabel("question", bold=True)
        self.options = [OptionButton(f"choice:{letter}") for letter in LETTERS]
        self.answer = ProseLabel("answer")
        self.problem = paragraph("problem", 0.92, "error")
        for index, option in enumerate(self.options):
            option.clicked.connect(partial(self._press, index))
        self._listed = stacked(*self.options)
        self.add(self.title, self.text, self.question, self._listed, self.answer, self.problem)

    def _press(self, index: int, _: bool = False) -> None:
        self.pressed.emit(index)

    def show_words(self, stop: Stop, words: Words) -> None:
        self.title.setText("Recap" if stop.is_recap else stop.step.title)
        self.text.setText(words.text)
        self.question.setText(words.question)
        self.answer.setText(words.answer if stop.is_revealed else "")
        self.verticalScrollBar().setValue(0)
        self.updateGeometry()

    def show_options(self, options: Sequence[Option], *, can_press: bool) -> None:
        self._listed.setVisible(bool(options))
        for made, option in zip_longest(self.options, options):
            made.present(option)
            made.setEnabled(can_press)

    def show_problem(self, message: str) -> None:
        self.problem.setText(message)
        self.problem.setVisible(bool(message))

    @property
    def overflows(self) -> bool:
        return bool(self.verticalScrollBar().maximum())

    def make_room(self) -> bool:
        """Where the answer does not fit, the text that led up to the question goes. True if so."""
        if is_crowded := self.overflows and self.answer.isVisible() and self.text.isVisible():
            self.text.hide()
        return is_crowded

    def scroll_to_answer(self) -> None:
        """Where not everything fits, the answer comes into view, and the arrow keys can scroll."""
        bar, policy = self.verticalScrollBar(), Qt.FocusPolicy
        self.setFocusPolicy(policy.TabFocus if self.overflows else policy.NoFocus)
        if self.answer.isVisible():
            bar.setValue(self.answer.y() - current_theme().px(40))

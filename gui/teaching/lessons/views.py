"""The two things that the lesson panel shows: the list of lessons, or one step."""

from collections.abc import Sequence
from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from noisycoin.gui.editors.controls import button
from noisycoin.gui.theme import ColourRole, current_theme
from noisycoin.gui.widgets.labels import Label
from noisycoin.model.teaching.lessons.entries import MAX_CHOICES
from noisycoin.model.teaching.lessons.lesson import Lesson, Stop, Words
from noisycoin.model.teaching.lessons.placeholders import unbroken

from .option_button import BODY, OptionButton


def paragraph(
    name: str, size: float = BODY, colour: ColourRole = "text", *, bold: bool = False
) -> Label:
    """Wrapped text that can never widen the panel."""
    label = Label(colour=colour, size=size, bold=bold, wrap=True)
    label.setObjectName(f"lesson:{name}")
    policy = label.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    label.setSizePolicy(policy)
    return label


def _set_text(label: Label, text: str) -> None:
    label.setText(unbroken(text))
    label.setVisible(bool(text))


class _ScrollColumn(QScrollArea):
    def __init__(self, spacing: int) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content = QWidget()
        self.column = QVBoxLayout(content)
        self.column.setContentsMargins(0, 0, 2, 0)
        self.column.setSpacing(spacing)
        self.column.addStretch(1)
        self.setWidget(content)
        content.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)

    def sizeHint(self) -> QSize:
        """Allows for a scroll bar's width, or one that had appeared would never go away."""
        width = self.width() - self.verticalScrollBar().sizeHint().width()
        return QSize(self.width(), self.column.totalHeightForWidth(width))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().viewportEvent(event)

    def add(self, *widgets: QWidget) -> None:
        for widget in widgets:
            self.column.insertWidget(self.column.count() - 1, widget)


class LessonList(_ScrollColumn):
    chosen = Signal(int)
    file_wanted = Signal()

    def __init__(self) -> None:
        super().__init__(spacing=4)
        self.options: list[OptionButton] = []
        note = paragraph("promise", 0.92, "muted")
        note.setText("Your own work is set aside during a lesson, and comes back when you leave.")
        note.setContentsMargins(0, 0, 0, 4)
        words = "Open a lesson file of your own"
        self._open = button("Open a lesson file…", words, self.file_wanted.emit, "lesson:open")
        self.add(note, self._open)

    def list_lessons(self, lessons: Sequence[Lesson], numbered: int) -> None:
        """Lists the lessons. The first `numbered` are built in, and get a number."""
        for index, lesson in enumerate(lessons):
            if index == len(self.options):
                option = OptionButton(outlined=False)
                option.setObjectName(f"lesson:start:{index + 1}")
                option.clicked.connect(partial(self._choose, index))
                self.column.insertWidget(self.column.indexOf(self._open), option)
                self.options.append(option)
            badge = str(index + 1) if index < numbered else "+"
            self.options[index].present(badge, lesson.title, lesson.summary)

    def _choose(self, index: int, _: bool = False) -> None:
        self.chosen.emit(index)


class StepView(_ScrollColumn):
    guessed = Signal(int)

    def __init__(self) -> None:
        super().__init__(spacing=9)
        self.setAccessibleName("The step's text")
        self.title = paragraph("title", 1.3, bold=True)
        self.text = paragraph("text")
        self.question = paragraph("question", bold=True)
        self.options = [OptionButton() for _ in range(MAX_CHOICES)]
        self.answer = paragraph("answer")
        self.problem = paragraph("problem", 0.92, "error")
        for index, option in enumerate(self.options):
            option.setObjectName(f"lesson:choice:{ascii_uppercase[index]}")
            option.clicked.connect(partial(self._guess, index))
        self.add(self.title, self.text, self.question, *self.options, self.answer, self.problem)

    def _guess(self, index: int, _: bool = False) -> None:
        self.guessed.emit(index)

    def show_words(self, stop: Stop, words: Words, guess: int | None) -> None:
        """Shows a step's text. With the answer, only the right choice and the guess remain."""
        correct, choices = stop.step.correct, map(unbroken, words.choices)
        _set_text(self.title, stop.step.title)
        _set_text(self.text, words.text)
        _set_text(self.question, words.question)
        _set_text(self.answer, words.answer if stop.is_revealed else "")
        for index, option in enumerate(self.options):
            is_kept = not stop.is_revealed or index in (correct, guess)
            option.setVisible(index < len(words.choices) and is_kept)
            option.setEnabled(not stop.is_revealed)
        for index, (option, choice) in enumerate(zip(self.options, choices, strict=False)):
            if not stop.is_revealed:
                option.present(ascii_uppercase[index], choice)
            elif index == correct:
                option.present("✓", choice, "You predicted it." * (guess == index), "green")
            else:
                option.present("✗", choice, "Your prediction", "error")
        self.verticalScrollBar().setValue(0)
        self.updateGeometry()

    def show_problem(self, message: str) -> None:
        _set_text(self.problem, message)

    def scroll_to_answer(self) -> None:
        """Where not everything fits, the answer comes into view, and the arrow keys can scroll."""
        bar, policy = self.verticalScrollBar(), Qt.FocusPolicy
        self.setFocusPolicy(policy.TabFocus if bar.maximum() else policy.NoFocus)
        if self.answer.isVisible():
            bar.setValue(self.answer.y() - current_theme().px(40))

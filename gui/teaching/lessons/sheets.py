"""The panel's two faces: the list of lessons, and one step."""

from collections.abc import Sequence
from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from noisycoin.gui.editors.controls import button
from noisycoin.gui.theme import ColourRole, current_theme
from noisycoin.gui.widgets.labels import Label
from noisycoin.model.teaching.lessons.lesson import Lesson, Stop, Words
from noisycoin.model.teaching.lessons.placeholders import unbroken
from noisycoin.model.teaching.lessons.reading import MAX_CHOICES

from .option import BODY, Option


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


def _say(label: Label, text: str) -> None:
    label.setText(unbroken(text))
    label.setVisible(bool(text))


class _Sheet(QScrollArea):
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
        """Tall enough even beside a scroll bar, which would else keep itself needed."""
        width = self.width() - self.verticalScrollBar().sizeHint().width()
        return QSize(self.width(), self.column.totalHeightForWidth(width))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().viewportEvent(event)

    def add(self, *widgets: QWidget) -> None:
        for widget in widgets:
            self.column.insertWidget(self.column.count() - 1, widget)


class Contents(_Sheet):
    chosen = Signal(int)
    file_wanted = Signal()

    def __init__(self) -> None:
        super().__init__(spacing=4)
        self.options: list[Option] = []
        note = paragraph("promise", 0.92, "muted")
        note.setText("Your own work is set aside during a lesson, and comes back when you leave.")
        note.setContentsMargins(0, 0, 0, 4)
        words = "Open a lesson file of your own"
        self._open = button("Open a lesson file…", words, self.file_wanted.emit, "lesson:open")
        self.add(note, self._open)

    def list_lessons(self, lessons: Sequence[Lesson], numbered: int) -> None:
        """The first `numbered` are the built-in ones."""
        for index, lesson in enumerate(lessons):
            if index == len(self.options):
                option = Option(outlined=False)
                option.setObjectName(f"lesson:start:{index + 1}")
                option.clicked.connect(partial(self._choose, index))
                self.column.insertWidget(self.column.indexOf(self._open), option)
                self.options.append(option)
            badge = str(index + 1) if index < numbered else "+"
            self.options[index].present(badge, lesson.title, lesson.summary)

    def _choose(self, index: int, _: bool = False) -> None:
        self.chosen.emit(index)


class StepSheet(_Sheet):
    guessed = Signal(int)

    def __init__(self) -> None:
        super().__init__(spacing=9)
        self.setAccessibleName("The step's text")
        self.title = paragraph("title", 1.3, bold=True)
        self.text = paragraph("text")
        self.question = paragraph("question", bold=True)
        self.options = [Option() for _ in range(MAX_CHOICES)]
        self.answer = paragraph("answer")
        self.problem = paragraph("problem", 0.92, "error")
        for index, option in enumerate(self.options):
            option.setObjectName(f"lesson:choice:{ascii_uppercase[index]}")
            option.clicked.connect(partial(self._guess, index))
        self.add(self.title, self.text, self.question, *self.options, self.answer, self.problem)

    def _guess(self, index: int, _: bool = False) -> None:
        self.guessed.emit(index)

    def show_words(self, stop: Stop, words: Words, guess: int | None) -> None:
        """With the answer, only the right choice and the student's own remain."""
        correct, choices = stop.step.correct, map(unbroken, words.choices)
        _say(self.title, stop.step.title)
        _say(self.text, words.text)
        _say(self.question, words.question)
        _say(self.answer, words.answer if stop.is_revealed else "")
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
        _say(self.problem, message)

    def scroll_to_news(self) -> None:
        """Where not everything fits, the answer comes into view, and the arrow keys can scroll."""
        bar, policy = self.verticalScrollBar(), Qt.FocusPolicy
        self.setFocusPolicy(policy.TabFocus if bar.maximum() else policy.NoFocus)
        if self.answer.isVisible():
            bar.setValue(self.answer.y() - current_theme().px(40))

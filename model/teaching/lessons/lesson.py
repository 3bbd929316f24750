"""A lesson that has been read, and the order in which it is walked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from noisycoin.model.blocks.scenario import Scenario

from .entries import Drag


@dataclass(frozen=True)
class Words:
    """What a step says. In a `Step` they hold placeholders, and after `worded` numbers."""

    text: str
    question: str
    choices: tuple[str, ...]
    answer: str
    replies: tuple[str, ...] = ()
    """What is said to someone who made each choice, if anything."""
    truth: float | None = None
    """After `worded`, the value that a dragged mark predicts."""

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.text, self.question, *self.choices, self.answer, *self.replies)


@dataclass(frozen=True)
class Step:
    place: str
    """The file and the step's number, for messages."""
    title: str
    words: Words
    correct: int | None
    """An index of the choices."""
    point_at: tuple[str, ...]
    cover: tuple[str, ...]
    """What stays hidden until the answer."""
    enlarge: str
    """The plot that fills the page, or "" for none."""
    before: Scenario
    after: Scenario
    """With the change that the question asks about."""
    drag: Drag | None = None


@dataclass(frozen=True)
class Lesson:
    place: str
    """The file, for messages."""
    title: str
    summary: str
    steps: tuple[Step, ...]
    recap: tuple[str, ...] = ()
    """The points to take away, which follow the last step."""


@dataclass(frozen=True)
class Stop:
    """Where one press of a clicker leads: a step, with or without its answer, or the recap."""

    lesson: Lesson
    number: int
    """The step's number, from 1."""
    is_revealed: bool
    is_recap: bool = False
    """The recap stands beside the plots of the last step's answer."""

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number - 1]

    @property
    def scenario(self) -> Scenario:
        return self.step.after if self.is_revealed else self.step.before

    @property
    def is_asking(self) -> bool:
        return bool(self.step.words.question) and not self.is_revealed


def _stops(lesson: Lesson) -> Iterator[Stop]:
    for number, step in enumerate(lesson.steps, 1):
        yield Stop(lesson, number, is_revealed=False)
        if step.words.question:
            yield Stop(lesson, number, is_revealed=True)
    if lesson.recap:
        yield Stop(lesson, len(lesson.steps), is_revealed=True, is_recap=True)


def stops_of(lessons: Sequence[Lesson]) -> list[Stop]:
    return [stop for lesson in lessons for stop in _stops(lesson)]

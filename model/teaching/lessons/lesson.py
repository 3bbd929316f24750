"""A lesson that has been read, and the order in which it is walked."""

from collections.abc import Sequence
from dataclasses import dataclass

from noisycoin.model.blocks.scenario import Scenario


@dataclass(frozen=True)
class Words:
    """What a step says. In a `Step` they hold placeholders, and after `worded` numbers."""

    text: str
    question: str
    choices: tuple[str, ...]
    answer: str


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


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Stop:
    """Where one press of a clicker leads: a step, with or without its answer."""

    lesson: Lesson
    number: int
    """The step's number, from 1."""
    is_revealed: bool

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number - 1]

    @property
    def scenario(self) -> Scenario:
        return self.step.after if self.is_revealed else self.step.before

    @property
    def is_asking(self) -> bool:
        return bool(self.step.words.question) and not self.is_revealed


def stops_of(lessons: Sequence[Lesson]) -> list[Stop]:
    return [
        Stop(lesson, number, is_revealed)
        for lesson in lessons
        for number, step in enumerate(lesson.steps, 1)
        for is_revealed in ((False, True) if step.words.question else (False,))
    ]

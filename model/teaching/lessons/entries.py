"""The keys of a lesson file, with their types and limits."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from noisycoin.model.blocks.fields import Block

FORMAT = 2
MAX_STEPS, MAX_NAMES, MAX_POINTS = 50, 4, 6
MAX_TITLE, MAX_CHOICE, MAX_REPLY, MAX_TEXT = 80, 200, 400, 2_000
LETTERS = "ABCDEF"
MAX_CHOICES = len(LETTERS)

_Title = Annotated[str, Meta(min_length=1, max_length=MAX_TITLE)]
_Line = Annotated[str, Meta(max_length=MAX_CHOICE)]
_Reply = Annotated[str, Meta(max_length=MAX_REPLY)]
_Text = Annotated[str, Meta(max_length=MAX_TEXT)]
_Place = Annotated[float, Meta(ge=-1e12, le=1e12)]
Names = _Line | Annotated[tuple[_Line, ...], Meta(max_length=MAX_NAMES)]


class Drag(Block, frozen=True):
    """A prediction that is made by dragging a mark along one axis of a plot."""

    plot: _Title
    truth: _Line
    """The key of the true value, in the state after the change."""
    along: Literal["x", "y"] = "x"
    start: _Place | None = None
    """Where the mark waits. By default it is in the middle of the axis."""
    within: Annotated[float, Meta(gt=0, le=1e12)] | None = None
    """How near counts as right. By default it is a twentieth of the axis."""

    def __post_init__(self) -> None:
        if not self.truth.strip():
            raise ValueError("say which number is the true value, `truth`")


class StepEntry(Block, frozen=True):
    title: _Title
    text: _Text = ""
    set: dict[str, Any] = msgspec.field(default_factory=dict)
    point_at: Names = ()
    cover: Names = ()
    enlarge: _Line = ""
    question: _Text = ""
    choices: Annotated[tuple[_Line, ...], Meta(max_length=MAX_CHOICES)] = ()
    correct: _Title | None = None
    replies: dict[str, _Reply] = msgspec.field(default_factory=dict)
    drag: Drag | None = None
    change: dict[str, Any] = msgspec.field(default_factory=dict)
    answer: _Text = ""

    def __post_init__(self) -> None:
        if bool(self.question.strip()) != bool(self.answer.strip()):
            raise ValueError("a `question` needs an `answer`, and an `answer` a `question`")
        if (self.choices or self.drag or self.change or self.cover) and not self.question.strip():
            raise ValueError("`choices`, `drag`, `change` and `cover` need a `question`")
        if self.choices and self.drag:
            raise ValueError("a step has `choices` or `drag`, and not both")
        if self.drag and self.drag.plot in listed(self.cover):
            raise ValueError("`cover` hides the plot that `drag` is on")
        if self.drag and self.enlarge not in ("", self.drag.plot):
            raise ValueError("`enlarge` hides the plot that `drag` is on")
        if self.correct is not None and not self.choices:
            raise ValueError("`correct` needs `choices`")
        if self.choices and self.correct not in self.letters:
            raise ValueError(
                f'`correct` must be the letter of a choice, from "A" to "{self.letters[-1]}"'
            )
        if strays := [letter for letter in self.replies if letter not in self.letters]:
            raise ValueError(f"`replies`: `{strays[0][:20]}` is not the letter of a choice")

    @property
    def letters(self) -> list[str]:
        return list(LETTERS[: len(self.choices)])


class LessonEntry(Block, frozen=True):
    title: _Title
    step: Annotated[tuple[dict[str, Any], ...], Meta(min_length=1, max_length=MAX_STEPS)]
    format: Annotated[int, Meta(ge=1, le=FORMAT)] = 1
    summary: _Line = ""
    recap: Annotated[tuple[_Reply, ...], Meta(max_length=MAX_POINTS)] = ()
    set: dict[str, Any] = msgspec.field(default_factory=dict)


def listed(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)

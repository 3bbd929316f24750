"""Lessons as TOML files. A file holds words and settings, and never code."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta

from noisycoin.model.blocks.fields import Block
from noisycoin.model.blocks.paths import edited, explain
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import RESOURCES, decoded, read_bytes

from .lesson import Lesson, Step, Words
from .placeholders import placeholders_in

MAX_STEPS, MAX_CHOICES = 50, 6
MAX_CHARACTERS, MAX_LINE = 200_000, 2_500

_Title = Annotated[str, Meta(min_length=1, max_length=80)]
_Line = Annotated[str, Meta(max_length=200)]
_Text = Annotated[str, Meta(max_length=2_000)]
_Names = _Line | Annotated[tuple[_Line, ...], Meta(max_length=4)]
_Entry = TypeVar("_Entry", bound=Block)


class _StepEntry(Block, frozen=True):
    title: _Title
    text: _Text = ""
    set: dict[str, Any] = msgspec.field(default_factory=dict)
    point_at: _Names = ()
    cover: _Names = ()
    enlarge: _Line = ""
    question: _Text = ""
    choices: Annotated[tuple[_Line, ...], Meta(max_length=MAX_CHOICES)] = ()
    correct: _Title | None = None
    change: dict[str, Any] = msgspec.field(default_factory=dict)
    answer: _Text = ""

    def __post_init__(self) -> None:
        if bool(self.question.strip()) != bool(self.answer.strip()):
            raise ValueError("a `question` needs an `answer`, and an `answer` a `question`")
        if (self.choices or self.change or self.cover) and not self.question.strip():
            raise ValueError("`choices`, `change` and `cover` need a `question`")
        if self.correct is not None and not self.choices:
            raise ValueError("`correct` needs `choices`")
        if self.choices and self.correct not in self.letters:
            raise ValueError(
                f'`correct` must be the letter of a choice, from "A" to "{self.letters[-1]}"'
            )

    @property
    def letters(self) -> list[str]:
        return list("ABCDEF"[: len(self.choices)])


class _LessonEntry(Block, frozen=True):
    title: _Title
    step: Annotated[tuple[dict[str, Any], ...], Meta(min_length=1, max_length=MAX_STEPS)]
    format: Literal[1] = 1
    summary: _Line = ""
    set: dict[str, Any] = msgspec.field(default_factory=dict)


@contextmanager
def _at(place: str) -> Iterator[None]:
    """Puts the place in front of a refusal."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    except RecursionError:
        raise InputError(f"{place}: its keys or brackets are nested too deeply") from None


def _checked(content: object, kind: type[_Entry]) -> _Entry:
    try:
        return msgspec.convert(content, kind)
    except msgspec.ValidationError as error:
        cause = explain(error).replace("Object missing required field", "it needs a")
        raise InputError(cause) from None


def _by_path(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _by_path(value, f"{prefix}{key}.")
        else:
            # TOML reads 1e6 as a float, and people write counts so.
            is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 1e15
            yield prefix + key, int(value) if is_whole else value


def _with(scenario: Scenario, key: str, table: dict[str, Any]) -> Scenario:
    with _at(f"`{key}`"):
        return edited(scenario, dict(_by_path(table)))


def _prose(key: str, text: str) -> str:
    """A blank line parts paragraphs. Any other line break is a space."""
    paragraphs = (re.sub(r"[ \t\r\n]+", " ", part).strip() for part in re.split(r"\n\s*\n", text))
    prose = "\n\n".join(filter(None, paragraphs))
    with _at(f"`{key}`"):
        placeholders_in(prose)
    return prose


def _listed(names: _Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else names


def _step(content: object, start: Scenario, place: str) -> Step:
    with _at(place):
        entry = _checked(content, _StepEntry)
        before = _with(start, "set", entry.set)
        words = Words(
            _prose("text", entry.text),
            _prose("question", entry.question),
            tuple(_prose("choices", choice) for choice in entry.choices),
            _prose("answer", entry.answer),
        )
        return Step(
            place,
            entry.title,
            words,
            entry.letters.index(entry.correct) if entry.correct else None,
            _listed(entry.point_at),
            _listed(entry.cover),
            entry.enlarge,
            before,
            _with(before, "change", entry.change),
        )


def _parse_toml(text: str) -> dict[str, Any]:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"is longer than the limit of {MAX_CHARACTERS:,} characters")
    # The parser's time grows with the square of a dotted key's length.
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE:
            raise InputError(f"line {number} is longer than the limit of {MAX_LINE:,} characters")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"not valid TOML: {str(error)[-200:]}") from None


def lesson_from(text: str, name: str) -> Lesson:
    """Validates a lesson and every scenario in it. `name` is the file's, for messages."""
    with _at(name):
        entry = _checked(_parse_toml(text), _LessonEntry)
        start = _with(Scenario(), "set", entry.set)
    steps = (_step(each, start, f"{name}: step {n}") for n, each in enumerate(entry.step, 1))
    return Lesson(entry.title, entry.summary, tuple(steps))


def load_lesson(path: Path) -> Lesson:
    content = read_bytes(path, 1)
    with _at(str(path)):
        text, _ = decoded(content)
    return lesson_from(text, str(path))


@cache
def built_in_lessons() -> tuple[Lesson, ...]:
    """In the order of their files' names, which is the teaching order."""
    return tuple(map(load_lesson, sorted((RESOURCES / "lessons").glob("*.toml"))))

"""Lessons as TOML files. A file holds words and settings, and never code."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from noisycoin.model.blocks.fields import Block
from noisycoin.model.blocks.paths import edited, explain
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import RESOURCES, decoded, read_bytes
from noisycoin.model.files.migrations import migrated_settings
from noisycoin.model.pages.denoising.views import showing

from .entries import FORMAT, LessonEntry, StepEntry, listed
from .formulas import FENCE, MAX_FORMULAS, escaped, fenced
from .lesson import Lesson, Step, Words
from .placeholders import filled, placeholders_in

MAX_CHARACTERS, MAX_LINE = 200_000, 2_500

_READINGS = re.compile("[01]{100,}")
_Entry = TypeVar("_Entry", bound=Block)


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


def _by_path(table: dict[str, Any], version: int, prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if value == {} and version > 1:
            yield prefix + key, None  # TOML has no null.
        elif isinstance(value, dict):
            yield from _by_path(value, version, f"{prefix}{key}.")
        else:
            # TOML reads 1e6 as a float, and people write counts so.
            is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 1e15
            yield prefix + key, int(value) if is_whole else value


def with_settings(
    scenario: Scenario,
    key: str,
    table: dict[str, Any],
    version: int = FORMAT,
    *earlier: dict[str, Any],
) -> Scenario:
    """The scenario with a `set` or `change` table applied, after the `earlier` ones."""
    with _at(f"`{key}`"):
        before = {path: value for each in earlier for path, value in _by_path(each, version)}
        return edited(scenario, migrated_settings(dict(_by_path(table, version)), before))


def _prose(version: int, key: str, text: str) -> str:
    """A blank line parts paragraphs. Any other line break is a space."""
    with _at(f"`{key}`"):
        parts = re.split(r"\n\s*\n", text if version > 1 else escaped(text))
        paragraphs = (re.sub(r"[ \t\r\n]+", " ", fenced(part)).strip() for part in parts)
        prose = "\n\n".join(filter(None, paragraphs))
        placeholders_in(prose)
    return prose


def step_scenarios(
    step: dict[str, Any], start: Scenario, shared: dict[str, Any], version: int = FORMAT
) -> tuple[Scenario, Scenario]:
    """A step's scenarios before and after its change. `shared` is the `set` that gave `start`."""
    own, named = step.get("set", {}), ("point_at", "cover", "enlarge")
    plots = [name for key in named for name in listed(step.get(key, ()))]
    before = with_settings(start, "set", own, version, shared)
    before = showing(before, (*plots, step.get("drag", {}).get("plot", "")))
    return before, with_settings(before, "change", step.get("change", {}), version, shared, own)


def _step(content: dict[str, Any], start: Scenario, place: str, lesson: LessonEntry) -> Step:
    version = lesson.format
    with _at(place):
        entry, prose = _checked(content, StepEntry), partial(_prose, version)
        before, after = step_scenarios(content, start, lesson.set, version)
        words = Words(
            prose("text", entry.text),
            prose("question", entry.question),
            tuple(prose("choices", choice) for choice in entry.choices),
            prose("answer", entry.answer),
            tuple(prose("replies", entry.replies.get(letter, "")) for letter in entry.letters),
        )
        return Step(
            place,
            entry.title,
            words,
            entry.letters.index(entry.correct) if entry.correct else None,
            listed(entry.point_at),
            listed(entry.cover),
            entry.enlarge,
            before,
            after,
            entry.drag,
        )


def parse_toml(text: str) -> dict[str, Any]:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"is longer than the limit of {MAX_CHARACTERS:,} characters")
    # The parser's time grows with the square of a dotted key's length.
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE and len(_READINGS.sub("", line)) > MAX_LINE:
            raise InputError(f"line {number} is longer than the limit of {MAX_LINE:,} characters")
    try:
        content = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"not valid TOML: {str(error)[-200:]}") from None
    if isinstance(version := content.get("format"), int) and version > FORMAT:
        cause = f"a newer Noisy Coin saved it, and this one reads format {FORMAT}"
        raise InputError(f"`format` is {version}: {cause}")
    return content


def lesson_from(text: str, name: str) -> Lesson:
    """Validates a lesson and every scenario in it. `name` is the file's, for messages."""
    with _at(name):
        entry = _checked(parse_toml(text), LessonEntry)
        start = with_settings(Scenario(), "set", entry.set, entry.format)
        recap = tuple(filter(None, (_prose(entry.format, "recap", each) for each in entry.recap)))
        if quotes := placeholders_in(" ".join(recap)):
            raise InputError(f"`recap`: `{quotes[0].written}`: only a step can quote a number")
    steps = tuple(
        _step(each, start, f"{name}: step {number}", entry)
        for number, each in enumerate(entry.step, 1)
    )
    texts = (*recap, *(text for step in steps for text in step.words.texts))
    if sum(text.count(FENCE) for text in texts) > 2 * MAX_FORMULAS:
        raise InputError(f"{name}: has more than the limit of {MAX_FORMULAS} formulas")
    recap = tuple(filled(each, str) for each in recap)
    return Lesson(name, entry.title, entry.summary, steps, recap)


def lesson_text(path: Path) -> str:
    content = read_bytes(path, 1)
    with _at(str(path)):
        return decoded(content)[0]


def load_lesson(path: Path) -> Lesson:
    return lesson_from(lesson_text(path), str(path))


def built_in_files() -> list[Path]:
    """In the order of their names, which is the teaching order."""
    return sorted((RESOURCES / "lessons").glob("*.toml"))


@cache
def built_in_lessons() -> tuple[Lesson, ...]:
    return tuple(map(load_lesson, built_in_files()))

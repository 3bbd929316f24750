"""A lesson that is being built. It is edited as TOML, so that a file keeps its comments."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
import tomlkit

from noisycoin.model.blocks.paths import explain
from noisycoin.model.blocks.scenario import Pages, Scenario
from noisycoin.model.errors import InputError

from .entries import FORMAT, MAX_STEPS
from .formulas import escaped
from .lesson import Lesson
from .reading import lesson_from, parse_toml, step_scenarios, with_settings

_PROSE = ("text", "question", "choices", "replies", "answer", "recap")
_NOT_FOR_LITERALS = re.compile(r"'''|'$|[\x00-\x09\x0b-\x1f\x7f]")


class _StepShape(msgspec.Struct):
    """The types that the builder's form relies on. An unfinished step has them too."""

    title: str = ""
    text: str = ""
    question: str = ""
    answer: str = ""
    correct: str = ""
    enlarge: str = ""
    choices: tuple[str, ...] = ()
    point_at: str | tuple[str, ...] = ()
    cover: str | tuple[str, ...] = ()
    replies: dict[str, str] = {}
    drag: dict[str, str | float] = {}
    set: dict[str, Any] = {}
    change: dict[str, Any] = {}


class _LessonShape(msgspec.Struct):
    title: str = ""
    summary: str = ""
    recap: tuple[str, ...] = ()
    set: dict[str, Any] = {}
    step: tuple[_StepShape, ...] = ()


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list | tuple) else value


def _difference(start: dict[str, Any], end: dict[str, Any]) -> dict[str, Any]:
    """The `set` table that turns one block into another."""
    table: dict[str, Any] = {}
    for key, value in end.items():
        if isinstance(value, dict) and isinstance(start.get(key), dict):
            table |= {key: inner} if (inner := _difference(start[key], value)) else {}
        elif value != start.get(key):
            table[key] = {} if value is None else _without_nulls(value)
    return table


def _in_format_2(key: str, value: Any) -> Any:
    """In format 1, a dollar sign is text and an empty table sets nothing."""
    if isinstance(value, dict):
        inner = {name: _in_format_2(key, each) for name, each in value.items()}
        return {name: each for name, each in inner.items() if each != {}}
    if isinstance(value, list) and key in _PROSE:
        return [_in_format_2(key, each) for each in value]
    return escaped(value) if isinstance(value, str) and key in _PROSE else value


def _item(value: Any) -> Any:
    """As a person would write it: LaTeX in single quotes, and a long list on many lines."""
    if isinstance(value, str):
        is_literal, has_lines = "\\" in value and not _NOT_FOR_LITERALS.search(value), "\n" in value
        if "\r" in value or value.startswith("\n") or not (is_literal or has_lines):
            return value
        return tomlkit.string(value, literal=is_literal, multiline=has_lines or "'" in value)
    if isinstance(value, dict):
        return {key: _item(each) for key, each in value.items()}
    if isinstance(value, list) and not any(isinstance(each, dict) for each in value):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array.multiline(len(str(value)) > 80)
    return value


def _put(table: Any, key: str, value: Any) -> None:
    old = table.get(key)
    if (old.unwrap() if hasattr(old, "unwrap") else old) == (value or None):
        return
    if old is not None and (not value or isinstance(value, dict)):
        del table[key]
    if value:
        table[key] = _item(value)


class Draft:
    """It may be unfinished: only `lesson` checks it whole. Steps count from 0."""

    def __init__(self, text: str = f"format = {FORMAT}\n") -> None:
        """The size of the text is the caller's to limit."""
        try:
            self._document: Any = tomlkit.parse(text.replace("\r\n", "\n").rstrip("\n") + "\n")
            msgspec.convert(content := self._document.unwrap(), _LessonShape)
        except tomlkit.exceptions.TOMLKitError as error:
            raise InputError(f"not valid TOML: {str(error)[-200:]}") from None
        except msgspec.ValidationError as error:
            raise InputError(explain(error)) from None
        if isinstance(self._document.get("step"), tomlkit.items.Array):
            del self._document["step"]
            for step in content["step"]:
                self._steps.append(step)
        if content.get("format", 1) == 1:
            for index in (None, *range(len(self))):
                values = self.values(index).items()
                self.put(index, {k: _in_format_2(k, v) for k, v in values if k != "step"})
            self.put(None, {"format": FORMAT})

    @property
    def _steps(self) -> Any:
        if "step" not in self._document:
            self._document["step"] = tomlkit.aot()
        return self._document["step"]

    def __len__(self) -> int:
        return len(self._document.get("step", ()))

    @property
    def text(self) -> str:
        return tomlkit.dumps(self._document)

    def lesson(self, name: str) -> Lesson:
        return lesson_from(self.text, name)

    def _table(self, index: int | None) -> Any:
        return self._document if index is None else self._steps[index]

    def values(self, index: int | None) -> dict[str, Any]:
        """A step's keys, or with None the file's own."""
        return dict(self._table(index).unwrap())

    def put(self, index: int | None, values: Mapping[str, Any]) -> None:
        """Sets keys of a step, or with None of the file. An empty value removes its key."""
        for key, value in values.items():
            _put(self._table(index), key, value)

    def scenario(self, index: int | None, *, answered: bool = False) -> Scenario:
        """What a step shows with its question or its answer. None is where all steps start."""
        table = self._document.get("set")
        shared = {} if table is None else table.unwrap()
        start = with_settings(Scenario(), "set", shared)
        if index is None:
            return start
        step = self.values(index)
        if not answered:
            step.pop("change", None)
        return step_scenarios(step, start, shared)[answered]

    @contextmanager
    def _within_limits(self) -> Iterator[None]:
        """Takes a change back if the file could not be opened again."""
        before = self.text
        try:
            yield
            parse_toml(self.text)
        except InputError as error:
            self._document = tomlkit.parse(before)
            raise InputError(f"The lesson cannot hold this page: the file {error}.") from None

    def capture(self, index: int, scenario: Scenario, *, answered: bool = False) -> None:
        """Makes a step's question, or its answer, show this scenario.

        Other pages' settings are left out: they may hold data that a class is not meant to get.
        """
        start = msgspec.to_builtins(self.scenario(index if answered else None))
        end, block = msgspec.to_builtins(scenario), scenario.page.replace("-", "_")
        for key in set(Pages.__struct_fields__) - {block}:
            end[key] = start[key]
        table = _difference(start, end)
        if "data" in table:  # Whole, so that the counts still agree if the question's are changed.
            table["data"] = end["data"]
        with self._within_limits():
            if answered:
                self.put(index, {"change": table})
            else:
                # The page and its view are always stated, so that no default can move them.
                if "view" in end[block]:
                    table[block] = table.get(block, {}) | {"view": end[block]["view"]}
                self.put(index, {"set": table | {"page": scenario.page}})

    def add_step(self, index: int, title: str, scenario: Scenario) -> None:
        if len(self) >= MAX_STEPS:
            raise InputError(f"A lesson can have {MAX_STEPS} steps at most.")
        self._steps.insert(index, {"title": title})
        try:
            self.capture(index, scenario)
        except InputError:
            self.remove_step(index)
            raise

    def move_step(self, index: int, to: int) -> None:
        step = self._steps[index]
        del self._steps[index]
        self._steps.insert(to, step)

    def remove_step(self, index: int) -> None:
        del self._steps[index]

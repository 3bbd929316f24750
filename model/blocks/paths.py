"""Reading and changing a scenario by dotted path, such as `prior.alpha`."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec

from noisycoin.model.errors import InputError

from .fields import Block
from .scenario import Scenario, convert_scenario

Changes = Mapping[str, object]
"""New values by path. A value may be a block, or its JSON form."""


@dataclass(frozen=True)
class Parameter:
    """What a control needs to know about a value."""

    label: str
    description: str
    low: float = 0
    high: float = 1
    whole: bool = False
    slider: tuple[float, float] | None = None
    log: bool = False
    choices: tuple[str, ...] = ()


def _parts(hint: Any) -> list[Any]:
    """The types and `Meta`s in a type hint, outer `Meta`s last."""
    if get_origin(hint) in (Annotated, Union, UnionType):
        return [part for inner in get_args(hint) for part in _parts(inner)]
    return [] if hint is NoneType else [hint]


@cache
def _hints(block: type[Block]) -> dict[str, Any]:
    return get_type_hints(block, include_extras=True)


@cache
def _block_at(block: type[Block], key: str) -> type[Block]:
    for part in _parts(_hints(block).get(key)):
        if isinstance(part, type) and issubclass(part, Block):
            return part
    raise InputError(f"`{key}` is not a block of a scenario")


@cache
def parameter(path: str, root: type[Block] = Scenario) -> Parameter:
    """The declaration of the value at a path, from `root`: a scenario, or a table's row."""
    head, _, rest = path.partition(".")
    if rest:
        return parameter(rest, _block_at(root, head))
    found: dict[str, Any] = {"label": head, "description": ""}
    for part in _parts(_hints(root)[head]):
        if isinstance(part, msgspec.Meta):
            named = {"label": part.title, "description": part.description}
            stated = {**named, "low": part.ge, "high": part.le, **(part.extra or {})}
            found |= {key: value for key, value in stated.items() if value is not None}
        elif get_origin(part) is Literal:
            found["choices"] = get_args(part)
        elif part is int:
            found["whole"] = True
    return Parameter(**found)


def _inner_block(block: Block, key: str) -> Block:
    """The block under a key. Where there is none yet, one with the defaults."""
    kind = _block_at(type(block), key)
    inner = getattr(block, key)
    return inner if isinstance(inner, Block) else kind()


def value_at(block: Block, path: str) -> Any:
    *outer, last = path.split(".")
    for key in outer:
        block = _inner_block(block, key)
    return getattr(block, last)


def _changed_fields(block: Block, changes: Changes) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.structs.asdict(block)
    nested: dict[str, dict[str, object]] = {}
    for path, value in changes.items():
        head, _, rest = path.partition(".")
        if rest:
            nested.setdefault(head, {})[rest] = value
        else:
            fields[head] = msgspec.to_builtins(value, enc_hook=lambda scalar: scalar.item())
    for head, inner_changes in nested.items():
        inner = _inner_block(block, head)
        if head in changes:
            inner = msgspec.convert(fields[head], type(inner))
        fields[head] = _changed_fields(inner, inner_changes)
    return fields


def explain(error: msgspec.ValidationError) -> str:
    """A validation error as "key: cause", in a user's words."""
    cause, _, place = str(error).partition(" - at `$")
    key = place.strip(".`")
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        return f"`{f'{key}.{unknown[1][:80]}'.lstrip('.')}` is not a known key"
    if cause.startswith("Invalid enum value") and "[" not in key:
        # A lesson's own keys are not a scenario's.
        with suppress(InputError, KeyError):
            return f"`{key}`: expected one of {', '.join(map(str, parameter(key).choices))}"
    words = {"float": "a number", "int": "a whole number", "str": "text", "bool": "true or false"}
    words |= {"object": "a {…} block", "array": "a […] list", "null": "null"}
    if cause.startswith("Expected"):
        cause = re.sub(
            r"`([a-z |]+)`",
            lambda kinds: " or ".join(words.get(kind, kind) for kind in kinds[1].split(" | ")),
            cause.replace("Expected", "expected"),
        )
    return f"`{key}`: {cause[:200]}" if key else cause[:200]


def edited(scenario: Scenario, changes: Changes) -> Scenario:
    """The scenario with all these changes made at once, validated as a file would be."""
    try:
        return convert_scenario(_changed_fields(scenario, changes))
    except msgspec.ValidationError as error:
        raise InputError(explain(error)) from None

"""What a user can say about a data file, and the question that is asked when more is needed."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from noisycoin.model.errors import InputError

from .words import Meaning

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
MEANING_FLAGS: dict[Meaning, str] = {"one": "success", "zero": "failure", "missing": "missing"}
COUNT_ROLES = ("tested", "positive", "negative")
_REPEATED_FLAGS = {"columns": "column", "counts": "count", "skip_rows": "skip-row"}


@dataclass(frozen=True)
class Choices:
    """The data flags. Whatever is left unset is read from the file, if the file leaves no doubt.

    A column is given by its name, by its position from 1, or as "#3", which is always a position.
    """

    encoding: str | None = None
    separator: str | None = None
    quotes: Literal["line", "multiline"] | None = None
    sheet: str | None = None
    header_row: int | None = None
    """Counted from 1. With 0, the first row is data."""
    columns: tuple[str, ...] = ()
    """The columns of readings. Several are read row by row."""
    all_columns: bool = False
    counts: tuple[str, ...] = ()
    """The columns that say how many readings a row stands for."""
    no_counts: bool = False
    """Each row is one reading, even if a column looks like counts."""
    named: Mapping[str, str] = field(default_factory=dict)
    """Further columns by their role, which is their flag's name, such as "item" or "tested"."""
    as_items: bool = False
    """Without a column of items, each row is then an item."""
    suggest_item: bool = False
    """Takes a likely column of items. Only for a preview, where the user sees which."""
    suggest_rater: bool = False
    totals: Literal["skip", "read"] | None = None
    """What to do with the rows that break the table's pattern and could be data."""
    hidden: Literal["skip", "read"] | None = None
    skip_rows: tuple[int, ...] = ()
    meanings: Mapping[str, Meaning] = field(default_factory=dict)
    """By `word_of` the value."""

    @property
    def given_columns(self) -> tuple[str, ...]:
        return (*self.columns, *self.counts, *self.named.values())


class Answer:
    """One way to settle a question: a button in the window, and flags for a command."""

    def __init__(self, label: str, **changes: Any) -> None:
        self.label, self.changes = label, changes

    def applied_to(self, choices: Choices) -> Choices:
        merged: dict[str, Any] = {
            key: {**getattr(choices, key), **value} if isinstance(value, dict) else value
            for key, value in self.changes.items()
        }
        return replace(choices, **merged)

    @property
    def flags(self) -> str:
        pairs: list[tuple[str, object]] = []
        for key, value in self.changes.items():
            if key == "meanings":
                pairs += [(MEANING_FLAGS[m], w) if w else ("blank", m) for w, m in value.items()]
            elif key == "named":
                pairs += value.items()
            elif key in _REPEATED_FLAGS:
                pairs += [(_REPEATED_FLAGS[key], each) for each in value]
            else:
                pairs.append((key.replace("_", "-"), value))
        # After a space, a value such as -ve would be taken for a flag.
        return " ".join(
            f"--{flag}"
            + f"{' ='[str(value)[:1] == '-']}{shlex.quote(str(value))}" * (value is not True)
            for flag, value in pairs
        )


class Question(InputError):
    """A doubt that only the user can settle. The window offers the answers as buttons."""

    def __init__(self, cause: str, *answers: Answer, otherwise: str = "") -> None:
        """`otherwise` is advice on flags, for where the answers may not hold the right one."""
        advice = [f"{answer.flags} ({answer.label})" for answer in answers]
        text = f"{cause}; give {', or '.join(filter(None, [*advice, otherwise]))}"
        super().__init__("".join(letter if letter.isprintable() else "�" for letter in text))
        self.cause, self.answers = cause, answers

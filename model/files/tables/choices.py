"""What a user can say about a data file, and the question that is asked when more is needed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from noisycoin.model.errors import InputError

from .words import Meaning

Totals = Literal["skip", "read"]
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}


@dataclass(frozen=True)
class Choices:
    """Whatever is left unset is read from the file, if the file leaves no doubt.

    A column is given by its name, by its position from 1, or as "#3", which is always a position.
    """

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    """Counted from 1. With 0, the first row is data."""
    columns: tuple[str, ...] = ()
    """The columns of readings. Several are read row by row."""
    all_columns: bool = False
    """Reads every column of readings."""
    as_items: bool = False
    item: str | None = None
    """The column that names the items. Without one, each row is an item."""
    suggest_item: bool = False
    """Takes a likely column for `item`. Only for a preview, where the user sees which."""
    totals: Totals | None = None
    """What to do with the rows that look like totals or notes."""
    meanings: Mapping[str, Meaning] = field(default_factory=dict)
    """By `word_of` the value."""


class Question(InputError):
    """A doubt that only the user can settle. The window asks, and a command names the flag."""

    def __init__(self, cause: str, flags: str) -> None:
        super().__init__(f"{cause}; {flags}")
        self.cause = cause
        self.flag: str = re.findall(r"--[\w-]+", flags)[0]

"""Text files and workbooks alike are books of sheets, whose cells are text."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from noisycoin.model.progress import Progress, ignore_progress

from .words import KNOWN, word_of

MAX_MEGABYTES = 200
MAX_COLUMNS = 16_384
SAMPLE_ROWS = 1000
SAMPLE_CELLS = 200_000
BATCH_ROWS = 500
"""Few enough to stay in the cache, and to be freed before the garbage collector looks."""

Row = Sequence[str]
Batches = Callable[[Progress], Iterator[Sequence[Row]]]


@dataclass(frozen=True)
class Sheet:
    name: str
    batches: Batches
    """Reads every row from the first, a batch at a time."""
    top: list[Row]
    """The first rows, from which the header and the columns are found."""
    is_longer: bool
    """Whether more rows follow `top`."""
    unit: str = "row"
    """What messages call a row."""
    ends_abruptly: bool = False
    """Whether the last line has no line end, as in a file that was cut short."""
    is_spaced: bool = False
    """Whether spaces separate the cells, so that an empty one leaves no trace."""


def sheet_of(name: str, batches: Batches) -> Sheet:
    rows = chain.from_iterable(batches(ignore_progress))
    top: list[Row] = []
    cells = 0
    for row in islice(rows, SAMPLE_ROWS):
        top.append(row)
        if (cells := cells + len(row)) > SAMPLE_CELLS:
            break
    return Sheet(name, batches, top, next(rows, None) is not None)


@dataclass(frozen=True)
class Book:
    names: tuple[str, ...]
    """Of its sheets. A text file has one sheet, with no name."""
    sheet: Callable[[str], Sheet]
    hidden: frozenset[str] = frozenset()
    is_encoding_assumed: bool = False


_TOTAL = r"(grand |sub-?|\w+ )?totals?|sum|mean|average|count|gesamt|summe|totale|totaal"
_REMARK = re.compile(rf"({_TOTAL})$|# (?!\d+$)|({_TOTAL}|sources?|notes?) ?:", re.IGNORECASE)


def is_remark(row: Row) -> bool:
    """Whether a row looks like a comment, a note or a row of totals."""
    if not _REMARK.match(next(filter(None, map(str.strip, row)), "")):
        return False
    return not any(word in KNOWN and not word.isdigit() for word in map(word_of, row))


def footer_start(rows: Sequence[Row]) -> int:
    """Where the totals, notes and empty rows under a table begin."""
    start = len(rows)
    for index in reversed(range(len(rows))):
        filled = [cell for cell in rows[index] if cell.strip()]
        is_sentence = len(filled) == 1 and len(filled[0].split()) > 2
        if not filled or is_remark(rows[index]):
            start = index
        elif not is_sentence:
            break
    return start

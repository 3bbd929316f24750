"""Finds the row of column names among titles, notes and data."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from statistics import median_high

from . import headings
from .choices import Choices, Question
from .sheets import Sheet, footer_start
from .words import (
    KNOWN,
    MISSING,
    NUMBER,
    may_start_with_name,
    pair_of,
    quoted,
    starts_with_other_capitals,
    word_of,
)

_SEARCHED_ROWS = 50
_MISSING_MARKS = MISSING - {"", "missing"}

Words = Sequence[str]


def _readings_in(column: Words, choices: Choices) -> set[str]:
    """The values that make this a column of readings. There are none in other columns."""
    counts = Counter(word for word in column if word not in MISSING)
    pair = pair_of(counts.elements())
    found = {word for word in counts if word in pair or word in choices.meanings}
    lower = [word for word in column[len(column) // 2 :] if word not in MISSING]
    if len(set(lower)) <= 3:
        found |= {word for word in lower if counts[word] > 1}
    return found if 2 * sum(word in found for word in lower) >= len(lower) else set()


def _numbers_its_columns(rows: list[Words]) -> bool:
    """Whether the first row is a header such as "item,1,2,3", or pandas's ",0"."""
    first, *rest = rows
    if not rest:
        return False
    tail = list(first[1:])
    if first[0] == "" and rest[0][0] == "0" and tail == [str(n) for n in range(len(tail))]:
        return True
    counted = (list(map(str, range(start, start + len(first)))) for start in (-1, 0, 1))
    return first[-1] not in ("0", "1", *(row[-1] for row in rest)) and any(
        tail == numbers[1:] for numbers in counted
    )


def _doubt(cell: str, row: int) -> Question:
    return Question(
        f"row {row}: {quoted(cell)} could be a column's name or its first value",
        f"give --header-row {row} if it is a name, or --header-row {row - 1} if not",
    )


class _Top:
    """A sheet's first rows, without the empty rows and columns."""

    def __init__(self, top: list[Words], choices: Choices) -> None:
        self.numbers = [number for number, row in enumerate(top, 1) if any(row)]
        filled = (top[number - 1] for number in self.numbers)
        self.columns = [column for column in zip_longest(*filled, fillvalue="") if any(column)]
        self.rows: list[Words] = list(zip(*self.columns, strict=True))
        self.readings = [_readings_in(column, choices) for column in self.columns]
        self.numeric = [
            index
            for index, column in enumerate(self.columns)
            if not self.readings[index] and all(map(NUMBER.fullmatch, column[-2:]))
        ]
        self.lengths = [len(top[number - 1]) for number in self.numbers]
        # A title fills the first cell alone, and a header often leaves just that one empty.
        self.widths = [sum(map(bool, row[1:])) for row in self.rows]
        self.full_width = max(median_high(self.widths), 1)

    def has_reading(self, index: int) -> bool:
        return any(map(set.__contains__, self.readings, self.rows[index]))

    def could_be_header(self, index: int) -> bool:
        row = self.rows[index]
        is_comment = row[0].startswith("# ") and self.widths[index] < self.full_width
        has_number = any(NUMBER.fullmatch(row[column]) for column in self.numeric)
        has_missing = not _MISSING_MARKS.isdisjoint(row[1:]) or set(row) <= MISSING
        return not (is_comment or has_number or has_missing or self.has_reading(index))

    def follows_gap(self, index: int) -> bool:
        return 0 < index < len(self.rows) and self.numbers[index] > self.numbers[index - 1] + 1

    def is_title(self, index: int) -> bool:
        """Whether a lone first cell is a title, and not a name whose reading is missing."""
        is_alone = self.lengths[index] == 1 or self.follows_gap(index + 1)
        return is_alone or 0 in self.numeric or " " in self.rows[index][0]

    def has_usual_name(self, index: int) -> bool:
        return any(
            headings.USUAL.fullmatch(column[index]) and column[index] not in column[index + 1 :]
            for column in self.columns
        )

    def name_like_cell(self, index: int) -> str | None:
        """A cell that sets a row of readings apart from those below, as in "x,y" over "1,yes"."""
        for place, column in enumerate(self.columns):
            cell, *below = words = column[index:]
            if self.readings[place] and may_start_with_name(words):
                return cell
            is_text = cell not in MISSING and not NUMBER.fullmatch(cell)
            if is_text and below and place in self.numeric and all(map(NUMBER.fullmatch, below)):
                return cell
        return None

    def value_like_cell(self, index: int) -> str | None:
        """A header's cell that is like those below it, as "s1" over "s2", or HTHX over H and T."""
        for readings, column in zip(self.readings, self.columns, strict=True):
            cell, *below = column[index:]
            if len(self.columns) == 1 and readings:
                letters = re.sub(r"[\s,;]", "", cell)
                is_slip = sum(letter in readings for letter in letters) > 0.7 * len(letters)
                if is_slip or NUMBER.fullmatch(cell):
                    return cell
            shapes = {re.sub(r"\d+", "#", word) for word in (cell, *below[:3])}
            if below and len(shapes) == 1 and cell not in shapes and not readings:
                return cell
        return None

    def first_reading(self) -> int | None:
        """Passes over a short line such as "Group,1" above a wider table."""
        found = [index for index in range(len(self.rows)) if self.has_reading(index)]
        full = [index for index in found if self.widths[index] >= self.full_width]
        return next(iter(full or found), None)


def _header_above(top: _Top, start: int | None) -> int | None:
    """The likeliest of the rows above the first reading."""
    above = list(filter(top.could_be_header, range(len(top.rows))[: 5 if start is None else start]))
    if not above:
        return None
    width = min(top.full_width, max(top.widths[index] for index in above))
    wide = [index for index in above if top.widths[index] >= width]
    if len(top.columns) > 1 and not width:
        return max(filter(top.is_title, wide), default=None)
    if len(top.columns) > 1 and (named := list(filter(top.has_usual_name, wide))):
        return named[-1]
    if top.numeric and start is not None:
        return wide[-1]
    # With no numbers to mark the data, a row of text may be data: take the first after a gap.
    return max(filter(top.follows_gap, wide), default=wide[0])


def _likely_header(top: _Top) -> int:
    start = top.first_reading()
    is_list = len(top.columns) == 1
    if start is not None and not is_list and _numbers_its_columns(top.rows[start:]):
        return top.numbers[start]
    header = _header_above(top, start)
    row = 0 if header is None else top.numbers[header]
    if start is not None and (header is None or not (is_list or top.widths[header])):
        if top.has_usual_name(start):
            return top.numbers[start]
        if cell := top.name_like_cell(start):
            raise _doubt(cell, top.numbers[start])
    if header is not None and (cell := top.value_like_cell(header)):
        raise _doubt(cell, row)
    return row


def _check_capitals(sheet: Sheet) -> None:
    first, *rest = (row for row in sheet.top if any(row))
    for cells in zip(first, *rest, strict=False):
        if starts_with_other_capitals(cells):
            raise _doubt(cells[0], sheet.top.index(first) + 1)


def rows_above_data(sheet: Sheet, header_row: int) -> int:
    """The header's row, or the next if that gives the columns' units."""
    if not header_row:
        return next((index for index, row in enumerate(sheet.top) if any(row)), 0)
    rows = [list(map(word_of, row)) for row in sheet.top[header_row : header_row + 3]]
    if len(rows) < 3 or not rows[0]:
        return header_row
    if not rows[0][0] and set(rows[0]) == {"", "-"}:
        # Dashes stand for "no unit", unless the table is written in + and -.
        return header_row + all({"+", "-"}.isdisjoint(row) for row in sheet.top[header_row + 1 :])
    units = [word not in MISSING and word != "-" for word in rows[0]]
    has_name = units[0] and not rows[0][0].startswith(("(", "["))
    has_data = any(word in KNOWN - {"-"} or NUMBER.fullmatch(word) for word in rows[0])
    is_over_numbers = any(
        is_unit and all(map(NUMBER.fullmatch, below)) and not KNOWN.issuperset(below)
        for is_unit, *below in zip(units, *rows[1:], strict=False)
    )
    return header_row + (is_over_numbers and not has_name and not has_data)


def find_header(sheet: Sheet, choices: Choices) -> int:
    """The header's row, from 1. With 0, there is none."""
    if choices.header_row is not None:
        if not 0 <= choices.header_row <= len(sheet.top):
            raise Question(
                f"the header cannot be in row {choices.header_row:,}",
                f"--header-row goes from 0 to {len(sheet.top):,}",
            )
        return choices.header_row
    rows = sheet.top if sheet.is_longer else sheet.top[: footer_start(sheet.top)]
    first = next((index for index, row in enumerate(rows) if any(map(word_of, row))), None)
    if first is None:
        return 0
    top: list[Words] = [list(map(word_of, row)) for row in rows[: first + 4 * _SEARCHED_ROWS]]
    given = map(word_of, filter(None, [*choices.columns, choices.item]))
    names = {name for name in given if not name.lstrip("#").isdigit()}
    naming = [n + 1 for n, row in enumerate(top[: first + _SEARCHED_ROWS]) if names <= set(row)]
    if names and len(naming) == 1:
        return naming[0]
    likely = _likely_header(_Top(top, choices))
    if names and naming and likely not in naming:
        return naming[0]
    if not likely:
        _check_capitals(sheet)
    return likely

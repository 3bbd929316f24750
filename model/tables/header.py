"""Finds the row of column names among titles, notes and data."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from statistics import median_high

from .choices import Choices, Question
from .sheets import Sheet, footer_start, is_remark
from .words import MISSING, pair_of, quoted, word_of

_SEARCHED_ROWS = 50
_NUMBER = re.compile(r"[-+]?[\d.,:/ -]*\d%?")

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


def _check_first_reading(column: Words, row: int) -> None:
    """ "Heads" above a column of H and T may well be its name."""
    first, *rest = column
    pair = pair_of(column)
    if first in pair and first not in rest and pair[first] in map(pair.get, rest):
        raise Question(
            f"row {row}: {quoted(first)} could be the column's name or its first reading",
            f"give --header-row {row} if it is a name, or --header-row {row - 1} if not",
        )


def _likely_header(top: list[Words], choices: Choices) -> int:
    places = [index for index, row in enumerate(top) if any(row)]
    columns = [c for c in zip_longest(*(top[i] for i in places), fillvalue="") if any(c)]
    rows: list[Words] = list(zip(*columns, strict=True))
    readings = [_readings_in(column, choices) for column in columns]
    numeric = [
        not found and all(_NUMBER.fullmatch(word) for word in column[-2:])
        for column, found in zip(columns, readings, strict=True)
    ]
    # A title fills the first cell alone, and a header often leaves just that one empty.
    widths = [sum(map(bool, row[1:])) for row in rows]
    full = max(median_high(widths), 1)

    def has_reading(row: Words) -> bool:
        return any(word in found for word, found in zip(row, readings, strict=True))

    def has_number(row: Words) -> bool:
        return any(is_ and _NUMBER.fullmatch(word) for word, is_ in zip(row, numeric, strict=True))

    start = next((n for n, row in enumerate(rows) if has_reading(row) and widths[n] >= full), None)
    if start is None or (any(map(has_reading, rows[:start])) and not any(widths[:start])):
        start = next((n for n, row in enumerate(rows) if has_reading(row)), min(len(rows), 5))
    if start < len(rows) and len(columns) > 1 and _numbers_its_columns(rows[start:]):
        return places[start] + 1
    above = [
        n
        for n in range(start)
        if not (has_number(rows[n]) or has_reading(rows[n]) or set(rows[n]) <= MISSING)
        and not (is_remark(rows[n]) and rows[n][0].startswith("# ") and widths[n] < full)
    ]
    wide = [n for n in above if widths[n] >= min(full, max(widths[m] for m in above))]
    if not wide or (len(columns) > 1 and not widths[wide[0]] and widths[start - len(rows)]):
        if len(columns) == 1 and start < len(rows):
            _check_first_reading(columns[0][start:], places[start] + 1)
        return 0 if not wide else places[wide[-1]] + 1
    if any(numeric) and any(map(any, readings)):
        return places[wide[-1]] + 1
    # With no numbers to mark the data, a row of text may be data: take the first after a gap.
    after_gap = [n for n in wide if n and places[n] > places[n - 1] + 1]
    return places[after_gap[-1] if after_gap else wide[0]] + 1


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
    likely = _likely_header(top, choices)
    return naming[0] if names and naming and likely not in naming else likely

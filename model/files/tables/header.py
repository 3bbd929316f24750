"""Finds the row of column names: the widest row above the data that does not fit their pattern."""

import re
from collections import Counter
from itertools import pairwise, zip_longest

from . import headings
from .choices import Answer, Choices, Question
from .sheets import Row, Sheet
from .words import KNOWN, MISSING, NUMBER, may_start_with_name, pair_of, quoted, word_of

_PATTERN_ROWS = 200


class _Pattern:
    """What the columns hold lower down: a few values, numbers, or any text."""

    def __init__(self, rows: list[Row], choices: Choices) -> None:
        self.values: dict[int, set[str]] = {}
        self.numeric: list[int] = []
        # A header that is repeated lower down makes no pattern.
        seen = Counter(word for row in rows for word in row)
        for row, following in pairwise(rows[:6]):
            is_text = len(row) > 1 and row != following and KNOWN.isdisjoint(row)
            if is_text and {seen[word] for word in row} == {rows.count(row)} != {1}:
                rows = [other for other in rows if other != row]
        for place, column in enumerate(zip_longest(*rows, fillvalue="")):
            counts = Counter(column)
            lower = [word for word in column[len(column) // 2 :] if word not in MISSING]
            known = {*pair_of(lower), *choices.meanings} - {""}
            if lower and 2 * sum(word in known for word in lower) >= len(lower):
                self.values[place] = known
            elif 2 * sum(bool(NUMBER.fullmatch(word)) for word in lower) > len(lower):
                self.numeric.append(place)
            elif len(set(lower)) <= 3:
                self.values[place] = {word for word in lower if counts[word] > 1}

    def fits(self, row: Row) -> bool:
        return any(
            word in self.values.get(place, ()) or (place in self.numeric and NUMBER.fullmatch(word))
            for place, word in enumerate(row)
        )

    def text_among_numbers(self, row: Row) -> list[str]:
        words = [row[place] for place in self.numeric if place < len(row)]
        return [word for word in words if word not in MISSING and not NUMBER.fullmatch(word)]


def _doubt(cell: str, row: int) -> Question:
    return Question(
        f"row {row}: {quoted(cell)} could be a column's name or its first value",
        Answer("it is a name", header_row=row),
        Answer("it is a value", header_row=row - 1),
    )


def _width(row: Row) -> int:
    """A title fills the first cell alone, and a header often leaves just that one empty."""
    return sum(map(bool, row[1:]))


def _numbers_its_columns(row: Row, below: list[Row]) -> bool:
    """As "item,1,2,3" does, or pandas's ",0"."""
    counted = [[str(n + start) for n in range(len(row) - 1)] for start in (0, 1, 2)]
    is_new = row[-1] not in ("0", "1", *(other[-1] for other in below))
    is_pandas = row[0] == "" and below[0][0] == "0"
    return len(row) > 1 and list(row[1:]) in counted and (is_new or is_pandas)


def _like_those_below(row: Row, below: list[Row]) -> str | None:
    """A would-be name that looks like data, as "s1" does over "s2", or HTHX over H and T."""
    for cell, *under in zip(row, *below[:3], strict=False):
        shapes = {re.sub(r"\d+", "#", word) for word in (cell, *under)}
        is_slip = len(row) == 1 and sum(map(under.__contains__, cell)) > 0.7 * len(cell)
        if under and (is_slip or (len(shapes) == 1 and cell not in shapes)):
            return str(cell)
    return None


def _likely_header(sheet: Sheet, choices: Choices) -> tuple[int, int]:
    """The header's row, and how many rows lie above the data."""
    numbers = [n for n, row in enumerate(sheet.top, 1) if any(map(word_of, row))][:_PATTERN_ROWS]
    if not numbers:
        return 0, 0
    margin = min(next(n for n, cell in enumerate(sheet.top[k - 1]) if cell) for k in numbers)
    cells = [sheet.top[number - 1][margin:] for number in numbers]
    rows: list[Row] = [list(map(word_of, row)) for row in cells]
    pattern, widths = _Pattern(rows, choices), sorted(map(_width, rows))
    is_list, longest = not widths[-1], sorted(map(len, rows))[len(rows) // 2]
    fits = [pattern.fits(row) for row in rows]
    # One fitting row, or a narrow one, may be a detail above the table, such as "Run,1".
    full = [
        fit and _width(row) >= widths[len(rows) // 2] for fit, row in zip(fits, rows, strict=True)
    ]
    pairs = [n for n in range(len(rows) - 1) if full[n] and fits[n + 1]]
    start = next(iter(pairs or [n for n, fit in enumerate(fits) if fit]), min(len(rows), 5))
    gaps = [n for n in range(1, len(rows)) if numbers[n] > numbers[n - 1] + 1]
    names = [
        n
        for n in range(start)
        if not (fits[n] or set(rows[n]) <= MISSING or rows[n][0].startswith("# "))
        and (is_list or set(rows[n][1:]) - MISSING)
    ]
    if start < len(rows) - 1 and _numbers_its_columns(rows[start], rows[start + 1 :]):
        return numbers[start], numbers[start]
    if names:
        block = max((gap for gap in gaps if gap <= names[-1]), default=0)
        header = max(
            (n for n in names if n >= block or any(fits[block : names[-1]])),
            key=lambda n: (
                min(_width(rows[n]), max(widths[len(rows) // 2], 1)),
                any(map(headings.is_usual, rows[n])),
            ),
        )
        if cell := _like_those_below(rows[header], rows[header + 1 :]):
            raise _doubt(cell, numbers[header])
        return numbers[header], numbers[header]
    # A lone cell is a title, unless it could be a name whose reading is missing.
    titles = [
        n + 1
        for n in range(start)
        if not is_list and (n + 1 in gaps or len(rows[n]) < longest or " " in rows[n][0])
    ]
    first = min(max(titles, default=0), len(rows) - 1)
    if any(headings.is_usual(w) and sum(w in row for row in rows) == 1 for w in rows[first]):
        return numbers[first], numbers[first]
    columns = zip_longest(*cells[first:], fillvalue="")
    odd = pattern.text_among_numbers(rows[first]) or [
        c[0] for c in columns if may_start_with_name(c)
    ]
    if odd:
        raise _doubt(odd[0], numbers[first])
    return 0, numbers[first] - 1


def _row_that_names(sheet: Sheet, choices: Choices) -> int | None:
    """The first row that holds every column name that the user gave."""
    given = map(word_of, [*choices.columns, *choices.counts, *choices.named.values()])
    names = {name for name in given if not name.lstrip("#").isdigit()}
    hint = max(" ".join(names).split(), key=len, default="")
    for number, row in enumerate(sheet.rows() if hint else (), 1):
        could_name = number <= len(sheet.top) or hint in "".join(row).casefold()
        if could_name and names <= set(map(word_of, row)):
            return number
    return None


def _more_headings(rows: list[Row], choices: Choices) -> int:
    """How many of the rows under a header are units or further names, as in a survey's export."""
    words: list[Row] = [list(map(word_of, row)) for row in rows[:_PATTERN_ROWS]]
    pattern = _Pattern([row for row in words if any(row)], choices)
    for count, row in enumerate(words[: min(3, len(words) - 2)]):
        has_data = any(word in KNOWN - {"-"} or NUMBER.fullmatch(word) for word in row)
        is_unlabelled = row and (0 in pattern.numeric or not row[0][:1].isalnum())
        if has_data or not (is_unlabelled and len(pattern.numeric) > 1 and set(row) - MISSING):
            return count
    return max(min(3, len(words) - 2), 0)


def find_header(sheet: Sheet, choices: Choices) -> tuple[int, int]:
    """The header's row from 1, or 0 for none, and how many rows lie above the data."""
    header = choices.header_row
    if header is None:
        header = _row_that_names(sheet, choices)
    if header is None:
        header, above = _likely_header(sheet, choices)
    elif header == 0:
        above = next((index for index, row in enumerate(sheet.top) if any(row)), 0)
    elif not 0 < header < 2**31 or next(sheet.rows(header - 1), None) is None:
        raise Question(f"there is no row {header:,}", otherwise="--header-row a row, or 0 for none")
    return (
        (header, header + _more_headings(sheet.sample(header), choices)) if header else (0, above)
    )

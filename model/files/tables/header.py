"""Finds the row of column names: the widest row above the data that does not fit their pattern."""

import re
from difflib import get_close_matches
from itertools import zip_longest
from statistics import median_high

from . import headings
from .choices import Answer, Choices, Question
from .sheets import Row, Sheet
from .words import KNOWN, MISSING, NUMBER, is_datum, may_start_with_name, pair_of, quoted, word_of

_PATTERN_ROWS = 200
_NUMBERS = {"any  number"}
"""No word has two spaces."""


def _pattern(rows: list[Row], choices: Choices) -> list[set[str]]:
    """What each column holds lower down: a few values, `_NUMBERS`, or nothing that recurs."""
    # A header that is repeated lower down makes no pattern.
    if len(rows) > 2 and len(rows[0]) > 1 and not any(map(is_datum, rows[0])):
        rows = [row for row in rows if row != rows[0]]
    found = []
    for column in zip_longest(*rows, fillvalue=""):
        lower = [word for word in column[len(column) // 2 :] if word not in MISSING]
        known = {*pair_of(lower), *choices.meanings} - {""}
        if lower and 2 * sum(word in known for word in lower) >= len(lower):
            found.append(known)
        elif 2 * sum(bool(NUMBER.fullmatch(word)) for word in lower) > len(lower):
            found.append(_NUMBERS)
        else:
            found.append({w for w in set(lower) if len(set(lower)) <= 3 and column.count(w) > 1})
    return found


def _fits(row: Row, pattern: list[set[str]]) -> bool:
    return any(
        NUMBER.fullmatch(word) if usual is _NUMBERS else word in usual
        for word, usual in zip(row, pattern, strict=False)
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


def _may_be_result(word: str, usual: set[str]) -> bool:
    """Whether it is a void result, or one usual result that is misspelt or qualified."""
    near = [w for w in word[:40].split() if len(w) > 2 and get_close_matches(w, usual, cutoff=0.8)]
    return bool(headings.VOID.match(word)) or len(near) == 1


def _doubtful_names(row: Row, below: list[Row], pattern: list[set[str]]) -> list[str]:
    """Would-be names that look like data: "invalid", "s1" over "s2", or a word over one other."""
    tops = [(word, usual) for word, usual in zip(row, pattern, strict=False) if usual]
    if tops and all(_may_be_result(*top) for top in tops) and not any(map(headings.is_usual, row)):
        return [tops[0][0]]
    if len(row) == 1 and below:
        words = [other[0] for other in below]
        is_slip = sum(map(words[:3].__contains__, row[0])) > 0.7 * len(row[0])
        if is_slip or (words[1:] and len(set(words)) == 1 and words[0] not in KNOWN | MISSING):
            return [row[0]]
    shapes = ({re.sub(r"\d+", "#", word) for word in c} for c in zip(row, *below[:3], strict=False))
    pairs = zip(row, shapes, strict=False) if below else ()
    return [cell for cell, shape in pairs if len(shape) == 1 and cell not in shape]


def _likely_header(sheet: Sheet, choices: Choices) -> tuple[int, int]:
    """The header's row, and how many rows lie above the data."""
    numbers = [n for n, row in enumerate(sheet.top, 1) if any(map(word_of, row))][:_PATTERN_ROWS]
    if not numbers:
        return 0, 0
    margin = min(next(n for n, cell in enumerate(sheet.top[k - 1]) if cell) for k in numbers)
    cells = [sheet.top[number - 1][margin:] for number in numbers]
    rows: list[Row] = [list(map(word_of, row)) for row in cells]
    pattern, width = _pattern(rows, choices), median_high(map(_width, rows))
    is_list, fits = not any(map(_width, rows)), [_fits(row, pattern) for row in rows]
    # One fitting row, or a narrow one, may be a detail above the table, such as "Run,1".
    pairs = [n for n in range(len(rows) - 1) if all(fits[n : n + 2]) and _width(rows[n]) >= width]
    start = next(iter(pairs or [n for n, fit in enumerate(fits) if fit]), min(len(rows), 5))
    if start < len(rows) - 1 and _numbers_its_columns(rows[start], rows[start + 1 :]):
        return numbers[start], numbers[start]
    above = [n for n in range(start) if not (fits[n] or rows[n][0].startswith("# "))]
    gaps = [n for n in range(1, len(rows)) if numbers[n] > numbers[n - 1] + 1]
    if names := [n for n in above if set(rows[n][not is_list :]) - MISSING]:
        block = max((gap for gap in gaps if gap <= names[-1]), default=0)
        first = max(
            (n for n in names if n >= block),
            key=lambda n: (min(_width(rows[n]), width), any(map(headings.is_usual, rows[n]))),
        )
        if not (doubts := _doubtful_names(rows[first], rows[first + 1 :], pattern)):
            return numbers[first], numbers[first]
    else:
        # A lone cell is a title, unless it could be a name whose reading is missing.
        titles = [n for n in range(start) if n + 1 in gaps or " " in rows[n][0] or not rows[n][1:]]
        first = min(max(titles) + 1 if titles and not is_list else 0, len(rows) - 1)
        if any(headings.is_usual(w) and sum(w in row for row in rows) == 1 for w in rows[first]):
            return numbers[first], numbers[first]
        columns = zip(zip_longest(*cells[first:], fillvalue=""), pattern, strict=False)
        doubts = [
            column[0]
            for column, usual in columns
            if may_start_with_name(column)
            or (usual is _NUMBERS and not (is_datum(w := word_of(column[0])) or w in MISSING))
        ]
        if not doubts:
            return 0, numbers[first] - 1
    raise Question(
        f"row {numbers[first]}: {quoted(doubts[0])} could be a column's name or its first value",
        Answer("it is a name", header_row=numbers[first]),
        Answer("it is a value", header_row=numbers[first] - 1),
    )


def _row_that_names(sheet: Sheet, choices: Choices) -> int | None:
    """The first row that holds every column name that the user gave."""
    names = {word_of(name) for name in choices.given_columns if not name.lstrip("#").isdigit()}
    hint = max(" ".join(names).split(), key=len, default="")
    for number, row in enumerate(sheet.rows() if hint else (), 1):
        could_name = number <= len(sheet.top) or hint in "".join(row).casefold()
        if could_name and names <= set(map(word_of, row)):
            return number
    return None


def find_header(sheet: Sheet, choices: Choices) -> tuple[int, int]:
    """The header's row from 1, or 0 for none, and how many rows lie above the data."""
    above = 0
    header = _row_that_names(sheet, choices) if choices.header_row is None else choices.header_row
    if header is None:
        header, above = _likely_header(sheet, choices)
    elif header == 0:
        above = next((index for index, row in enumerate(sheet.top) if any(row)), 0)
    elif not 0 < header < 2**31 or next(sheet.rows(header - 1), None) is None:
        raise Question(f"there is no row {header:,}", otherwise="--header-row a row, or 0 for none")
    return header, header or above

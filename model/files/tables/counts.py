"""Notices a table of counts, in which a row is not one reading."""

from itertools import pairwise

import numpy as np

from noisycoin.model.numerics.arrays import Ints

from . import headings
from .choices import Answer, Choices, Question
from .column import Column, labels, reference_to
from .words import MISSING, NUMBER, count_of, pair_of, word_of

_MOST_COLUMNS = 12


def _whole_numbers(columns: list[Column]) -> dict[Column, Ints]:
    """The columns that hold only counts, and do not number or describe the rows."""
    found = {}
    for column in columns:
        if column.counts and not (column.is_serial or column.is_named(headings.CONTEXT)):
            cells = {cell: count_of(cell) for cell in set(column.sample)}
            if all(n is not None or word_of(cell) in {*MISSING, "-"} for cell, n in cells.items()):
                found[column] = np.array([cells[cell] or 0 for cell in column.sample], np.int64)
    return found


def count_answers(free: list[Column], columns: list[Column]) -> list[Answer]:
    """The ways in which two neighbouring columns of whole numbers could be a row's counts."""
    numbers = _whole_numbers(free) if len(free) <= _MOST_COLUMNS else {}

    def answer(positive: Column, role: str, other: Column) -> Answer:
        words = f"{positive.label} counts the ones, and {other.label} "
        named = {role: reference_to(other, columns), "positive": reference_to(positive, columns)}
        return Answer(words + ("all" if role == "tested" else "the zeros"), named=named)

    shares, splits = [], []
    for left, right in pairwise(numbers):
        if max(numbers[left].max(initial=0), numbers[right].max(initial=0)) < 2:
            continue
        for one, other in ((left, right), (right, left)):
            side = pair_of([name := word_of(one.name)]).get(name)
            if (numbers[one] <= numbers[other]).all() and not pair_of([word_of(other.name)]):
                shares.append(answer(one, "tested", other))
            if side != "zero" and not any(c.is_named(headings.TALLY) for c in (one, other)):
                splits.append(answer(one, "negative", other))
    return (shares + splits)[:4]


def _is_frequency_table(chosen: list[Column], free: list[Column]) -> bool:
    """Whether the rows are told apart by their readings, and only with them."""

    def is_unique(columns: list[Column]) -> bool:
        rows = list(zip(chosen[0].sample, *(column.sample for column in columns), strict=True))
        return len({row[1:] for row in rows}) == len(rows)

    others = [column for column in free if column not in chosen and not column.is_serial]
    words = [c for c in others if not all(map(NUMBER.fullmatch, c.counts))]
    codes = [c for c in others if c in words or c.is_named(headings.CONTEXT) or len(c.counts) <= 2]
    return any(is_unique([*chosen, *keys]) and not is_unique(keys) for keys in (words, codes))


def check_not_counts(
    chosen: list[Column], free: list[Column], columns: list[Column], choices: Choices
) -> None:
    """Asks where a column of whole numbers may say how many readings each row stands for."""
    numbers = _whole_numbers(sorted({*free} - {*chosen}, key=lambda column: column.index))
    numbers = {column: each for column, each in numbers.items() if each.max(initial=0) > 1}
    suspects = [column for column in numbers if column.is_named(headings.TALLY)]
    if numbers and not suspects and _is_frequency_table(chosen, columns):
        suspects = list(numbers)
    # Ones and zeros may be how many were positive, of another column's number.
    readings = chosen[0]
    is_digits = len(chosen) == 1 and all(map(str.isdecimal, readings.counts))
    is_open = is_digits and not (choices.columns or readings.is_named(headings.RESULT))
    is_a_row_each = not columns[0].has_repeats or columns[0] in (readings, *numbers)
    if is_open and is_a_row_each and not suspects:
        suspects = [c for c in numbers if c.index or (np.diff(numbers[c]) <= 0).any()]
    if not suspects:
        return
    whole = sum(numbers[column] for column in suspects)
    parts = [c for c in suspects if len(suspects) < 3 or (2 * numbers[c] != whole).any()]
    groups = [parts] * (len(parts) > 1) + [[column] for column in suspects[:2]]
    answers = [
        Answer(
            f"a row stands for {' + '.join(column.label for column in group[:3])}"
            f"{' + …' * (len(group) > 3)} readings",
            counts=tuple(reference_to(column, columns) for column in group),
        )
        for group in groups
    ]
    raise Question(
        f"{labels(suspects)} may hold counts, so that a row is not one reading",
        *(count_answers(free, columns) if is_digits else ()),
        *answers,
        Answer("each row is one reading", no_counts=True),
    )

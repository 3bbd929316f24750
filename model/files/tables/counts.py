"""Notices a table of counts, in which a row is not one reading."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from noisycoin.model.numerics.arrays import Ints

from . import headings
from .choices import Answer, Choices, Question
from .column import Column, labels
from .words import KNOWN, MISSING, count_of, listed, pair_of, word_of

_MOST_COLUMNS = 12


def _whole_numbers(columns: Iterable[Column]) -> dict[Column, Ints]:
    """The columns that hold only counts."""
    found = {}
    for column in columns:
        cells = {cell: count_of(cell) for cell in set(column.sample)}
        if all(n is not None or word_of(cell) in {*MISSING, "-"} for cell, n in cells.items()):
            found[column] = np.array([cells[cell] or 0 for cell in column.sample], np.int64)
    return found


def _is_figure(column: Column) -> bool:
    """Whether it neither numbers nor describes the rows."""
    return bool(column.counts) and not (column.is_serial or column.is_named(headings.CONTEXT))


def count_answers(free: list[Column]) -> list[Answer]:
    """The ways in which two neighbouring columns of whole numbers could be a row's counts."""
    numbers = _whole_numbers(filter(_is_figure, free)) if len(free) <= _MOST_COLUMNS else {}

    def answer(positive: Column, role: str, other: Column) -> Answer:
        words = f"{positive.label} counts the ones, and {other.label} "
        named = {role: other.reference, "positive": positive.reference}
        return Answer(words + ("all" if role == "tested" else "the zeros"), named=named)

    shares, splits = [], []
    for left, right in pairwise(numbers):
        tops = [numbers[column].max(initial=0) for column in (left, right)]
        for one, other in ((left, right), (right, left)) if max(tops) > 1 else ():
            side = pair_of([name := word_of(one.name)]).get(name)
            if (numbers[one] <= numbers[other]).all() and not pair_of([word_of(other.name)]):
                shares.append(answer(one, "tested", other))
            is_tally = one.is_named(headings.TALLY) or other.is_named(headings.TALLY)
            if side != "zero" and not is_tally and (min(tops) > 1 or numbers[other].max() > 1):
                splits.append(answer(one, "negative", other))
    return (shares + splits)[:4]


def _is_frequency_table(chosen: list[Column], others: list[Column]) -> bool:
    """Whether the rows are told apart by their readings, and only with them."""

    def share_distinct(columns: list[Column]) -> float:
        rows = list(zip(chosen[0].sample, *(column.sample for column in columns), strict=True))
        return len({row[1:] for row in rows}) / len(rows) if rows else 0

    words = [c for c in others if not c.is_numeric or c.is_named(headings.CONTEXT)]
    # Numbers that recur, such as years, may name groups too. Many of them are unique by chance.
    codes = words + [c for c in others if 2 * len(c.counts) <= len(c.sample)]
    return any(
        share_distinct([*chosen, *keys]) == 1 and share_distinct(keys) < most
        for keys, most in ((words, 1), (codes, 0.8))
    )


def _could_count_positives(readings: Column) -> bool:
    """Whether its 1s are few enough that, as Poisson counts, they might well include no 2."""
    counts = readings.counts
    return all(map(str.isdecimal, counts)) and counts["1"] ** 2 < 10 * max(counts["0"], 1)


def check_not_counts(
    chosen: list[Column], free: list[Column], columns: list[Column], choices: Choices
) -> None:
    """Asks where a column of numbers may say how many readings each row stands for."""
    taken, rounds = set(chosen), chosen[0].rounds * (len(chosen) == 1)
    others = [column for column in columns if not (column in taken or column.is_serial)]
    # Where each reading is listed once, what follows it may be its count, whatever its name.
    after = {c for c in columns[chosen[0].index :] if rounds == 1 and not c.is_named(headings.ID)}
    figures = [c for c in free if c not in taken and (_is_figure(c) or c in after)]
    numbers = {c: each for c, each in _whole_numbers(figures).items() if each.max(initial=0) > 1}
    shares = [c for c in figures if c.is_numeric and not KNOWN.issuperset(c.counts)]
    suspects = [column for column in numbers if column.is_named(headings.TALLY)]
    # A table's values come round in turn, as real readings do not.
    is_listing = numbers and rounds and not rounds % 1
    if not suspects and (numbers or shares) and (is_listing or _is_frequency_table(chosen, others)):
        suspects = list(numbers) or shares
    is_tally = bool(suspects) and not chosen[0].has_repeats
    # Ones and zeros may be how many were positive, of another column's number.
    may_count = len(chosen) == 1 and _could_count_positives(chosen[0])
    is_open = may_count and not (choices.columns or chosen[0].is_named(headings.RESULT))
    is_a_row_each = not columns[0].has_repeats or columns[0] in (*chosen, *numbers)
    if is_open and is_a_row_each and not suspects:
        suspects = [c for c in numbers if c.index or (np.diff(numbers[c]) <= 0).any()]
    if not suspects:
        return
    each = Answer("each row is one reading", no_counts=True)
    if not numbers:
        cause = f"{labels(suspects)} may hold shares, which do not say how many readings there were"
        raise Question(cause, each, otherwise="a table of counts")
    whole = sum(numbers[column] for column in suspects)
    parts = [c for c in suspects if len(suspects) < 3 or (2 * numbers[c] != whole).any()]
    answers = [
        Answer(
            f"a row stands for {listed((column.label for column in group), 4)} readings",
            counts=tuple(column.reference for column in group),
        )
        for group in [parts] * (len(parts) > 1) + [[column] for column in suspects[:2]]
    ]
    cause = f"{labels(suspects)} may hold counts, so that a row is not one reading"
    pairs = count_answers(free) if may_count else []
    raise Question(cause, *(answers + pairs if is_tally else pairs + answers), each)

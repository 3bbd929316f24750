"""Which rows are data. A hidden one, or an odd one that could be data, is a question."""

import re

import numpy as np
from numpy.typing import NDArray

from .choices import Answer, Choices, Question
from .column import Column
from .table import TOTAL, Table
from .words import KNOWN, MISSING, count_of, is_datum, listed, quoted, word_of

_FEWEST_FOR_A_SMALL_SUM = 4
"""Fewer rows than this add up to a last 0 or 1 by chance too often."""


def _word_at(column: Column, index: int) -> str:
    return "" if column.codes is None else word_of(column.texts[column.codes[index]])


def _numbers(column: Column) -> NDArray[np.int64]:
    assert column.codes is not None
    return np.array([count_of(text) or 0 for text in column.texts]).take(column.codes)


def _sums(table: Table, counts: list[Column]) -> set[int]:
    """The rows whose counts add up those of two or more rows above, or of all the others."""
    numbers = np.stack(list(map(_numbers, counts)), axis=1)
    rows = np.flatnonzero(numbers.any(axis=1))
    # A sum of sums is the same sum, so one weighted total stands for all the columns.
    keys = (numbers[rows].astype(object) @ [10 ** (20 * n) for n in range(len(counts))]).tolist()
    found, part, whole, parts = set[int](), 0, 0, 0
    for index, key in zip(rows.tolist(), keys, strict=True):
        if (parts > 1 and key == part) or (found and not parts and key == whole):
            found.add(index)
            part = parts = 0
        else:
            part, whole, parts = part + key, whole + key, parts + 1
    if len(keys) > 2 and 2 * keys[0] == whole and not found:
        found.add(int(rows[0]))
    # Small counts add up by chance.
    return {n for n in found if numbers[n].max() > 9 or n in table.odd or n == rows[-1]}


def _last_if_a_summary(table: Table, chosen: list[Column]) -> set[int]:
    """The last row, if nothing in its label shows it to be data and its cells sum up the rest."""
    rows = np.flatnonzero(table.is_regular)
    if len(rows) < 3 or not table.label or any(column.codes is None for column in chosen):
        return set()
    last, label = int(rows[-1]), word_of("".join(table.last[table.label.index :][:1]))
    if re.search(r"\d", label) and not table.is_list:
        # Such as "Sum 2024" or "(12 rows)", where all the others agree on what starts a label.
        starts = {re.split(r"\d", word)[0] for word in table.label.counts if word != label}
        start = re.match(r"(\W|\D{2,})(?=\d)", label)
        return {last} if start and len(starts) == 1 and start[0] not in starts else set()
    words = [_word_at(column, last) for column in chosen]
    is_new = any(w not in KNOWN and re.search(r"\d", w) and chosen[0].counts[w] < 2 for w in words)
    is_sum = list(map(count_of, words)) == [_numbers(c)[rows[:-1]].sum() for c in chosen]
    if table.is_list:
        return {last} if is_sum and is_new else set()
    is_small_sum = is_sum and len(rows) > _FEWEST_FOR_A_SMALL_SUM and table.label.counts[label] < 2
    return {last} if is_new or is_small_sum else set()


def _could_be_data(table: Table, index: int, chosen: list[Column], choices: Choices) -> bool:
    """A total such as 12, or a note with no reading beside it, cannot."""
    is_note = ": " in "".join(table.odd[index][:1])

    def is_reading(column: Column) -> bool:
        word = _word_at(column, index)
        if word in MISSING:
            return len(column.counts) < 2 or choices.meanings.get(word, "missing") != "missing"
        is_value = word in KNOWN or word in column.counts or word in choices.meanings
        return is_value or not (table.is_list or is_note or re.search(r"\d", word))

    return any(map(is_reading, chosen))


def _ask_about(table: Table, doubtful: list[int]) -> Question:
    numbers = [table.first_row + index for index in doubtful]
    text = ", ".join(filter(str.strip, next(table.sheet.rows(numbers[0] - 1))))
    others = f", as could {listed((f'row {n:,}' for n in numbers[1:]), 4)}" * (len(numbers) > 1)
    answers = [Answer("leave such rows out", totals="skip"), Answer("read them", totals="read")]
    if len(numbers) > 1:
        answers.append(Answer("read all but the last", totals="read", skip_rows=(numbers[-1],)))
    if len(numbers) > 2 and doubtful[0] + 1 == doubtful[1]:
        near = [n for n in range(doubtful[0] - 2, doubtful[0] + 2) if n in table.odd]
        header = table.first_row + max(near or doubtful, key=lambda n: len(table.odd.get(n, ())))
        answers.append(Answer(f"read the table under row {header:,}", header_row=header))
    cause = f"row {numbers[0]:,}: {quoted(text)} could be a total, a heading or a note{others}"
    return Question(cause, *answers)


def data_rows(
    table: Table, chosen: list[Column], counts: list[Column], choices: Choices
) -> tuple[NDArray[np.bool_], list[int]]:
    """Which rows to read, and the numbers of those left out as totals, headings or notes."""
    sums = _sums(table, counts) if counts else _last_if_a_summary(table, chosen)
    skipped = {n - table.first_row for n in choices.skip_rows if n >= table.first_row}
    skipped = {index for index in skipped if index < table.height}
    odd = sorted({*table.odd, *sums} - skipped)

    # Over several columns of numbers, a row of words alone holds their units or further names.
    is_numeric = bool(odd) and sum(column.is_numeric for column in table.columns) > 1

    def is_doubtful(index: int) -> bool:
        words = list(map(word_of, table.odd.get(index, ())))
        is_first = index < 3 and all(n in table.odd for n in range(index + 1))
        is_value = is_first and any(_word_at(c, index) in c.counts for c in chosen)
        if is_numeric and is_first and not (is_value or any(map(is_datum, words))):
            return False
        if not counts:
            return index in sums or _could_be_data(table, index, chosen, choices)
        has_count = any(count_of(_word_at(column, index)) is not None for column in counts)
        return has_count and not (index in sums and any(re.match(TOTAL, word) for word in words))

    doubtful = list(filter(is_doubtful, odd))
    if doubtful and choices.totals is None:
        raise _ask_about(table, doubtful)
    left_out = {*odd, *table.headers, *skipped} - set(doubtful if choices.totals == "read" else ())
    is_read = np.ones(table.height, bool)
    is_read[table.empty] = False
    if table.is_list and chosen:
        # Under one value, as in a sorted column of ticks, the last blanks may be the zeros.
        is_read[list(left_out)] = False
        end = np.flatnonzero(is_read).max(initial=0)
        is_read[: end if len(chosen[0].counts) > 1 else None] = True
    is_read[list(left_out)] = False
    is_hidden = np.zeros(table.first_row - 1 + table.height, bool)
    for rows in table.sheet.hidden:
        is_hidden[rows.start : rows.stop] = True
    hidden = np.flatnonzero(is_hidden[table.first_row - 1 :] & is_read)
    if len(hidden) and choices.hidden is None:
        cause = f"{len(hidden):,} of its rows, from row {table.first_row + hidden[0]:,}, are hidden"
        answers = Answer("leave hidden rows out", hidden="skip"), Answer("read them", hidden="read")
        raise Question(f"{cause} or filtered out", *answers)
    is_read[hidden] = choices.hidden == "read"
    return is_read, sorted(table.first_row + index for index in left_out)

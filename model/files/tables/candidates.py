"""Which columns hold the readings. Where several could, that is a question."""

import re
from string import ascii_lowercase

from . import headings
from .choices import Choices, Question
from .columns import Column, find_column, labels
from .sheets import Sheet
from .words import KNOWN, NUMBER, pair_of

_VERDICT = re.compile(r"(not|non|un)\b.*|detected|reactive|present|absent|pass|fail|success")
_NOT_READINGS = (headings.SERIAL, headings.DESIGN)
_FEW = 5


def _named_by_success(columns: list[Column], choices: Choices) -> list[Column]:
    """The columns that hold the value which the user counts as a one."""
    ones = {word for word, meaning in choices.meanings.items() if meaning == "one"}
    common = [c for c in columns if c.has_common_pair and ones & pair_of(c.counts).keys()]
    return common or [
        c for c in columns if ones & c.counts.keys() and len(c.counts) <= _FEW and c.has_repeats
    ]


def candidates(columns: list[Column], choices: Choices) -> list[Column]:
    """The columns that are likeliest to hold the readings."""
    used = [column for column in columns if column.is_used]
    if len(used) == 1:
        return used
    used = [column for column in used if not column.is_serial]
    few = [column for column in used if 0 < len(column.counts) <= 2]
    return (
        _named_by_success(used, choices)
        or [column for column in used if column.has_common_pair]
        or [column for column in few if not column.is_named(headings.DESIGN)]
        or few
    )


def _is_rival(column: Column, sheet: Sheet) -> bool:
    """Whether a column could hold readings in other words, or with slips among them."""
    counts = column.counts
    if len(counts) > _FEW or column.is_counter or any(map(column.is_named, _NOT_READINGS)):
        return False
    if headings.RESULT.search(column.stem):
        return bool(counts) or sheet.is_longer
    if any(_VERDICT.fullmatch(word) or (word in KNOWN and len(word) > 1) for word in counts):
        return True
    if not column.has_repeats or any(NUMBER.fullmatch(w) and len(w) > 2 for w in counts):
        return False
    if len(counts) == 1:
        is_tick = len(next(iter(counts))) <= 3
        return is_tick and counts.total() < len(column.sample)
    return len(counts) == 2 or column.is_mostly({word for word, _ in counts.most_common(2)}, 0.9)


def likely_item(columns: list[Column], choices: Choices) -> Column | None:
    """The column named like an item, or else the first, of those that hold no readings."""
    taken = {find_column(columns, given, "--column") for given in choices.columns}
    taken = taken or set(candidates(columns, choices))
    free = [c for c in columns if c.counts and c not in taken and not c.has_common_pair]
    return next(iter([c for c in free if headings.ITEM.search(c.stem)] or free), None)


def _alike(found: list[Column], columns: list[Column], sheet: Sheet) -> list[Column]:
    """The candidates and their like, so that no repeat is dropped for a slip or a late start."""
    words = {word for column in found for word in column.counts}
    stems = {column.stem for column in found if column.name}

    def is_alike(column: Column) -> bool:
        if any(map(column.is_named, (headings.TALLY, *_NOT_READINGS))):
            return False
        if not column.counts:
            return sheet.is_longer and bool(column.name)
        slips = column.counts.keys() - words
        has_slips = len(slips) < len(column.counts) <= _FEW and not any(map(NUMBER.match, slips))
        return has_slips or column.is_mostly(words)

    return [c for c in columns if c in found or c.stem in stems or is_alike(c)]


def _are_repeats(columns: list[Column]) -> bool:
    """Whether the columns are plainly readings of one kind: named alike, and in the same words."""
    words = {word for column in columns for word in column.counts}
    pair = set(pair_of(words))
    stems = [column.stem for column in columns]
    return (
        (len(words) <= 2 or all(column.is_mostly(pair) for column in columns if column.counts))
        and (len(set(stems)) == 1 or stems == list(ascii_lowercase[: len(stems)]))
        and not headings.ANSWER_KEY.search(stems[0])
    )


def _check_not_tallied(readings: Column, others: list[Column]) -> None:
    """In "heads,7" above "tails,3", a row is not one reading."""
    used = [column for column in others if column.is_used and column is not readings]
    is_bare = len(used) == 1 and not readings.has_repeats
    for column in used:
        words = list(column.counts.elements())
        if not words or not all(map(str.isdecimal, words)) or column.is_counter:
            continue
        if column.is_named(headings.TALLY) or (is_bare and not column.is_serial):
            raise Question(
                f"{column.label} looks like counts, so a row may stand for many readings",
                f"give --column '{readings.position}' if each row is one reading, "
                "or put the totals in a scenario",
            )


def choose_columns(
    sheet: Sheet, columns: list[Column], item: Column | None, choices: Choices
) -> list[Column]:
    if choices.columns:
        chosen = {find_column(columns, given, "--column") for given in choices.columns}
        if item in chosen:
            raise Question(
                "one column cannot hold both the items and their readings",
                "give --column and --item different columns",
            )
        return sorted(chosen, key=lambda column: column.index)
    others = [column for column in columns if column is not item]
    found = candidates(others, choices)
    if not found:
        used = labels([column for column in others if column.is_used])
        raise Question(
            f"no column has just two values, among {used}" if used else "there are no readings",
            "choose the column of readings with --column",
        )
    alike = _alike(found, others, sheet)
    is_wide = choices.as_items and (item is None or not item.has_repeats)
    if choices.all_columns or (is_wide and len(alike) > 1 and _are_repeats(alike)):
        return alike
    is_settled = bool(_named_by_success(found, choices))
    possible = [
        column
        for column in others
        if column in found
        or (column in alike and (is_wide or 0 < len(column.counts) <= _FEW))
        or (not is_settled and _is_rival(column, sheet))
    ]
    if len(possible) > 1:
        raise Question(
            f"the readings could be in {labels(possible)}",
            "choose with --column, once for each"
            + ", or read them all with --all-columns" * (possible == alike),
        )
    _check_not_tallied(found[0], others)
    return found

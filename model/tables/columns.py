"""A sheet's columns, and which of them hold readings."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from .choices import Choices, Question
from .header import rows_above_data
from .sheets import Sheet, footer_start
from .words import MISSING, listed, pair_of, quoted, word_of

_ITEM_NAME = re.compile(r"item|question|sample|specimen|subject|task")
_ANSWER_KEY = re.compile(r"\b(truth|true|gold|actual|reference|majority|consensus|total|sum)\b")


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    name: str
    sample: tuple[str, ...]
    """Its first cells under the header."""

    @property
    def label(self) -> str:
        return quoted(self.name) if self.name else f"column {self.index + 1}"

    @cached_property
    def counts(self) -> Counter[str]:
        """The sample's values, other than the missing ones."""
        counts: Counter[str] = Counter()
        for cell, count in Counter(self.sample).items():
            if (word := word_of(cell)) not in MISSING:
                counts[word] += count
        return counts

    @property
    def is_used(self) -> bool:
        return bool(self.name) or any(map(str.strip, self.sample))

    @property
    def stem(self) -> str:
        """What "test 1" and "test 2" have in common."""
        return re.sub(r"\d+", "#", word_of(self.name))

    def is_mostly(self, words: set[str]) -> bool:
        return 2 * sum(self.counts[word] for word in words) > self.counts.total()

    @property
    def has_common_pair(self) -> bool:
        pair = pair_of(self.counts)
        meanings = {pair.get(word) for word in self.counts}
        is_counter = list(self.counts.items())[:3] == [("0", 1), ("1", 1), ("2", 1)]
        is_plausible = None not in meanings or (len(meanings) == 3 and len(self.counts) <= 12)
        return is_plausible and self.is_mostly(set(pair)) and not is_counter

    @property
    def has_repeats(self) -> bool:
        return len(self.counts) < self.counts.total()

    @property
    def has_few_values(self) -> bool:
        return 0 < len(self.counts) <= 2


def columns_of(sheet: Sheet, header_row: int) -> list[Column]:
    names = [" ".join(cell.split()) for cell in sheet.top[header_row - 1]] if header_row else []
    rows = sheet.top[rows_above_data(sheet, header_row) :]
    rows = [row for row in (rows if sheet.is_longer else rows[: footer_start(rows)]) if any(row)]
    cells = list(zip_longest(*rows, fillvalue=""))
    # R leaves the column of row names out of the header.
    has_one_more = names and rows and all(len(row) == len(names) + 1 for row in rows)
    if has_one_more and any(cells[-1]) and len(set(cells[0])) == len(rows) > 1:
        names.insert(0, "")
    width = len(names) if len(names) > 1 else len(cells) or len(names)
    return [
        Column(n, names[n] if n < len(names) else "", cells[n] if n < len(cells) else ())
        for n in range(width)
    ]


def _labels(columns: list[Column]) -> str:
    return listed(f"{c.label} ({c.index + 1})" if c.name else c.label for c in columns)


def find_column(columns: list[Column], given: str, flag: str) -> Column:
    word = word_of(given)
    named = [column for column in columns if column.name == given] or [
        column for column in columns if word_of(column.name) == word
    ]
    if position := re.fullmatch(r"(#?)([0-9]{1,9})", word):
        placed = [column for column in columns if column.index + 1 == int(position[2])]
        named = placed if position[1] else placed + [c for c in named if c not in placed]
    if len(named) > 1:
        positions = " or ".join(f"{flag} '#{column.index + 1}'" for column in named[:3])
        raise Question(f"{quoted(given)} could mean {_labels(named)}", f"give {positions}")
    if not named:
        used = _labels([column for column in columns if column.is_used])
        raise Question(
            f"there is no column {quoted(given)}, only {used}",
            f"give {flag} a name or a position",
        )
    return named[0]


def candidates(columns: list[Column], choices: Choices) -> list[Column]:
    """The columns that may hold the readings. A common pair outranks any other two values."""
    used = [column for column in columns if column.is_used]
    if len(used) == 1:
        return used
    common = [column for column in used if column.has_common_pair]
    few = [column for column in used if column.has_few_values]
    ones = {word for word, meaning in choices.meanings.items() if meaning == "one"}
    named = [
        column
        for column in used
        if (column in common and ones & pair_of(column.counts).keys())
        or (ones & column.counts.keys() and len(column.counts) <= 5 and column.has_repeats)
    ]
    return [column for column in named if column in common] or named or common or few


def likely_item(columns: list[Column], choices: Choices) -> Column | None:
    """The column named like an item, or else the first, of those that hold no readings."""
    taken = {find_column(columns, given, "--column") for given in choices.columns}
    taken = taken or set(candidates(columns, choices))
    free = [c for c in columns if c.counts and c not in taken and not c.has_common_pair]
    return next(iter([c for c in free if _ITEM_NAME.search(c.stem)] or free), None)


def _alike(found: list[Column], columns: list[Column], sheet: Sheet) -> list[Column]:
    """The candidates and their like, so that no repeat is dropped for a slip or a late start."""
    words = {word for column in found for word in column.counts}
    stems = {column.stem for column in found if column.name}
    return [
        column
        for column in columns
        if column.is_mostly(words)
        or column.stem in stems
        or (sheet.is_longer and column.name and not column.counts)
    ]


def _are_repeats(columns: list[Column]) -> bool:
    """Whether the columns are plainly readings of one kind, with no answer key among them."""
    words = {word for column in columns for word in column.counts}
    pair = pair_of(words)
    stems = Counter(column.stem for column in columns)
    return (
        (len(words) <= 2 or all(c.is_mostly(set(pair)) for c in columns if c.counts))
        and len(stems) in (1, len(columns))
        and not any(_ANSWER_KEY.search(column.stem.replace("_", " ")) for column in columns)
    )


def choose_columns(
    sheet: Sheet, columns: list[Column], item: Column | None, choices: Choices
) -> list[Column]:
    if choices.columns:
        chosen = {find_column(columns, given, "--column") for given in choices.columns}
        if item in chosen:
            raise Question(
                "one column cannot hold both the items and their readings",
                "give --item and --column different columns",
            )
        return sorted(chosen, key=lambda column: column.index)
    others = [column for column in columns if column is not item]
    found = candidates(others, choices)
    if not found:
        used = _labels([column for column in others if column.is_used])
        raise Question(
            f"no column has just two values, among {used}" if used else "there are no readings",
            "choose the column of readings with --column",
        )
    alike = _alike(found, others, sheet)
    is_wide = choices.as_items and (item is None or not item.has_repeats)
    if choices.all_columns or (is_wide and _are_repeats(alike)):
        return alike if len(alike) > len(found) else found
    if len(found) > 1 or (is_wide and len(alike) > 1):
        raise Question(
            f"the readings could be in {_labels(max(found, alike, key=len) if is_wide else found)}",
            "choose with --column, once for each, or read them all with --all-columns",
        )
    return found

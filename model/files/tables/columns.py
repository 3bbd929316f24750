"""A sheet's columns."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from . import headings
from .choices import Question
from .header import rows_above_data
from .sheets import Sheet, footer_start
from .words import MISSING, listed, pair_of, quoted, word_of


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    name: str
    sample: tuple[str, ...]
    """Its first cells under the header."""

    @property
    def label(self) -> str:
        return quoted(self.name) if self.name else f"column {self.index + 1}"

    @property
    def position(self) -> str:
        """Such as "#3", which `find_column` can take for no other column."""
        return f"#{self.index + 1}"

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

    @cached_property
    def stem(self) -> str:
        return headings.stem(self.name)

    def is_named(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.fullmatch(headings.plain(self.name)))

    def is_mostly(self, words: set[str], share: float = 0.5) -> bool:
        return sum(self.counts[word] for word in words) > share * self.counts.total()

    @property
    def is_counter(self) -> bool:
        """Whether it numbers the rows, from 0 or from 1."""
        first = [word for word, count in list(self.counts.items())[:3] if count == 1]
        return first in (["0", "1", "2"], ["1", "2", "3"][: max(len(self.counts), 2)])

    @property
    def is_serial(self) -> bool:
        return not self.has_repeats and self.is_named(headings.SERIAL)

    @property
    def has_common_pair(self) -> bool:
        pair = pair_of(self.counts)
        meanings = {pair.get(word) for word in self.counts}
        is_plausible = None not in meanings or (len(meanings) == 3 and len(self.counts) <= 12)
        return (
            is_plausible
            and self.is_mostly(set(pair))
            and not (len(meanings) == 3 and self.is_counter)
        )

    @property
    def has_repeats(self) -> bool:
        return len(self.counts) < self.counts.total()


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


def labels(columns: list[Column]) -> str:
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
        positions = " or ".join(f"{flag} '{column.position}'" for column in named[:3])
        raise Question(f"{quoted(given)} could mean {labels(named)}", f"give {positions}")
    if not named:
        used = labels([column for column in columns if column.is_used])
        raise Question(
            f"there is no column {quoted(given)}, only {used}",
            f"give {flag} a name or a position",
        )
    return named[0]

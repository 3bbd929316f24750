"""A table's column, and finding one by its name or position."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from . import headings
from .choices import Question
from .words import MISSING, NUMBER, listed, pair_of, quoted, word_of


@dataclass(eq=False)
class Column:
    index: int
    name: str
    sample: list[str]
    """Its cells in the first rows that keep to the table's pattern."""
    has_twin: bool = False
    """Whether another column has the same name."""
    texts: list[str] = field(default_factory=list)
    """Its different cells. Empty where there are hundreds, unless the user named the column."""
    codes: NDArray[np.integer] | None = None
    """Each row's place in `texts`."""
    is_regular: NDArray[np.bool_] | None = None
    """Which rows keep to the table's pattern."""

    def keep_rows(self, is_regular: NDArray[np.bool_], top: Iterable[Sequence[str]]) -> None:
        """From now on, it is judged without the rows that break the pattern."""
        self.is_regular = is_regular
        self.sample = [row[self.index] if self.index < len(row) else "" for row in top]
        for cached in ("counts", "has_common_pair"):
            vars(self).pop(cached, None)

    @property
    def label(self) -> str:
        return quoted(self.name) if self.name else f"column {self.index + 1}"

    @property
    def position(self) -> str:
        """Such as "#3", which `find_column` can take for no other column."""
        return f"#{self.index + 1}"

    @property
    def reference(self) -> str:
        """What to give a flag for it: its name where that is short and its own."""
        is_plain = re.fullmatch(r"[^\W\d][\w ]{0,29}", self.name) and not self.has_twin
        return self.name if is_plain else self.position

    @cached_property
    def counts(self) -> Counter[str]:
        """Its values but the missing ones: in the whole file, or the sample if they are many."""
        tally = Counter(self.sample)
        if self.codes is not None and len(self.texts) <= 256:
            totals = np.bincount(self.codes[self.is_regular]).tolist()
            tally = Counter(dict(zip(self.texts, totals, strict=False)))
        counts: Counter[str] = Counter()
        for cell, count in tally.items():
            if count and (word := word_of(cell)) not in MISSING:
                counts[word] += count
        return counts

    @property
    def is_used(self) -> bool:
        return bool(self.name or self.counts) or any(map(str.strip, self.sample))

    @property
    def is_numeric(self) -> bool:
        return bool(self.counts) and all(map(NUMBER.fullmatch, self.counts))

    @property
    def has_repeats(self) -> bool:
        if self.codes is not None and len(self.texts) > 256:
            return bool(np.bincount(self.codes[self.is_regular], minlength=1).max() > 1)
        return len(self.counts) < self.counts.total()

    @property
    def is_serial(self) -> bool:
        """Whether it numbers the rows."""
        words = list(map(word_of, self.sample[:20]))
        numbers = [int(word) for word in words if re.fullmatch(r"\d{1,19}", word)]
        is_rising = len(numbers) == len(words) and {b - a for a, b in pairwise(numbers)} == {1}
        return is_rising and (words != ["0", "1"] or self.is_named(headings.CONTEXT))

    @property
    def rounds(self) -> float:
        """How often its values come round, where they strictly take turns, and otherwise 0."""
        cells, period = self.sample, len(self.counts)
        return len(cells) / period if period > 1 and cells[period:] == cells[:-period] else 0

    @cached_property
    def has_common_pair(self) -> bool:
        """Whether most of its cells are in the words of one common pair."""
        return self.is_mostly(set(pair_of(self.counts))) and not self.is_serial

    def is_named(self, *patterns: re.Pattern[str]) -> bool:
        return any(pattern.fullmatch(headings.plain(self.name)) for pattern in patterns)

    def is_mostly(self, words: set[str], share: float = 0.5) -> bool:
        return sum(self.counts[word] for word in words) > share * self.counts.total()


def labels(columns: list[Column]) -> str:
    return listed(f"{c.label} ({c.index + 1})" if c.name else c.label for c in columns)


def find_column(columns: list[Column], given: str, flag: str) -> Column:
    placed = [c for c in columns if word_of(given) in (c.position, c.position[1:])]
    if placed and "#" in given:
        return placed[0]
    named = [c for c in columns if c.name == given]
    named = named or [c for c in columns if word_of(c.name) == word_of(given)]
    named = list(dict.fromkeys(placed + named))
    if len(named) > 1:
        positions = " or ".join(f"--{flag} '{column.position}'" for column in named[:3])
        raise Question(f"{quoted(given)} could mean {labels(named)}", otherwise=positions)
    if not named:
        used = labels([column for column in columns if column.is_used])
        cause = f"there is no column {quoted(given)}, only {used}"
        raise Question(cause, otherwise=f"--{flag} a name or a position")
    return named[0]

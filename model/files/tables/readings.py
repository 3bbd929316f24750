"""What a data file holds, row by row, and the scenario's blocks that follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from noisycoin.model.blocks.data import Data, data_from_readings
from noisycoin.model.blocks.fields import MAX_NAME, MAX_TRIALS
from noisycoin.model.blocks.items import MAX_ITEMS, ItemCounts
from noisycoin.model.errors import InputError
from noisycoin.model.numerics.arrays import Ints

from .choices import Question
from .column import Column
from .values import check_settled, sides_of, values_of
from .words import MISSING, Meaning, count_of, quoted, word_of


@dataclass(frozen=True)
class Rows:
    """The rows that are read. Each method gives one entry for each, from any named column."""

    is_read: NDArray[np.bool_]
    first_row: int

    @property
    def numbers(self) -> Ints:
        """As a spreadsheet shows them."""
        return np.flatnonzero(self.is_read) + self.first_row

    def __contains__(self, number: int) -> bool:
        return number >= self.first_row and bool(self.is_read[number - self.first_row :][:1].any())

    def refuse(self, is_bad: NDArray[np.bool_] | np.bool_, cause: str) -> None:
        if is_bad.any():
            raise InputError(f"row {self.numbers[is_bad.argmax()]:,}: {cause}")

    def _codes(self, column: Column) -> NDArray[np.integer]:
        assert column.codes is not None, "a named column is always coded"
        return column.codes[self.is_read]

    def names(self, column: Column, role: str) -> tuple[list[str], Ints]:
        """The names, in the order that they appear, and each row's place among them."""
        codes = self._codes(column)
        used = np.flatnonzero(np.bincount(codes))
        # All at once, as there may be half a million.
        joined = " ".join("\0".join(map(column.texts.__getitem__, used.tolist())).split())
        names = normalize("NFC", joined.replace(" \0", "\0").replace("\0 ", "\0")).split("\0")
        places = np.zeros(len(column.texts), np.int64)
        places[used] = np.arange(len(used))
        if len(set(names)) < len(names):
            place_of = {name: place for place, name in enumerate(dict.fromkeys(names))}
            places[used], names = [place_of[name] for name in names], list(place_of)
        places, lengths = places[codes], np.fromiter(map(len, names), int)
        self.refuse((lengths == 0)[places], f"the {role} has no name")
        too_long = f"the {role} has a name of more than {MAX_NAME} characters"
        self.refuse((lengths > MAX_NAME)[places], too_long)
        return names, places

    def counts(self, column: Column) -> Ints:
        """Whole numbers, or −1 where a cell is missing."""
        codes = self._codes(column)
        numbers = [-1 if word_of(text) in MISSING else count_of(text) for text in column.texts]
        is_bad = np.array([number is None for number in numbers])[codes]
        text = column.texts[codes[is_bad.argmax()]]
        self.refuse(is_bad, f"{quoted(text)} in {column.label} is not a count")
        found = np.array([number or 0 for number in numbers], np.int64).take(codes)
        self.refuse(found > MAX_TRIALS, f"{column.label} is past the limit of {MAX_TRIALS:,}")
        return found

    def truths(self, column: Column, given: Mapping[str, Meaning]) -> NDArray[np.int8]:
        """1 or 0 by the rules for readings, or −1 where the truth is not known."""
        given = {**given, "": "missing"}
        values = values_of([column], self.is_read, self.first_row, given)
        check_settled(values, {}, "row")
        return sides_of(column, values)[self.is_read]


@dataclass(frozen=True)
class Readings:
    """How many ones, zeros and missing readings each row has in each of its `sources`."""

    rows: Rows
    sources: list[Column]
    """The columns of readings, such as a wide file's raters, or of counts."""
    ones: NDArray[np.integer]
    zeros: NDArray[np.integer]
    missing: NDArray[np.integer]
    named: Mapping[str, Column]
    """The further columns by role, for the methods of `rows`."""
    is_ordered: bool
    """Whether each entry is one reading."""

    @classmethod
    def of_sides(
        cls,
        rows: Rows,
        chosen: list[Column],
        sides: NDArray[np.int8],
        counts: list[Column],
        named: Mapping[str, Column],
    ) -> "Readings":
        ones, zeros, missing = ((sides == side).view(np.int8) for side in (1, 0, -1))
        if not counts:
            return cls(rows, chosen, ones, zeros, missing, named, is_ordered=True)
        # A cross-table leaves a cell empty where there were none.
        weights = np.stack([rows.counts(column) for column in counts], axis=1)
        rows.refuse((weights < 0).all(axis=1) & (sides >= 0).any(axis=1), "the count is missing")
        weights = weights.clip(min=0)
        if len(chosen) > 1:
            weights, counts = weights.sum(axis=1, keepdims=True), chosen
        sources = chosen if len(counts) == 1 else counts
        return cls(rows, sources, ones * weights, zeros * weights, missing * weights, named, False)

    @classmethod
    def of_counts(cls, rows: Rows, named: Mapping[str, Column]) -> "Readings":
        """From "positive", with "tested" or "negative". With both, the rest are missing."""
        ones, tested, zeros = (
            rows.counts(named[role]) if role in named else None
            for role in ("positive", "tested", "negative")
        )
        given = [counts for counts in (ones, tested, zeros) if counts is not None]
        if ones is None or len(given) < 2:
            cause = "a row needs two counts: its positives, and how many were tested or negative"
            raise Question(cause, otherwise="--positive with --tested or --negative")
        is_absent = np.array(given) < 0
        rows.refuse(is_absent.any(axis=0) & ~is_absent.all(axis=0), "one of its counts is missing")
        ones, other, *third = (counts.clip(min=0) for counts in given)
        zeros = other if tested is None else third[0] if third else other - ones
        missing = other - ones - zeros if third else np.zeros_like(ones)
        rows.refuse((zeros < 0) | (missing < 0), "it has more results than were tested")
        columns = (ones[:, None], zeros[:, None], missing[:, None])
        return cls(rows, [named["positive"]], *columns, named, is_ordered=False)

    def data(self) -> Data:
        ones, zeros, missing = (int(each.sum()) for each in (self.ones, self.zeros, self.missing))
        if self.is_ordered:
            digits = self.ones[self.missing == 0] + ord("0")
            return data_from_readings(digits.tobytes().decode(), missing)
        if max(ones + zeros, missing) > MAX_TRIALS:
            raise InputError(f"there are more readings than the limit of {MAX_TRIALS:,}")
        return Data(ones + zeros, ones, missing)

    def _raters(self, by_column: bool) -> tuple[list[str], Ints] | None:
        if rater := self.named.get("rater"):
            names, places = self.rows.names(rater, "rater")
            return names, places[:, None]
        if not by_column:
            return None
        names = [column.name[:MAX_NAME] or column.label for column in self.sources]
        return names, np.arange(len(names))

    def items(self, meanings: Mapping[str, Meaning], *, raters_by_column: bool) -> ItemCounts:
        """Rows with the same name are the same item. Without names, each row is one."""
        if item := self.named.get("item"):
            names, places = self.rows.names(item, "item")
        else:
            places = np.arange(len(self.ones))
            names = [f"row {row}" for row in self.rows.numbers[: MAX_ITEMS + 1].tolist()]
        if len(names) > MAX_ITEMS:
            raise InputError(f"there are more items than the limit of {MAX_ITEMS:,}")
        raters, missing = self._raters(raters_by_column), int(self.missing.sum())
        truths = self.rows.truths(self.named["gold"], meanings) if "gold" in self.named else None
        try:
            return ItemCounts.from_cells(
                names, places, self.ones, self.zeros, missing, raters, truths
            )
        except ValueError as error:
            raise InputError(str(error)) from None

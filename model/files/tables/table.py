"""One pass over a sheet, which codes its columns and marks the rows that break its pattern."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, zip_longest

import numpy as np

from noisycoin.model.errors import InputError
from noisycoin.model.progress import Progress

from .choices import Answer, Question
from .column import Column
from .sheets import Row, Sheet
from .words import KNOWN, MISSING, word_of

TOTAL = r"(grand |sub-?)?totals?\b|(sum|mean|average|count|gesamt|summe|totale|totaal)(?![^\0])"
_REMARK = rf"{TOTAL}|# (?!\d)|[^\d\0:]{{1,30}}:(?![^ \0])|[^\0]* total(?![^\0])"
_NO_DIGIT = r"[^\d\0]+(?![^\0])"
_MAX_CELLS = 200_000_000


def _odd_labels(labels: list[str]) -> re.Pattern[str]:
    """Finds, among labels that each follow a null, those that are unlike the table's own."""
    filled = [label for label in labels if label]
    plain = [label for label in filled if not re.search(r"\d", label)]
    remarks = [label for label in filled if re.match(_REMARK, label)]
    is_numbered = 2 * len(plain) < len(filled) and len(set(plain)) <= 4 + len(labels) // 50
    inner = "\0".join(labels[1:]).rstrip("\0").split("\0")
    kinds = [_NO_DIGIT, TOTAL, "# (?!\\d)"] if is_numbered else [_REMARK]
    kinds = [TOTAL] if 2 * len(remarks) > len(filled) > 2 else kinds
    blank = [r"(?![^\0])"] * (all(inner) and 2 * len(filled) > len(labels))
    return re.compile(rf"\0(?:{'|'.join(kinds + blank)})")


class Table:
    """The rows under a header. They are counted from 0, which is row `first_row` of the sheet."""

    def __init__(self, sheet: Sheet, header_row: int, above: int) -> None:
        self.sheet, self.first_row, self.height = sheet, above + 1, 0
        self.header = next(sheet.rows(header_row - 1)) if header_row else []
        names = [" ".join(cell.split()) for cell in self.header]
        self._top = sheet.sample(above)
        rows = [row for row in self._top if any(row)]
        cells = list(zip_longest(*rows, fillvalue=""))
        # R leaves the column of row names out of the header.
        has_one_more = names and rows and all(len(row) == len(names) + 1 for row in rows)
        if has_one_more and any(cells[-1]) and len(set(cells[0])) == len(rows) > 1:
            names.insert(0, "")
        width = len(names) if len(names) > 1 else len(cells) or len(names)
        parts = zip_longest(names, cells[:width], fillvalue="")
        self.columns = [Column(n, str(name), list(top)) for n, (name, top) in enumerate(parts)]
        used = [column for column in self.columns if column.is_used]
        self.is_list = len(used) == 1
        """Whether the table has one column, so that an empty row is an empty cell."""
        self._used = len(used)
        self.label = next((c for c in used if not KNOWN.issuperset(c.counts)), None)
        """The first column that says which row is which."""
        if (
            self.label
            and not self.is_list
            and self.label.has_common_pair
            and self.label.has_repeats
        ):
            self.label = None
        self.empty: list[int] = []
        self.headers: list[int] = []
        """The rows that repeat the header."""
        self.odd: dict[int, Row] = {}
        """The rows that break the pattern."""
        self.last: Row = []
        self._in_notes = False
        labels = [word_of(cell) for cell in self.label.sample] if self.label else []
        self._odd_label = re.compile(rf"\0(?:{_REMARK})") if self.is_list else _odd_labels(labels)
        starts = Counter(re.split(r"\d", label)[0] for label in labels if re.search(r"\d", label))
        start, most = max(starts.items(), key=lambda item: item[1], default=("", 0))
        self._start = start if most >= max(3, starts.total() - 1) else None
        """What stands before the number in the labels, if they agree on it."""
        self._most_words = max((len(label.split()) for label in labels[:-2]), default=0)

    def _is_odd(self, row: Row, follows_gap: bool, is_last: bool) -> bool:
        label = word_of(row[self.label.index]) if self.label else "na"
        is_unlike = label not in MISSING - {""} and bool(self._odd_label.match(f"\0{label}"))
        if self.is_list:
            return is_unlike
        if is_last and self._start is not None and (start := re.match(r"\D{2,}(?=\d)", label)):
            is_unlike |= start[0] != self._start
        is_alone = sum(map(bool, row)) == 1 and bool(label) and bool(self.label)
        is_note = is_alone and len(label.split()) > self._most_words + 1
        is_odd = is_unlike or is_note or (is_alone and follows_gap and not re.search(r"\d", label))
        # What starts oddly after a gap, such as a legend or another table, runs to the next gap.
        self._in_notes = is_odd if follows_gap else self._in_notes
        return is_odd or self._in_notes

    def _squared(self, row: Row, index: int) -> Row:
        """Marks one row, and gives it the table's width."""
        width, number = len(self.columns), self.first_row + index
        squared = [*row[:width], *[""] * (width - len(row))]
        if not any(row):
            # A cell that is written out as "" is not just an empty line.
            self.empty += [index] * (not self.is_list or row != [""] or bool(self.sheet.name))
        elif row == self.header and not KNOWN.issuperset(map(word_of, row)):
            self.headers.append(index)
        elif self._is_odd(squared, self.empty[-1:] == [index - 1], row is self.last):
            self.odd[index] = row
        elif "".join(row[width:]).strip():
            cause = f"row {number:,}: has {len(row):,} cells, but the table has {width:,} columns"
            advice = "the extra column a name, or put quotes around a cell that holds the separator"
            raise Question(
                cause, Answer("it starts the table", header_row=number), otherwise=advice
            )
        elif self.sheet.is_spaced and sum(map(bool, row)) < self._used:
            raise InputError(
                f"row {number:,}: has too few cells, and spaces do not show which is empty; "
                "write NA in it"
            )
        return squared

    def _batches(self, progress: Progress) -> Iterator[list[Row]]:
        above = self.first_row - 1
        for batch in self.sheet.batches(progress):
            if len(batch) > above:
                yield batch[above:]
            above = max(above - len(batch), 0)

    def _cells_of(self, batch: list[Row], is_end: bool) -> list[tuple[str, ...]]:
        """Column by column. Only a batch that may hold an odd row is looked at row by row."""
        is_even = set(map(len, batch)) == {len(self.columns)}
        if is_even and not (is_end or self._in_notes or self.sheet.is_spaced):
            cells = list(zip(*batch, strict=True))
            labels = set(cells[place := self.label.index if self.label else 0])
            is_odd = self.label and self._odd_label.search("\0".join(("", *labels)).lower())
            is_full = "" not in labels or all(map(any, batch))
            if is_full and not is_odd and labels.isdisjoint(self.header[place : place + 1]):
                return cells
        return list(zip(*map(self._squared, batch, count(self.height)), strict=True))

    def scan(self, names: list[Column], counts: list[Column], progress: Progress) -> None:
        """Codes the named columns, and those others whose values fit in a byte."""
        named = {*names, *counts}
        numbering = {c: defaultdict[str, int](count().__next__) for c in self.columns}
        codes = {c: list[int]() if c in named else bytearray() for c in self.columns}
        batches, widths = self._batches(progress), set[int]()
        batch = next(batches, [])
        while batch:
            following = next(batches, [])
            self.last = next(filter(any, reversed(batch)), []) if not following else []
            cells = self._cells_of(batch, is_end=not following)
            for column in list(codes):
                try:
                    codes[column].extend(map(numbering[column].__getitem__, cells[column.index]))
                except ValueError:
                    del codes[column]
            self.height += len(batch)
            if self.height * len(self.columns) > _MAX_CELLS:
                raise InputError(f"the table has more than the limit of {_MAX_CELLS:,} cells")
            widths, batch = {len(batch[0]), len(batch[-2:][0])}, following
        is_short = self.height > 2 and widths == {len(self.columns)} != {len(self.last)}
        if (
            self.sheet.ends_abruptly
            and is_short
            and self.height - 1 not in (*self.odd, *self.empty)
        ):
            raise InputError(
                f"row {self.first_row + self.height - 1:,}: stops after {len(self.last)} of its "
                f"{len(self.columns)} cells; is the file cut short?"
            )
        self._finish({c: (list(numbering[c]), codes.pop(c)) for c in list(codes)}, names)

    def _finish(
        self, coded: dict[Column, tuple[list[str], list[int] | bytearray]], names: list[Column]
    ) -> None:
        merged = [
            (self.columns[place], slice(max(rows.start - above, 0), rows.stop - above))
            for place, rows in self.sheet.merged
            if place < len(self.columns) and rows.stop > (above := self.first_row - 1)
        ]
        for column, rows in merged:
            for index in range(rows.start + 1, rows.stop) if column is self.label else ():
                self.odd.pop(index, None)
        self.is_regular = np.ones(self.height, bool)
        self.is_regular[[*self.empty, *self.headers, *self.odd]] = False
        top = [row for row, keep in zip(self._top, self.is_regular, strict=False) if keep]
        for column in self.columns:
            column.sample = [row[column.index] if column.index < len(row) else "" for row in top]
            column.is_regular = self.is_regular
            for cached in ("counts", "has_common_pair"):
                vars(column).pop(cached, None)
            if column in coded:
                column.texts, codes = coded.pop(column)
                column.codes = (
                    np.fromiter(codes, np.int32) if isinstance(codes, list) else np.array(codes)
                )
        # A merged name belongs to each of its rows. A merged reading or count is still one.
        for column, rows in merged:
            if column in names and column.codes is not None and rows.start < self.height:
                column.codes[rows] = column.codes[rows.start]

"""One pass over a sheet, which codes its columns and marks the rows that break its pattern."""

import re
from collections import Counter, defaultdict
from itertools import compress, count, pairwise, zip_longest

import numpy as np

from noisycoin.model.errors import InputError
from noisycoin.model.progress import Progress

from .choices import Answer, Question
from .column import Column
from .sheets import BATCH_ROWS, Row, Sheet
from .words import KNOWN, MISSING, word_of

TOTAL = r"(grand |sub-?)?totals?\b|(sum|mean|average|count|gesamt|summe|totale|totaal)(?![^\0])"
_REMARK = rf"{TOTAL}|# (?!\d)|[^\d\0:]{{1,30}}:(?![^ \0])|[^\0]* total(?![^\0])"
_NO_DIGIT = r"[^\d\0]+(?![^\0])"
_CODE = re.compile(r"[^\W\d]+[-_]?\d[-\d]*")
"""Such as a sample's, which tells it from a control."""
_MAX_CELLS = 200_000_000


def _odd_labels(column: Column) -> re.Pattern[str]:
    """Finds, among labels that each follow a null, those that are unlike the column's own."""
    labels = list(map(word_of, column.sample))
    filled = Counter(filter(None, labels))
    plain = [label for label in labels if label and not re.search(r"\d", label)]
    is_numbered = 2 * len(plain) < filled.total() and len(set(plain)) <= 4 + len(labels) // 50
    kinds = [_NO_DIGIT, TOTAL, r"# (?!\d)"] if is_numbered else [_REMARK]
    if 2 * sum(bool(re.match(_REMARK, label)) for label in labels) > filled.total() > 2:
        kinds = [TOTAL]
    # A subtotal's label is its group's, and a word more.
    heads = [(a, b) for a, b in pairwise(labels) if b.startswith(f"{a} ")]
    kinds += [re.escape(b) for a, b in heads if filled[a] > 1 == filled[b]]
    if all("\0".join(labels[1:]).rstrip("\0").split("\0")) and 2 * filled.total() > len(labels):
        kinds.append(r"(?![^\0])")
    return re.compile(rf"\0(?:{'|'.join(kinds)})")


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
        twins = {word for word, seen in Counter(map(word_of, names)).items() if seen > 1}
        self.columns = [
            Column(n, str(name), list(top), word_of(str(name)) in twins)
            for n, (name, top) in enumerate(parts)
        ]
        used = [column for column in self.columns if column.is_used]
        self.is_list = len(used) == 1
        """Whether the table has one column, so that an empty row is an empty cell."""
        self._used = len(used)
        labels = [c for c in used[:4] if not KNOWN.issuperset(c.counts)]
        self.label = next(
            (c for c in labels if self.is_list or not (c.has_common_pair and c.has_repeats)), None
        )
        """The first column that says which row is which."""
        # Where each row has its own label, such as a well's, a second may name what is in it.
        others = labels if self.label and not self.label.has_repeats else []
        coded = [
            c for c in others if 4 * len(list(filter(_CODE.fullmatch, c.counts))) > 3 * len(rows)
        ]
        self._odd_labels = {
            c.index: re.compile(rf"\0(?:{_REMARK})") if self.is_list else _odd_labels(c)
            for c in filter(None, (self.label, *coded))
        }
        usual = self.label.sample[:-2] if self.label else []
        self._most_words = max((len(label.split()) for label in usual), default=0)
        self.empty: list[int] = []
        self.headers: list[int] = []
        """The rows that repeat the header."""
        self.odd: dict[int, Row] = {}
        """The rows that break the pattern."""
        self._in_notes = False

    def _is_odd(self, row: Row, follows_gap: bool) -> bool:
        is_odd = any(
            (word := word_of(row[place])) not in MISSING - {""} and pattern.match(f"\0{word}")
            for place, pattern in self._odd_labels.items()
        )
        if self.is_list or not self.label:
            return is_odd
        if (label := row[self.label.index]) and sum(map(bool, row)) == 1:
            is_title = follows_gap and not re.search(r"\d", label)
            is_odd |= is_title or len(label.split()) > self._most_words + 1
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
        elif self._is_odd(squared, self.empty[-1:] == [index - 1]):
            self.odd[index] = row
        elif "".join(row[width:]).strip():
            cause = f"row {number:,}: has {len(row):,} cells, but the table has {width:,} columns"
            advice = "the extra column a name, or quote a cell that holds the separator"
            raise Question(cause, Answer("it is the header", header_row=number), otherwise=advice)
        elif self.sheet.is_spaced and sum(map(bool, row)) < self._used:
            cause = "has too few cells, and spaces do not show which is empty; write NA in it"
            raise InputError(f"row {number:,}: {cause}")
        return squared

    def _cells_of(self, batch: list[Row]) -> list[tuple[str, ...]]:
        """Column by column. Only a batch that may hold an odd row is looked at row by row."""
        is_even = set(map(len, batch)) == {len(self.columns)} and len(batch) == BATCH_ROWS
        if is_even and not (self._in_notes or self.sheet.is_spaced):
            cells = list(zip(*batch, strict=True))
            labels = {n: set(cells[n]) for n in self._odd_labels or [0]}
            is_odd = any(
                pattern.search("\0".join(("", *labels[place])).lower())
                for place, pattern in self._odd_labels.items()
            )
            first = labels[min(labels)]
            is_full = "" not in first or all(map(any, batch))
            if is_full and not is_odd and first.isdisjoint(self.header):
                return cells
        return list(zip(*map(self._squared, batch, count(self.height)), strict=True))

    def scan(self, names: list[Column], counts: list[Column], progress: Progress) -> None:
        """Codes the named columns, and those others whose values fit in a byte."""
        numbering = {c: defaultdict[str, int](count().__next__) for c in self.columns}
        codes = {c: list[int]() if c in (*names, *counts) else bytearray() for c in self.columns}
        above, width, tail = self.first_row - 1, len(self.columns), list[Row]()
        for batch in self.sheet.batches(progress):
            rows, above = batch[above:] if above else batch, max(above - len(batch), 0)
            cells = self._cells_of(rows)
            for column in list(codes) if rows else ():
                try:
                    codes[column].extend(map(numbering[column].__getitem__, cells[column.index]))
                except ValueError:
                    del codes[column]
            self.height, tail = self.height + len(rows), (tail + rows[-3:])[-3:]
            if self.height * width > _MAX_CELLS:
                raise InputError(f"the table has more than the limit of {_MAX_CELLS:,} cells")
        for column, coded in codes.items():
            column.texts = list(numbering[column])
            column.codes = (
                np.fromiter(coded, np.int32) if isinstance(coded, list) else np.array(coded)
            )
        self._unmerge(names)
        self.is_regular = np.ones(self.height, bool)
        self.is_regular[[*self.empty, *self.headers, *self.odd]] = False
        is_short = len(tail) > 2 and len(tail[0]) == len(tail[1]) == width > len(tail[2])
        if self.sheet.ends_abruptly and is_short and self.is_regular[-1]:
            cause = f"stops after {len(tail[2])} of its {width} cells; is the file cut short?"
            raise InputError(f"row {self.first_row + self.height - 1:,}: {cause}")
        self.last = next(filter(any, reversed(tail)), [])
        for column in self.columns:
            column.keep_rows(self.is_regular, compress(self._top, self.is_regular))

    def _unmerge(self, names: list[Column]) -> None:
        """A merged name belongs to each of its rows. A merged reading or count is still one."""
        for place, span in self.sheet.merged:
            rows = np.arange(max(span.start + 1, self.first_row), span.stop + 1) - self.first_row
            if place < len(self.columns) and len(rows := rows[rows < self.height]):
                column = self.columns[place]
                for index in rows[1:] if column is self.label else ():
                    self.odd.pop(index, None)
                if column in names and column.codes is not None:
                    column.codes[rows] = column.codes[rows[0]]

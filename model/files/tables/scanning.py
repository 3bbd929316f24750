"""One pass over a sheet, which leaves a byte for each cell of the chosen columns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

import numpy as np

from noisycoin.model.blocks.items import MAX_ITEMS
from noisycoin.model.errors import InputError
from noisycoin.model.numerics.arrays import Ints
from noisycoin.model.progress import Progress

from .choices import Question, Totals
from .columns import Column
from .grid import column_of, widths_of
from .header import rows_above_data
from .remarks import Remarks
from .sheets import Row, Sheet, footer_start, is_remark
from .words import MISSING, listed, quoted, word_of

SKIPPED = 0
"""The code of the cells of a row that holds no data."""
_SKIPPED_CELL = "\0"
_MAX_CELLS = 200_000_000
_MAX_VALUES = 250
"""A byte has room for these, a blank and a skipped cell."""


def _numbering() -> defaultdict[str, int]:
    return defaultdict(count(1).__next__, {_SKIPPED_CELL: SKIPPED})


@dataclass
class Cells:
    first_row: int
    columns: list[Column]
    is_list: bool
    """Whether the table has one column, so that an empty row is an empty cell."""
    codes: bytearray = field(default_factory=bytearray)
    """Row by row, each cell's code."""
    spellings: defaultdict[str, int] = field(default_factory=_numbering)
    item_codes: list[Ints] = field(default_factory=list)
    """Batch by batch, each row's code. They may run on into the footer."""
    item_names: defaultdict[str, int] = field(default_factory=_numbering)
    remarks: list[int] = field(default_factory=list)
    """The rows that were left out as totals, units or notes."""

    @property
    def rows(self) -> int:
        return len(self.codes) // len(self.columns)

    def row_of(self, position: int) -> int:
        return self.first_row + position // len(self.columns)


def check_item_count(items: int) -> None:
    if items > MAX_ITEMS:
        raise InputError(f"there are more items than the limit of {MAX_ITEMS:,}")


def _below(sheet: Sheet, rows: int, progress: Progress) -> Iterator[Sequence[Row]]:
    for batch in sheet.batches(progress):
        if len(batch) > rows:
            yield batch[rows:] if rows else batch
        rows = max(rows - len(batch), 0)


def _squared(rows: Sequence[Row], sheet: Sheet, remarks: Remarks, cells: Cells) -> list[Row]:
    """Pads short rows and marks the rows to skip. A long row's cells may all have shifted."""
    width = len(remarks.columns)
    skipped = [_SKIPPED_CELL] * width
    squared: list[Row] = []
    for number, row in enumerate(rows, cells.first_row + cells.rows):
        if not any(row):
            row = [""] * width if cells.is_list else skipped
        elif is_remark(row) and remarks.leaves_out(row, number):
            cells.remarks.append(number)
            row = skipped
        elif len(row) < width:
            if sheet.is_spaced and sum(map(bool, row)) < sum(c.is_used for c in remarks.columns):
                raise InputError(
                    f"row {number:,}: has too few cells, and spaces do not show which is empty; "
                    "write NA in it"
                )
            row = [*row, *[""] * (width - len(row))]
        elif "".join(row[width:]).strip():
            raise InputError(
                f"row {number:,}: has {len(row):,} cells, but the table has {width:,} columns; "
                "name the extra column, or put quotes around a cell that holds the separator"
            )
        squared.append(row)
    return squared


def _coded(rows: Sequence[Row], cells: Cells) -> bytearray:
    codes, places = cells.spellings, [column.index for column in cells.columns]
    try:
        if len(places) > 1:
            return bytearray([codes[row[place]] for row in rows for place in places])
        return bytearray(map(codes.__getitem__, column_of(rows, places[0])))
    except ValueError:
        examples = listed(map(quoted, [text for text in codes if text.strip(_SKIPPED_CELL)][:3]))
        raise Question(
            f"it holds more than {_MAX_VALUES} different values, such as {examples}",
            "choose the column of readings with --column",
        ) from None


def _drop_footer(cells: Cells, last: Sequence[Row], start: int, remarks: Remarks) -> None:
    """`last` are the last rows with any text, and `start` counts the rows before them."""
    first, end = cells.first_row + start, footer_start(last)
    for index in range(end, len(last)):
        if "".join(last[index]).strip() and not remarks.leaves_out(last[index], first + index):
            end = index + 1
    if cells.is_list:
        # A cell that is written out as "" is not just an empty line.
        while end < len(last) and last[end] == [""]:
            end += 1
        # Under one value, as in a sorted column of ticks, the blanks may be the zeros.
        words = set(map(word_of, cells.spellings)) - MISSING - {_SKIPPED_CELL}
        if len(words) == 1:
            return
    texts = [n for n in range(end, len(last)) if "".join(last[n]).strip()]
    cells.remarks = sorted({*cells.remarks, *(first + n for n in texts)})
    del cells.codes[(start + end) * len(cells.columns) :]


def scan(
    sheet: Sheet,
    header_row: int,
    columns: list[Column],
    chosen: list[Column],
    item: Column | None,
    totals: Totals | None,
    progress: Progress,
) -> Cells:
    """Only subtotals, or a batch with a short, long or empty row, take the slow way."""
    above = rows_above_data(sheet, header_row)
    is_list = sum(column.is_used for column in columns) == 1
    cells = Cells(above + 1, chosen, is_list, remarks=[above] if above > header_row > 0 else [])
    width, remarks = len(columns), Remarks(columns, chosen, totals)
    has_subtotals = totals != "read" and any(map(is_remark, sheet.top[above:]))
    last: list[tuple[int, Sequence[Row]]] = []
    for batch in _below(sheet, above, progress):
        if any(batch[0]) or any(map(any, batch)):
            last = [*last[-1:], (cells.rows, batch)]
        is_plain = not has_subtotals and widths_of(batch) == {width}
        rows = batch if is_plain else _squared(batch, sheet, remarks, cells)
        codes = _coded(rows, cells)
        if is_plain and not is_list and cells.spellings[""] in codes and not all(map(any, rows)):
            rows = _squared(rows, sheet, remarks, cells)
            codes = _coded(rows, cells)
        cells.codes += codes
        if cells.rows * width > _MAX_CELLS:
            raise InputError(f"the table has more than the limit of {_MAX_CELLS:,} cells")
        if item:
            named = map(cells.item_names.__getitem__, column_of(rows, item.index))
            cells.item_codes.append(np.fromiter(named, np.int64, len(rows)))
            # Some of the names may turn out to be a footer's, or to differ only in their padding.
            check_item_count(len(cells.item_names) // 2)
    if len(last) == 2 and last[0][0] + len(last[0][1]) < last[1][0]:
        del last[0]
    ending = [row for _, batch in last for row in batch]
    _drop_footer(cells, ending, last[0][0] if last else 0, remarks)
    is_cut = sheet.ends_abruptly and len(ending) > 2 and footer_start(ending) == len(ending)
    if is_cut and len(ending[-1]) < width and all(len(row) == width for row in ending[:-1]):
        raise InputError(
            f"row {cells.first_row + cells.rows - 1:,}: stops after {len(ending[-1])} of its "
            f"{width} cells; is the file cut short?"
        )
    return cells

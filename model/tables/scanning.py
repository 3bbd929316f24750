"""One pass over a sheet, which leaves a byte for each cell of the chosen columns."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from operator import itemgetter

from ..blocks.items import MAX_ITEMS
from ..errors import InputError
from ..progress import Progress
from .choices import Question
from .columns import Column
from .sheets import Row, Sheet, footer_start, is_remark
from .words import listed, quoted

SKIPPED = 0
"""The code of the cells of a row that holds no data."""
_SKIPPED_CELL = "\0"
_MAX_VALUES = 255


def _numbering() -> defaultdict[str, int]:
    return defaultdict(count(1).__next__, {_SKIPPED_CELL: SKIPPED})


@dataclass
class Cells:
    first_row: int
    columns: list[Column]
    codes: bytearray = field(default_factory=bytearray)
    """Row by row, each cell's code."""
    spellings: defaultdict[str, int] = field(default_factory=_numbering)
    item_codes: "array[int]" = field(default_factory=lambda: array("i"))
    item_names: defaultdict[str, int] = field(default_factory=_numbering)
    remarks: list[int] = field(default_factory=list)
    """The rows that were left out as totals or notes."""

    @property
    def rows(self) -> int:
        return len(self.codes) // len(self.columns)

    def row_of(self, position: int) -> int:
        return self.first_row + position // len(self.columns)


def check_item_count(items: int) -> None:
    if items > MAX_ITEMS:
        raise InputError(f"there are more items than the limit of {MAX_ITEMS:,}")


def _below(sheet: Sheet, header_row: int, progress: Progress) -> Iterator[Sequence[Row]]:
    for batch in sheet.batches(progress):
        if len(batch) > header_row:
            yield batch[header_row:] if header_row else batch
        header_row = max(header_row - len(batch), 0)


def _squared(rows: Sequence[Row], width: int, is_list: bool, cells: Cells) -> list[Row]:
    """Pads short rows and marks the rows to skip. A long row's cells may all have shifted."""
    skipped = [_SKIPPED_CELL] * width
    squared: list[Row] = []
    for number, row in enumerate(rows, cells.first_row + cells.rows):
        if not any(row):
            row = [""] * width if is_list else skipped
        elif len(row) != width:
            if is_remark(row):
                cells.remarks.append(number)
                row = skipped
            elif len(row) < width:
                row = [*row, *[""] * (width - len(row))]
            elif "".join(row[width:]).strip():
                raise InputError(
                    f"row {number:,}: has {len(row):,} cells, but the table has {width:,} columns; "
                    "name the extra column, or put quotes around a cell that holds the separator"
                )
        squared.append(row)
    return squared


def _drop_footer(cells: Cells, last: Sequence[Row], start: int) -> None:
    """`last` are the last rows with any text, and `start` counts the rows before them."""
    end = footer_start(last)
    texts = [n for n in range(end, len(last)) if "".join(last[n]).strip()]
    cells.remarks = sorted({*cells.remarks, *(cells.first_row + start + n for n in texts)})
    del cells.codes[(start + end) * len(cells.columns) :]
    del cells.item_codes[start + end :]


def scan(
    sheet: Sheet,
    header_row: int,
    columns: list[Column],
    chosen: list[Column],
    item: Column | None,
    progress: Progress,
) -> Cells:
    """Each step runs over a whole batch in C; only an irregular batch is walked row by row."""
    cells = Cells(header_row + 1, chosen)
    width = len(columns)
    # In a list, an empty row is an empty cell.
    is_list = sum(column.is_used for column in columns) == 1
    pick = itemgetter(*(column.index for column in chosen))
    last: list[tuple[int, Sequence[Row]]] = []
    for batch in _below(sheet, header_row, progress):
        if any(map(any, batch)):
            last = [*last[-1:], (cells.rows, batch)]
        is_regular = set(map(len, batch)) == {width} and (is_list or all(map(any, batch)))
        rows = batch if is_regular else _squared(batch, width, is_list, cells)
        values = map(pick, rows) if len(chosen) == 1 else chain.from_iterable(map(pick, rows))
        try:
            cells.codes += bytes(map(cells.spellings.__getitem__, values))
        except ValueError:
            raise Question(
                f"{listed(column.label for column in chosen)}: more than {_MAX_VALUES} different "
                f"values, such as {listed(map(quoted, list(cells.spellings)[1:4]))}, are not "
                "ones and zeros",
                "choose another column with --column",
            ) from None
        if item:
            names = map(itemgetter(item.index), rows)
            cells.item_codes.extend(map(cells.item_names.__getitem__, names))
            # Some of the names may turn out to be a footer's, or to differ only in their padding.
            check_item_count(len(cells.item_names) // 2)
    if len(last) == 2 and last[0][0] + len(last[0][1]) < last[1][0]:
        del last[0]
    ending = [row for _, batch in last for row in batch]
    _drop_footer(cells, ending, last[0][0] if last else 0)
    is_cut = sheet.ends_abruptly and len(ending) > 2 and footer_start(ending) == len(ending)
    if is_cut and len(ending[-1]) < width and all(len(row) == width for row in ending[:-1]):
        raise InputError(
            f"row {cells.first_row + cells.rows - 1:,}: stops after {len(ending[-1])} of its "
            f"{width} cells; is the file cut short?"
        )
    return cells

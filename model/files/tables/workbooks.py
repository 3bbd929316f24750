"""Workbooks: xlsx, xls and ods."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import islice
from zipfile import ZipFile

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from noisycoin.model.errors import InputError
from noisycoin.model.progress import Progress

from .sheets import BATCH_ROWS, Book, Row, Sheet, sheet_of
from .workbook_size import check_size


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, GeneratorExit):
        raise
    except PasswordError:
        raise InputError("the workbook has a password; save a copy without one") from None
    # A panic in the reader's Rust code is not an `Exception`.
    except BaseException:
        raise InputError("it is damaged or cut short, or is not an xlsx, xls or ods file") from None


def _text(cell: object) -> str:
    """A cell as the spreadsheet shows it."""
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, float):
        # Fifteen digits hide a formula's rounding, but would merge long serial numbers.
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    return cell.value if isinstance(cell, CellError) else str(cell)


def _batches(sheet: CalamineSheet, progress: Progress) -> Iterator[Sequence[Row]]:
    if sheet.start is None:
        return
    # The reader keeps the empty rows above a table, but not the empty columns beside it.
    margin = [""] * sheet.start[1]
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    size = BATCH_ROWS if sheet.total_width < 500 else 10
    for done in range(0, sheet.total_height + 1, size):
        progress(done / (sheet.total_height + 1))
        with _refusing_damage():
            batch = [[*margin, *map(_text, row)] for row in islice(rows, size)]
        yield batch


def book_of_workbook(content: bytes) -> Book:
    with _refusing_damage():
        if content.startswith(b"PK"):
            check_size(ZipFile(io.BytesIO(content)))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    listed = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if not listed:
        raise InputError("the workbook has no worksheets")

    @lru_cache(maxsize=2)
    def sheet(name: str) -> Sheet:
        with _refusing_damage():
            cells = workbook.get_sheet_by_name(name, load_merged_cells=False)
        return sheet_of(name, partial(_batches, cells))

    hidden = frozenset(sheet.name for sheet in listed if sheet.visible != SheetVisibleEnum.Visible)
    return Book(tuple(sheet.name for sheet in listed), sheet, hidden)

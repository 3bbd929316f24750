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

from .sheets import BATCH_ROWS, Book, Row, Sheet
from .workbook_layout import Layout, check_size, ods_layouts, xls_layouts, xlsx_layout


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
        return cell.replace("\0", "").strip()
    if isinstance(cell, float):
        # Fifteen digits hide a formula's rounding, but would merge long serial numbers.
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    return cell.value if isinstance(cell, CellError) else str(cell)


def _batches(sheet: CalamineSheet, progress: Progress) -> Iterator[list[Row]]:
    if sheet.start is None:
        return
    # The reader keeps the empty rows above a table, but not the empty columns beside it.
    margin = [""] * sheet.start[1]
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for done in range(0, sheet.total_height + 1, BATCH_ROWS):
        progress(done / (sheet.total_height + 1))
        with _refusing_damage():
            batch: list[Row] = [[*margin, *map(_text, row)] for row in islice(rows, BATCH_ROWS)]
        yield batch


def book_of_workbook(content: bytes) -> Book:
    """An ods or xls file is loaded whole, and an xlsx file a sheet at a time."""
    with _refusing_damage():
        archive = ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
        parts = archive.namelist() if archive else []
        if archive:
            check_size([Layout(characters=sum(part.file_size for part in archive.infolist()))])
        if "xl/workbook.bin" in map(str.lower, parts):
            raise InputError("it is a binary workbook (xlsb); save it as xlsx or CSV")
        ods = ods_layouts(archive.read("content.xml")) if archive and "content.xml" in parts else []
        check_size(ods if archive else xls_layouts(content))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    listed = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if not listed:
        raise InputError("the workbook has no worksheets")
    layouts = dict(zip(workbook.sheet_names, ods, strict=False))

    @lru_cache(maxsize=2)
    def sheet(name: str) -> Sheet:
        with _refusing_damage():
            if archive and name not in layouts:
                check_size([*layouts.values(), layout := xlsx_layout(archive, name)])
                layouts[name] = layout
            cells = workbook.get_sheet_by_name(name, load_merged_cells=not ods)
        layout, spans = layouts.get(name, Layout()), () if ods else cells.merged_cell_ranges or ()
        merged = layout.merged + [(first[1], range(first[0], last[0] + 1)) for first, last in spans]
        return Sheet(name, partial(_batches, cells), hidden=layout.hidden, merged=merged)

    hidden = frozenset(sheet.name for sheet in listed if sheet.visible != SheetVisibleEnum.Visible)
    return Book(tuple(sheet.name for sheet in listed), sheet, hidden)

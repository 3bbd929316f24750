"""Refuses a zipped workbook that would not fit in memory, before its reader unpacks it."""

import re
from zipfile import ZipFile

from noisycoin.model.errors import InputError

from .sheets import MAX_MEGABYTES

MAX_CELLS = 12_000_000
"""The reader holds a sheet as a full rectangle, at 32 bytes a cell, however empty it is."""

_FILLED_CELL = re.compile(rb'c (?:[^<>]*? )?r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>(?!</)')
_ODS_TAG = re.compile(rb"<table:(table-row|table-cell|covered-table-cell|table)([ /][^<>]*)?>")
_REPEATED = re.compile(rb'-repeated="(\d{1,12})"')


def _check_extent(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"a sheet reaches row {rows:,} and column {columns:,}, which is more than the limit "
            f"of {MAX_CELLS:,} cells; delete any stray cells, or save the sheet as CSV"
        )


def _check_xlsx_sheet(archive: ZipFile, name: str) -> None:
    rows = columns = 0
    with archive.open(name) as file:
        rest = b""
        while piece := file.read(2**20):
            if places := _FILLED_CELL.findall(rest + piece):
                rows = max(rows, int(places[-1][1]))
                for letters in {place[0] for place in places}:
                    digits = enumerate(reversed(letters))
                    columns = max(columns, sum((d - 64) * 26**power for power, d in digits))
                _check_extent(rows, columns)
            rest = piece[-200:]


def _check_ods(content: bytes) -> None:
    row = column = columns = 0
    for tag in _ODS_TAG.finditer(content):
        attributes = tag[2] or b""
        repeated = _REPEATED.search(attributes)
        count = int(repeated[1]) if repeated else 1
        if tag[1] == b"table":
            row = columns = 0
        elif tag[1] == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value" in attributes:
                columns = max(columns, column)
                _check_extent(row, columns)


def check_size(archive: ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > MAX_MEGABYTES * 10**6:
        raise InputError(f"unpacked, it is larger than the limit of {MAX_MEGABYTES} MB")
    for name in archive.namelist():
        if name == "content.xml":
            _check_ods(archive.read(name))
        elif name.lower().endswith(".xml"):
            _check_xlsx_sheet(archive, name)
        elif name.lower() == "xl/workbook.bin":
            raise InputError("it is a binary workbook (xlsb); save it as xlsx or CSV")

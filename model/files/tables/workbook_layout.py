"""What a workbook's reader does not tell: how much it would load, and which rows are hidden."""

import re
import struct
from dataclasses import dataclass, field
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from noisycoin.model.errors import InputError

from .sheets import MAX_MEGABYTES

MAX_CELLS = 12_000_000
"""The reader holds each sheet as a full rectangle, at 32 bytes a cell, however empty it is."""

_FILLED_CELL = re.compile(rb'c (?:[^<>]*? )?r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>(?!</)')
_SHARED_TEXT = re.compile(rb't="s"[^<>]*><(?:\w+:)?v>(\d{1,9})<')
_HIDDEN_ROW = re.compile(rb'row (?=[^<>]*hidden="(?:1|true)")[^<>]*?\br="(\d{1,9})"')
_ODS_TAG = re.compile(rb"<table:(table-row|table-cell|covered-table-cell|table)([ /][^<>]*)?>")
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00..\0\0(..[\0\1]\0).\0(.[\0\1])\0\0", re.DOTALL)


@dataclass
class Layout:
    rows: int = 0
    columns: int = 0
    characters: int = 0
    hidden: list[range] = field(default_factory=list)
    merged: list[tuple[int, range]] = field(default_factory=list)


def check_size(loaded: list[Layout]) -> None:
    """The limits are on all the sheets that are loaded, together."""
    if sum(sheet.rows * sheet.columns for sheet in loaded) > MAX_CELLS:
        largest = max(loaded, key=lambda sheet: sheet.rows * sheet.columns)
        raise InputError(
            f"a sheet reaches row {largest.rows:,} and column {largest.columns:,}, which takes the "
            f"workbook past the limit of {MAX_CELLS:,} cells; delete any stray cells, or save the "
            "sheet as CSV"
        )
    if sum(sheet.characters for sheet in loaded) > MAX_MEGABYTES * 10**6:
        raise InputError(f"unpacked, it is larger than the limit of {MAX_MEGABYTES} MB")


def xlsx_layout(archive: ZipFile, name: str) -> Layout:
    parts = {part.lower().rpartition("xl/")[2]: part for part in archive.namelist()}
    sheets = fromstring(archive.read(parts["workbook.xml"])).iterfind(".//{*}sheet")
    keys = next(sheet.attrib for sheet in sheets if sheet.get("name") == name)
    key = next(value for attribute, value in keys.items() if attribute.endswith("}id"))
    links = fromstring(archive.read(parts["_rels/workbook.xml.rels"]))
    target = next(link.attrib["Target"] for link in links if link.get("Id") == key)
    content = archive.read(parts[target.lower().rpartition("xl/")[2]])
    found, columns = Layout(), set[bytes]()
    for cell in _FILLED_CELL.finditer(content):
        columns.add(cell[1])
        found.rows = max(found.rows, int(cell[2]))
    for letters in columns:
        number = sum((digit - 64) * 26**power for power, digit in enumerate(reversed(letters)))
        found.columns = max(found.columns, number)
    if "sharedstrings.xml" in parts:
        # Each cell gets its own copy of a shared text.
        texts = re.split(rb"<(?:\w+:)?si[ />]", archive.read(parts["sharedstrings.xml"]))
        sizes = dict(enumerate(map(len, texts[1:])))
        found.characters = sum(sizes.get(int(n[1]), 0) for n in _SHARED_TEXT.finditer(content))
    found.hidden = [range(int(row) - 1, int(row)) for row in _HIDDEN_ROW.findall(content)]
    return found


def ods_layouts(content: bytes) -> list[Layout]:
    def number(name: bytes) -> int:
        found = re.search(name + rb"""\s*=\s*["'](\d{1,12})""", attributes)
        return int(found[1]) if found else 1

    layouts, rows, column = [Layout()], range(0), 0
    for tag in _ODS_TAG.finditer(content):
        attributes, sheet = tag[2] or b"", layouts[-1]
        repeats = number(b"-repeated") if b"-repeated" in attributes else 1
        if tag[1] == b"table":
            layouts, rows = [*layouts, Layout()], range(0)
        elif tag[1] == b"table-row":
            rows, column = range(rows.stop, rows.stop + repeats), 0
            sheet.hidden += [rows] * bool(re.search(rb'visibility="(collapse|filter)', attributes))
        else:
            column += repeats
            if b"value" in attributes or b"formula" in attributes:
                sheet.rows, sheet.columns = rows.stop, max(sheet.columns, column)
                end = tag.end() if attributes.endswith(b"/") else content.find(b"-cell>", tag.end())
                sheet.characters += max(end - tag.start() - 200, 0) * repeats * len(rows)
            if b"rows-spanned" in attributes:
                span = range(rows.start, rows.start + number(b"rows-spanned"))
                sheet.merged.append((column - 1, span))
    return layouts[1:]


def xls_layouts(content: bytes) -> list[Layout]:
    """From the size that each sheet declares."""
    sizes = _XLS_DIMENSIONS.findall(content)
    return [Layout(*struct.unpack("<IH", rows + columns)) for rows, columns in sizes]

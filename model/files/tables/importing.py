"""Reading a data file: its sheet, header, columns and values, as far as they are beyond doubt."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.items import ItemCounts
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import read_bytes
from noisycoin.model.progress import Progress, ignore_progress

from .candidates import candidates, choose_columns, likely_item
from .choices import Choices, Question
from .columns import Column, columns_of, find_column
from .counting import data_of, items_of
from .header import find_header
from .scanning import scan
from .sheets import MAX_MEGABYTES, Book, Sheet
from .text import book_of_text_bytes
from .values import Value, check_settled, values_of
from .words import listed, quoted
from .workbooks import book_of_workbook

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")


@dataclass
class Preview:
    """How far a file could be read. It has either `data` or a `problem`."""

    sheet_names: tuple[str, ...] = ()
    sheet: Sheet | None = None
    header_row: int | None = None
    columns: list[Column] = field(default_factory=list)
    item: Column | None = None
    chosen: list[Column] = field(default_factory=list)
    data_rows: range = range(0)
    left_out: list[int] = field(default_factory=list)
    """The rows of totals, units and notes."""
    values: list[Value] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was left out or assumed."""
    data: Data | None = None
    items: ItemCounts | None = None
    problem: InputError | None = None
    is_encoding_assumed: bool = False

    @classmethod
    def unopened(cls, error: InputError) -> "Preview":
        return cls(problem=error.with_traceback(None))

    @property
    def asks_for(self) -> str:
        """The flag that would settle the problem, if any would."""
        return self.problem.flag if isinstance(self.problem, Question) else ""

    @property
    def place(self) -> list[str]:
        """The sheet and the columns, in words."""
        parts = [f"sheet {quoted(self.sheet.name)}"] if self.sheet and self.sheet.name else []
        if len(self.chosen) > 1:
            names = (c.label if c.name else str(c.index + 1) for c in self.chosen)
            parts.append(f"columns {listed(names)}")
        elif self.chosen:
            parts.append(f"column {self.chosen[0].label.removeprefix('column ')}")
        return parts


def book_of_bytes(content: bytes, choices: Choices) -> Book:
    """Goes by the contents, as a file's name often misleads."""
    if content.startswith(_WORKBOOK_SIGNATURES):
        return book_of_workbook(content)
    return book_of_text_bytes(content, choices)


def _promise(sheet: Sheet, choices: Choices) -> int:
    """0 for an empty sheet, 2 for one that may hold the readings, and 1 for any other."""
    if not any(map(any, sheet.top)):
        return 0
    try:
        columns = columns_of(sheet, find_header(sheet, choices))
    except Question:
        return 2
    try:
        if choices.item:
            find_column(columns, choices.item, "--item")
        named = [find_column(columns, given, "--column") for given in choices.columns]
    except Question:
        return 1
    found = named or candidates(columns, choices)
    return 1 + any(c.has_common_pair or (len(c.counts) <= 5 and c.has_repeats) for c in found)


def _choose_sheet(book: Book, choices: Choices, progress: Progress) -> str:
    if book.names == ("",):
        return ""
    if (given := choices.sheet) is not None:
        named = [name for name in book.names if name == given]
        named += [name for name in book.names if name.strip().lower() == given.strip().lower()]
        named += [name for n, name in enumerate(book.names, 1) if str(n) == given]
        if not named:
            raise Question(
                f"there is no sheet {quoted(given)}, only {listed(map(quoted, book.names))}",
                "give --sheet a name or a position",
            )
        return named[0]
    shown = [name for name in book.names if name not in book.hidden] or list(book.names)
    promise = {}
    for name in shown:
        progress(0)
        promise[name] = _promise(book.sheet(name), choices)
    best = [name for name in shown if promise[name] == max(promise.values())]
    if len(best) > 1 and promise[best[0]]:
        raise Question(
            f"the readings could be in sheets {listed(map(quoted, best))}", "choose with --sheet"
        )
    return best[0]


def _is_foreign(name: str) -> bool:
    """A Western name is mostly ASCII, and never has three accents in a row."""
    accents = len(name) - len(name.encode("ascii", "ignore"))
    return accents > max(len(name) / 2, 1) or bool(re.search(r"[^\x00-\x7f]{3}", name))


def _check_names_are_western(names: tuple[str, ...]) -> None:
    """Names reach the output, so they must not be another script's bytes, misread."""
    if garbled := next((name for name in names if not name.isascii() and _is_foreign(name)), None):
        raise Question(
            f"the item {quoted(garbled)} seems to be in neither Unicode nor Windows-1252",
            "save the file as UTF-8, or name its encoding with --encoding",
        )


def _case_twins(names: tuple[str, ...]) -> int:
    joined = "".join(names)
    is_one_case = joined in (joined.lower(), joined.upper())
    return 0 if is_one_case else len(names) - len(set(map(str.lower, names)))


def _read(book: Book, choices: Choices, progress: Progress, found: Preview) -> None:
    found.sheet = sheet = book.sheet(_choose_sheet(book, choices, progress))
    if not any(map(any, sheet.top)):
        raise InputError(
            f"its first {len(sheet.top):,} rows are empty" if sheet.is_longer else "it is empty"
        )
    found.header_row = header_row = find_header(sheet, choices)
    found.columns = columns = columns_of(sheet, header_row)
    if not sheet.is_longer and not any(column.sample for column in columns):
        raise InputError(f"there are no readings under row {header_row}")
    if choices.item is not None:
        found.item = find_column(columns, choices.item, "--item")
    elif choices.suggest_item:
        found.item = likely_item(columns, choices)
    found.chosen = choose_columns(sheet, columns, found.item, choices)
    if not choices.columns:
        rivals = [c for c in columns if len(c.counts) == 2 and c not in (found.item, *found.chosen)]
        if rivals:
            found.notes.append(f"Also two-valued, but not read: {listed(c.label for c in rivals)}.")
    if any(map(any, sheet.top[: max(header_row - 1, 0)])):
        found.notes.append(f"The header is in row {header_row}; what is above it was left out.")
    cells = scan(sheet, header_row, columns, found.chosen, found.item, choices.totals, progress)
    found.data_rows = range(cells.first_row, cells.first_row + cells.rows)
    found.left_out = cells.remarks
    if cells.remarks:
        rows = listed(f"row {row:,}" for row in cells.remarks)
        found.notes.append(f"Left out as totals, units or notes: {rows}.")
    found.values = values_of(cells, choices.meanings)
    check_settled(found.values, choices.meanings, sheet.unit)
    if choices.as_items:
        found.items = items_of(cells, found.values)
        if book.is_encoding_assumed:
            _check_names_are_western(found.items.names)
        if twins := _case_twins(found.items.names):
            found.notes.append(f"Item names that differ only in case are kept apart: {twins:,}.")
    found.data = data_of(cells, found.values)


def preview(book: Book, choices: Choices, progress: Progress = ignore_progress) -> Preview:
    found = Preview(book.names, is_encoding_assumed=book.is_encoding_assumed)
    if book.is_encoding_assumed:
        found.notes.append("The text is not Unicode, and was read as Windows-1252.")
    try:
        _read(book, choices, progress, found)
    except InputError as error:
        found.problem = error.with_traceback(None)
    return found


def read_data_file(path: Path, choices: Choices, progress: Progress = ignore_progress) -> Preview:
    """Reads a file to the end, or raises an error that names the file, the place and the cause."""
    content = read_bytes(path, MAX_MEGABYTES)
    try:
        book = book_of_bytes(content, choices)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    del content
    found = preview(book, choices, progress)
    if found.problem:
        parts = [str(path), ", ".join(found.place), str(found.problem)]
        raise InputError(": ".join(filter(None, parts)))
    return found

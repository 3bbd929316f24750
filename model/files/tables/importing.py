"""Reading a data file: its sheet, header, columns, rows and values, as far as beyond doubt."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

import numpy as np

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.items import MAX_RATED, ItemCounts
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import read_bytes
from noisycoin.model.progress import Progress, ignore_progress

from . import headings
from .candidates import choose_columns, could_hold_readings
from .choices import COUNT_ROLES, Answer, Choices, Question
from .column import Column, find_column
from .counts import check_not_counts, count_answers
from .header import find_header
from .readings import Readings, Rows
from .rows import data_rows
from .sheets import MAX_MEGABYTES, Book, Sheet
from .table import Table
from .text import book_of_text_bytes
from .values import Value, check_settled, sides_of, values_of
from .words import listed, quoted
from .workbooks import book_of_workbook

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")


@dataclass
class Preview:
    """How far a file could be read. It has either `readings` and `data`, or a `problem`."""

    sheet_names: tuple[str, ...] = ()
    detected_encoding: str = ""
    sheet: Sheet | None = None
    header_row: int | None = None
    columns: list[Column] = field(default_factory=list)
    named: dict[str, Column] = field(default_factory=dict)
    counts: list[Column] = field(default_factory=list)
    chosen: list[Column] = field(default_factory=list)
    rows: Rows | None = None
    values: list[Value] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was left out or assumed."""
    readings: Readings | None = None
    data: Data | None = None
    items: ItemCounts | None = None
    problem: InputError | None = None

    def unused(self, role: Literal["item", "rater"]) -> Column | None:
        """The column with no other use whose name says that it holds the items, or the raters."""
        taken = [*self.named.values(), *self.counts, *self.chosen]
        pattern = headings.ITEM if role == "item" else headings.RATER
        return next((c for c in self.columns if c.is_named(pattern) and c not in taken), None)

    @property
    def place(self) -> list[str]:
        """The sheet and the columns, in words."""
        parts = [f"sheet {quoted(self.sheet.name)}"] if self.sheet and self.sheet.name else []
        read = self.chosen or [self.named[role] for role in COUNT_ROLES if role in self.named]
        if names := [c.label if c.name else str(c.index + 1) for c in read]:
            parts.append(f"column{'s' * (len(names) > 1)} {listed(names)}")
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
        columns = Table(sheet, *find_header(sheet, choices)).columns
    except Question:
        return 2
    try:
        for given in choices.given_columns:
            find_column(columns, given, "column")
    except Question:
        return 1
    return 1 + bool(any(map(could_hold_readings, columns)) or count_answers(columns))


def _choose_sheet(book: Book, choices: Choices, progress: Progress) -> str:
    if (given := choices.sheet) is not None and any(book.names):
        best = [name for name in book.names if name == given]
        best += [name for name in book.names if name.strip().lower() == given.strip().lower()]
        best += [name for n, name in enumerate(book.names, 1) if str(n) == given]
        if not best:
            cause = f"there is no sheet {quoted(given)}, only {listed(map(quoted, book.names))}"
            raise Question(cause, otherwise="--sheet a name or a position")
        return best[0]
    shown = [name for name in book.names if name not in book.hidden] or list(book.names)
    promise = {}
    for name in shown:
        progress(0)
        promise[name] = _promise(book.sheet(name), choices) if len(shown) > 1 else 0
    best = [name for name in shown if promise[name] == max(promise.values())]
    if len(best) > 1 and promise[best[0]]:
        answers = (Answer(f"read {quoted(name)}", sheet=name) for name in best[:6])
        raise Question(f"the readings could be in sheets {listed(map(quoted, best))}", *answers)
    return best[0]


def _find_columns(table: Table, choices: Choices, found: Preview) -> None:
    """Those that the user named."""
    found.columns = columns = table.columns
    found.named = {role: find_column(columns, given, role) for role, given in choices.named.items()}
    found.counts = [find_column(columns, given, "count") for given in choices.counts]
    chosen = {find_column(columns, given, "column") for given in choices.columns}
    found.chosen = sorted(chosen, key=lambda column: column.index)
    taken = [*found.named.values(), *found.counts, *chosen]
    if twice := next((column for column in taken[:99] if taken.count(column) > 1), None):
        raise Question(f"{twice.label} is given twice", otherwise="each flag a column of its own")
    if choices.suggest_item and "item" not in found.named:
        free = [c for c in columns if c.counts and c not in taken and not c.has_common_pair]
        likely = [column for column in free if column.is_named(headings.ITEM)] or free
        likely = [column for column in likely if not column.is_named(headings.RATER)] or likely
        found.named |= {"item": likely[0]} if likely else {}
    if choices.suggest_rater and "rater" not in found.named and (seen := found.unused("rater")):
        found.named["rater"] = seen


def _read(book: Book, choices: Choices, progress: Progress, found: Preview) -> None:
    sheet = book.sheet(_choose_sheet(book, choices, progress))
    if not any(map(any, sheet.top)):
        raise InputError("it is empty, or starts with a thousand empty rows")
    found.sheet = sheet
    found.header_row, above = find_header(sheet, choices)
    table = Table(sheet, found.header_row, above)
    _find_columns(table, choices, found)
    named, counts = found.named, found.counts
    totals = [named[role] for role in COUNT_ROLES if role in named]
    if totals and (counts or found.chosen or choices.all_columns or choices.meanings):
        raise InputError("--tested, --positive and --negative replace a column of readings")
    table.scan([c for c in named.values() if c not in totals], totals or counts, progress)
    if not (table.is_regular.any() or table.odd):
        raise InputError(f"there are no readings under row {found.header_row}")
    if not totals:
        free = [c for c in table.columns if c.is_used and c not in (*named.values(), *counts)]
        found.chosen = found.chosen or choose_columns(free, named.get("item"), choices)
        if not (counts or choices.no_counts):
            check_not_counts(found.chosen, free, table.columns, choices)
    is_read, left_out = data_rows(table, found.chosen, totals or counts, choices)
    found.rows = rows = Rows(is_read, table.first_row)
    if not is_read.any():
        raise InputError("no row is left to read")
    if any(map(any, sheet.top[: (top := found.header_row or above + 1) - 1])):
        found.notes.append(f"What is above row {top:,} was left out.")
    if left_out:
        numbers = listed(f"row {row:,}" for row in left_out)
        found.notes.append(f"Left out as totals, headings or notes: {numbers}.")
    if totals:
        readings = Readings.of_counts(rows, named)
    else:
        found.values = values_of(found.chosen, is_read, table.first_row, choices.meanings)
        check_settled(found.values, choices.meanings, sheet.unit)
        sides = np.stack([sides_of(c, found.values)[is_read] for c in found.chosen], axis=1)
        readings = Readings.of_sides(rows, found.chosen, sides, counts, named)
        for value in found.values if counts else ():
            holds = sum(sides_of(c, [replace(value, meaning="one")]) == 1 for c in found.chosen)
            weights = sum(rows.counts(column).clip(min=0) for column in counts)
            value.count = int(np.sum(np.asarray(holds)[is_read] * weights))
    data = readings.data()
    if choices.as_items:
        is_wide = len(found.chosen) > 1 and "rater" not in named
        if is_wide and data.trials > MAX_RATED:
            is_wide = False
            found.notes.append(f"Past {MAX_RATED:,} readings, the columns are not told apart.")
        found.items = readings.items(choices.meanings, raters_by_column=is_wide)
        for kind, names in (("Item", found.items.names), ("Rater", found.items.raters)):
            if twins := len(names) - len(set(map(str.lower, names))):
                note = f"{kind} names that differ only in case are kept apart: {twins:,}."
                found.notes.append(note)
    found.readings, found.data = readings, data


def preview(book: Book, choices: Choices, progress: Progress = ignore_progress) -> Preview:
    found = Preview(book.names, book.detected_encoding)
    if book.detected_encoding:
        found.notes.append(f"The text is not Unicode, and was read as {book.detected_encoding}.")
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

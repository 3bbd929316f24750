"""CSV, TSV and plain text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import decoded
from noisycoin.model.progress import Progress

from .choices import Answer, Choices, Question
from .sheets import BATCH_ROWS, MAX_COLUMNS, MAX_MEGABYTES, Book, Row, Sheet
from .tape import is_table, tape_entries
from .words import KNOWN, MISSING, word_of

_MAX_LINE = 2**21
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\n])"?[ ,;\t]*(?=\n)', re.IGNORECASE)
_RULE = re.compile(r"(?m)^(```\w*|[-+:| ]*---[-+:| ]*)$")
"""A line that frames a table in Markdown or in a database's console."""
_WRAPPED_ROW = re.compile(r'"(?=.*[,;\t])(?:[^"]|"")*+"')
_DOCUMENT = re.compile(r"\s*(<\?xml|<!doctype|<html|<table|\{\\rtf|%PDF|\[?\s*\{\s*\")", re.I)
_ONE_COLUMN = "\x1f"
"""A separator that no text holds."""

csv.field_size_limit(_MAX_LINE)


def _stray_quote(row: int) -> Question:
    return Question(
        f"row {row:,}: a quotation mark is not closed on its line, and may swallow the rows below",
        Answer("every line is a row", quotes="line"),
        Answer("a cell may run over lines", quotes="multiline"),
    )


def _swallows_rows(row: Row, separator: str, end: str) -> bool:
    """Whether the lines within a quoted cell are like rows themselves, or run to the text's end."""
    for place, cell in enumerate(row):
        if "\n" in cell:
            cuts = [line.count(separator) for line in cell.split("\n") if line] or [0]
            is_rows = cuts[0] >= len(row) - 1 - place and cuts[-1] >= place
            is_open = cell.endswith("\n") and end.endswith(cell.rstrip()[-20:])
            if is_open or (is_rows and sum(cuts) >= (len(cuts) - 1) * (len(row) - 1)):
                return True
    return False


def _cut_alone(line: str, separator: str) -> Row:
    """One line's cells. A quotation mark that it leaves open is plain text."""
    row = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return line.removesuffix("\n").split(separator) if row and row[-1].endswith("\n") else row


def _batches(
    content: bytes, separator: str, quotes: str | None, progress: Progress
) -> Iterator[list[Row]]:
    lines = io.TextIOWrapper(file := io.BytesIO(content), "utf-8", newline="\n")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows = (_cut_alone(line, separator) for line in lines) if quotes == "line" else reader
    done, end = 0, content[-200:].decode(errors="ignore").rstrip()
    while True:
        progress(file.tell() / len(content))
        batch: list[Row] = []
        before = reader.line_num
        try:
            batch.extend(islice(rows, min(done + 1, BATCH_ROWS)))
        except csv.Error:
            raise _stray_quote(done + len(batch) + 1) from None
        if not batch:
            return
        if len(batch[0]) > MAX_COLUMNS:
            raise InputError(f"row {done + 1:,}: has more than {MAX_COLUMNS:,} columns")
        is_uneven = reader.line_num - before > len(batch) or "\n" in "".join(batch[-1][-1:])
        for number, row in enumerate(batch if is_uneven and not quotes else (), done + 1):
            if _swallows_rows(row, separator, end):
                raise _stray_quote(number)
        yield batch
        done += len(batch)


def _separator(lines: list[str]) -> str:
    """The separator that cuts the most lines, and cuts them the most evenly."""

    def widths(separator: str) -> list[int]:
        return [len(_cut_alone(f"{line}\n", separator)) for line in lines]

    def score(separator: str) -> int:
        found = widths(separator)
        cut = Counter(width for width in found if width > 1)
        is_enough = cut.total() >= max(min(2, len(found)), len(found) / 3)
        return cut.total() + max(cut.values()) if is_enough else 0

    # Ties go to the first: commas may be decimal marks.
    if score(best := max("\t;|,", key=score)):
        return best
    spaced = widths(" ")
    body = spaced[len(spaced) // 2 :]
    return " " if min(body) > 1 and len(set(body)) == 1 and len(spaced) > 1 else _ONE_COLUMN


def _tape_start(lines: list[str]) -> int | None:
    """The number of title lines above typed readings, or None if the lines are a table."""

    def is_readings(line: str) -> bool:
        words = set(map(word_of, set(tape_entries(line))))
        return not words.isdisjoint(KNOWN) and words <= KNOWN | MISSING

    if len(lines) == 1:
        words = list(map(word_of, tape_entries(lines[0])))
        is_tape = len(set(words)) < len(words) or 2 * len(KNOWN.intersection(words)) > len(words)
        return 0 if is_tape or is_readings(lines[0]) else None
    start = next((index for index, line in enumerate(lines[:5]) if is_readings(line)), None)
    if start is None or any(re.search(r"[,;|\t]\S", line) for line in lines[:start]):
        return None
    body = "\n".join(lines[start:])
    cuts = {len(re.findall("[,;|\t]", line)) for line in lines[start:]}
    is_grid = len(lines) - start > 1 and len(cuts) == 1 and cuts != {0}
    has_header = start > 0 and len(lines[start - 1].split(",")) == len(lines[start].split(",")) > 1
    is_several_a_line = len(tape_entries(body)) >= 1.5 * (len(lines) - start)
    return start if is_several_a_line and not (is_grid or has_header or is_table(body)) else None


def _table(text: str, separator: str, quotes: str | None, unit: str = "row") -> Sheet:
    for start in range(0, len(text) - _MAX_LINE, _MAX_LINE // 8):
        if text.find("\n", start, start + _MAX_LINE) < 0:
            raise InputError(f"a line is longer than the limit of {_MAX_LINE:,} characters")
    is_abrupt = not text.endswith("\n")
    content = (text + "\n" * is_abrupt).encode(errors="replace")
    return Sheet(
        "", partial(_batches, content, separator, quotes), unit, is_abrupt, separator == " "
    )


def _sheet(text: str, choices: Choices) -> Sheet:
    separator = choices.separator
    if text.startswith("```") or ("|" in text[:200] and _RULE.search(text, 0, 2000)):
        text = _RULE.sub("", text)
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = separator or declared[1], text[declared.end() :]
    # However wide a table is, its first few rows are needed.
    first = text[: 2**16 + 3 * text.find("\n", 0, _MAX_LINE)].strip("\n ").split("\n", 100)[:100]
    if not (lines := [line.strip(" ") for line in first if line.strip()]):
        raise InputError("the file is empty")
    # A spreadsheet that opened each line as one cell saves it in quotation marks.
    if len(lines) > 1 and all(map(_WRAPPED_ROW.fullmatch, lines)):
        text = re.sub(r'(?m)^"|"$', "", text).replace('""', '"')
        lines = [line[1:-1].replace('""', '"') for line in lines]
    if separator is None and (titles := _tape_start(lines)) is not None:
        body = text.partition(lines[titles - 1])[2] if titles else text
        title = [" ".join(lines[:titles]).replace('"', "")] if titles else []
        return _table("\n".join([*title, *tape_entries(body), ""]), _ONE_COLUMN, None, "entry")
    separator = separator or _separator([line for line in lines if line[:2] != "# "] or lines)
    return _table(text, separator, choices.quotes)


def book_of_text(text: str, choices: Choices) -> Book:
    if len(text) > MAX_MEGABYTES * 10**6:
        raise InputError(f"it is larger than the limit of {MAX_MEGABYTES} MB")
    if "\0" in text:
        raise InputError("it is binary, and neither text nor a workbook")
    if _DOCUMENT.match(text[:1000]):
        raise InputError("it is a document or JSON, not a table; save it as CSV or as a workbook")
    # Python's csv module on Windows often leaves CR CR LF.
    for line_end in ("\r\r\n", "\r\n", "\r") if "\r" in text else ():
        text = text.replace(line_end, "\n")
    # Files that were joined end to end hold a byte-order mark each.
    sheet = _sheet(text.replace("\ufeff", "").removesuffix("\x1a"), choices)
    return Book(("",), lambda name: sheet)


def book_of_text_bytes(content: bytes, choices: Choices) -> Book:
    try:
        text, encoding = decoded(content, choices.encoding)
    except InputError as error:
        raise Question(str(error), otherwise="--encoding its encoding, if it is text") from None
    is_certain = choices.encoding or encoding.lower().startswith(("utf", "ascii"))
    return replace(book_of_text(text, choices), detected_encoding="" if is_certain else encoding)

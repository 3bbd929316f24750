"""CSV, TSV and plain text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import decoded
from noisycoin.model.progress import Progress

from .choices import Choices, Question
from .grid import grid_of
from .sheets import BATCH_ROWS, MAX_COLUMNS, MAX_MEGABYTES, Book, Row, Sheet, sheet_of
from .tape import is_table, tape_entries
from .words import KNOWN, MISSING, word_of

_BLOCK = 2**16
_MAX_LINE = 2**21
_LINE_END = re.compile(r"\r{0,2}\n|\r")
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n])"?[ ,;\t]*(?=[\r\n])', re.IGNORECASE)
_CODE_FENCE = re.compile(r"```\w*(?=[\r\n])")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1a]")
_DOCUMENT = re.compile(r"\s*(<\?xml|<!doctype|<html|<table|\{\\rtf|%PDF|\[?\s*\{\s*\")", re.I)
_ONE_COLUMN = "\x1f"
"""A separator that no text holds."""


def _blocks(text: str, progress: Progress) -> Iterator[str]:
    """The text in whole lines, each ending in a plain line feed."""
    start = 0
    while start < len(text):
        progress(start / len(text))
        line_end = _LINE_END.search(text, start + _BLOCK)
        end = line_end.end() if line_end else len(text)
        if end - start > _MAX_LINE:
            raise InputError(f"a line is longer than the limit of {_MAX_LINE:,} characters")
        block = text[start:end]
        # Python's csv module on Windows often leaves CR CR LF.
        if "\r" in block:
            block = block.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        yield block
        start = end


def _is_padded(block: str, separator: str) -> bool:
    """Whether a cell starts with a space. Without those, a row of spaces is seen to be empty."""
    if " " not in block or separator == _ONE_COLUMN:
        return False
    return separator == " " or f"{separator} " in block or "\n " in f"\n{block}"


def _batches(text: str, separator: str, progress: Progress) -> Iterator[Sequence[Row]]:
    blocks = _blocks(text, progress)
    if '"' in text:
        yield from _parsed(chain.from_iterable(map(io.StringIO, blocks)), separator, 0)
        return
    done = 0
    for block in blocks:
        grid = None if _is_padded(block, separator) else grid_of(block, separator)
        if grid and grid.width <= MAX_COLUMNS:
            yield grid
        else:
            yield from _parsed(block.removesuffix("\n").split("\n"), separator, done)
        done += len(grid) if grid else block.count("\n")


def _parsed(lines: Iterable[str], separator: str, done: int) -> Iterator[Sequence[Row]]:
    """`done` counts the rows before these lines."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    size = 1
    while True:
        batch: list[Row] = []
        try:
            batch.extend(islice(reader, size))
        except csv.Error as error:
            cause = "a quotation mark is not closed; is the file cut short?"
            if "expected after" in str(error):
                cause = "a quotation mark is not closed, or text follows the closing one"
            elif "limit" in str(error):
                cause = f"a cell runs past {csv.field_size_limit():,} characters; is a quote open?"
            raise InputError(f"row {done + len(batch) + 1:,}: {cause}") from None
        if not batch:
            return
        if len(batch[0]) > MAX_COLUMNS:
            raise InputError(f"row {done + 1:,}: has more than {MAX_COLUMNS:,} columns")
        yield batch
        done += len(batch)
        size = BATCH_ROWS if len(batch[0]) < 500 else 10


def _listed(cells: list[str], progress: Progress) -> Iterator[Sequence[Row]]:
    for start in range(0, len(cells), BATCH_ROWS):
        progress(start / len(cells))
        yield list(zip(cells[start : start + BATCH_ROWS]))


def _separator(lines: list[str]) -> str:
    """The separator that cuts the most lines, and cuts them the most evenly."""

    def widths(separator: str) -> list[int]:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        return [len(row) for row in rows]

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
        entries = tape_entries(lines[0])
        return 0 if is_readings(lines[0]) or len(set(entries)) < len(entries) else None
    start = next((index for index, line in enumerate(lines[:5]) if is_readings(line)), None)
    if start is None or any(re.search(r"[,;|\t]\S", line) for line in lines[:start]):
        return None
    body = "\n".join(lines[start:])
    cuts = {len(re.findall("[,;|\t]", line)) for line in lines[start:]}
    is_grid = len(lines) - start > 1 and len(cuts) == 1 and cuts != {0}
    has_header = start > 0 and len(lines[start - 1].split(",")) == len(lines[start].split(",")) > 1
    is_several_a_line = len(tape_entries(body)) >= 1.5 * (len(lines) - start)
    return start if is_several_a_line and not (is_grid or has_header or is_table(body)) else None


def _sheet(text: str, separator: str | None) -> Sheet:
    if fence := _CODE_FENCE.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = separator or declared[1], text[declared.end() :]
    # However wide a table is, its first few rows are needed.
    first_end = _LINE_END.search(text, 0, _MAX_LINE)
    sample = text[: _BLOCK + (3 * first_end.end() if first_end else 0)]
    first = _LINE_END.split(sample.strip("\r\n "), maxsplit=100)[:100]
    lines = [line.strip(" ") for line in first if line.strip()]
    if not lines:
        raise InputError("the file is empty")
    if separator is None and (titles := _tape_start(lines)) is not None:
        body = text.partition(lines[titles - 1])[2] if titles else text
        title = [" ".join(lines[:titles])] if titles else []
        return replace(sheet_of("", partial(_listed, title + tape_entries(body))), unit="entry")
    if separator is None:
        separator = _separator([line for line in lines if line[:2] != "# "] or lines)
    sheet = sheet_of("", partial(_batches, text, separator))
    return replace(sheet, ends_abruptly=text[-1] not in "\r\n", is_spaced=separator == " ")


def book_of_text(text: str, separator: str | None = None) -> Book:
    if len(text) > MAX_MEGABYTES * 10**6:
        raise InputError(f"it is larger than the limit of {MAX_MEGABYTES} MB")
    if "\0" in text or len(_CONTROL.findall(text, 0, 2000)) > 1 + min(len(text), 2000) // 50:
        raise Question(
            "it is binary, and neither text nor a workbook",
            "if it is UTF-16 with no byte-order mark, give --encoding utf-16-le",
        )
    if _DOCUMENT.match(text[:1000]):
        raise InputError("it is a document or JSON, not a table; save it as CSV or as a workbook")
    sheet = _sheet(text.removeprefix("\ufeff").removesuffix("\x1a"), separator)
    return Book(("",), lambda name: sheet)


def book_of_text_bytes(content: bytes, choices: Choices) -> Book:
    try:
        text, encoding = decoded(content, choices.encoding)
    except InputError as error:
        advice = "save it as UTF-8, or name its encoding with --encoding"
        raise Question(str(error), advice) from None
    is_assumed = encoding == "cp1252" and not choices.encoding
    return replace(book_of_text(text, choices.separator), is_encoding_assumed=is_assumed)

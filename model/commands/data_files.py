"""The flags that say how to read a data file, and what a command prints about one."""

import codecs
from argparse import ArgumentParser, Namespace

from noisycoin.model.errors import InputError
from noisycoin.model.files.tables.choices import COUNT_ROLES, MEANING_FLAGS, SEPARATORS, Choices
from noisycoin.model.files.tables.importing import Preview
from noisycoin.model.files.tables.words import Meaning, listed, quoted, word_of
from noisycoin.model.pages.section import Section
from noisycoin.model.text.formatting import counted

_FLAGS = {flag: meaning for meaning, flag in MEANING_FLAGS.items()}
_ROLES = ("item", "rater", "gold", *COUNT_ROLES)
"""The flags that name a further column. The reader gives each back in `Readings.named`."""


def add_data_arguments(parser: ArgumentParser, *, needs_item: bool) -> None:
    add = parser.add_argument_group("data files").add_argument
    add("--item", metavar="COLUMN", required=needs_item, help="the column that names the items")
    if needs_item:
        add("--rater", metavar="COLUMN", help="who or what made each reading")
        add("--by-rater", action="store_true", help="stated priors are each column's own")
        add("--gold", metavar="COLUMN", help="the truth, where it is known; blank elsewhere")
    add(
        "--column",
        action="append",
        default=[],
        help="the column of readings: a name, or a position from 1; repeat it for several",
    )
    add("--all-columns", action="store_true", help="read every column of readings, row by row")
    purpose = "each row stands for this many readings; repeat it for a cross-table"
    add("--count", action="append", default=[], metavar="COLUMN", help=purpose)
    add("--tested", metavar="COLUMN", help="how many readings each row has")
    add("--positive", metavar="COLUMN", help="how many of them are ones")
    add("--negative", metavar="COLUMN", help="how many are zeros, in place of --tested")
    add("--no-counts", action="store_true", help="each row is one reading, whatever else it holds")
    for flag, meaning in _FLAGS.items():
        purpose = f"a value that counts as {meaning}; may be repeated"
        add(f"--{flag}", action="append", default=[], metavar="VALUE", help=purpose)
    add("--blank", choices=list(_FLAGS.values()), help="what an empty cell counts as")
    add("--sheet", help="a workbook's sheet: a name, or a position from 1")
    add("--header-row", type=int, metavar="ROW", help="the row of column names; 0 for none")
    add("--totals", choices=["skip", "read"], help="what to do with rows like totals or notes")
    add("--hidden", choices=["skip", "read"], help="what to do with a workbook's hidden rows")
    purpose = "a row to leave out; may be repeated"
    add("--skip-row", action="append", default=[], type=int, metavar="ROW", help=purpose)
    add("--quotes", choices=["line", "multiline"], help="whether a quoted cell may run over lines")
    add("--separator", help=f"one character, or {', '.join(SEPARATORS)}")
    add("--encoding", help="such as cp1251, where the one that is detected is wrong")


def _meanings(arguments: Namespace) -> dict[str, Meaning]:
    meanings: dict[str, Meaning] = {"": arguments.blank} if arguments.blank else {}
    for flag, meaning in _FLAGS.items():
        for value in getattr(arguments, flag):
            if (earlier := meanings.setdefault(word_of(value), meaning)) != meaning:
                raise InputError(f"--{flag}: {quoted(value)} already counts as {earlier}")
    return meanings


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise InputError(f"--encoding: {quoted(name)} is not a known text encoding") from None
    return codecs.lookup(name).name.removesuffix("-sig")


def choices_from(arguments: Namespace) -> Choices:
    separator = {**SEPARATORS, "\\t": "\t"}.get(arguments.separator, arguments.separator)
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise InputError(f"--separator: give one character, or one of {listed(SEPARATORS)}")
    return Choices(
        encoding=arguments.encoding and _encoding(arguments.encoding),
        separator=separator,
        sheet=arguments.sheet,
        header_row=arguments.header_row,
        columns=tuple(arguments.column),
        all_columns=arguments.all_columns,
        as_items=arguments.item is not None,
        named={
            role: given for role in _ROLES if (given := getattr(arguments, role, None)) is not None
        },
        counts=tuple(arguments.count),
        no_counts=arguments.no_counts,
        quotes=arguments.quotes,
        hidden=arguments.hidden,
        skip_rows=tuple(arguments.skip_row),
        totals=arguments.totals,
        meanings=_meanings(arguments),
    )


def source_section(found: Preview) -> Section:
    """How the file was read, so that nothing about it is taken on trust."""
    lines = [f"Read {', '.join(found.place)}."]
    assert found.data
    if found.counts:
        lines.append(f"Each row stands for {' + '.join(c.label for c in found.counts)} readings.")
    totals = (found.data.successes, found.data.failures, found.data.missing)
    for meaning, total in zip(_FLAGS.values(), totals, strict=True):
        values = [value for value in found.values if value.meaning == meaning]
        spelt = f" ({listed(quoted(value.text) for value in values)})" if values else ""
        lines.append(f"Counted as {meaning}: {total:,}{spelt}")
    if found.items and (item := found.named.get("item")):
        lines.append(f"{counted(len(found.items.names), 'item')}, named in {item.label}.")
    if found.items and not found.items.raters and (rater := found.unused("rater")):
        lines.append(f"The raters may be in {rater.label}: denoise --rater tells them apart.")
    source = {
        "sheet": (found.sheet and found.sheet.name) or None,
        "header_row": found.header_row,
        "columns": [column.index + 1 for column in found.chosen],
        "values": [
            {"value": value.text, "meaning": value.meaning, "count": value.count}
            for value in found.values
        ],
        "notes": found.notes,
    }
    return Section("The file", {"source": source}, lines + found.notes)

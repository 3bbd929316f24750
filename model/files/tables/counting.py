"""From coded cells to the blocks of a scenario."""

from itertools import compress
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from noisycoin.model.blocks.data import Data, data_from_readings
from noisycoin.model.blocks.fields import MAX_NAME
from noisycoin.model.blocks.items import ItemCounts
from noisycoin.model.errors import InputError
from noisycoin.model.numerics.arrays import Ints

from .scanning import SKIPPED, Cells, check_item_count
from .values import Value

_MARKS = {"one": ord("1"), "zero": ord("0")}


def _marks(cells: Cells, values: list[Value]) -> bytearray:
    """Each cell as "1" or "0", or as a null byte if it is neither."""
    table = bytearray(256)
    for value in values:
        for code in value.codes:
            table[code] = _MARKS.get(value.meaning or "", 0)
    return cells.codes.translate(table)


def _missing(values: list[Value]) -> int:
    return sum(value.count for value in values if value.meaning == "missing")


def data_of(cells: Cells, values: list[Value]) -> Data:
    return data_from_readings(_marks(cells, values).replace(b"\0", b"").decode(), _missing(values))


def _named(cells: Cells, is_kept: NDArray[np.bool_]) -> tuple[list[str], Ints]:
    """The names, in the order that they appear, and the place among them of each row's item."""
    if not cells.item_codes:
        check_item_count(int(is_kept.sum()))
        rows = np.flatnonzero(is_kept) + cells.first_row
        return [f"row {row}" for row in rows.tolist()], np.arange(len(rows))
    codes = np.concatenate(cells.item_codes)[: cells.rows][is_kept]
    is_used = np.bincount(codes) > 0
    names = list(map(str.strip, compress(cells.item_names, is_used.tolist())))
    if not "".join(names).isascii():
        names = [normalize("NFC", name) for name in names]
    places = (np.cumsum(is_used) - 1)[codes]
    if not all(names) or max(map(len, names)) > MAX_NAME:
        bad = next(n for n, name in enumerate(names) if not 0 < len(name) <= MAX_NAME)
        row = cells.first_row + np.flatnonzero(is_kept)[np.argmax(places == bad)]
        cause = f"a name of more than {MAX_NAME} characters" if names[bad] else "no name"
        raise InputError(f"row {row:,}: the item has {cause}")
    if len(set(names)) == len(names):
        return names, places
    merged = {name: place for place, name in enumerate(dict.fromkeys(names))}
    return list(merged), np.array([merged[name] for name in names])[places]


def items_of(cells: Cells, values: list[Value]) -> ItemCounts:
    """Rows with the same name are the same item."""
    is_kept = np.frombuffer(cells.codes, np.uint8)[:: len(cells.columns)] != SKIPPED
    marks = np.frombuffer(_marks(cells, values), np.uint8).reshape(cells.rows, -1)
    marks = marks.compress(is_kept, axis=0)
    names, places = _named(cells, is_kept)
    readings, successes = (
        tuple(np.bincount(places, counted.sum(axis=1, dtype=float)).astype(int).tolist())
        for counted in (marks > 0, marks == _MARKS["one"])
    )
    try:
        return ItemCounts(tuple(names), readings, successes, _missing(values))
    except ValueError as error:
        raise InputError(str(error)) from None

"""From coded cells to the blocks of a scenario."""

import unicodedata

import numpy as np

from ..blocks.data import Data, data_from_readings
from ..blocks.items import ItemCounts
from ..errors import InputError
from .scanning import SKIPPED, Cells, check_item_count
from .values import Value
from .words import quoted

_MARKS = {"one": ord("1"), "zero": ord("0")}
_MAX_NAME = 200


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


def items_of(cells: Cells, values: list[Value]) -> ItemCounts:
    """The items in the order that they appear. Rows with the same name are the same item."""
    marks = np.frombuffer(_marks(cells, values), np.uint8).reshape(cells.rows, -1)
    is_kept = np.frombuffer(cells.codes, np.uint8)[:: len(cells.columns)] != SKIPPED
    if cells.item_codes:
        spelt, codes = list(cells.item_names), np.frombuffer(cells.item_codes, np.intc)
    else:
        check_item_count(int(is_kept.sum()))
        codes = np.cumsum(is_kept)
        spelt = ["", *(f"row {row}" for row in np.flatnonzero(is_kept) + cells.first_row)]
    numbers: dict[str, int] = {}
    merged = np.zeros(len(spelt), np.intc)
    for code in np.flatnonzero(np.bincount(codes[is_kept])).tolist():
        name = unicodedata.normalize("NFC", spelt[code].strip())
        if not 0 < len(name) <= _MAX_NAME:
            row = cells.first_row + int(np.argmax(codes == code))
            too_long = f"name {quoted(name)} is longer than {_MAX_NAME} characters"
            raise InputError(f"row {row:,}: the item{f'’s {too_long}' if name else ' has no name'}")
        merged[code] = numbers.setdefault(name, len(numbers))
    items, marks = merged[codes[is_kept]], marks[is_kept]

    def totals(is_counted: np.ndarray) -> tuple[int, ...]:
        return tuple(np.bincount(items, is_counted.sum(axis=1)).astype(int).tolist())

    readings, successes = totals(marks > 0), totals(marks == ord("1"))
    try:
        return ItemCounts(tuple(numbers), readings, successes, _missing(values))
    except ValueError as error:
        raise InputError(str(error)) from None

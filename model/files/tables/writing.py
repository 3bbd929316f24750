"""The one CSV writer."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[-+](\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|[-+]")


def _as_text(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from running a cell as a formula."""
    is_formula = isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if is_formula else cell


def csv_bytes(
    header: Sequence[str], rows: Iterable[Sequence[object]], separator: str = ","
) -> bytes:
    """A table in UTF-8. Numbers keep every digit, and no text becomes a formula."""
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator)
    writer.writerow(map(_as_text, header))
    writer.writerows(map(_as_text, row) for row in rows)
    text = file.getvalue()
    # Excel needs the byte-order mark to show accents. Plain ASCII is better off without it.
    return text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace")

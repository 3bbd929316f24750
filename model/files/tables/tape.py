"""Readings as people type them: HTTH, H T T H, 1,0,0,1 or yes no no yes."""

import re
from collections import Counter
from itertools import chain

from noisycoin.model.blocks.data import Data, data_from_readings
from noisycoin.model.errors import InputError

from .words import KNOWN, MISSING, may_start_with_name, pair_of, quoted, word_of

MAX_CHARACTERS = 20_000_000

_SEPARATORS = str.maketrans(dict.fromkeys(",;|\"'[](){}，、\ufeff", " "))
_EMPTY_CELL = re.compile(r"([,;\t]) *(?=\1)")
_RUN = re.compile(r"[01?]+|[ht?]+|[yn?]+|[tf?]+|[-+?]+")
_DECIMAL_COMMAS = re.compile(r"[01],0+([;\t]+[01],0+)+")
_SMALL_NUMBERS = re.compile(r"((0|[1-9]\d{0,2})[\r\n]+){3,}")
_R_INDEX = re.compile(r"(?m)^ *\[\d+\](?= +[^ [])")
"""R prints each line of a vector after the position of its first entry."""
_JOINED = re.compile(r"\w+([-/]\w+)+")


class LooksLikeTable(InputError):
    """The text has columns, and the user must say which of them to read."""


def is_table(text: str) -> bool:
    """Whether the text came from a spreadsheet, or runs down in columns."""
    lines = [line.strip() for line in text[:50_000].splitlines() if line.strip()]
    if len(lines) < 2:
        # Among a spreadsheet's cells, 100 is a number and not three readings.
        return any("\t" in line and re.search(r"(?<![.,\d])\d\d", line) for line in lines)
    if any("\t" in line for line in lines):
        return True
    rows = [line.translate(_SEPARATORS).split() for line in lines]
    width, agreeing = Counter(map(len, rows)).most_common(1)[0]
    has_runs = all(len(token) > 2 and _RUN.fullmatch(token.lower()) for token in rows[0])
    return 1 < width < len(rows) and agreeing > 0.7 * len(rows) and not has_runs


def _words_in(token: str) -> list[str]:
    if (word := word_of(token)) not in MISSING and _JOINED.fullmatch(word):
        return [part for piece in re.findall(r"\w+", token) for part in _words_in(piece)]
    return list(word.upper()) if len(word) > 1 and _RUN.fullmatch(word) else [token]


def tape_entries(text: str) -> list[str]:
    """The text cut into single readings. What is not a reading stays whole."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"typed readings are limited to {MAX_CHARACTERS:,} characters")
    text = _R_INDEX.sub("", text).strip()
    if _DECIMAL_COMMAS.match(text):
        text = text.replace(",", ".")
    tokens = _EMPTY_CELL.sub(r"\1?", text).translate(_SEPARATORS).split()
    counts = Counter(tokens)
    # Among single digits, or down a column, 10 is a number or a slip, and not two readings.
    digits_stand_alone = counts["0"] + counts["1"] > max(len(tokens) / 2, 1)
    digits_stand_alone |= bool(_SMALL_NUMBERS.fullmatch(f"{text[:1000]}\n"))
    parts = {
        token: [token] if digits_stand_alone and token.isdigit() else _words_in(token)
        for token in counts
    }
    return list(chain.from_iterable(map(parts.__getitem__, tokens)))


def parse_tape(text: str) -> Data:
    """Reads typed or pasted readings. An empty text is no data."""
    if is_table(text):
        raise LooksLikeTable("This is a table: import it to choose a column.")
    entries = tape_entries(text)
    words = {entry: word_of(entry) for entry in dict.fromkeys(entries)}
    pair = pair_of(words.values())
    for entry, word in words.items():
        if word not in pair and word not in MISSING:
            cause = "does not match the other readings" if word in KNOWN else "is not a reading"
            raise InputError(
                f"{quoted(entry)} (entry {entries.index(entry) + 1:,}) {cause}. "
                "Use one pair, such as 1 and 0, H and T, or yes and no."
            )
    digits = {"one": "1", "zero": "0", "missing": ""}
    marks = {entry: digits[pair.get(word, "missing")] for entry, word in words.items()}
    readings = "".join(map(marks.__getitem__, entries))
    missing = len(entries) - len(readings)
    filled = sum(map(bool, map(str.strip, lines := text.splitlines())))
    # In a pasted column, a blank line is an empty cell.
    if filled == len(entries) > 1:
        has_ticks = len(lines) > filled and len(set(readings)) == 1
        if has_ticks or set(words.values()) - MISSING == {"t"} or may_start_with_name(entries):
            raise LooksLikeTable("This column leaves a doubt: import it to settle that.")
        missing += len(text.strip().splitlines()) - filled
    return data_from_readings(readings, missing)

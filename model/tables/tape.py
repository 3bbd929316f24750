"""Readings as people type them: HTTH, H T T H, 1,0,0,1 or yes no no yes."""

import re
from collections import Counter

from ..blocks.data import Data, data_from_readings
from ..errors import InputError
from .words import MISSING, PAIRS, pair_of, quoted, word_of

MAX_CHARACTERS = 20_000_000

_SEPARATORS = str.maketrans(dict.fromkeys(",;|\"'[](){}，、\ufeff", " "))
_RUN = re.compile(r"[01?]+|[ht?]+|[yn?]+|[tf?]+|[-+?]+")
_JOINED = re.compile(r"\w+([-/]\w+)+|[a-z]+\.|\d{3,}\.")


class LooksLikeTable(InputError):
    """The text has columns, and the user must say which of them to read."""


def _is_table(text: str) -> bool:
    lines = text.strip().splitlines()
    if len(lines) < 2:
        return False
    if "\t" in lines[0].strip():
        return True
    widths = {len(line.translate(_SEPARATORS).split()) for line in lines[:100]}
    is_spaced_runs = len(lines[0].split()[0]) > 3 and _RUN.fullmatch(lines[0].split()[0].lower())
    return len(widths) == 1 and 1 < min(widths) < len(lines) and not is_spaced_runs


def _words_in(token: str) -> list[str]:
    word = word_of(token)
    if word in MISSING:
        return [word]
    if _JOINED.fullmatch(word):
        return [part for piece in re.findall(r"\w+", word) for part in _words_in(piece)]
    return list(word) if _RUN.fullmatch(word) else [word]


def tape_marks(text: str) -> str:
    """The readings in order: 1, 0, or ? for a missing one."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The text is longer than the limit of {MAX_CHARACTERS:,} characters.")
    tokens = text.translate(_SEPARATORS).split()
    counts = Counter(tokens)
    words = {token: _words_in(token) for token in counts}
    pair = pair_of(word for parts in words.values() for word in set(parts))
    # Among single digits, 10 is a number or a slip, and not two readings.
    digits_stand_alone = counts["0"] + counts["1"] > max(len(tokens) / 2, 1)
    marks = dict.fromkeys(MISSING, "?") | {w: "01"[is_ == "one"] for w, is_ in pair.items()}
    for token, parts in words.items():
        is_number = digits_stand_alone and token.isdigit() and len(token) > 1
        if is_number or not marks.keys() >= set(parts):
            mixed = not is_number and any(other.keys() >= set(parts) for other in PAIRS)
            cause = "does not match the other readings" if mixed else "is not a reading"
            raise InputError(
                f"{quoted(token)} (entry {tokens.index(token) + 1:,}) {cause}. "
                "Use one pair, such as 1 and 0, H and T, or yes and no."
            )
    marked = {token: "".join(map(marks.__getitem__, parts)) for token, parts in words.items()}
    return "".join(map(marked.__getitem__, tokens))


def parse_tape(text: str) -> Data:
    """Reads typed or pasted readings. An empty text is no data."""
    if _is_table(text):
        raise LooksLikeTable("This is a table: import it to choose a column.")
    marks = tape_marks(text)
    lines = text.strip().splitlines()
    # A blank in a pasted column is an empty cell.
    blanks = sum(not line.strip() for line in lines)
    if blanks and len(lines) - blanks == len(marks):
        if len(set(marks)) == 1:
            raise LooksLikeTable("This is one value and blanks: import it to say what blanks mean.")
        return data_from_readings(marks.replace("?", ""), marks.count("?") + blanks)
    return data_from_readings(marks.replace("?", ""), marks.count("?"))

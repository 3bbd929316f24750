"""The words that people write for a one, a zero and a missing reading."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal

from noisycoin.model.text import formatting

Meaning = Literal["one", "zero", "missing"]
Pair = dict[str, Meaning]


def _pair(ones: str, zeros: str) -> Pair:
    pair: Pair = dict.fromkeys(ones.split(), "one")
    pair.update(dict.fromkeys(zeros.split(), "zero"))
    return pair


# A lone T is tails, so that a tape can be typed one toss at a time. Beside F, it is true.
PAIRS = (
    _pair("1", "0"),
    _pair("heads head h", "tails tail t"),
    _pair("yes y", "no n"),
    _pair("true t", "false f"),
    _pair("positive pos +", "negative neg -"),
)

KNOWN = frozenset(word for pair in PAIRS for word in pair)

_SPREADSHEET_ERRORS = ("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!")
MISSING = frozenset(
    {"", "na", "n/a", "<na>", "nan", "null", "missing", "?", ".", *_SPREADSHEET_ERRORS}
)

NUMBER = re.compile(r"[-+]?[\d.,:/ -]*\d%?")
"""Or a date, or a time."""

_WHOLE_NUMBER = re.compile(r"\+?(-?\d+)(,0{1,2}|\.0+)?(e\+?0+)?")
_TIDIED = str.maketrans("−–", "--", "\u200b\u200e\u200f\ufeff")


def word_of(cell: str) -> str:
    """A cell without its letter case, padding, full stop or a whole number's “.0”."""
    word = " ".join(unicodedata.normalize("NFKC", cell).translate(_TIDIED).casefold().split())
    word = word.removesuffix(".") or word
    whole = _WHOLE_NUMBER.fullmatch(word)
    return whole[1] if whole else word


def pair_of(words: Iterable[str]) -> Pair:
    """The common pair that covers most of the words. It is empty if none covers any."""
    listed = list(words)
    best = max(PAIRS, key=lambda pair: sum(word in pair for word in listed))
    return best if any(word in best for word in listed) else {}


def may_start_with_name(words: Sequence[str]) -> bool:
    """Whether the first reading may be the column's name, as Heads may be above H and T."""
    first, rest = words[0], set(words[1:])
    pair = pair_of(words)
    return first in pair and first not in rest and pair[first] in map(pair.get, rest)


def starts_with_other_capitals(cells: Sequence[str]) -> bool:
    """Whether the first cell stands apart, as "Positive" does above "positive" and "negative"."""
    first, below = cells[0].strip(), set(map(str.strip, cells[1:]))
    is_twin = len(below) == 2 and word_of(first) in map(word_of, below)
    return is_twin and len(first) > 4 and first.isalpha() and first not in below


def quoted(cell: str) -> str:
    """A user's text, made short and printable for a message."""
    text = "".join(letter if letter.isprintable() else "�" for letter in " ".join(cell.split()))
    return "a blank" if not text else f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"


def listed(texts: Iterable[str], most: int = 6) -> str:
    """Such as "a, b and c", or "a, b and 5 more"."""
    parts = list(texts)
    if len(parts) > most:
        parts[most - 1 :] = [f"{len(parts) - most + 1:,} more"]
    return formatting.listed(parts) if parts else ""

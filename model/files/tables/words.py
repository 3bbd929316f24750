"""The words that people write for a one, a zero and a missing reading."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal

from noisycoin.model.text import formatting

Meaning = Literal["one", "zero", "missing"]
Pair = dict[str, Meaning]

# Heads come before true, so that typed tosses may start with T.
_PAIRS = {
    "1": "0",
    "heads,head,h": "tails,tail,t",
    "yes,y,ja,oui,sí": "no,n,nein,non",
    "true,t,wahr,vrai": "false,f,falsch,faux",
    "positive,pos,positiv,positif,positivo": "negative,neg,negativ,négatif,negativo",
    "present,presence": "absent,absence",
    "+": "-",
    "pass,passed": "fail,failed",
    "detected": "not detected,undetected",
    "correct": "incorrect",
}
PAIRS: list[Pair] = [
    {word: "one" if word in ones.split(",") else "zero" for word in f"{ones},{zeros}".split(",")}
    for ones, zeros in _PAIRS.items()
]
KNOWN = frozenset(word for pair in PAIRS for word in pair)

_SPREADSHEET_ERRORS = ("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!")
MISSING = frozenset(
    {"", "na", "n/a", "<na>", "nan", "null", "missing", "?", ".", *_SPREADSHEET_ERRORS}
)

NUMBER = re.compile(r"[-+<>.,]*\d[-+\d.,:/ etz]*(%|[ap]m|\([\d., ]+%\))?")
"""Or a date, a time, or a count with its share."""

_WHOLE_NUMBER = re.compile(r"\+?(-?\d+|(?=[.,]0))(,0{1,2}|\.0+)?(e\+?0+)?")
_COUNT = re.compile(r"\d{1,15}|[1-9]\d{0,2}(?P<mark>[,.' ])\d{3}((?P=mark)\d{3}){0,3}")
_TIDIED = str.maketrans("−–", "--", "\u200b\u200e\u200f\ufeff")


def word_of(cell: str) -> str:
    """A cell without its letter case, padding, full stop or a whole number's “.0”."""
    word = " ".join(unicodedata.normalize("NFKC", cell).translate(_TIDIED).casefold().split())
    word = word.removesuffix(".") or word
    whole = _WHOLE_NUMBER.fullmatch(word)
    return (whole[1] or "0") if whole else word


def count_of(cell: str) -> int | None:
    """A whole number of things, as in 1206, 1,206 or 1 206."""
    if re.fullmatch(r"\d(\.\d+)?[eE]\+?0?\d", cell.strip()):
        return int(float(cell)) if float(cell).is_integer() else None
    # In a count, 1.000 is a thousand.
    forms = filter(_COUNT.fullmatch, (" ".join(cell.split()), word_of(cell)))
    return next((int(re.sub(r"\D", "", form)) for form in forms), None)


def is_datum(word: str) -> bool:
    """Whether it is a number or a reading, as a heading's words are not."""
    return (word in KNOWN and word != "-") or bool(NUMBER.fullmatch(word))


def pair_of(words: Iterable[str]) -> Pair:
    """The common pair that covers most of the words. It is empty if none covers any."""
    listed = list(words)
    best = max(PAIRS, key=lambda pair: sum(word in pair for word in listed))
    return best if any(word in best for word in listed) else {}


def may_start_with_name(cells: Sequence[str]) -> bool:
    """Whether the first is spelt unlike the rest, as Heads is above H, or pandas's 0 above 1.0."""
    first, *below = map(str.strip, cells)
    pair, word = pair_of(map(word_of, cells)), word_of(first)
    spellings = {cell for cell in set(below) if word_of(cell) in pair}
    if first in ("0", "1"):
        return bool(spellings) and spellings <= {"0.0", "1.0"}
    others = {cell for cell in spellings if pair[word_of(cell)] == pair.get(word)}
    return first.isalpha() and len(first) > 1 and len(others) == 1 and first not in others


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

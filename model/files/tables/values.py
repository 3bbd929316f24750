"""Which of a column's values are ones, zeros and missing."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from noisycoin.model.text.formatting import counted

from .choices import Question
from .scanning import SKIPPED, Cells
from .words import MISSING, Meaning, Pair, listed, pair_of, quoted, word_of

_OPPOSITE: dict[Meaning, Meaning] = {"one": "zero", "zero": "one"}
_STEP = 2**20


@dataclass
class Value:
    """All the spellings of one word."""

    word: str
    text: str
    """As it is first spelt."""
    row: int
    """Where it first appears."""
    count: int
    codes: list[int]
    meaning: Meaning | None = None
    """None until the user says."""


def _pair(words: list[str], given: Mapping[str, Meaning]) -> Pair:
    """The common pair among the words, turned round if the user says so."""
    sides = {word: meaning for word, meaning in given.items() if meaning != "missing" and word}
    pair = pair_of([*words, *(word for word in sides if word not in words)])
    agreed = {pair[word] == meaning for word, meaning in sides.items() if word in pair}
    if agreed == {False}:
        return {word: _OPPOSITE[meaning] for word, meaning in pair.items()}
    # Among M and F, or 1 and 2, a lone character is not the common pair's.
    unsaid = [word for word in words if word not in sides]
    is_other_pair = not agreed and len(words) == 2 and [len(word) for word in unsaid] == [1]
    return {} if len(agreed) == 2 or is_other_pair else pair


def _assign(values: list[Value], given: Mapping[str, Meaning]) -> None:
    present = [v for v in values if given.get(v.word, "missing" * (v.word in MISSING)) != "missing"]
    pair = _pair([value.word for value in present if value.word], given)
    for value in values:
        usual = "missing" if value.word in MISSING else pair.get(value.word)
        value.meaning = given.get(value.word) or usual
    if len(present) == 2:
        named = {meaning for word, meaning in given.items() if word}
        for value, other in (present, present[::-1]):
            said = given.get(other.word)
            if value.meaning is None and said and _OPPOSITE[said] not in named:
                value.meaning = _OPPOSITE[said]
    is_one_sided = len({value.meaning for value in present}) == 1
    for value in values:
        if value.word == "" and "" not in given and is_one_sided:
            value.meaning = None


def values_of(cells: Cells, given: Mapping[str, Meaning]) -> list[Value]:
    """The values in the order that they appear, with the meanings that are beyond doubt."""
    codes = np.frombuffer(cells.codes, np.uint8)
    counts = np.zeros(256, np.int64)
    for start in range(0, len(codes), _STEP):
        counts += np.bincount(codes[start : start + _STEP], minlength=256)
    firsts = sorted(
        (cells.codes.index(code), text, code)
        for text, code in cells.spellings.items()
        if code != SKIPPED and counts[code]
    )
    found: dict[str, Value] = {}
    for position, text, code in firsts:
        word = word_of(text)
        value = found.setdefault(word, Value(word, text.strip(), cells.row_of(position), 0, []))
        value.count += int(counts[code])
        value.codes.append(code)
    values = list(found.values())
    _assign(values, given)
    return values


def check_settled(values: list[Value], given: Mapping[str, Meaning], unit: str) -> None:
    """Raises the first question that the values leave open."""
    words = [value.word for value in values]
    present = [value for value in values if value.word not in MISSING]
    texts = listed(quoted(value.text) for value in present)
    ones = {word for word, meaning in given.items() if meaning == "one"}
    if not present and all(value.meaning == "missing" for value in values):
        raise Question("it holds no readings", "choose another column with --column")
    if ones and ones.isdisjoint(words) and ones.isdisjoint(_pair(words, given)):
        raise Question(
            f"{listed(map(quoted, sorted(ones)))} is not among its values, {texts}",
            "give --success one of them",
        )
    unsettled = [value for value in values if value.meaning is None]
    strangers = [value for value in unsettled if value.word]
    if strangers and not any(value.meaning in _OPPOSITE for value in values) and len(present) < 3:
        blanks = " and blanks" if "" in words and len(present) == 1 else ""
        raise Question(
            f"it holds {texts}{blanks}, and which of them counts as a one is not known",
            "name it with --success VALUE"
            + (", and give --blank zero or missing" if blanks else ""),
        )
    if strangers:
        places = listed((f"{quoted(v.text)} ({unit} {v.row:,})" for v in strangers), most=4)
        hint = ", or --header-row ROW if it is a heading" if strangers[0] is values[0] else ""
        raise Question(
            f"{places} {'is' if len(strangers) == 1 else 'are'} not known as one, zero or missing",
            f"map it with --success VALUE, --failure VALUE or --missing VALUE{hint}",
        )
    if unsettled:
        blank = unsettled[0]
        other = "one" if any(value.meaning == "zero" for value in values) else "zero"
        raise Question(
            f"it holds only {texts} and {counted(blank.count, 'blank')}, from {unit} "
            f"{blank.row:,}, and a blank could mean {other} or missing",
            f"give --blank {other} or --blank missing",
        )

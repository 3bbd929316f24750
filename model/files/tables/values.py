"""Which values are ones, zeros and missing. A side comes only from a common pair or the user."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from noisycoin.model.text.formatting import counted

from .choices import Answer, Question
from .column import Column
from .words import MISSING, Meaning, Pair, listed, pair_of, quoted, word_of

_OPPOSITE: dict[Meaning, Meaning] = {"one": "zero", "zero": "one"}
_MAX_VALUES = 250
SIDES = {"one": 1, "zero": 0, "missing": -1}


@dataclass
class Value:
    """All the spellings of one word."""

    word: str
    text: str
    """As it is first spelt."""
    row: int
    """Where it first appears."""
    count: int = 0
    meaning: Meaning | None = None
    """None until the user says."""


def _pair(words: list[str], given: Mapping[str, Meaning]) -> Pair:
    """The common pair among the words, turned round if the user says so."""
    sides = {word: meaning for word, meaning in given.items() if meaning != "missing" and word}
    pair = pair_of(both := dict.fromkeys([*words, *sides]))
    agreed = {pair[word] == meaning for word, meaning in sides.items() if word in pair}
    held = [word for word in both if word in pair]
    # Alone, T may be true or tails. Beside M or 2, F or 1 is not the common pair's.
    is_lone = len(held) == 1 and len(held[0]) == 1 and (held == ["t"] or len(words) > 1)
    if is_lone or len(agreed) == 2:
        return {}
    return {word: _OPPOSITE[side] for word, side in pair.items()} if agreed == {False} else pair


def values_of(
    columns: list[Column], is_read: NDArray[np.bool_], first_row: int, given: Mapping[str, Meaning]
) -> list[Value]:
    """The values in the order that they appear, with the meanings that are beyond doubt."""
    spellings = []
    for column in columns:
        if column.codes is None or len(column.texts) > _MAX_VALUES:
            cause = f"it holds more than {_MAX_VALUES} different values"
            raise Question(cause, otherwise="--column the column of readings")
        for code, count in enumerate(np.bincount(column.codes[is_read]).tolist()):
            if count:
                row = first_row + int(((column.codes == code) & is_read).argmax())
                spellings.append((row, column.index, column.texts[code], count))
    found: dict[str, Value] = {}
    for row, _, text, count in sorted(spellings):
        found.setdefault(word := word_of(text), Value(word, text.strip(), row)).count += count
    usual: Pair = dict.fromkeys(MISSING, "missing")
    present = [word for word in found if word and {**usual, **given}.get(word) != "missing"]
    meanings = {**usual, **_pair(present, given), **given}
    if "" not in given and len({meanings.get(word, word) for word in present}) == 1:
        del meanings[""]
    for value in found.values():
        value.meaning = meanings.get(value.word)
    return list(found.values())


def sides_of(column: Column, values: list[Value]) -> NDArray[np.int8]:
    """Each row's reading as 1 or 0, or −1 where it is missing."""
    sides = {value.word: SIDES[value.meaning or "missing"] for value in values}
    return np.array([sides.get(word_of(text), -1) for text in column.texts], np.int8)[column.codes]


def check_settled(values: list[Value], given: Mapping[str, Meaning], unit: str) -> None:
    """Raises the first question that the values leave open."""
    present = [value for value in values if value.word not in MISSING]
    words, texts = [v.word for v in present], listed(quoted(v.text) for v in present)
    if not present and all(value.meaning == "missing" for value in values):
        raise Question("it holds no readings", otherwise="--column another column")
    absent = {word for word, side in given.items() if side == "one"} - {*words, *MISSING}
    if absent and given.keys().isdisjoint(words) and absent.isdisjoint(_pair(words, given)):
        cause = f"{listed(map(quoted, sorted(absent)))} is not among its values, {texts}"
        raise Question(cause, otherwise="--success one of them")
    unsettled = sorted((v for v in values if v.meaning is None), key=lambda value: not value.word)
    if not unsettled:
        return
    first = unsettled[0]
    answers = [Answer(f"{quoted(first.text)} is {m}", meanings={first.word: m}) for m in SIDES]
    if not first.word:
        blanks = f"{counted(first.count, 'blank')}, from {unit} {first.row:,}"
        cause = f"it holds only {texts} and {blanks}, and a blank could be a reading or missing"
        raise Question(cause, *answers)
    if len(unsettled) == 2 and not any(value.meaning in _OPPOSITE for value in values):
        answers[:2] = [
            Answer(
                f"{quoted(one.text)} is one, {quoted(zero.text)} zero",
                meanings={one.word: "one", zero.word: "zero"},
            )
            for one, zero in (unsettled, unsettled[::-1])
        ]
    if first is values[0] and first.count == 1 and len(values) > 2:
        answers.append(Answer("it is the column's name", header_row=first.row))
    strangers = [value for value in unsettled if value.word]
    places = listed((f"{quoted(v.text)} ({unit} {v.row:,})" for v in strangers), most=4)
    cause = f"{places} {'is' if len(strangers) == 1 else 'are'} not known as one, zero or missing"
    more = "--success, --failure or --missing for each value" * (len(unsettled) > 1)
    raise Question(cause, *answers, otherwise=more)

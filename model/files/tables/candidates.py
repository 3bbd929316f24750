"""Which columns hold the readings. One is chosen unaided only where no other could be meant."""

import re

from . import headings
from .choices import Answer, Choices, Question
from .column import Column, labels
from .counts import count_answers
from .words import KNOWN, NUMBER

_FEW = 4
_MOST_ANSWERS = 4


def _is_design(column: Column) -> bool:
    """Whether its values are numbered labels or take turns, as plates and raters do."""
    shapes = {re.sub(r"\d+", "#", word) for word in column.counts}
    is_numbered = len(shapes) == 1 and bool(re.search(r"[^\W\d].*#", min(shapes)))
    return is_numbered or (column.rounds >= 3 and len(column.sample) >= 8)


def could_hold_readings(column: Column) -> bool:
    """Whether it has a few values that recur, in any words, perhaps with slips among them."""
    counts = column.counts
    if column.is_serial or not counts:
        return False
    if column.has_common_pair or any(len(word) > 1 for word in KNOWN.intersection(counts)):
        return True
    commonest, most = counts.most_common(1)[0]
    if column.is_named(headings.CONTEXT) or _is_design(column):
        return False
    if NUMBER.fullmatch(commonest) and len(commonest) > 1:
        return False
    # Measurements beside a word, such as "Undetermined", are results too.
    numbers = sum(bool(NUMBER.fullmatch(word)) for word in counts)
    words = len(counts) - numbers
    is_tick = len(counts) == 1 and not all(map(str.strip, column.sample))
    is_few = len(counts) <= _FEW or column.is_mostly({w for w, _ in counts.most_common(2)}, 0.6)
    return is_tick or (most > 1 and is_few) or (0 < words <= 2 <= numbers)


def _alike(found: list[Column], columns: list[Column]) -> list[Column]:
    """The columns in the same words or under the same name, so that a slip drops no repeat."""
    words = {word for column in found for word, _ in column.counts.most_common(2)}
    stems = {headings.stem(column.name) for column in found if column.name}

    def is_alike(column: Column) -> bool:
        others = column.counts.keys() - words
        shares = len(others) < len(column.counts) <= _FEW and not any(map(NUMBER.match, others))
        return (shares or column.is_mostly(words)) and not column.is_serial

    stems -= {"#"} if len(found) == 1 else set()
    taken = set(found)
    return [c for c in columns if c in taken or headings.stem(c.name) in stems or is_alike(c)]


def _are_repeats(columns: list[Column]) -> bool:
    """Whether the columns are plainly readings of one kind: named alike, and in the same words."""
    words = {word for column in columns for word in column.counts}
    is_one_kind = len(words) <= 2 or all(c.has_common_pair for c in columns if c.counts)
    is_key = columns[0].is_named(headings.ANSWER_KEY)
    return is_one_kind and len({headings.stem(c.name) for c in columns}) == 1 and not is_key


def choose_columns(free: list[Column], item: Column | None, choices: Choices) -> list[Column]:
    """`free` are the columns that have no other role."""
    if len(free) == 1:
        return free
    possible = list(filter(could_hold_readings, free))
    sides = {word for word, meaning in choices.meanings.items() if word and meaning != "missing"}
    holding = [c for c in free if sides & c.counts.keys() and not c.is_serial]
    holding = list(filter(could_hold_readings, holding)) or holding
    found = holding or [column for column in possible if column.has_common_pair] or possible
    alike = _alike(found, free)
    is_wide = choices.as_items and (item is None or not item.has_repeats)
    if alike and (choices.all_columns or (is_wide and _are_repeats(alike) and len(alike) > 1)):
        return alike
    results = {c for c in free if c.is_named(headings.RESULT) and not c.is_serial}
    is_plain = any(c in results and c.has_common_pair for c in found)
    rivals = [c for c in possible if not is_plain or KNOWN & c.counts.keys() - {"f", "n", "t", "h"}]
    meant = {*found, *(alike if is_wide else ()), *(() if holding else (*rivals, *results))}
    offered = [column for column in free if column in meant]
    # A column that never varies, or says who or where, may only stand beside the real results.
    if len(offered) == 1:
        is_constant = len(offered[0].counts) == 1 and offered[0] not in results
        is_aside = is_constant or offered[0].is_named(headings.CONTEXT, headings.ANSWER_KEY)
        if holding or len(free) < 3 or not is_aside:
            return offered
    # Two words beside a column of numbers are the values of a table of counts.
    kinds = [(column.is_numeric, len(column.counts), column.has_repeats) for column in free]
    if not offered and kinds == [(False, 2, False), (True, 2, False)]:
        return free[:1]
    answers = [
        Answer(f"read {column.label}", columns=(column.reference,))
        for column in sorted(offered, key=lambda c: c not in results)[:_MOST_ANSWERS]
    ]
    stem = alike[1:] and headings.stem(alike[1].name)
    series = [column for column in alike if headings.stem(column.name) == stem]
    if 1 < len(series) < len(alike) < 100:
        answers.append(Answer(f"read {labels(series)}", columns=tuple(c.reference for c in series)))
    words = [word for column in alike for word in column.counts]
    if len(alike) > 1 and len(set(words)) < max(len(words), 3):
        answers.append(Answer(f"read all {len(alike):,} that are alike", all_columns=True))
    if not choices.counts:
        answers += count_answers(free)
    cause = f"the readings could be in {labels(offered)}"
    if len(offered) < 2:
        used = labels([column for column in free if column not in meant])
        but = f"only {offered[0].label} has" if offered else "no column has"
        cause = f"{but} just two values, beside {used}" if used else "there are no readings"
    raise Question(cause, *answers, otherwise="--column for each column of readings")

"""Putting the product's text into a scenario's own words.

Text is written about "ones" and "zeros", and is translated where it is shown, as `gettext` would.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from .fields import Block
from .outcomes import UNNAMED, Outcomes
from .scenario import Scenario

Wording = Callable[[str], str]

_PHRASES = re.compile(
    r"\b(?P<plural>[Oo]nes|[Zz]eros)\b"
    r"|(?<![\w.,])(?P<lead>1|[Aa]) (?P<singular>one|zero)\b(?!-)"
    r"|\b(?P<verb>[Rr]eads?(?: as)?|true|[Aa]|(?<=true [01] )as) "
    r"(?P<digit>[01])(?!\w|[.,]\d| −| time)"
)
_NAME_FIELDS = ("name", "names")


def unchanged(text: str) -> str:
    """The wording of a scenario that names neither outcome."""
    return text


def wording(scenario: Scenario) -> Wording:
    """The function that turns "8 ones" into "8 positives", and "reads 1" into "reads positive".

    Formulas such as "T = 1" stay as they are, and so do the names that the user gave to things.
    """
    if scenario.outcomes == UNNAMED:
        return unchanged
    return _wording(scenario.outcomes, tuple(_names_with_phrases(scenario)))


def _names_with_phrases(block: Block) -> Iterator[str]:
    """The user's names that a translation would alter, such as a group called "Little ones"."""
    for field in block.__struct_fields__:
        value = getattr(block, field)
        members = value if isinstance(value, tuple) else (value,)
        if field in _NAME_FIELDS:
            yield from _with_phrases(members)
        elif members and isinstance(members[0], Block):
            for member in members:
                yield from _names_with_phrases(member)


@lru_cache(maxsize=64)
def _with_phrases(names: tuple[str, ...]) -> list[str]:
    return list(filter(_PHRASES.search, names))


@lru_cache(maxsize=4)
def _wording(outcomes: Outcomes, kept: tuple[str, ...]) -> Wording:
    longest_first = sorted(set(kept), key=len, reverse=True)
    pattern = re.compile("|".join([*map(re.escape, longest_first), _PHRASES.pattern]))
    return partial(pattern.sub, partial(_translated, outcomes))


def _translated(outcomes: Outcomes, found: re.Match[str]) -> str:
    word = found["plural"] or found["singular"] or found["digit"]
    name = word and outcomes.given(int(word[0] in "Oo1"), singular=not found["plural"])
    if not name:
        return found[0]
    if found["plural"]:
        return name[0].upper() + name[1:] if word.istitle() else name
    lead = found["lead"] or found["verb"]
    if lead in ("a", "A") and name[0].lower() in "aeiou":
        lead += "n"
    # "A true positive" would mean a correct reading.
    return f"{'real' if lead == 'true' else lead} {name}"

"""What a column's name says about it. A name may raise a question, or spare a needless one."""

import re

from .words import word_of


def _any_of(words: str) -> str:
    return f"({'|'.join(words.split())})s?"


_ITEMS = _any_of("item question sample specimen subject task")
_RESULTS = _any_of("result outcome reading label answer response toss flip")

ITEM = re.compile(_ITEMS)
RESULT = re.compile(rf"\b{_RESULTS}\b")
ANSWER_KEY = re.compile(rf"\b{_any_of('truth true gold actual reference majority consensus')}\b")
SERIAL = re.compile(r"(\w+ )?(id|index|row|nr|number)")
TALLY = re.compile(
    r"n|(.* )?(count|freq|frequency|total|trials|readings|tested|tosses)|(number|no) of .*"
)
DESIGN = re.compile(
    _any_of(
        "name student pupil person player participant patient user item sample subject class team "
        "worker rater annotator coder operator who rep replicate repeat run round session batch "
        "plate site lab group arm sex gender age date day week month year time unit note comment"
    )
    + "( (id|name|number))?"
)
"""Says who, where or when, and so holds no readings however few its values."""
USUAL = re.compile(rf"id|name|{_ITEMS}|{_RESULTS}")
"""Marks a row as the header."""


def plain(name: str) -> str:
    """A name as the patterns expect it."""
    return word_of(name.replace("_", " "))


def stem(name: str) -> str:
    """What "test 1" and "test 2" have in common, or "rater A" and "rater B"."""
    return re.sub(r"\d+|(?<= )[a-z]$|\b(first|second|third)\b", "#", plain(name))

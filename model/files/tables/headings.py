"""English names of columns. They raise or spare a question, and never choose a column alone."""

import re

from .words import word_of


def _any_of(words: str) -> str:
    return f"({'|'.join(words.split())})"


ITEM = re.compile(rf"{_any_of('item question sample specimen subject task')}( id| name)?")
RESULT = re.compile(
    rf"(.* )?{_any_of('result outcome reading label answer toss flip passed correct')}s?( ?\d+)?"
)
RATER = re.compile(
    _any_of("rater worker annotator coder labell?er judge reader reviewer observer instrument")
    + "( ?id| name)?"
)
ANSWER_KEY = re.compile(rf"(.* )?{_any_of('truth gold actual reference majority consensus')}\b.*")
TALLY = re.compile(
    r"(n|num|number of)( .+)?|counts?|freq|frequency|total|trials|readings|tested|sampled|tosses"
    r"|cases|people|patients|subjects|respondents|votes|quantity"
)
VOID = re.compile(
    r"(inv[aá]lid[eo]?|in(conclusive|determinate|sufficient)|equivocal|borderline|void|error"
    r"|un(known|clear|sure|determined|readable|gültig)|pending|rejected|cancell?ed|no result|not)\b"
)
"""Looks like a name, but may be a result."""
ID = re.compile(r"(\w+ )?id")
CONTEXT = re.compile(
    _any_of(
        "name student pupil person player participant patient user item question sample subject "
        "team worker rater annotator coder operator who rep replicate repeat run round session "
        "batch plate site lab clinic ward region city country group arm sex gender consent age "
        "height date day week month year time unit notes? comments? row index"
    )
    + rf"( (id|name|number))?|{ID.pattern}"
)
"""Says who, where or when."""


def plain(name: str) -> str:
    """A name as the patterns expect it."""
    return word_of(name.replace("_", " "))


def is_usual(name: str) -> bool:
    return any(pattern.fullmatch(plain(name)) for pattern in (CONTEXT, RESULT))


def stem(name: str) -> str:
    """What "test 1" and "test 2" have in common, or "rater A" and "rater B"."""
    return re.sub(r"\d+|\b[a-z]$|\b(first|second|third)\b", "#", plain(name))

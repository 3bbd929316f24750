"""Formulas in a lesson's text: LaTeX between dollar signs in a file, and between fences once read.

The fences are Unicode noncharacters, so nothing that a text quotes can become a formula.
"""

import re

from noisycoin.model.errors import InputError

MAX_FORMULA, MAX_FORMULAS = 200, 200
FENCE = "\ufdd0"
# As in Pandoc, "$5 and $10" is no formula: it hugs its signs, and no digit follows.
_WRITTEN = re.compile(r"\\\$|\$(?![ \n$])((?:\\.|[^$\\])+?)(?<![ \n])\$(?!\d)", re.DOTALL)
_SWALLOWED_BACKSLASH = re.compile(r"[\t\b\f\r][a-z]|^\n")


def escaped(text: str) -> str:
    """Plain text as a file of format 2 must write it."""
    return text.replace("$", r"\$")


def fenced(written: str) -> str:
    """A file's text, with fences in place of the dollar signs round each formula."""

    def fence(match: re.Match[str]) -> str:
        if match[1] is None:
            return "$"
        if _SWALLOWED_BACKSLASH.search(match[1]):
            raise InputError("a formula has lost a backslash: put the text in 'single quotes'")
        if len(match[1]) > MAX_FORMULA:
            raise InputError(f"a formula is longer than the limit of {MAX_FORMULA} characters")
        return f"{FENCE}{' '.join(match[1].split())}{FENCE}"

    return _WRITTEN.sub(fence, written.replace(FENCE, ""))


def runs(text: str) -> list[tuple[str, bool]]:
    """The stretches of a text, each with whether it is a formula."""
    return [(run, bool(index % 2)) for index, run in enumerate(text.split(FENCE)) if run]


def spoken(text: str) -> str:
    """With each formula as its LaTeX, for a screen reader."""
    return text.replace(FENCE, "")

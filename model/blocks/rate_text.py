"""A sensitivity or specificity as people type it, for flags and for the window's fields."""

import re

from noisycoin.model.errors import InputError
from noisycoin.model.text.parsing import parse_number

from .noise import UncertainRate, complement
from .paths import parameter

ErrorRate = float | UncertainRate
FORMS = "0.95, 95%, 103/122 or beta(4.4,13.3)"

_BETA = re.compile(r"beta\s*\((.*)\)", re.IGNORECASE)


def _parsed(text: str) -> ErrorRate:
    if beta := _BETA.fullmatch(text):
        shapes = beta[1].split(";" if ";" in text else ",")
        if len(shapes) != 2:
            raise InputError("A beta takes two shapes.")
        right, wrong = (parse_number(shape, parameter("prior.alpha")) for shape in shapes)
        return UncertainRate(wrong, right)
    if text.count("/") == 1:
        correct, tested = (int(parse_number(n, parameter("data.trials"))) for n in text.split("/"))
        if not 0 < tested >= correct:
            raise InputError("Give the controls that were read rightly, then all that were tested.")
        return UncertainRate(tested=tested, correct=correct)
    return complement(parse_number(text, parameter("point_null")))


def parse_rate(text: str) -> ErrorRate:
    """The error rate of a test that is right this often: 0.95, 95%, 103/122 or beta(a,b)."""
    try:
        return _parsed(text.strip())
    except InputError as error:
        raise InputError(f"{error} A rate is written as {FORMS}.") from None


def rate_text(error_rate: ErrorRate) -> str:
    """Text for how often a test is right, from which `parse_rate` gives the same belief back."""
    if not isinstance(error_rate, UncertainRate):
        return f"{complement(error_rate):.15g}"
    if error_rate.tested and error_rate.alpha == error_rate.beta == 1:
        return f"{error_rate.correct}/{error_rate.tested}"
    return f"beta({error_rate.shapes.beta:.15g},{error_rate.shapes.alpha:.15g})"

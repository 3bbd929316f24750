"""A sensitivity or specificity as people type it, for flags and for the window's fields."""

import re

from noisycoin.model.errors import InputError
from noisycoin.model.text.parsing import parse_number

from .noise import UncertainRate, complement
from .paths import parameter

ErrorRate = float | UncertainRate
FORMS = "0.95, 95%, 103/122, 0.6..1, beta(4.4,13.3) or beta(2,2,0.7,0.95)"

_BETA = re.compile(r"beta\s*\((.*)\)", re.IGNORECASE)


_RANGE = re.compile(r"(.+?)\s*(?:\.{2,3}|…|–|\bto\b)\s*(.+)")


def _error_range(least: str, most: str) -> tuple[float, float]:
    # In 60..100% the sign is plainly meant for both.
    least += "%" * (most.strip().endswith("%") and "%" not in least)
    low, high = (parse_number(end, parameter("point_null")) for end in (least, most))
    if not high - low > 2e-9:
        raise InputError("A range needs two different ends, with the lower one first.")
    return complement(high), complement(low)


def _parsed(text: str) -> ErrorRate:
    if beta := _BETA.fullmatch(text):
        shapes = beta[1].split(";" if ";" in text else ",")
        if len(shapes) not in (2, 4):
            raise InputError("A beta takes two shapes, and may add the two ends of a range.")
        right, wrong = (parse_number(shape, parameter("prior.alpha")) for shape in shapes[:2])
        return UncertainRate(wrong, right, 0, 0, *(_error_range(*shapes[2:]) if shapes[2:] else ()))
    if ends := _RANGE.fullmatch(text):
        return UncertainRate(1, 1, 0, 0, *_error_range(*ends.groups()))
    if text.count("/") == 1:
        correct, tested = (int(parse_number(n, parameter("data.trials"))) for n in text.split("/"))
        if not 0 < tested >= correct:
            raise InputError("Give the controls that were read rightly, then all that were tested.")
        return UncertainRate(tested=tested, correct=correct)
    return complement(parse_number(text, parameter("point_null")))


def parse_rate(text: str) -> ErrorRate:
    """The error rate of a test that is right this often, in any of the `FORMS`."""
    try:
        return _parsed(text.strip())
    except InputError as error:
        raise InputError(f"{error} A rate is written as {FORMS}.") from None


def rate_text(error_rate: ErrorRate) -> str:
    """Text for how often a test is right, from which `parse_rate` gives the same belief back."""
    if not isinstance(error_rate, UncertainRate):
        return f"{complement(error_rate):.15g}"
    if error_rate.is_stretched:
        low, high = (f"{complement(end):.15g}" for end in (error_rate.high, error_rate.low))
        if error_rate.alpha == error_rate.beta == 1:
            return f"{low}..{high}"
        return f"beta({error_rate.beta:.15g},{error_rate.alpha:.15g},{low},{high})"
    if error_rate.is_only_controls:
        return f"{error_rate.correct}/{error_rate.tested}"
    return f"beta({error_rate.shapes.beta:.15g},{error_rate.shapes.alpha:.15g})"

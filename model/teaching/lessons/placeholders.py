"""Placeholders such as `{after.conjugate.theta.mean:percent}`, and the text that they become."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from noisycoin.model.errors import InputError
from noisycoin.model.text import formatting

from .formulas import FENCE

_BRACES = re.compile(f"{FENCE}[^{FENCE}]*{FENCE}|" + r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
"""A formula is matched whole, since its braces are LaTeX's."""
_INSIDE = re.compile(r"(?:(before|after)\.)?(\w+(?:\.\w+)*)(?::(\w+))?", re.ASCII)
_FORMULA = re.compile(r"(?<=[\w\N{WORD JOINER}])\([^()]{1,16}\)| = |(?<=\b\w) − ")
_ROWS = (list, tuple)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and not math.isnan(value)


def _number(value: Any) -> float:
    if not _is_number(value):
        raise InputError("it is not one number")
    return float(value)


def _pieces(value: Any) -> list[list[float]]:
    """An interval, or a region in pieces."""
    is_region = isinstance(value, _ROWS) and value and isinstance(value[0], _ROWS)
    pieces = list(value) if is_region else [value]
    if not all(isinstance(p, _ROWS) and len(p) == 2 and all(map(_is_number, p)) for p in pieces):
        raise InputError("it is not a number, a text or an interval")
    return pieces


def _real(value: float, digits: int = 3) -> str:
    is_share = 0 <= value <= 1
    return (formatting.probability if is_share else formatting.number)(value, digits)


def _percent(share: float, digits: int = 3) -> str:
    text = _real(share, digits)
    if not re.fullmatch(r"−?[\d.]+", text):
        # Such as 1 − 2.5e-12, which no percentage shows better.
        return text
    return f"{Decimal(text.replace('−', '-')).scaleb(2).normalize():f}%".replace("-", "−")


def _spans(value: Any, show: Callable[[float, int], str]) -> str:
    """A number, or intervals with enough digits to tell their ends apart."""
    if _is_number(value):
        return show(value, 3)
    texts = []
    for low, high in _pieces(value):
        digits = formatting.digits_to_resolve((low + high) / 2, high - low)
        texts.append(f"{show(low, digits)} to {show(high, digits)}")
    return " and ".join(texts)


def _plain(value: Any) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,}" if type(value) is int else _spans(value, _real)


STYLES: dict[str, Callable[[Any], str]] = {
    "": _plain,
    "number": lambda value: formatting.number(_number(value)),
    "setting": lambda value: formatting.setting(_number(value)),
    "percent": lambda value: _spans(value, _percent),
    "width": lambda value: formatting.number(sum(high - low for low, high in _pieces(value))),
    "chance": lambda value: formatting.chance(_number(value)),
    "certainty": lambda value: formatting.without_figures(formatting.certainty(_number(value))),
    "exp": lambda value: formatting.from_log(_number(value)),
    "exp_minus": lambda value: formatting.from_log(-_number(value)),
}


@dataclass(frozen=True)
class Placeholder:
    written: str
    state: str
    """`before`, `after`, or empty for the state that is on show with the text."""
    key: str
    style: str


def _placeholder(match: re.Match[str]) -> Placeholder | None:
    if match[0] in ("{{", "}}") or match[0].startswith(FENCE):
        return None
    parts = _INSIDE.fullmatch((match[1] or "").strip())
    if not parts:
        raise InputError(
            f"`{match[0][:80]}` is not a placeholder such as {{prior.alpha}}; "
            "write {{ or }} for a brace"
        )
    state, key, style = parts.groups("")
    if style not in STYLES:
        styles = ", ".join(filter(None, STYLES))
        raise InputError(f"`{match[0][:80]}`: the style must be one of {styles}")
    return Placeholder(match[0][:120], state, key, style)


def placeholders_in(text: str) -> list[Placeholder]:
    return [found for match in _BRACES.finditer(text) if (found := _placeholder(match))]


def filled(text: str, quote: Callable[[Placeholder], str]) -> str:
    def replacement(match: re.Match[str]) -> str:
        if found := _placeholder(match):
            return quote(found).replace(FENCE, "")
        return match[0] if match[0].startswith(FENCE) else match[0][0]

    return _BRACES.sub(replacement, text)


def unbroken(text: str) -> str:
    """Keeps the likes of "Beta(3, 5)" and "N = 10" on one line."""
    text = text.replace("/(", "/\N{WORD JOINER}(")
    return _FORMULA.sub(lambda match: match[0].replace(" ", "\N{NO-BREAK SPACE}"), text)

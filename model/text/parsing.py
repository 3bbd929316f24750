"""Numbers as people type them, in any locale."""

import re
from decimal import Decimal
from typing import Protocol

from noisycoin.model.errors import InputError

from .formatting import setting

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,4})?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[,.' ])\d{3}((?P=mark)\d{3})*")


class Limits(Protocol):
    """The numbers that are allowed, as a block's parameter declares them."""

    @property
    def low(self) -> float: ...
    @property
    def high(self) -> float: ...
    @property
    def whole(self) -> bool: ...


def parse_number(text: str, declared: Limits) -> float:
    """Reads 0.5, 0,5, 1e-3, 5% or, for a count, 1,000, and checks it against the range."""
    typed = " ".join(text.replace("−", "-").lower().split())
    body = typed.removesuffix("%").strip()
    if grouped := _GROUPED.fullmatch(body):
        mark = grouped["mark"]
        if declared.whole or mark in "' " or body.count(mark) > 1:
            body = body.replace(mark, "")
        elif mark == "," and body == typed and int(body.replace(",", "")) <= declared.high:
            readings = f"{body.replace(',', '')} or {body.replace(',', '.')}"
            raise InputError(f"{body} is ambiguous: type {readings}.")
    body = body.replace(",", ".")
    if not _NUMBER.fullmatch(body):
        raise InputError(f"“{text.strip()[:20]}” is not a number.")
    value = float(Decimal(body).scaleb(-2 if typed.endswith("%") else 0)) + 0.0
    if not declared.low <= value <= declared.high:
        raise InputError(f"It must be from {setting(declared.low)} to {setting(declared.high)}.")
    if declared.whole and not value.is_integer():
        raise InputError("It must be a whole number.")
    return int(value) if declared.whole else value

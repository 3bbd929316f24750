"""Checks for blocks that are built in Python. Files are checked by msgspec, from the annotations.

Blocks are built on every frame of a drag, so a plain number in range takes the shortest path.
"""

import reprlib
from numbers import Real

from msgspec import Struct
from msgspec.structs import force_setattr

from .fields import MAX_TRIALS


def checked_number(name: str, value: object, low: float, high: float) -> float:
    """`value` as a plain Python number. Raises an error with `name` unless it is in range."""
    if type(value) is float or type(value) is int:
        number: float = value
    elif isinstance(value, Real) and not isinstance(value, bool):
        number = float(value)
    else:
        raise TypeError(f"`{name}` must be a number, not {reprlib.repr(value)}")
    if not low <= number <= high:
        raise ValueError(f"`{name}` must be from {low:,.10g} to {high:,.10g}, not {value}")
    return number


def checked_count(name: str, value: object, most: int = MAX_TRIALS) -> int:
    """`value` as an int from 0 to `most`. A whole float will do, as a column's sum is often one."""
    number = checked_number(name, value, 0, most)
    if number % 1:
        raise ValueError(f"`{name}` must be a whole number, not {value}")
    return int(number)


def check_numbers(block: Struct, names: tuple[str, ...], low: float, high: float) -> None:
    """Checks these fields, and leaves them as plain numbers that can be hashed and saved."""
    for name in names:
        force_setattr(block, name, checked_number(name, getattr(block, name), low, high))


def check_counts(block: Struct, names: tuple[str, ...]) -> None:
    """As `check_numbers`, for counts."""
    for name in names:
        force_setattr(block, name, checked_count(name, getattr(block, name)))


def check_type(name: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"`{name}` must be of type {kind.__name__}, not {reprlib.repr(value)}")

"""Lists, NumPy arrays and data-frame columns, as readings, counts and names."""

import math
import reprlib
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noisycoin.model.numerics.arrays import Floats

from .checks import checked_count
from .fields import MAX_NAME, MAX_TRIALS


def _as_array(name: str, values: object, most_axes: int = 1) -> NDArray[Any]:
    if isinstance(values, np.ma.MaskedArray):
        values = np.ma.filled(values.astype(object), math.nan)
    # As objects, or NumPy would turn the numbers in a mixed list into text.
    array = np.asarray(values, None if hasattr(values, "__array__") else object)
    if not array.ndim:
        raise TypeError(f"`{name}` must be a list, array or column, not {reprlib.repr(values)}")
    if array.ndim > most_axes:
        raise ValueError(f"`{name}` has too many dimensions: its shape is {array.shape}")
    return array


def _is_missing(value: Any) -> bool:
    # NaN and NaT differ from themselves, and pandas's NA answers a comparison with NA.
    differs = value != value
    if isinstance(differs, bool | np.bool_):
        return value is None or bool(differs)
    return differs is value


def _as_number(value: object) -> float:
    """NaN for a missing value, and ∞ for anything that is no number."""
    if isinstance(value, int | float | np.bool_ | Real):
        return float(value)
    return math.nan if _is_missing(value) else math.inf


def as_bits(name: str, values: ArrayLike, most_axes: int = 1) -> Floats:
    """Readings as 0, 1, or NaN where missing. Any other value is refused, with its position."""
    array = _as_array(name, values, most_axes)
    if array.dtype.kind in "biuf":
        bits = array.astype(float)
    else:
        bits = np.fromiter(map(_as_number, array.flat), float, array.size).reshape(array.shape)
    wrong = (bits != 0) & (bits != 1) & ~np.isnan(bits)
    if wrong.any():
        place = np.argwhere(wrong)[0].tolist()
        raise ValueError(
            f"`{name}{place}` is {reprlib.repr(array.item(*place))}, but a reading must be 0, 1, "
            "False, True or missing"
        )
    return bits


def as_counts(name: str, values: object) -> tuple[int, ...]:
    """Whole numbers within the limit on readings."""
    counts = values if isinstance(values, tuple) else tuple(_as_array(name, values).tolist())
    if set(map(type, counts)) == {int} and min(counts) >= 0 and max(counts) <= MAX_TRIALS:
        return counts
    return tuple(checked_count(f"{name}[{row}]", count) for row, count in enumerate(counts))


def as_names(name: str, values: object) -> tuple[str, ...]:
    """Labels as text, unless all are numbers, which stay as they are. None may be missing."""
    names = values if isinstance(values, tuple) else tuple(_as_array(name, values).tolist())
    if not (kinds := set(map(type, names))) <= {str}:
        for row, label in enumerate(names):
            if _is_missing(label):
                raise ValueError(f"`{name}[{row}]` is missing, but every item needs a name")
        if all(issubclass(kind, int | float | np.integer) for kind in kinds):
            return tuple(each.item() if isinstance(each, np.generic) else each for each in names)
        names = tuple(map(str, names))
    if max(map(len, names), default=0) > MAX_NAME:
        raise ValueError(f"`{name}` holds a name of more than {MAX_NAME} characters")
    return names

"""Where an axis has its ticks, and what they say."""

import math
from functools import cache, lru_cache

from pyqtgraph import AxisItem

from .chart import Axis

Ticks = tuple[tuple[float, str], ...]
"""Places in an axis's units, with their labels."""
MOST_TICKS = 6
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@cache
def _locator() -> AxisItem:
    return AxisItem("bottom")


def _even_places(low: float, high: float, count: float, whole: bool) -> tuple[list[float], float]:
    """About `count` round places at most, and the step between them."""
    _locator().setTickDensity(count / 2.25 / 1.6)
    step = float(_locator().tickSpacing(0, high - low, 300)[0][0])
    if whole:
        step = max(1.0, 2.0 if step == 2.5 else step)
    first, last = math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6)
    if last - first >= MOST_TICKS and count > 2:
        fewer, wider_step = _even_places(low, high, 0.8 * count, whole)
        if len(fewer) > 2:
            return fewer, wider_step
    return [index * step for index in range(first, last + 1)], step


def _power_of_ten(power: int) -> str:
    if -3 <= power <= 4:
        return f"{10.0**power:,g}"
    return f"10{str(power).translate(_SUPERSCRIPTS)}"


def _label(place: float, step: float, largest: float) -> str:
    if place == 0:
        return "0"
    power = math.floor(math.log10(step) + 1e-9)
    decimals = (round(step / 10.0**power, 1) == 2.5) - power
    if largest < 1e-3 or step >= 1e5:
        digits = max(math.floor(math.log10(abs(place)) + 1e-9) + decimals, 0)
        mantissa, _, exponent = f"{place:.{digits}e}".partition("e")
        text = f"{mantissa.rstrip('0').rstrip('.') if digits else mantissa}e{int(exponent)}"
    else:
        text = f"{place:,.{max(decimals, 0)}f}"
        text = text.rstrip("0").rstrip(".") if decimals > 0 else text
    return text.replace("-", "−")


@lru_cache(maxsize=256)
def ticks_of(axis: Axis, count: int) -> Ticks:
    """About `count` places at most."""
    if axis.ticks is not None:
        return tuple(tick for tick in axis.ticks if axis.low <= tick[0] <= axis.high)
    low, high = axis.to_linear(axis.low), axis.to_linear(axis.high)
    if axis.log and high - low >= 2:
        powers, _ = _even_places(low, high, count, whole=True)
        return tuple((10.0**power, _power_of_ten(round(power))) for power in powers)
    if axis.log and high - low >= 0.7:
        decades = range(math.floor(low), math.ceil(high) + 1)
        places = [factor * 10.0**power for power in decades for factor in (1, 2, 5)]
        inside = [place for place in places if axis.low <= place <= axis.high * (1 + 1e-9)]
        return tuple((place, _label(place, place, place)) for place in inside)
    places, step = _even_places(axis.low, axis.high, count, axis.whole)
    largest = max(abs(axis.low), abs(axis.high))
    scale, sign = (100, "%") if axis.per_cent else (1, "")
    return tuple((x, _label(scale * x, scale * step, scale * largest) + sign) for x in places)

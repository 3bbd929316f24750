"""A chart as plain data. The window, the exports and the tables of numbers all read it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from noisycoin.model.blocks.paths import Changes

from .marks import Mark
from .table import Tabulate

HALVES = ((0, "0"), (0.5, "0.5"), (1, "1"))
"""Ticks for a probability on a small plot."""
_HEIGHT_PER_TICK = 25
_ROUND_SPANS = (1, 1.5, 2, 3, 4, 6, 8, 10)


@dataclass(frozen=True, slots=True)
class Axis:
    label: str = ""
    low: float = 0.0
    high: float = 1.0
    sticky_range: bool = False
    """Show at least low to high, in a round range that moves only when it must."""
    log: bool = False
    whole: bool = False
    ticks: tuple[tuple[float, str], ...] | None = None
    """Places and their labels, if not the usual ones. () draws no ticks."""
    per_cent: bool = False
    """Label shares as percentages."""
    limits: tuple[float, float] | None = None
    """How far a user may zoom out, if further than low to high."""

    def clamp(self, value: float) -> float:
        return min(max(value, self.low), self.high)

    def settled(self, before: "Axis | None") -> "Axis":
        """The range to draw, given the range that was drawn last."""
        low, high = self.to_linear(self.low), self.to_linear(self.high)
        if not high - low > 1e-13 * max(abs(low), abs(high), 1e-280):
            margin = 1e-13 * abs(low) or 1.0
            low, high = low - margin * (low != 0), high + margin
        elif not self.sticky_range:
            return self
        if self.sticky_range:
            if before and replace(before, low=self.low, high=self.high) == self:
                holds = before.low <= self.low and self.high <= before.high
                span = before.to_linear(before.high) - before.to_linear(before.low)
                if holds and high - low > 0.42 * span:
                    return before
            low, high = _rounded_out(low, high)
        return replace(self, low=self.from_linear(low), high=self.from_linear(high))

    def to_linear(self, value: float) -> float:
        return math.log10(max(value, 1e-320)) if self.log else value

    def from_linear(self, place: float) -> float:
        return 10.0 ** min(place, 308) if self.log else place


def _round_up(value: float) -> float:
    power = 10.0 ** math.floor(math.log10(value))
    return next((power * step for step in _ROUND_SPANS if power * step >= value), 10 * power)


def _rounded_out(low: float, high: float) -> tuple[float, float]:
    if low == 0:
        return 0.0, _round_up(high)
    step = 10.0 ** math.floor(math.log10((high - low) / 2.5))
    step *= 2 if high - low > 12 * step else 1
    return math.floor(low / step) * step, math.ceil(high / step) * step


def bare(low: float = 0.0, high: float = 1.0) -> Axis:
    """An axis that is not drawn, for diagrams."""
    return Axis(low=low, high=high, ticks=())


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    description: str
    """What it shows, in words and from the live numbers, for those who cannot see it."""
    x: Axis = bare()  # noqa: RUF009
    y: Axis = bare()  # noqa: RUF009
    marks: Sequence[Mark] = ()
    caption: str = ""
    """Its key numbers, shown underneath."""
    hint: str = ""
    """How to use it. It follows the caption on screen, and is left out of exports."""
    message: str = ""
    """An explanation that is shown in the middle, where there is nothing to draw."""
    legend: bool = True
    square: bool = False
    """Keep a unit of x as long as a unit of y."""
    hover: Callable[[float, float], str] | None = None
    click: Callable[[float, float], Changes] | None = None
    table: Tabulate | None = None
    """Its numbers, for CSV and for the table on screen."""
    pin: Callable[[bool], Changes] | None = None
    """Pins or unpins the posteriors in the scenario. Without it, the plot keeps them itself."""
    hidden: frozenset[str] = frozenset()
    """The names that the user has turned off in the legend."""

    @property
    def shown_marks(self) -> Sequence[Mark]:
        """An unnamed mark, such as an error bar, goes with the named marks of its colour."""
        if not self.hidden:
            return self.marks
        gone = {mark.colour for mark in self.marks if mark.name in self.hidden} - {"text", "muted"}
        gone -= {mark.colour for mark in self.marks if mark.name not in {"", *self.hidden}}
        return [
            mark
            for mark in self.marks
            if mark.name not in self.hidden and (mark.name or mark.colour not in gone)
        ]

    @property
    def least_height(self) -> int:
        """The pixels, at normal zoom, that keep the y axis's named ticks apart."""
        return _HEIGHT_PER_TICK * len(self.y.ticks or ())

    def settled(self, last_x: Axis | None, last_y: Axis | None) -> "Chart":
        """With the ranges to draw, given those that were drawn last."""
        x, y = self.x.settled(last_x), self.y.settled(last_y)
        return self if x is self.x and y is self.y else replace(self, x=x, y=y)


def explanation(title: str, message: str) -> Chart:
    """A chart that says why there is nothing to draw."""
    return Chart(title, message, message=message)

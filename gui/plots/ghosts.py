"""Earlier curves, kept faintly behind the present ones on axes that hold both."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from .chart import Axis, Chart
from .marks import Line, Mark

_MAIN_WIDTH = 2.0
"""Thinner curves, such as a prior, are background, and leave no ghost."""
_FAINT = 0.4


@dataclass(frozen=True)
class Ghost:
    x: Axis
    y: Axis
    curves: Sequence[Line]


def ghost_of(chart: Chart, name: str = "") -> Ghost:
    curves = [
        replace(mark, opacity=_FAINT, width=_MAIN_WIDTH, role="", name=name)
        for mark in chart.shown_marks
        if isinstance(mark, Line) and mark.width >= _MAIN_WIDTH and mark.dash != "dotted"
    ]
    return Ghost(chart.x, chart.y, curves)


def pin_of(chart: Chart) -> Ghost:
    curves = [
        replace(mark, width=1.6, role="pinned", colour="purple", name="pinned")
        for mark in chart.shown_marks
        if isinstance(mark, Line) and mark.role == "posterior"
    ]
    return Ghost(chart.x, chart.y, curves)


def _holding_both(axis: Axis, other: Axis) -> Axis:
    if axis.ticks is not None or (axis.low <= other.low and other.high <= axis.high):
        return axis
    low, high = min(axis.low, other.low), max(axis.high, other.high)
    return replace(axis, low=low, high=high, sticky_range=axis.sticky_range and other.sticky_range)


def _is_still_there(curve: Line, marks: Sequence[Mark]) -> bool:
    return curve.role != "pinned" and any(
        isinstance(mark, Line)
        and np.array_equal(mark.y, curve.y)
        and np.array_equal(mark.x, curve.x)
        for mark in marks
    )


def with_ghosts(chart: Chart, ghosts: Sequence[Ghost]) -> Chart:
    """A ghost is left out once an axis has come to mean something else."""
    for ghost in ghosts if chart.marks else ():
        pairs = (chart.x, ghost.x), (chart.y, ghost.y)
        if ghost.curves and all((one.label, one.log) == (two.label, two.log) for one, two in pairs):
            x, y = (_holding_both(*pair) for pair in pairs)
            curves = [curve for curve in ghost.curves if not _is_still_there(curve, chart.marks)]
            chart = replace(chart, x=x, y=y, marks=[*curves, *chart.marks])
    return chart

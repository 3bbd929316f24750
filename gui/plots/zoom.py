"""A chart as the user has framed it. Plain data: nothing here touches a widget."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .chart import Axis, Chart
from .densities import visible_peak
from .marks import Area, Bars, Line, Mark, Points, Text

Span = tuple[float, float]
_FRESH_POINTS = 240
_LEAST_WHOLE_SPAN = 1.2


def limited(span: Span | None, home: Axis) -> Span | None:
    """The nearest span that the axis allows, or None if that is just the axis itself."""
    if span is None or home.ticks == ():
        return None
    least, most = (home.to_linear(end) for end in home.limits or (home.low, home.high))
    low, high = (home.to_linear(end) for end in span)
    narrowest = _LEAST_WHOLE_SPAN if home.whole and not home.log else 1e-12 * abs(high)
    width = min(max(high - low, narrowest, 1e-40 * (most - least)), most - least)
    if width >= (most - least) * (1 - 1e-9):
        return None if home.limits in (None, (home.low, home.high)) else home.limits
    if width == high - low and least <= low and high <= most:
        return span
    start = min(max((low + high - width) / 2, least), most - width)
    return home.from_linear(start), home.from_linear(min(start + width, most))


def zoomed_axis(axis: Axis, span: Span | None) -> Axis:
    """Ticks that are only numbers are found afresh, and those that are names stay."""
    if span is None:
        return axis
    is_numeric = all(text == f"{place:,g}" for place, text in axis.ticks or ())
    ticks = None if is_numeric else axis.ticks
    return replace(axis, low=span[0], high=span[1], ticks=ticks, sticky_range=False)


def has_heights(chart: Chart) -> bool:
    """Whether it shows densities or bars over x. Then only x is zoomed, and the height follows."""
    upright = (isinstance(mark, Bars) or getattr(mark, "pdf", None) for mark in chart.marks)
    return chart.y.low == 0 and not chart.y.log and chart.x.ticks != () and any(upright)


def _evaluated_afresh(mark: Mark, low: float, high: float) -> Mark:
    if not (isinstance(mark, Line | Area) and mark.pdf and np.size(mark.x)):
        return mark
    own = np.asarray(mark.x, float)
    low, high = max(low, own[0]), min(high, own[-1])
    if low >= high:
        return replace(mark, x=(), y=())
    # Its own points trace a needle that even steps would miss.
    x = np.union1d(np.linspace(low, high, _FRESH_POINTS), own[(low < own) & (own < high)])
    return replace(mark, x=x, y=np.minimum(mark.pdf(x), 1e30))


def marks_within(chart: Chart, x: Axis, y: Axis) -> list[Mark]:
    """The marks for zoomed axes: densities evaluated there, and no text from elsewhere."""

    def is_elsewhere(text: Text) -> bool:
        across, up = chart.x.clamp(text.x), chart.y.clamp(text.y)
        return not text.if_cut_off and (x.clamp(across), y.clamp(up)) != (across, up)

    marks = (mark for mark in chart.marks if not (isinstance(mark, Text) and is_elsewhere(mark)))
    return [_evaluated_afresh(mark, x.low, x.high) for mark in marks]


def tallest(marks: Sequence[Mark], across: Axis) -> float:
    """The height that holds what is in view, or 0 if nothing is."""
    heights = [0.0]
    for mark in marks:
        if not (isinstance(mark, Line | Bars | Points) and np.size(mark.x)):
            continue
        x, y = np.broadcast_arrays(np.atleast_1d(mark.x), np.nan_to_num(mark.y))
        if isinstance(mark, Line) and mark.pdf:
            heights.append(visible_peak(x, y, across))
        else:
            reach = mark.width / 2 if isinstance(mark, Bars) else 0
            is_seen = (across.low - reach <= x) & (x <= across.high + reach)
            heights.append(float(y[is_seen].max(initial=0)))
    return max(heights)


def peaks_of(chart: Chart) -> list[float]:
    """Where each posterior is highest."""
    curves = (mark for mark in chart.shown_marks if isinstance(mark, Line) and np.size(mark.x))
    return [
        float(np.take(each.x, np.argmax(each.y))) for each in curves if each.role == "posterior"
    ]

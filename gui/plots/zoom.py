"""A chart as the user has framed it. Plain data: nothing here touches a widget."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from .chart import Axis, Chart
from .curves import between
from .densities import visible_peak
from .marks import Area, Bars, Heatmap, Line, Mark, Points, Segments, Text

Span = tuple[float, float]
_FRESH_POINTS = 240
_LEAST_WHOLE_SPAN = 1.2


def _has_names(axis: Axis) -> bool:
    return any(text != f"{place:,g}" for place, text in axis.ticks or ())


def limited(span: Span | None, home: Axis) -> Span | None:
    """The nearest span that the axis allows, or None if that is just the axis itself."""
    if span is None or home.ticks == ():
        return None
    least, most = (home.to_linear(end) for end in home.limits or (home.low, home.high))
    low, high = (home.to_linear(end) for end in span)
    narrowest = _LEAST_WHOLE_SPAN if home.whole and not home.log else 1e-12 * abs(high)
    if _has_names(home):  # So that a name always stays in view.
        narrowest = float(
            np.diff(sorted(home.to_linear(at) for at, _ in home.ticks or ())).max(initial=1)
        )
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
    ticks = axis.ticks if _has_names(axis) else None
    return replace(axis, low=span[0], high=span[1], ticks=ticks, sticky_range=False)


def zooms_sideways(chart: Chart) -> bool:
    """Whether a gesture inside it moves x alone. Only a map has two directions to explore."""
    is_map = any(isinstance(mark, Heatmap) for mark in chart.marks) or chart.y.whole
    return chart.x.ticks != () and not is_map


def has_heights(chart: Chart) -> bool:
    """Whether its marks rise from 0, so that its height can follow what is in view."""
    return zooms_sideways(chart) and chart.y.low == 0 and not chart.y.log and chart.y.ticks != ()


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
    return [_evaluated_afresh(mark, x.low, x.high) for mark in marks] + list(_signposts(chart, x))[
        :1
    ]


def _tallest_of(mark: Mark, across: Axis) -> float:
    if isinstance(mark, Line) and mark.pdf:
        return visible_peak(np.asarray(mark.x), np.nan_to_num(mark.y), across)
    if not isinstance(mark, Line | Area | Bars | Points | Segments) or not np.size(mark.x):
        return 0.0
    tops = np.maximum(mark.y, mark.y2) if isinstance(mark, Segments) else mark.y
    x, y = np.broadcast_arrays(np.atleast_1d(mark.x), np.nan_to_num(tops, posinf=0))
    if isinstance(mark, Line | Area) and x[0] < across.high and across.low < x[-1]:
        x, y = between(x, y, across.low, across.high)
    reach = mark.width / 2 if isinstance(mark, Bars) else 0
    return float(y[(across.low - reach <= x) & (x <= across.high + reach)].max(initial=0))


def tallest(marks: Sequence[Mark], across: Axis) -> float:
    """The height that holds what is in view, or 0 if nothing is."""
    # A density's tint adds nothing to its curve, and would not spare a spike at an end.
    curves = (mark for mark in marks if not (isinstance(mark, Area) and mark.pdf))
    return max((_tallest_of(mark, across) for mark in curves), default=0.0)


def _signposts(chart: Chart, x: Axis) -> Iterator[Text]:
    """Points to each posterior that lies almost wholly out of view."""
    for curve in _posteriors(chart):
        peak = _peak_of(curve)
        edge, (places, heights) = x.clamp(peak), np.array([curve.x, curve.y])
        if edge != peak and np.interp(edge, places, heights) < 1e-3 * heights.max():
            text = f"← {curve.name}" if peak < edge else f"{curve.name} →"
            sign = Text(edge, np.inf, text, size=0.92, backed=True, colour=curve.colour)
            sign.side = "below right" if peak < edge else "below left"
            yield sign


def _posteriors(chart: Chart) -> list[Line]:
    curves = (mark for mark in chart.shown_marks if isinstance(mark, Line))
    return [curve for curve in curves if curve.role == "posterior" and np.size(curve.x)]


def _peak_of(curve: Line) -> float:
    return float(np.take(curve.x, np.argmax(curve.y)))


def peaks_of(chart: Chart) -> list[float]:
    """Where each posterior is highest."""
    return [_peak_of(curve) for curve in _posteriors(chart)]

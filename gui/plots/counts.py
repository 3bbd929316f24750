"""Marks for several distributions of a count on one plot, legible from 2 values to 10,001."""

from collections.abc import Mapping

import numpy as np

from model.arrays import Floats

from .chart import Axis
from .marks import Bars, Line, Mark, Points
from .series import Style

_MOST_BARS = 70
_MOST_SYMBOLS = 41


def count_axis(label: str, first: int, last: int) -> Axis:
    """With room for a bar at each end."""
    margin = max(0.6, 0.005 * (last - first))
    return Axis(label, first - margin, last + margin, whole=True)


def count_marks(
    counts: Floats, series: Mapping[str, tuple[Floats, Style]], *, bars: bool = True
) -> list[Mark]:
    """Bars side by side while they fit, and then lines. Symbols nest, so ties stay visible."""
    marks: list[Mark] = []
    width = 0.84 / len(series)
    for place, (name, (heights, style)) in enumerate(series.items()):
        x, size = counts, 7.0 + 2.5 * (len(series) - 1 - place)
        if bars and len(counts) * len(series) <= _MOST_BARS:
            x, size = counts + width * (place - (len(series) - 1) / 2), 7.0
            # Only the symbols are named, at the true counts, for the table of numbers.
            marks.append(Bars(x, heights, 0.88 * width, ink=style.ink))
            marks.append(Points(x, heights, style.symbol, size, hollow=True, ink=style.ink))
            marks.append(Points(counts, heights, style.symbol, 0, ink=style.ink, name=name))
            continue
        marks.append(Line(x, heights, style.dash, ink=style.ink, name=name))
        # A lone possible count has no line to show it.
        if len(counts) <= _MOST_SYMBOLS or np.count_nonzero(heights == heights) == 1:
            marks.append(Points(x, heights, style.symbol, size, True, ink=style.ink, name=name))
    return marks

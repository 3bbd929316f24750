"""Marks for several distributions of a count on one plot, legible from 2 values to 10,001."""

from collections.abc import Mapping

import numpy as np

from model.arrays import Floats

from .chart import Axis
from .marks import Bars, Line, Mark, Points
from .series import Style

_MOST_BARS = 70
_MOST_SYMBOLS = 41
_MOST_NESTED = 4


def count_axis(label: str, first: int, last: int) -> Axis:
    """With room for a bar at each end."""
    margin = max(0.6, 0.005 * (last - first))
    return Axis(label, first - margin, last + margin, whole=True)


def count_marks(
    counts: Floats, series: Mapping[str, tuple[Floats, Style]], *, bars: bool = True
) -> list[Mark]:
    """Bars side by side while they fit, and then lines."""
    marks: list[Mark] = []
    width = 0.84 / len(series)
    for place, (name, (heights, style)) in enumerate(series.items()):
        if bars and len(counts) * len(series) <= _MOST_BARS:
            x = counts + width * (place - (len(series) - 1) / 2)
            # Only the symbols are named, at the true counts, for the table of numbers.
            marks.append(Bars(x, heights, 0.88 * width, ink=style.ink))
            marks.append(Points(x, heights, style.symbol, 7, hollow=True, ink=style.ink))
            marks.append(Points(counts, heights, style.symbol, 0, ink=style.ink, name=name))
            continue
        marks.append(Line(counts, heights, style.dash, ink=style.ink, name=name))
        # With so few points, the series often tie, or have no line to show them.
        is_nested = int(np.count_nonzero(np.isfinite(heights))) <= _MOST_NESTED
        size = 7.0 + is_nested * 3 * (len(series) - 1 - place)
        if is_nested or len(counts) <= _MOST_SYMBOLS:
            marks.append(
                Points(counts, heights, style.symbol, size, is_nested, ink=style.ink, name=name)
            )
    return marks

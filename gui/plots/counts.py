"""Distributions of a count, alone or several on one plot, legible from 2 values to 10,001."""

from collections.abc import Callable, Mapping

import numpy as np

from noisycoin.gui.theme import ColourRole
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.text.formatting import counted, setting

from .chart import Axis, Chart
from .marks import Bars, Line, Mark, Points, Text
from .series import Style
from .table import as_plotted

ROW_HEIGHT, NAME_HEIGHT = 0.66, 0.77
"""How far up a row its bars can reach, and where its name is written."""
_MOST_SYMBOLS = 41
_MOST_NESTED = 4
_INVISIBLE = 1e-4


def count_axis(label: str, first: int, last: int) -> Axis:
    """An axis of whole numbers, with room for a bar at each end."""
    margin = max(0.6, 0.005 * (last - first))
    return Axis(label, first - margin, last + margin, whole=True)


def named_counts_axis(*names: str) -> Axis:
    """An axis for a bar at each of 0, 1, …, with these names."""
    return Axis("", -0.6, len(names) - 0.4, ticks=tuple(enumerate(names)))


def nearest_count(x: float, last: int) -> int:
    """The count from 0 to `last` that is nearest to x, which may lie in the axis's margin."""
    return min(max(round(x), 0), last)


def prediction_chart(
    title: str,
    description: str,
    chances: Floats,
    colour: ColourRole,
    height: Axis,
    caption: str,
    relation: Callable[[int], str],
) -> Chart:
    """The number of ones in further readings. `relation` words a count's chance, as "= 0.25"."""
    last = len(chances) - 1

    def read(x: float, _: float) -> str:
        ones = nearest_count(x, last)
        return f"P({counted(ones, 'one')}) {relation(ones)}"

    bars = Bars(np.arange(last + 1), chances, colour=colour, name="probability")
    across = count_axis("", 0, last)
    table = as_plotted("ones", "probability", [bars])
    return Chart(
        title, description, across, height, [bars], caption, legend=False, hover=read, table=table
    )


def count_rows(
    counts: Floats, series: Mapping[str, tuple[Floats, Style]], height: Axis
) -> tuple[list[Mark], Axis]:
    """A named row of bars for each series, from the top down, and the y axis that they stand on.

    Row i from the bottom stands on y = i. All share the scale of `height`, and stop at its top.
    """
    top = height.settled(None).high
    marks: list[Mark] = []
    for level, (name, (heights, style)) in enumerate(reversed([*series.items()])):
        seen = np.flatnonzero(heights > _INVISIBLE * top)
        kept = slice(max(seen[0] - 1, 0), seen[-1] + 2) if seen.size else slice(0)
        tops = level + np.minimum(heights[kept], top) * (ROW_HEIGHT / top)
        marks += [
            Bars(counts[kept], tops, base=level, colour=style.colour),
            Text(-np.inf, level + NAME_HEIGHT, name, "right", 0.92, bold=True, colour=style.colour),
        ]
    ends = (0, "0"), (ROW_HEIGHT, setting(top))
    ticks = tuple((level + rise, text) for level in range(len(series)) for rise, text in ends)
    return marks, Axis(height.label, 0, len(series), ticks=ticks)


def count_lines(counts: Floats, series: Mapping[str, tuple[Floats, Style]]) -> list[Mark]:
    """A line for each series, with a symbol at each count while they fit."""
    marks: list[Mark] = []
    for place, (name, (heights, style)) in enumerate(series.items()):
        marks.append(Line(counts, heights, style.dash, colour=style.colour, name=name))
        # With so few points the series often tie, so their symbols nest inside each other.
        is_nested = int(np.count_nonzero(np.isfinite(heights))) <= _MOST_NESTED
        size = 7.0 + is_nested * 3 * (len(series) - 1 - place)
        if is_nested or len(counts) <= _MOST_SYMBOLS:
            marks.append(
                Points(
                    counts, heights, style.symbol, size, is_nested, colour=style.colour, name=name
                )
            )
    return marks

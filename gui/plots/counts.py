"""Distributions of a count, alone or several on one plot, legible from 2 values to 10,001."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from noisycoin.gui.theme import ColourRole
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.text.formatting import counted

from .chart import Axis, Chart
from .marks import Bars, Line, Mark, Points
from .series import Style
from .table import as_plotted

_MOST_BARS = 70
_MOST_SYMBOLS = 41
_MOST_NESTED = 4
_MOST_WHOLE = 1000
_UNSEEN = 1e-7


def count_axis(label: str, first: int, last: int) -> Axis:
    """With room for a bar at each end."""
    margin = max(0.6, 0.005 * (last - first))
    return Axis(label, first - margin, last + margin, whole=True)


def named_counts_axis(*names: str) -> Axis:
    """For a bar at each of 0, 1, …, with these names."""
    return Axis("", -0.6, len(names) - 0.4, ticks=tuple(enumerate(names)))


def nearest_count(x: float, last: int) -> int:
    """A long count's axis has whole numbers in its margins."""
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


def _widened(flags: NDArray[np.bool_]) -> NDArray[np.bool_]:
    wider = flags.copy()
    wider[1:] |= flags[:-1]
    wider[:-1] |= flags[1:]
    return wider


def _humps(counts: Floats, heights: Floats, style: Style, name: str) -> list[Mark]:
    """A curve only where it leaves the axis. Flat dashes would hide each other, and be slow."""
    is_drawn, peak = _widened(heights > _UNSEEN), heights.argmax()
    kept = _widened(is_drawn)
    return [
        Line(
            counts[kept],
            np.where(is_drawn, heights, np.nan)[kept],
            style.dash,
            colour=style.colour,
            name=name,
        ),
        Points(counts[peak], heights[peak], style.symbol, 7, colour=style.colour, name=name),
    ]


def count_marks(
    counts: Floats, series: Mapping[str, tuple[Floats, Style]], *, log: bool = False
) -> list[Mark]:
    """Bars side by side while they fit, and then lines. Logs are always lines."""
    marks: list[Mark] = []
    width = 0.84 / len(series)
    for place, (name, (heights, style)) in enumerate(series.items()):
        if not log and len(counts) * len(series) <= _MOST_BARS:
            x = counts + width * (place - (len(series) - 1) / 2)
            marks.append(Bars(x, heights, 0.88 * width, colour=style.colour))
            marks.append(
                Points(x, heights, style.symbol, 7, hollow=True, colour=style.colour, name=name)
            )
            continue
        if not log and len(counts) > _MOST_WHOLE:
            marks += _humps(counts, heights, style, name)
            continue
        marks.append(Line(counts, heights, style.dash, colour=style.colour, name=name))
        # With so few points, the series often tie, or have no line to show them.
        is_nested = int(np.count_nonzero(np.isfinite(heights))) <= _MOST_NESTED
        size = 7.0 + is_nested * 3 * (len(series) - 1 - place)
        if is_nested or len(counts) <= _MOST_SYMBOLS:
            marks.append(
                Points(
                    counts, heights, style.symbol, size, is_nested, colour=style.colour, name=name
                )
            )
    return marks

"""A picture of the budget's readings, boxed into items."""

from collections.abc import Iterator

import numpy as np
from scipy.special import expit

from noisycoin.gui.plots.chart import Chart, bare
from noisycoin.gui.plots.marks import Boxes, Mark, Points, Text
from noisycoin.gui.plots.table import Series
from noisycoin.model.pages.items.analysis import BudgetAnalysis
from noisycoin.model.text.formatting import counted

_WIDTH = 44
"""Of the picture, in readings."""
_GAP = 0.8


def _items(centre: float, room: float, readings: int, ones: int, items: int) -> list[Mark]:
    """As many of these like items as fit. One with too many readings is given in numbers."""
    fitting = min(int((room - 1.5) / (readings + _GAP)), items)
    if not (fitting and readings):
        sides = (("●", ones), ("○", readings - ones))
        counts = [f"{symbol} {count:,}" for symbol, count in sides if count]
        half = room / 2 - 0.5
        return [
            Boxes(
                centre - half,
                0.36,
                centre + half,
                0.66,
                0.08,
                True,
                shape="rounded",
                colour="green",
            ),
            Text(centre, 0.51, "  ".join(counts), size=0.92 if readings < 10**6 else 0.75),
        ]
    pitch = readings + _GAP
    starts = centre - (fitting * pitch - _GAP) / 2 + pitch * np.arange(fitting)
    dots, level = starts[:, None] + np.arange(readings) + 0.5, np.ones(fitting)
    left, right = starts - 0.2, starts + readings + 0.2
    marks: list[Mark] = [
        Boxes(left, 0.36 * level, right, 0.66 * level, 0.08, True, shape="rounded", colour="green")
    ]
    for x, is_zero in ((dots[:, :ones].ravel(), False), (dots[:, ones:].ravel(), True)):
        marks.append(Points(x, np.full(len(x), 0.51), size=10, hollow=is_zero))
    return marks + [Text(right[-1], 0.51, "…", "right")] * (fitting < items)


def dealt_chart(result: BudgetAnalysis) -> Chart:
    patterns, fit = result.patterns, result.fit
    room = _WIDTH / len(patterns.items)
    marks: list[Mark] = []
    words = []
    rows = np.column_stack([patterns.readings, patterns.ones, patterns.items]).tolist()
    for index, (readings, ones, items) in enumerate(rows):
        centre, count = (index + 0.5) * room, counted(items, "item")
        chance = f"P(true) {fit.chance_text(fit.log_odds[index])}" if fit else ""
        marks += _items(centre, room, readings, ones, items)
        marks += [Text(centre, 0.85, count, colour="muted"), Text(centre, 0.15, chance)]
        words.append(f"{count} with {counted(ones, 'one')} in {readings:,}. {chance}")
    title = "The readings, dealt to the items with the ones (●) first"

    def table() -> Iterator[Series]:
        counts = {"items": patterns.items, "readings": patterns.readings, "ones": patterns.ones}
        yield "like items", {**counts, "P(true)": expit(fit.log_odds) if fit else None}

    return Chart(title, "; ".join(words), bare(0, _WIDTH), bare(), marks, table=table)

"""Each distribution on a plot of its own, under its simulated draws."""

from dataclasses import replace

import numpy as np

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Chart
from noisycoin.gui.plots.counts import count_axis, count_lines
from noisycoin.gui.plots.marks import Bars, Points
from noisycoin.model.blocks.many_tosses import ManyTosses
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.pages.many_tosses.analysis import FamilyComparison, analyse
from noisycoin.model.pages.many_tosses.draws import Draws
from noisycoin.model.pages.many_tosses.families import FAMILY_NAMES, Family
from noisycoin.model.pages.many_tosses.words import sentence
from noisycoin.model.text import formatting

from .scales import (
    ONES,
    STYLES,
    count_range,
    cut_off_notes,
    height_axis,
    heights,
    readout,
    shared_axis,
)

_PROCEDURES: dict[Family, str] = {
    "binomial": "one known coin",
    "mixture": "a die picks the coin",
    "beta_binomial": "a beta picks the coin",
    "poisson_binomial": "a different coin each toss",
}


def _chart(block: ManyTosses, family: Family, draws: Draws) -> tuple[Chart, Floats]:
    """The chart, fitted to its own heights, and those heights."""
    counts = draws.counts
    style, (first, last) = STYLES[family], count_range(block, counts)
    ones, exact = np.arange(first, last + 1.0), heights(block, counts, first, last)
    seen = draws.tally(block.function)
    shares = np.log10(seen.shares) if block.log_scale else seen.shares
    if block.log_scale:
        marks = count_lines(ones, {"exact": (exact, style)})
    else:
        marks = [Bars(ones, exact, opacity=0.4, colour=style.colour, name="exact")]
    marks.append(Points(seen.ones, shares, size=6, name="simulated"))
    number = formatting.number
    binned = f"    in bins of {seen.width:,}" if seen.width > 1 else ""
    caption = (
        f"exact: mean {counts.mean_text}    variance {number(counts.variance)}\n"
        f"simulated: mean {number(draws.mean)}    variance {number(draws.variance)}{binned}"
    )
    title = f"{FAMILY_NAMES[family]}: {_PROCEDURES[family]}"
    height = height_axis(block, [exact, shares])
    chart = Chart(
        title,
        f"{title}. {caption}",
        count_axis(ONES, first, last),
        height,
        marks,
        caption,
        hover=readout(block, {"exact": counts}),
        table=lambda: [
            ("exact", {ONES: ones, height.label: exact}),
            ("simulated", {ONES: seen.ones, height.label: shares}),
        ],
    )
    return chart, np.concatenate([exact, shares])


class DrawsView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.panels = {
            family: self.add_card(family, *divmod(place, 2), colour=style.colour, caption_lines=2)
            for place, (family, style) in enumerate(STYLES.items())
        }
        self.stretch(rows=(1, 1), columns=(1, 1))
        self.follow(analyse, self.show_result)

    def show_result(self, comparison: FamilyComparison) -> None:
        block = comparison.block
        drawn = {family: _chart(block, family, each) for family, each in comparison.draws().items()}
        shared = shared_axis(block, {family: curve for family, (_, curve) in drawn.items()})
        for family, (chart, _) in drawn.items():
            card = self.panels[family]
            if not block.zoom:
                top = shared.settled(self.panels["binomial"].chart.y).high
                notes = cut_off_notes(comparison, top, np.inf)
                marks = [*chart.marks, *(notes if family == "beta_binomial" else ())]
                chart = replace(chart, y=shared, marks=marks)
            card.show_chart(chart)
        self.say(sentence(comparison))

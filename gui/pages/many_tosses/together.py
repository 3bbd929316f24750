"""All four distributions on one plot, above their moments."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Axis, Chart, bare
from noisycoin.gui.plots.counts import ROW_HEIGHT, count_axis, count_lines, count_rows
from noisycoin.gui.plots.marks import Area, Handle, Mark, Rule, Segments, Text
from noisycoin.gui.plots.table import Series
from noisycoin.gui.theme import Theme, current_theme
from noisycoin.gui.widgets.labels import tooltip
from noisycoin.model.numerics.special import sigmoid
from noisycoin.model.pages.many_tosses.analysis import FamilyComparison, analyse
from noisycoin.model.pages.many_tosses.families import FAMILY_NAMES
from noisycoin.model.pages.many_tosses.words import moment_texts, sentence

from .coins import coins_chart
from .scales import ONES, STYLES, count_range, cut_off_notes, heights, readout, shared_axis

_MOMENTS_TIP = (
    "S is the number of ones, and sd its standard deviation. Each variance is that of a binomial "
    "with the same mean, times 1 + (N − 1) ρ. The last column is the chance of the shaded tail."
)
_BETA_BINOMIAL_ROW = 1
_TABLE_HEIGHT = 85
_COLUMN_ENDS = (0.38, 0.55, 0.67, 0.81, 1.0)


def _distributions(comparison: FamilyComparison, drawn_last: Axis) -> Chart:
    block, start = comparison.block, comparison.tail_start
    first, last = count_range(block, comparison.counts["binomial"])
    curves = {
        family: heights(block, counts, first, last) for family, counts in comparison.counts.items()
    }
    series = {FAMILY_NAMES[family]: (curve, STYLES[family]) for family, curve in curves.items()}
    height = shared_axis(block, curves)
    ones = np.arange(first, last + 1.0)
    is_in_rows = block.function == "exactly" and not block.log_scale
    if is_in_rows:
        marks, up = count_rows(ones, series, height)
        notes = cut_off_notes(
            comparison, height.settled(None).high, _BETA_BINOMIAL_ROW + ROW_HEIGHT
        )
        marks += [note for note in notes if first <= note.x <= last]
    else:
        marks, up = count_lines(ones, series), height
    drawn = up.settled(drawn_last)
    if first <= start <= last:
        tail = Area([start - 0.5, 2 * last + 1], [9, 9], opacity=0.06, colour="muted")
        label = Text(start - 0.5, np.inf, f"S ≥ {start:,}", "below right", 0.92, colour="muted")
        if block.log_scale or block.function == "at_most":
            # These curves run along the top.
            label.y, label.side = 0.97 * drawn.low + 0.03 * drawn.high, "above right"
        marks[:0] = tail, Rule(start - 0.5, dash="dotted", colour="muted"), label
        marks.append(
            Handle(
                start,
                drawn.low,
                f"S ≥ {start:,}",
                lambda x, _: {"many_tosses.tail_share": round(x / block.trials, 6)},
            )
        )
    named = {FAMILY_NAMES[family]: counts for family, counts in comparison.counts.items()}
    return Chart(
        f"The number of ones in {block.trials:,} toss{'' if block.trials == 1 else 'es'}",
        sentence(comparison),
        count_axis(ONES, first, last),
        up,
        marks,
        "All four rows have the same scale. " * is_in_rows + f"The tail is S ≥ {start:,}.",
        "Drag its start.",
        hover=readout(block, named),
        table=lambda: [(name, {ONES: ones, height.label: y}) for name, (y, _) in series.items()],
    )


def _moments_table(comparison: FamilyComparison) -> Iterator[Series]:
    start = comparison.tail_start
    for family, counts in comparison.counts.items():
        moments = {"mean": counts.mean, "variance": counts.variance, "sd": counts.sd}
        tail = sigmoid(counts.log_odds("at_least", start))
        yield FAMILY_NAMES[family], {**moments, "ρ": counts.rho, f"P(S ≥ {start})": tail}


def _moments(comparison: FamilyComparison) -> Chart:
    """A table, drawn as a chart so that it is exported with the plots."""
    marks: list[Mark] = []
    rows = []
    for row, (family, counts) in enumerate(comparison.counts.items(), 1):
        texts, name = moment_texts(counts, comparison.tail_start), FAMILY_NAMES[family]
        marks.append(Text(0, -row, name, "right", bold=True, colour=STYLES[family].colour))
        for end, (label, text) in zip(_COLUMN_ENDS, texts.items(), strict=True):
            marks.append(Text(end, -row, text, "left"))
            if row == 1:
                marks.append(Text(end, 0, label, "left", colour="muted"))
        rows.append(f"{name}: {', '.join(f'{label} {text}' for label, text in texts.items())}.")
    marks.append(Segments(0, -0.5, 1, -0.5, width=1, colour="edge"))
    caption = "ρ is the correlation between two tosses picked at random."
    axes, table = (bare(), bare(-4.5, 0.5)), partial(_moments_table, comparison)
    return Chart("Their spread, in numbers", " ".join(rows), *axes, marks, caption, table=table)


class TogetherView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.counts = self.add_card("counts", 0, 0, caption_lines=2)
        self.coins = self.add_card("coins", 0, 1, caption_lines=2)
        self.moments = self.add_card("moments", 1, 0, columns=2, caption_lines=1)
        self.moments.setToolTip(tooltip(_MOMENTS_TIP))
        self.stretch(rows=(11, 4), columns=(3, 1))
        self.follow(analyse, self.show_result)
        self.restyle(current_theme())

    def restyle(self, theme: Theme) -> None:
        self.moments.plot.setMinimumHeight(theme.px(_TABLE_HEIGHT))

    def show_result(self, comparison: FamilyComparison) -> None:
        self.counts.show_chart(_distributions(comparison, self.counts.chart.y))
        self.coins.show_chart(coins_chart(comparison))
        self.moments.show_chart(_moments(comparison))
        self.say(sentence(comparison))

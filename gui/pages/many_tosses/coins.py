"""A sketch of the biases behind each of the four distributions."""

import numpy as np

from noisycoin.gui.plots.chart import Axis, Chart, bare
from noisycoin.gui.plots.counts import NAME_HEIGHT
from noisycoin.gui.plots.marks import Area, Handle, Mark, Points, Segments, Text
from noisycoin.gui.theme import ColourRole
from noisycoin.model.blocks.fields import MIN_SHAPE
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.pages.biases import Biases, CoinBox, chance_texts
from noisycoin.model.pages.many_tosses.analysis import FamilyComparison
from noisycoin.model.pages.many_tosses.families import FAMILY_NAMES
from noisycoin.model.pages.many_tosses.words import holding_note
from noisycoin.model.text import formatting

from .scales import STYLES

_MOST_STEMS = 40
_LEVELS = np.arange(4.0)
_ROW_HEIGHT = 0.55


def _coin_row(biases: Biases, level: int, colour: ColourRole) -> list[Mark]:
    """A sketch of how often each bias is used, standing on `level`."""
    if isinstance(biases, CoinBox):
        x = np.unique(biases.ones)
        if len(x) <= _MOST_STEMS:
            weights = np.bincount(x.searchsorted(biases.ones), biases.weights)
            tops = level + _ROW_HEIGHT * weights / weights.max()
            return [Segments(x, level, x, tops, width=3 if len(x) <= 20 else 1.5, colour=colour)]
        x, y = x[[0, 0, -1, -1]], np.array([0.0, 1, 1, 0])
    else:
        # Below the least shape a beta looks no different.
        shapes = max(biases.alpha, MIN_SHAPE), max(biases.beta, MIN_SHAPE)
        x, y = beta_distribution(*shapes).curve
        inner = y[(x > 0.02) & (x < 0.98)].max(initial=0)
        y = np.minimum(y / min(y.max(), max(inner, 4.0)), 1)
    y = level + _ROW_HEIGHT * y
    return [Area(x, y, level, 0.45, colour=colour)]


def coins_chart(comparison: FamilyComparison) -> Chart:
    marks: list[Mark] = [Segments(0, _LEVELS, 1, _LEVELS, width=1, colour="edge")]
    means = []
    for row, (family, counts) in enumerate(comparison.counts.items()):
        level, style, name = 3 - row, STYLES[family], FAMILY_NAMES[family]
        marks += [
            *_coin_row(counts.biases, level, style.colour),
            Text(0, level + NAME_HEIGHT, name, "right", 0.92, colour=style.colour),
        ]
        means.append(f"{name} {chance_texts(counts.biases)[0]}")
    centres = [counts.biases.chances[0] for counts in comparison.counts.values()]
    marks.append(Points(centres, _LEVELS[::-1], "triangle", 9))
    bias = comparison.block.bias
    label = f"b = {formatting.compact(bias)}"
    marks.append(Handle(bias, 3, label, lambda x, _: {"many_tosses.bias": x}, colour="single"))
    return Chart(
        "Their coins",
        f"The mean biases: {', '.join(means)}.",
        Axis("bias; ▲ is the mean"),
        bare(0, 4),
        marks,
        holding_note(comparison),
        legend=False,
        table=lambda: [
            (FAMILY_NAMES[family], {"mean bias": counts.biases.chances[0]})
            for family, counts in comparison.counts.items()
        ],
    )

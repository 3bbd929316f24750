"""A sketch of the biases behind each of the four distributions."""

import numpy as np

from model import formatting
from model.biases import Biases, CoinBox, chance_texts
from model.blocks.fields import MIN_SHAPE
from model.engine.linear_factors import beta_distribution
from model.many_tosses.analysis import Comparison
from model.many_tosses.families import FAMILY_NAMES
from model.many_tosses.words import holding_note

from ...look import Ink
from ...plots.chart import Axis, Chart, bare
from ...plots.marks import Area, Handle, Line, Mark, Points, Segments, Text
from .scales import STYLES

_MOST_STEMS = 40
_ROW_HEIGHT = 0.5


def _coin_row(biases: Biases, level: int, ink: Ink) -> list[Mark]:
    """A sketch of how often each bias is used, standing on `level`."""
    if isinstance(biases, CoinBox):
        x, rows = np.unique(biases.ones, return_inverse=True)
        if len(x) <= _MOST_STEMS:
            weights = np.bincount(rows, biases.weights)
            tops = level + _ROW_HEIGHT * weights / weights.max()
            return [Segments(x, level, x, tops, width=3 if len(x) <= 20 else 1.5, ink=ink)]
        x, y = x[[0, 0, -1, -1]], np.array([0.0, 1, 1, 0])
    else:
        # Below the least shape a beta looks no different.
        shapes = max(biases.alpha, MIN_SHAPE), max(biases.beta, MIN_SHAPE)
        x, y = beta_distribution(*shapes).curve
        inner = y[(x > 0.02) & (x < 0.98)].max(initial=0)
        y = np.minimum(y / min(y.max(), max(inner, 4.0)), 1)
    y = level + _ROW_HEIGHT * y
    return [Area(x, y, level, ink=ink), Line(x, y, width=1.4, ink=ink)]


def coins_chart(comparison: Comparison) -> Chart:
    marks: list[Mark] = []
    means = []
    for row, (family, counts) in enumerate(comparison.counts.items()):
        level, style, name = 3 - row, STYLES[family], FAMILY_NAMES[family]
        mean = counts.biases.chances[0]
        marks += [
            Segments(0, level, 1, level, width=1, ink="edge"),
            *_coin_row(counts.biases, level, style.ink),
            Points([mean], [level], style.symbol, 9, ink=style.ink, name=f"{name}: mean bias"),
            Text(0, level + _ROW_HEIGHT, name, "above right", 0.92, ink=style.ink),
        ]
        means.append(f"{name} {chance_texts(counts.biases)[0]}")
    bias = comparison.block.bias
    label = f"b = {formatting.compact(bias)}"
    marks.append(Handle(bias, 3, label, lambda x, _: {"many_tosses.bias": x}, ink="single"))
    return Chart(
        "Their coins",
        f"The mean biases: {', '.join(means)}.",
        Axis("bias, and its mean"),
        bare(-0.15, 3.9),
        marks,
        holding_note(comparison),
        legend=False,
    )

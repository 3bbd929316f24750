"""All four distributions on one plot, beside the coins behind them."""

import numpy as np

from model import formatting
from model.blocks.fields import MIN_SHAPE
from model.engine.linear_factors import beta_distribution
from model.many_tosses import Comparison, analyse, holding_note, sentence, working
from model.many_tosses.families import FAMILY_NAMES
from model.one_toss.biases import Biases, CoinBox, log_odds_of_one

from ...document import Document
from ...look import Ink
from ...plots.chart import Axis, Chart, bare
from ...plots.counts import count_axis, count_marks
from ...plots.marks import Area, Handle, Line, Mark, Points, Rule, Segments, Text
from ...widgets.formulas import Formula, Formulas
from ..view import View
from .scales import ONES, STYLES, height_axis, heights, readout, window

_VARIANCES = (
    Formula(
        r"\mathrm{Var}\,S=N\,b\,(1-b)",
        "Binomial: one coin of bias b is tossed N times, and S counts the ones.",
    ),
    Formula(
        r"\mathrm{Var}\,S=N\,\mathrm{E}[B(1-B)]+N^2\,\mathrm{Var}\,B",
        "Mixture of binomials: a die picks the bias B once. The spread between the coins grows "
        "with N squared. ρ is the correlation between two tosses picked at random.",
    ),
    Formula(
        r"\mathrm{Var}\,S=N\,b\,(1-b)\,(1+(N-1)\rho),\quad\rho=1/(1+\alpha+\beta)",
        "Beta-binomial: a beta of mean b picks the bias once. ρ is the correlation between two "
        "tosses.",
    ),
    Formula(
        r"\mathrm{Var}\,S=b_1(1-b_1)+\cdots+b_N(1-b_N)",
        "Poisson-binomial: N coins, each with its own bias, are tossed once. Two tosses picked at "
        "random use different coins, so their correlation ρ is never positive.",
    ),
)
_MOST_STEMS = 40
_ROW_HEIGHT = 0.55


def _distributions(comparison: Comparison) -> Chart:
    block, start = comparison.block, comparison.tail_start
    first, last = window(block, comparison.counts["binomial"])
    series = {
        FAMILY_NAMES[family]: (heights(block, counts, first, last), STYLES[family])
        for family, counts in comparison.counts.items()
    }
    height = height_axis(block, (curve for curve, _ in series.values()))
    marks = count_marks(np.arange(first, last + 1.0), series, bars=not block.log_scale)
    if first <= start <= last:
        edge = Rule(start - 0.5, text=f"S ≥ {start:,}", dash="dotted", ink="muted")
        marks[:0] = Area([start - 0.5, 2 * last + 1], [9, 9], opacity=0.06, ink="muted"), edge
        marks.append(
            Handle(
                start,
                0,
                f"S ≥ {start:,}",
                lambda x, _: {"many_tosses.tail_share": round(x / block.trials, 6)},
            )
        )
    named = {FAMILY_NAMES[family]: counts for family, counts in comparison.counts.items()}
    return Chart(
        f"The number of ones in {block.trials:,} toss{'' if block.trials == 1 else 'es'}",
        sentence(comparison),
        count_axis(ONES, first, last),
        height,
        marks,
        hover=readout(block, named),
    )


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


def _coins(comparison: Comparison) -> Chart:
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
        means.append(f"{name} {formatting.chance(log_odds_of_one(counts.biases))}")
    bias = comparison.block.bias
    label = f"b = {formatting.compact(bias)}"
    marks.append(Handle(bias, 3, label, lambda x, _: {"many_tosses.bias": x}, ink="single"))
    return Chart(
        "The coins behind them",
        f"The mean biases: {', '.join(means)}.",
        Axis("bias; a symbol marks the mean"),
        bare(-0.15, 3.9),
        marks,
        holding_note(comparison),
        legend=False,
    )


class TogetherView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.counts = self.add_card("counts", 0, 0)
        self.coins = self.add_card("coins", 0, 1, caption_lines=2)
        self.formulas = self.add(Formulas(*_VARIANCES), 1, 0, columns=2)
        self.stretch(rows=(1, 0), columns=(3, 1))
        self.follow(analyse, self.show_result)

    def show_result(self, comparison: Comparison) -> None:
        self.counts.show_chart(_distributions(comparison))
        self.coins.show_chart(_coins(comparison))
        start = comparison.tail_start
        self.formulas.show_numbers([working(*each, start) for each in comparison.counts.items()])
        self.say(sentence(comparison))

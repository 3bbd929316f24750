"""Draws of whole coefficient vectors from each prior."""

import numpy as np

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.gui.plots.counts import count_axis
from noisycoin.gui.plots.marks import Boxes, Mark, Segments, Text
from noisycoin.gui.widgets.formulas import Formula, Formulas
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.spike_and_slab.priors import (
    WEIGHTING_NAMES,
    Vectors,
    Weighting,
    draw_vectors,
)
from noisycoin.model.pages.spike_and_slab.words import prior_sentence
from noisycoin.model.text import formatting

from .spikes import STYLES

_DRAWS = 10
_MOST_DOTS = 60
_TITLES: dict[Weighting, str] = {
    "shared": "Shared γ: one weight for the whole vector",
    "local": "Local λ: a weight for each coefficient",
}
_FORMULAS = (
    Formula(
        r"\gamma\;\sim\;\mathrm{Beta}(\alpha,\beta),\quad\theta_k\;\sim\;\gamma\,Q_0+(1-\gamma)\,Q_1",
        "Shared: one weight γ is drawn for the vector. Each coefficient θ then comes from the "
        "spike Q0 with that chance, and otherwise from the slab Q1.",
    ),
    Formula(
        r"\lambda_k\;\sim\;\mathrm{Beta}(\alpha,\beta),\quad"
        r"\theta_k\;\sim\;\lambda_k\,Q_0+(1-\lambda_k)\,Q_1",
        "Local: each coefficient has a weight λ of its own, which is used for a single toss "
        "between spike and slab. That toss is beta-Bernoulli, and so just a coin: λ acts as a "
        "fixed weight of α / (α + β).",
    ),
)
_ROWS = Axis(
    "a row of values, θ, for each draw",
    -_DRAWS - 0.6,
    -0.4,
    ticks=tuple((-row, str(row)) for row in range(_DRAWS, 0, -1)),
)


def _chart(weighting: Weighting, vectors: Vectors, unit: float) -> Chart:
    """A row for each vector. A value of `unit` reaches the edge of its row."""
    colour, spikes, count = STYLES[weighting].colour, vectors.is_spike, vectors.values.shape[1]
    k, level = np.meshgrid(np.arange(1, count + 1), -np.arange(1, _DRAWS + 1))
    tops = level + 0.46 * vectors.values / unit
    free, totals = ~spikes, spikes.sum(axis=1).tolist()
    # A slab's bar always stands clear of the line, so that it is never taken for a spike.
    pad = np.copysign(0.025, vectors.values)
    marks: list[Mark] = [
        Boxes(
            k[free] - 0.36, (level - pad)[free], k[free] + 0.36, (tops + pad)[free], colour=colour
        )
    ]
    dots, spike_mark = spikes, "Dots"
    if count > _MOST_DOTS:
        # The dots would run together, and be slow to draw.
        dots, spike_mark = spikes & (np.abs(tops - level) > 0.05), "Flat"
        marks.append(Segments(0.5, level[:, 0], count + 0.5, level[:, 0], width=1, colour="muted"))
    marks.append(Boxes(k[dots] - 0.12, tops[dots] - 0.03, k[dots] + 0.12, tops[dots] + 0.03, 1))
    across = count_axis("which coefficient, k", 1, count)
    edge = across.high + 0.13 * (across.high - across.low)
    marks += [
        Text(edge, -1 - row, str(total), "left", bold=True) for row, total in enumerate(totals)
    ]
    ticks = tuple((k, str(k)) for k in sorted({1, (count + 1) // 2, count}))

    def read(x: float, y: float) -> str:
        row, column = min(max(round(-y), 1), _DRAWS) - 1, min(max(round(x), 1), count) - 1
        part = "spike" if spikes[row, column] else "slab"
        value = formatting.number(vectors.values[row, column])
        # A tiny shape gives weights that round to 0 or 1.
        weight = f"{WEIGHTING_NAMES[weighting]} ≈ {vectors.weights[row, column]:.2f}"
        return f"draw {row + 1}, k = {column + 1}\n{weight}\nθ = {value}, from the {part}"

    return Chart(
        _TITLES[weighting],
        f"{_DRAWS} drawn vectors, with these numbers of spikes: {', '.join(map(str, totals))}.",
        Axis(across.label, across.low, edge, whole=True, ticks=ticks),
        _ROWS,
        marks,
        f"Bars: slab.  {spike_mark}: spike.  On the right: the number of spikes.",
        legend=False,
        hover=read,
        table=lambda: [
            (f"draw {row + 1}", {across.label: k[row], "θ": values})
            for row, values in enumerate(vectors.values)
        ],
    )


class VectorsView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.panels = {
            weighting: self.add_card(
                f"{weighting}-vectors", 0, side, colour=style.colour, caption_lines=1
            )
            for side, (weighting, style) in enumerate(STYLES.items())
        }
        self.formulas = self.add(Formulas(*_FORMULAS), 1, 0, columns=2)
        self.stretch(rows=(1, 0), columns=(1, 1))
        self.follow(lambda scenario: scenario, self._show)

    def _show(self, scenario: Scenario) -> None:
        block, prior = scenario.spike_and_slab, scenario.prior
        drawn = draw_vectors(block, prior, _DRAWS, block.coefficients)
        largest = max(float(np.abs(each.values).max()) for each in drawn.values())
        unit, workings = max(2.5 * block.spike_sd, 2.5 * block.slab_sd, largest), []
        for weighting, vectors in drawn.items():
            self.panels[weighting].show_chart(_chart(weighting, vectors, unit))
            totals = vectors.is_spike.sum(axis=1)
            workings.append(
                f"{WEIGHTING_NAMES[weighting]}: these draws have from {totals.min()} to "
                f"{totals.max()} spikes in {block.coefficients}"
            )
        self.formulas.show_numbers(workings)
        self.say(prior_sentence(block, prior))

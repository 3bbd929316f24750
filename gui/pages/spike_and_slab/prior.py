"""What the two priors have in common, and where they part."""

import math
from collections.abc import Iterator

import numpy as np

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.gui.plots.marks import Area, Line, Mark, Points, Text
from noisycoin.gui.plots.table import Series, as_plotted, smooth_curve
from noisycoin.gui.widgets.formulas import Formula, Formulas
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.spike_and_slab import SpikeAndSlab
from noisycoin.model.pages.spike_and_slab.priors import (
    WEIGHTING_NAMES,
    draw_vectors,
    log_components,
    size_density,
    spike_counts,
)
from noisycoin.model.pages.spike_and_slab.words import prior_sentence, prior_workings, weight_text
from noisycoin.model.text import formatting

from .spikes import STYLES, spikes_chart

_FORMULAS = (
    Formula(
        r"\theta_k\;\sim\;\bar\gamma\,Q_0+(1-\bar\gamma)\,Q_1,\quad\bar\gamma=\alpha/(\alpha+\beta)",
        "Under either prior a coefficient θ comes from the spike Q0 with the weight's mean as its "
        "chance, and otherwise from the slab Q1.",
    ),
    Formula(
        r"\mathrm{Var}\,m=K\bar\gamma\,(1-\bar\gamma)\,(1+(K-1)\rho)",
        "The variance of m, the number of spikes among K coefficients. With local weights ρ is 0, "
        "and m is binomial. With a shared weight ρ is 1 / (1 + α + β), and m is beta-binomial.",
    ),
)
_DRAWS = 4000
_BINS = 32
_SDS = np.linspace(-12, 12, 193)
"""Far enough out that the narrow part has always sunk below the wide one."""


def _density(block: SpikeAndSlab, prior: Prior) -> Chart:
    """On a log scale, where a spike 1,000 times taller does not flatten the slab."""
    reach = 3 * max(block.spike_sd, block.slab_sd)
    x = np.union1d(_SDS * block.spike_sd, _SDS * block.slab_sd)
    x = x[np.abs(x) <= 1.01 * reach]
    y = np.exp(np.logaddexp(*log_components(block, prior, x)))
    slab_x = 1.2 * block.slab_sd
    marks = [
        Area(x, y, colour="muted", opacity=0.15),
        Line(x, y, name="both priors"),
        Text(0, y.max(), "spike" if block.spike_sd < block.slab_sd else "slab", "below right"),
    ]
    if block.spike_sd < block.slab_sd:
        marks.append(Text(slab_x, float(np.interp(slab_x, x, y)), "slab", "above right"))

    def read(place: float, _: float) -> str:
        logs = np.logaddexp(*log_components(block, prior, np.array([place])))
        return f"θ = {formatting.number(place)}\ndensity {formatting.from_log(logs[0])}"

    caption = f"A spike with chance {weight_text(prior)}, under both priors."
    return Chart(
        "One coefficient: both priors agree",
        f"The spike and the slab, added together. {caption}",
        Axis("a coefficient, θ", -reach, reach),
        Axis("density, log scale", y.min(), y.max(), sticky_range=True, log=True),
        marks,
        caption,
        hover=read,
        table=lambda: [("both priors", smooth_curve("a coefficient, θ", x, "density", y))],
    )


def _sizes(block: SpikeAndSlab, prior: Prior) -> Chart:
    narrow, wide = sorted((block.spike_sd, block.slab_sd))
    low, high = math.floor(math.log10(narrow)) - 2, math.ceil(math.log10(5 * wide))
    sizes = np.logspace(low, high, 30 * (high - low))
    exact = size_density(block, prior, sizes)
    marks: list[Mark] = [
        Area(sizes, exact, colour="muted", opacity=0.15),
        Line(sizes, exact, name="exact"),
    ]
    edges = np.linspace(low, high, _BINS + 1)
    tallest = float(exact.max())
    for weighting, vectors in reversed(draw_vectors(block, prior, _DRAWS, 1).items()):
        seen = np.histogram(np.abs(vectors.values), 10**edges)[0] / (_DRAWS * np.diff(edges))
        style, middles = STYLES[weighting], 10 ** ((edges[1:] + edges[:-1]) / 2)
        name, tallest = WEIGHTING_NAMES[weighting], max(tallest, float(seen.max()))
        marks.append(
            Points(
                middles,
                seen,
                style.symbol,
                9 if weighting == "local" else 6,
                weighting == "local",
                colour=style.colour,
                name=name,
            )
        )
    caption = f"Area is probability. The symbols are {_DRAWS:,} draws from each prior."

    def table() -> Iterator[Series]:
        yield "exact", smooth_curve("|θ|", sizes, "chance per decade", exact)
        drawn = [mark for mark in marks if isinstance(mark, Points)]
        yield from as_plotted("|θ|", "chance per decade", drawn)()

    return Chart(
        "Its size: one hump for each part",
        f"The spike's hump holds {weight_text(prior)} of the area. {caption}",
        Axis("size, |θ|, on a log scale", 10.0**low, 10.0**high, log=True),
        Axis("density", 0, tallest, sticky_range=True),
        marks,
        caption,
        table=table,
    )


class PriorView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.density = self.add_card("marginal", 0, 0, caption_lines=1)
        self.sizes = self.add_card("sizes", 0, 1, caption_lines=1)
        self.spikes = self.add_card("spikes", 1, 0, columns=2, caption_lines=1)
        self.formulas = self.add(Formulas(*_FORMULAS), 2, 0, columns=2)
        self.stretch(rows=(1, 1, 0), columns=(1, 1))
        self.follow(lambda scenario: scenario, self._show)

    def _show(self, scenario: Scenario) -> None:
        block, prior = scenario.spike_and_slab, scenario.prior
        counts = spike_counts(block.coefficients, prior)
        shared, local = (formatting.number(each.sd) for each in counts.values())
        caption = f"Shared γ: beta-binomial, sd {shared}.    Local λ: binomial, sd {local}."
        title = f"{formatting.counted(block.coefficients, 'coefficient')}: the number of spikes"
        logs = {weighting: each.log_pmf for weighting, each in counts.items()}
        self.density.show_chart(_density(block, prior))
        self.sizes.show_chart(_sizes(block, prior))
        self.spikes.show_chart(spikes_chart(title, logs, caption))
        self.formulas.show_numbers(prior_workings(block, prior))
        self.say(prior_sentence(block, prior))

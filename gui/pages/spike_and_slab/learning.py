"""What noisy observations teach each prior about its weight and about each coefficient."""

from collections.abc import Iterator

import numpy as np

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.gui.plots.counts import count_axis
from noisycoin.gui.plots.densities import (
    density_axis,
    density_readout,
    posterior_marks,
    prior_curve,
)
from noisycoin.gui.plots.marks import Handle, Line, Mark, Points, Rule, Segments
from noisycoin.gui.plots.table import Series, Tabulate, as_densities, smooth_curve
from noisycoin.gui.widgets.formulas import Formula, Formulas
from noisycoin.gui.widgets.labels import tooltip
from noisycoin.model.blocks.paths import Changes
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.spike_and_slab import Observation
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.pages.spike_and_slab.learning import Learning, further_chances, learn
from noisycoin.model.pages.spike_and_slab.priors import WEIGHTING_NAMES
from noisycoin.model.pages.spike_and_slab.words import learning_sentence, learning_working
from noisycoin.model.pages.summary import Summary
from noisycoin.model.text import formatting

from .observations import PATH
from .spikes import STYLES, spikes_chart

_ODDS = Formula(
    r"\frac{P(\text{spike}_k\mid y)}{P(\text{slab}_k\mid y)}=\frac{w_k}{1-w_k}\cdot"
    r"\frac{p(y_k\mid\text{spike})}{p(y_k\mid\text{slab})}",
    "The odds that coefficient k is a spike are the odds of its weight w, times the likelihood "
    "ratio of its observation y. With a shared γ, w is γ's mean given the other observations. "
    "With local λ it is always α / (α + β).",
)
_MOST_LARGE = 50
_FINEST_NEAR_ZERO = 2.5 * np.linspace(-1, 1, 241) ** 3


def _weights(scenario: Scenario, learning: Learning) -> list[Chart]:
    """γ and the selected coefficient's λ, on the same axes."""
    prior = beta_distribution(scenario.prior.alpha, scenario.prior.beta)
    height = density_axis([prior, learning.gamma, learning.selected_lambda], Axis())
    k = learning.selected + 1
    sides = (
        ("One shared weight, γ", "γ", learning.gamma),
        (f"Coefficient {k}'s own weight, λ", "λ", learning.selected_lambda),
    )
    charts = []
    for (title, symbol, posterior), style in zip(sides, STYLES.values(), strict=True):
        summary = Summary(posterior, scenario.interval)
        marks = [
            prior_curve(prior),
            *posterior_marks(posterior, summary.region, style.colour, height),
        ]
        if learning.true_spikes is not None and symbol == "γ":
            truth = learning.true_spikes / len(learning.observed)
            marks.append(Rule(truth, dash="dotted", name="truth"))
        caption = summary.brief("\n")
        across, hover = Axis(f"the spike's weight, {symbol}"), density_readout(posterior, symbol)
        words = f"The posterior of {symbol}: {caption}."
        table = as_densities(across.label, marks)
        charts.append(Chart(title, words, across, height, marks, caption, hover=hover, table=table))
    return charts


def _selectable_chart(
    learning: Learning,
    title: str,
    places: Floats,
    axes: tuple[Axis, Axis],
    marks: list[Mark],
    table: Tabulate,
) -> Chart:
    """A chart with each coefficient at its place along x, where a click selects it."""

    def nearest(x: float) -> int:
        return int(np.abs(places - x).argmin())

    def words(k: int) -> str:
        number = formatting.number
        lines = (
            f"{WEIGHTING_NAMES[weighting]}: {number(beliefs.means[k])} ± {number(beliefs.sds[k])}\n"
            f"    P(spike) {formatting.chance(beliefs.log_odds[k])}"
            for weighting, beliefs in learning.beliefs.items()
        )
        return "\n".join([f"k = {k + 1}, observed {number(learning.observed[k])}", *lines])

    return Chart(
        title,
        f"{title}. {words(learning.selected)}",
        *axes,
        [Rule(places[learning.selected], dash="solid", width=1, colour="muted"), *marks],
        hint="Click a coefficient to inspect it.",
        hover=lambda x, _: words(nearest(x)),
        click=lambda x, _: {"spike_and_slab.selected": nearest(x) + 1},
        table=table,
    )


def _symmetric_axis(label: str, *values: Floats) -> Axis:
    reach = max(float(np.abs(each).max()) for each in values) or 1.0
    return Axis(label, -reach, reach, sticky_range=True)


def _coefficients(learning: Learning) -> Chart:
    observed, selected, truth = learning.observed, learning.selected, learning.truth
    k, is_roomy = np.arange(1.0, len(observed) + 1), len(observed) <= _MOST_LARGE
    size = 6 if is_roomy else 3
    marks: list[Mark] = [
        Points(k, observed, size=size + 1, hollow=is_roomy, colour="muted", name="observed")
    ]
    if truth is not None:
        marks.append(Points(k, truth, "plus", size + 1, name="truth"))
    for side, (weighting, beliefs) in zip((-0.25, 0.25), learning.beliefs.items(), strict=True):
        style, x, means = STYLES[weighting], k + side, beliefs.means
        marks += [
            Segments(x, means - beliefs.sds, x, means + beliefs.sds, width=1, colour=style.colour),
            Points(
                x, means, style.symbol, size, colour=style.colour, name=WEIGHTING_NAMES[weighting]
            ),
        ]

    def move(_: float, y: float) -> Changes:
        rows = [Observation(value) for value in observed.tolist()]
        return {PATH: [*rows[:selected], Observation(y), *rows[selected + 1 :]]}

    label = f"observed {formatting.number(observed[selected])}"
    marks.append(Handle(selected + 1, observed[selected], label, move, "y"))
    across = count_axis("which coefficient, k", 1, len(k))
    height = _symmetric_axis("its value, θ", observed, observed if truth is None else truth)

    def table() -> Iterator[Series]:
        yield "observed", {across.label: k, height.label: observed}
        if truth is not None:
            yield "truth", {across.label: k, height.label: truth}
        for weighting, beliefs in learning.beliefs.items():
            columns = {across.label: k, height.label: beliefs.means, "sd": beliefs.sds}
            yield WEIGHTING_NAMES[weighting], columns

    return _selectable_chart(
        learning, "Each coefficient: mean ± sd", k, (across, height), marks, table
    )


def _chances(scenario: Scenario, learning: Learning) -> Chart:
    """A symbol for each coefficient, and a curve for one more."""
    observed, marks = learning.observed, list[Mark]()
    across = _symmetric_axis("observation, y", observed)
    y = across.high * _FINEST_NEAR_ZERO
    curves = further_chances(scenario.spike_and_slab, scenario.prior, learning, y)
    for weighting, beliefs in learning.beliefs.items():
        style, size = STYLES[weighting], 7 if len(observed) <= _MOST_LARGE else 4
        name = WEIGHTING_NAMES[weighting]
        marks += [
            Line(y, curves[weighting], style.dash, 1.2, colour=style.colour, name=name),
            Points(observed, beliefs.p_spike, style.symbol, size, colour=style.colour, name=name),
        ]
    up = Axis("P(spike)")

    def table() -> Iterator[Series]:
        for weighting, beliefs in learning.beliefs.items():
            name, further = WEIGHTING_NAMES[weighting], curves[weighting]
            yield name, {across.label: observed, up.label: beliefs.p_spike}
            yield f"{name}, one more", smooth_curve(across.label, y, up.label, further)

    return _selectable_chart(learning, "Is it a spike?", observed, (across, up), marks, table)


class LearningView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.panels = [
            self.add_card(
                "gamma", 0, 0, columns=2, colour=STYLES["shared"].colour, caption_lines=2
            ),
            self.add_card(
                "lambda", 0, 2, columns=2, colour=STYLES["local"].colour, caption_lines=2
            ),
            self.add_card("posterior-spikes", 0, 4, columns=2, caption_lines=2),
            self.add_card("coefficients", 1, 0, columns=4),
            self.add_card("spike-chances", 1, 4, columns=2),
        ]
        self.panels[2].caption.setToolTip(
            tooltip("How many times better the shared prior predicted the observations")
        )
        self.formulas = self.add(Formulas(_ODDS), 2, 0, columns=6)
        self.stretch(rows=(6, 5, 0), columns=(1,) * 6)
        self.follow(lambda scenario: scenario, self._show)

    def _show(self, scenario: Scenario) -> None:
        block, prior = scenario.spike_and_slab, scenario.prior
        learning = learn(block, prior)
        logs = {name: beliefs.log_spike_count for name, beliefs in learning.beliefs.items()}
        ratio = formatting.from_log(learning.log_bayes_factor)
        factor = f"Bayes factor {ratio} for a shared weight over local weights"
        charts = [
            *_weights(scenario, learning),
            spikes_chart(
                "How many are spikes?", logs, factor, zoom=True, truth=learning.true_spikes
            ),
            _coefficients(learning),
            _chances(scenario, learning),
        ]
        for card, chart in zip(self.panels, charts, strict=True):
            card.show_chart(chart)
        self.formulas.show_numbers([learning_working(learning)])
        self.say(learning_sentence(block, prior, learning))

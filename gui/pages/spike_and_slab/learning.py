"""What noisy observations teach each prior about its weight and about each coefficient."""

import numpy as np

from model import formatting
from model.blocks.spike_and_slab import Observation
from model.engine.linear_factors import beta_distribution
from model.paths import Changes
from model.scenario import Scenario
from model.spike_and_slab import learning_sentence, learning_working
from model.spike_and_slab.learning import Learning, learn
from model.spike_and_slab.priors import WEIGHTING_NAMES
from model.summary import region_of, summary_texts

from ...document import Document
from ...plots.chart import Axis, Chart
from ...plots.counts import count_axis
from ...plots.densities import density_axis, density_readout, posterior_marks, prior_curve
from ...plots.marks import Handle, Mark, Points, Rule, Segments
from ...widgets.formulas import Formula, Formulas
from ..view import View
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


def _weights(scenario: Scenario, learning: Learning) -> list[Chart]:
    """γ and the selected coefficient's λ, on the same axes."""
    prior = beta_distribution(scenario.prior.alpha, scenario.prior.beta)
    height = density_axis([prior, learning.gamma, learning.selected_lambda], Axis())
    share, k = formatting.percent(scenario.interval.mass), learning.selected + 1
    sides = (
        ("Shared γ, from every observation", "γ", learning.gamma),
        (f"Local λ, from observation {k} alone", "λ", learning.selected_lambda),
    )
    charts = []
    for (title, symbol, posterior), style in zip(sides, STYLES.values(), strict=True):
        region = region_of(posterior, scenario.interval)
        marks = [prior_curve(prior), *posterior_marks(posterior, region, style.ink, height)]
        if learning.true_spikes is not None and symbol == "γ":
            truth = learning.true_spikes / len(learning.observed)
            marks.append(Rule(truth, dash="dotted", name="truth"))
        caption = f"mean {summary_texts(posterior)['mean']}    {share}: {formatting.region(region)}"
        across, hover = Axis(f"{symbol}, the spike's weight"), density_readout(posterior, symbol)
        words = f"The posterior of {symbol}: {caption}."
        charts.append(Chart(title, words, across, height, marks, caption, hover=hover))
    return charts


def _per_coefficient(learning: Learning, title: str, y: Axis, marks: list[Mark]) -> Chart:
    """A chart over k, on which a click selects a coefficient."""
    count = len(learning.observed)

    def index(x: float) -> int:
        return min(max(round(x), 1), count) - 1

    def read(x: float, _: float) -> str:
        k, number = index(x), formatting.number
        lines = (
            f"{WEIGHTING_NAMES[weighting]}: {number(beliefs.means[k])} ± {number(beliefs.sds[k])}, "
            f"P(spike) {formatting.chance(beliefs.log_odds[k])}"
            for weighting, beliefs in learning.beliefs.items()
        )
        return "\n".join([f"k = {k + 1}, observed {number(learning.observed[k])}", *lines])

    return Chart(
        title,
        f"{title}. {read(learning.selected + 1, 0)}",
        count_axis("k; click to inspect one", 1, count),
        y,
        [Rule(learning.selected + 1, dash="solid", width=1, ink="muted"), *marks],
        hover=read,
        click=lambda x, _: {"spike_and_slab.selected": index(x) + 1},
    )


def _coefficients(learning: Learning) -> Chart:
    observed, selected = learning.observed, learning.selected
    k, size = np.arange(1, len(observed) + 1), 7 if len(observed) <= _MOST_LARGE else 4
    marks: list[Mark] = [Points(k, observed, size=size, ink="muted", name="observed")]
    if learning.truth is not None:
        marks.append(Points(k, learning.truth, "plus", size + 1, name="truth"))
    for side, (weighting, beliefs) in zip((-0.25, 0.25), learning.beliefs.items(), strict=True):
        style, x, means = STYLES[weighting], k + side, beliefs.means
        marks += [
            Segments(x, means - beliefs.sds, x, means + beliefs.sds, ink=style.ink),
            Points(x, means, style.symbol, size, ink=style.ink, name=WEIGHTING_NAMES[weighting]),
        ]

    def move(_: float, y: float) -> Changes:
        rows = [Observation(value) for value in observed.tolist()]
        return {PATH: [*rows[:selected], Observation(y), *rows[selected + 1 :]]}

    label = f"observed {formatting.number(observed[selected])}"
    marks.append(Handle(selected + 1, observed[selected], label, move, "y"))
    reach = (
        float(np.abs([observed, observed if learning.truth is None else learning.truth]).max())
        or 1.0
    )
    height = Axis("θ", -reach, reach, calm=True)
    return _per_coefficient(learning, "Each coefficient: mean ± sd", height, marks)


def _chances(learning: Learning) -> Chart:
    k = np.arange(1, len(learning.observed) + 1)
    shared, local = (beliefs.p_spike for beliefs in learning.beliefs.values())
    marks: list[Mark] = [Segments(k, shared, k, local, width=1, ink="muted")]
    for weighting, beliefs in learning.beliefs.items():
        style, size = STYLES[weighting], 8 if len(k) <= _MOST_LARGE else 4
        name = WEIGHTING_NAMES[weighting]
        marks.append(Points(k, beliefs.p_spike, style.symbol, size, ink=style.ink, name=name))
    return _per_coefficient(learning, "Is it a spike?", Axis("P(spike)"), marks)


class LearningView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.panels = [
            self.add_card("gamma", 0, 0, columns=2, ink=STYLES["shared"].ink, caption_lines=1),
            self.add_card("lambda", 0, 2, columns=2, ink=STYLES["local"].ink, caption_lines=1),
            self.add_card("posterior-spikes", 0, 4, columns=2, caption_lines=1),
            self.add_card("coefficients", 1, 0, columns=4),
            self.add_card("spike-chances", 1, 4, columns=2),
        ]
        self.formulas = self.add(Formulas(_ODDS), 2, 0, columns=6)
        self.stretch(rows=(1, 1, 0), columns=(1,) * 6)
        self.follow(lambda scenario: scenario, self._show)

    def _show(self, scenario: Scenario) -> None:
        block, prior = scenario.spike_and_slab, scenario.prior
        learning = learn(block, prior)
        logs = {name: beliefs.log_spike_count for name, beliefs in learning.beliefs.items()}
        factor = f"Bayes factor for shared: {formatting.from_log(learning.log_bayes_factor)}"
        charts = [
            *_weights(scenario, learning),
            spikes_chart("How many are spikes?", logs, factor, zoom=True),
            _coefficients(learning),
            _chances(learning),
        ]
        for card, chart in zip(self.panels, charts, strict=True):
            card.show_chart(chart)
        self.formulas.show_numbers([learning_working(learning)])
        self.say(learning_sentence(block, prior, learning))

"""What the survey says for a decision: a threshold, a single result, and false positives."""

import numpy as np

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Chart
from noisycoin.gui.plots.densities import area_under, curve
from noisycoin.gui.plots.marks import Handle, Rule, Text
from noisycoin.gui.plots.table import as_densities
from noisycoin.model.blocks.noise import mean_rate
from noisycoin.model.blocks.paths import Changes
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.prevalence import words
from noisycoin.model.pages.prevalence.analysis import Analysis, analyse, is_plain
from noisycoin.model.prevalence.what_if import what_if
from noisycoin.model.progress import Progress
from noisycoin.model.text import formatting
from noisycoin.model.text.percentages import likelihood, per_cent

from .axes import fitted_axes, tail_readout
from .estimate import headline, inputs
from .the_test import what_if_chart


def _move(x: float, _: float) -> Changes:
    return {"prevalence.threshold": formatting.rounded(float(np.clip(x, 0, 1)), 3)}


def _threshold_chart(found: Analysis, sentence: str) -> Chart:
    posterior, threshold = found.posterior, found.block.threshold
    across, height = fitted_axes("prevalence", posterior, threshold)
    marks = [
        area_under(posterior, 0, threshold, "single", name="under the threshold"),
        curve(posterior, "posterior", "single", width=2.4, role="posterior"),
        Rule(threshold, colour="text", width=1.6, name="threshold"),
        Handle(across.clamp(threshold), 0.5 * height.high, "threshold", _move),
    ]
    if (edge := across.clamp(threshold)) != threshold:
        # The handle waits at the edge, and must not pass for the threshold's place.
        stated, y = formatting.percent(threshold), 0.54 * height.high
        is_above = threshold > edge
        label = f"{stated} →" if is_above else f"← {stated}"
        marks.append(Text(edge, y, label, "above left" if is_above else "above right"))
    return Chart(
        f"Is prevalence under {formatting.percent(threshold)}?",
        sentence,
        across,
        height,
        marks,
        hint="Drag the threshold.",
        hover=tail_readout(posterior),
        table=as_densities("prevalence", marks),
    )


def _specificity_chart(found: Analysis, sentence: str) -> Chart:
    noise, break_even = found.survey.noise, found.decisions.break_even_specificity
    reach = max(1.4 * (1 - (break_even or 1)), 1.5 * mean_rate(noise.false_positive), 1e-3)
    reach = min(reach, 0.9 * (1 - mean_rate(noise.false_negative)))
    swept = what_if(found.group.sample, noise, "false_positive", found.interval.mass, reach)
    extra = [Rule(break_even, colour="error", dash="dotted", width=2, name="all false")]
    title = "Could they all be false positives?"
    return what_if_chart(
        "false_positive", swept, found.share, title, sentence, extra * bool(break_even)
    )


def _analyse(scenario: Scenario, progress: Progress) -> tuple[list[Chart], str]:
    found = analyse(scenario, progress)
    decided, lines = found.decisions, words.decision_lines(found)
    under, right, clear = (
        decided.p_under_threshold,
        decided.positive_predictive_value,
        decided.negative_predictive_value,
    )
    figures = [
        (
            likelihood(under),
            f"chance that prevalence is under {formatting.percent(decided.threshold)}",
            under,
        ),
        (per_cent(right), "of positive results are right (PPV)", right),
        (per_cent(clear), "of negative results are right (NPV)", clear),
    ]
    charts = [
        headline(f"{words.heading(found)}, for a decision", " ".join(lines[:2]), figures),
        _threshold_chart(found, lines[0]),
        _specificity_chart(found, lines[2]),
    ]
    return charts, " ".join(words.misfit_lines(found) or lines[:2])


class DecisionsView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.add_card("chances", 0, 0, columns=2)
        self.add_card("threshold", 1, 0, caption_lines=2)
        self.add_card("false-positives", 1, 1, caption_lines=2)
        self.stretch(rows=(2, 7), columns=(4, 3))
        self.follow_slowly(_analyse, self.show_result, key=inputs, quick=is_plain)

    def show_result(self, shown: tuple[list[Chart], str]) -> None:
        for card, chart in zip(self.cards, shown[0], strict=True):
            card.show_chart(chart)
        self.say(shown[1])

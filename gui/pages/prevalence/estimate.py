"""The answer: a group's prevalence in large type, its posterior, and the simpler estimates."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Chart, bare
from noisycoin.gui.plots.marks import Mark, Points, Rule, Segments, Symbol, Text
from noisycoin.gui.plots.table import Series, as_densities
from noisycoin.gui.theme import ColourRole
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.prevalence import words
from noisycoin.model.pages.prevalence.analysis import Analysis, analyse, is_quick
from noisycoin.model.prevalence.estimates import NAMES, Estimate
from noisycoin.model.progress import Progress
from noisycoin.model.text.percentages import decimals_for, per_cent

from .axes import density_marks, fitted_axes, per_cent_axis, tail_readout

_STYLES: dict[str, tuple[ColourRole, Symbol]] = {
    "raw": ("muted", "square"),
    "rogan_gladen": ("gold", "diamond"),
    "known_noise": ("text", "triangle"),
    "uncertain_noise": ("single", "circle"),
}
_FARTHEST = 0.5
"""How far past 0 or 1 the axis follows a Rogan–Gladen interval."""

Figure = tuple[str, str, float]
"""A number's text, the words under it, and its value."""


def inputs(scenario: Scenario) -> object:
    """All that the page's results depend on."""
    shared = scenario.prevalence.source == "shared" and (scenario.noise, scenario.data)
    return scenario.prior, scenario.interval, scenario.prevalence, shared


def headline(title: str, description: str, figures: Sequence[Figure]) -> Chart:
    """A few numbers in large type, side by side. The first is the answer."""
    marks: list[Mark] = []
    for place, (text, label, _) in enumerate(figures):
        size = min(2.1 if place else 3.0, 34 / max(len(text), 1))
        colour: ColourRole = "text" if place else "single"
        marks += [
            Text(place + 0.5, 0.66, text, size=size, bold=not place, colour=colour),
            Text(place + 0.5, 0.12, label, colour="muted"),
        ]
    numbers = [(label, {"value": value}) for _, label, value in figures]
    return Chart(title, description, bare(0, len(figures)), bare(), marks, table=lambda: numbers)


def _answer_chart(found: Analysis) -> Chart:
    median, interval = words.estimate_texts(found, found.index)
    group, posterior = found.group, found.posterior
    share = group.positive / group.tested if group.tested else np.nan
    raw = per_cent(share, decimals_for(posterior.sd)) if group.tested else "–"
    figures = [
        (median, "estimated prevalence", posterior.median),
        (interval, f"{found.share} credible interval", found.regions[found.index].width),
        (raw, f"tested positive: {words.counts_words(group)}", share),
    ]
    chart = headline(words.heading(found), words.answer(found), figures)
    lows, highs = np.transpose(found.regions[found.index].pieces)
    series: list[Series] = [
        (label, {"share": value} if place != 1 else {"from": lows, "to": highs})
        for place, (_, label, value) in enumerate(figures)
    ]
    return replace(chart, table=lambda: series)


def posterior_chart(found: Analysis) -> Chart:
    posterior, group = found.posterior, found.group
    raw = [group.positive / group.tested] if group.tested and not group.is_pooled else []
    across, height = fitted_axes("prevalence", posterior, *raw)
    marks = density_marks(posterior, found.regions[found.index], height, found.share)
    marks += [Rule(share, colour="muted", width=1.6, name="raw share") for share in raw]
    return Chart(
        "How likely each prevalence is",
        words.answer(found),
        across,
        height,
        marks,
        hover=tail_readout(posterior),
        table=as_densities("prevalence", marks),
    )


def estimates_chart(estimates: dict[str, Estimate | None], share: str) -> Chart:
    shown = {key: estimate for key, estimate in estimates.items() if estimate}
    ends = [x for each in shown.values() for x in (each.value, *np.ravel(each.pieces))]
    low, high = max(min(ends), -_FARTHEST), min(max(ends), 1 + _FARTHEST)
    marks: list[Mark] = [
        Rule(end, colour="muted", dash="dotted") for end in (0, 1) if low < end < high
    ]
    lines = []
    for row, (key, estimate) in enumerate(reversed(shown.items())):
        (colour, symbol), name = _STYLES[key if row else "uncertain_noise"], NAMES[key]
        starts, stops = np.clip(np.transpose(estimate.pieces), -10, 10)
        level, place = np.full(len(starts), row + 0.25), min(max(estimate.value, low), high)
        lines.append(f"{name}: {estimate.value_text} ({estimate.interval_text})")
        marks += [
            Segments(starts, level, stops, level, width=3, colour=colour, name=f"{name}, interval"),
            Points([estimate.value], level[:1], symbol, 11, colour=colour, name=name),
            Text(place, row + 0.36, lines[-1], "above", 0.92, backed=True, colour=colour),
        ]
    title = "Beside simpler estimates"

    def table() -> Iterator[Series]:
        for key, estimate in shown.items():
            starts, stops = np.transpose(estimate.pieces)
            yield NAMES[key], {"prevalence": estimate.value, "from": starts, "to": stops}

    across, described = (
        per_cent_axis(f"prevalence, with {share} intervals", low, high),
        ". ".join([title, *lines[::-1]]),
    )
    return Chart(title, described, across, bare(0, len(shown)), marks, legend=False, table=table)


def _analyse(scenario: Scenario, progress: Progress) -> tuple[Analysis, dict[str, Estimate | None]]:
    found = analyse(scenario, progress)
    return found, found.estimates


class EstimateView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.answer = self.add_card("answer", 0, 0, columns=2)
        self.posterior = self.add_card("prevalence", 1, 0)
        self.estimates = self.add_card("estimates", 1, 1)
        self.stretch(rows=(2, 7), columns=(5, 3))
        self.follow_slowly(_analyse, self.show_result, key=inputs, quick=is_quick)

    def show_result(self, shown: tuple[Analysis, dict[str, Estimate | None]]) -> None:
        found, estimates = shown
        self.answer.show_chart(_answer_chart(found))
        self.posterior.show_chart(posterior_chart(found))
        self.estimates.show_chart(estimates_chart(estimates, found.share))
        self.say(words.answer_with_warning(found))

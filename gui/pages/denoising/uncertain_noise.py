"""What the data say of the error rates, and what doubt about them does to φ."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Axis, Chart, bare, explanation
from noisycoin.gui.plots.densities import (
    density_axis,
    density_readout,
    posterior_marks,
    prior_curve,
    unit_axis,
)
from noisycoin.gui.plots.marks import (
    Area,
    Heatmap,
    Line,
    Mark,
    Points,
    Rule,
    Segments,
    Symbol,
    Text,
)
from noisycoin.gui.plots.table import Series, as_densities, as_plotted
from noisycoin.gui.theme import ColourRole
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.denoising.uncertain.latent_counts import is_small
from noisycoin.model.pages.summary import brief_text
from noisycoin.model.prevalence.estimates import NAMES
from noisycoin.model.prevalence.joint import Joint
from noisycoin.model.prevalence.noise_analysis import (
    HOW_TO_DOUBT,
    IMPOSSIBLE,
    RATE_NAMES,
    LearnedRate,
    NoiseAnalysis,
    analyse_noise,
    is_impossible,
)
from noisycoin.model.prevalence.what_if import WhatIf, what_if
from noisycoin.model.progress import Progress
from noisycoin.model.text import formatting

RATE_COLOURS: dict[str, ColourRole] = {"false_positive": "purple", "false_negative": "green"}
_ESTIMATE_STYLES: dict[str, tuple[ColourRole, Symbol]] = {
    "raw": ("muted", "square"),
    "rogan_gladen": ("gold", "diamond"),
    "known_noise": ("text", "triangle"),
    "uncertain_noise": ("fresh", "circle"),
}
_TABLE_CELLS = 40
_FARTHEST = 0.5
"""How far past 0 or 1 the axis follows a Rogan–Gladen interval."""

_Shown = tuple[Scenario, NoiseAnalysis, dict[str, WhatIf]]


def inputs(scenario: Scenario) -> object:
    data = scenario.data
    return scenario.prior, scenario.noise, data.trials, data.successes, scenario.interval


def _analyse(scenario: Scenario, progress: Progress) -> _Shown:
    case = scenario.prior, scenario.noise, scenario.data
    found = analyse_noise(*case, scenario.interval, progress)
    known = [key for key in RATE_NAMES if key not in found.rates]
    return scenario, found, {key: what_if(*case, key, scenario.interval.mass) for key in known}


def _rate_chart(key: str, rate: LearnedRate, mass: float) -> Chart:
    title, text = RATE_NAMES[key], brief_text(rate.posterior, mass)
    before, after = (unit_axis(title.lower(), each) for each in (rate.prior, rate.posterior))
    # A far wider prior may run off the sides, so that the posterior stays readable.
    room = 2 * (after.high - after.low)
    low = max(min(before.low, after.low), after.low - room)
    high = min(max(before.high, after.high), after.high + room)
    across = Axis(after.label, low, high, sticky_range=high < 0.6)
    height = density_axis((rate.prior, rate.posterior), across)
    region = rate.posterior.equal_tailed(mass)
    marks = [
        prior_curve(rate.prior, "before the readings"),
        *posterior_marks(rate.posterior, region, RATE_COLOURS[key], height, "after them"),
    ]
    words = f"The {title.lower()} before and after the readings. After them: {text}."
    hover = density_readout(rate.posterior, "rate")
    table = as_densities(across.label, marks)
    return Chart(title, words, across, height, marks, text, hover=hover, table=table)


def _what_if_chart(key: str, what_ifs: dict[str, WhatIf], scenario: Scenario) -> Chart:
    found = what_ifs[key]
    name, rates = RATE_NAMES[key].lower(), found.rates
    share = formatting.percent(scenario.interval.mass)
    marks = [
        Line(rates, found.medians, colour="fresh", name="φ's median"),
        Area(rates, found.highs, found.lows, colour="fresh", name=f"{share} interval"),
        Rule(found.stated, colour="muted", name="as stated"),
    ]
    first, last = (formatting.probability(median) for median in found.medians[[0, -1]])
    caption = f"Across these rates, φ's median goes from {first} to {last}"
    if scenario.noise.is_uncertain:
        caption = f"With the other rate at its mean, φ's median goes from {first} to {last}"

    def read(rate: float, _: float) -> str:
        index = int(np.abs(rates - rate).argmin())
        low, median, high = (
            formatting.probability(each[index]) for each in (found.lows, found.medians, found.highs)
        )
        return f"at {formatting.compact(rates[index])}: φ {median}\n{share}: {low} to {high}"

    title = f"What if the {name} is not {formatting.compact(found.stated)}?"
    ends = np.concatenate([[*each.lows, *each.highs] for each in what_ifs.values()])
    height = Axis("φ", ends.min(), ends.max(), sticky_range=True)
    across = Axis(name, rates[0], rates[-1], sticky_range=True)
    words, table = f"{title} {caption}.", as_plotted(name, "φ", marks)
    return Chart(title, words, across, height, marks, caption, hover=read, table=table)


def _joint_table(name: str, joint: Joint) -> Iterator[Series]:
    """The posterior's mass in at most 40 × 40 cells, each under its middle."""
    masses, middles = joint.masses / joint.masses.sum(), []
    for axis, edges in enumerate((joint.phi_edges, joint.rate_edges)):
        cells = len(edges) - 1
        starts = np.arange(0, cells, -(-cells // _TABLE_CELLS))
        masses = np.add.reduceat(masses, starts, axis)
        middles.append((edges[starts] + edges[[*starts[1:], cells]]) / 2)
    yield "posterior", {"φ": middles[0][:, None], name: middles[1], "share of the mass": masses}


def _joint_chart(key: str, joint: Joint) -> Chart:
    name, phi, rate = RATE_NAMES[key].lower(), joint.phi_edges, joint.rate_edges
    shades = 0.85 * np.minimum(joint.masses.T / joint.level_holding(0.15), 1) ** 0.7
    outlines = [
        Segments(*joint.outline(0.5), width=2.2, name="50% region"),
        Segments(*joint.outline(0.95), width=1, colour="muted", name="95% region"),
    ]
    marks = [
        Heatmap(shades, phi[0], rate[0], phi[-1], rate[-1], colour="fresh", name="density"),
        *(outline for outline in outlines if np.size(outline.x)),
    ]
    value = joint.correlation
    if abs(value) < 0.1:
        caption = "Hardly any correlation: between −0.1 and 0.1"
    else:
        size = formatting.probability(min(abs(value), 1.0), 2)
        sign, way = ("−", "lower") if value < 0 else ("", "higher")
        caption = f"Correlation {sign}{size}: a higher rate goes with a {way} φ"

    def read(x: float, y: float) -> str:
        if not (phi[0] <= x <= phi[-1] and rate[0] <= y <= rate[-1]):
            return "outside the 95% region"
        here = joint.masses[phi[1:-1].searchsorted(x), rate[1:-1].searchsorted(y)]
        denser = joint.masses[joint.masses > here].sum() / joint.masses.sum()
        place = f"φ {formatting.compact(x)}, rate {formatting.compact(y)}"
        return f"{place}\n{'over 99%' if denser > 0.99 else f'about {denser:.0%}'} is denser"

    title = f"φ and the {name} together"
    across, height = (
        Axis("φ", phi[0], phi[-1], sticky_range=True),
        Axis(name, rate[0], rate[-1], sticky_range=True),
    )
    words, table = f"{title}. {caption}.", partial(_joint_table, name, joint)
    return Chart(title, words, across, height, marks, caption, hover=read, table=table)


def _estimates_chart(found: NoiseAnalysis, scenario: Scenario) -> Chart:
    shown = {key: estimate for key, estimate in found.estimates.items() if estimate}
    ends = [x for each in shown.values() for x in (each.value, *np.ravel(each.pieces))]
    low, high = max(min(ends), -_FARTHEST), min(max(ends), 1 + _FARTHEST)
    margin = 0.04 * (high - low)
    start = low - margin if low < 0 else max(low - margin, 0.0)
    stop = high + margin if high > 1 else min(high + margin, 1.0)
    across = Axis("φ", start, stop, sticky_range=True)
    marks: list[Mark] = [
        Rule(end, colour="muted", dash="dotted") for end in (0, 1) if low < end < high
    ]
    lines, caption = [], ""
    for row, (key, estimate) in enumerate(reversed(shown.items())):
        (colour, symbol), name = _ESTIMATE_STYLES[key], NAMES[key]
        starts, stops = np.clip(np.transpose(estimate.pieces), -10, 10)
        level, place = np.full(len(starts), row + 0.25), min(max(estimate.value, low), high)
        lines.append(f"{name}: {estimate.value_text} ({estimate.interval_text})")
        marks += [
            Segments(starts, level, stops, level, width=3, colour=colour, name=f"{name}, interval"),
            Points([estimate.value], level[:1], symbol, 11, colour=colour, name=name),
            Text(place, row + 0.36, lines[-1], "above", 0.92, backed=True, colour=colour),
        ]
    if "raw" in shown and "rogan_gladen" not in shown:
        caption = "No Rogan–Gladen estimate: it would divide by c1 − c0 = 0"
    title = f"Estimates of φ, with {formatting.percent(scenario.interval.mass)} intervals"
    words = ". ".join([title, *lines[::-1], " ".join(found.conflicts)]).strip()

    def table() -> Iterator[Series]:
        for key, estimate in shown.items():
            starts, stops = np.transpose(estimate.pieces)
            yield NAMES[key], {"φ": estimate.value, "from": starts, "to": stops}

    return Chart(
        title, words, across, bare(0, len(shown)), marks, caption, legend=False, table=table
    )


class UncertainNoiseView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.rates = {
            key: self.add_card(key.replace("_", "-"), 0, column, caption_lines=1)
            for column, key in enumerate(RATE_NAMES)
        }
        self.joint = self.add_card("joint", 1, 0, caption_lines=1)
        self.estimates = self.add_card("estimates", 1, 1, caption_lines=1)
        self.stretch(rows=(4, 5), columns=(1, 1))
        self.follow_slowly(
            _analyse, self.show_result, key=inputs, quick=lambda s: is_small(s.noise, s.data)
        )

    def show_result(self, shown: _Shown) -> None:
        scenario, found, what_ifs = shown
        for key, rate in found.rates.items():
            self.rates[key].show_chart(_rate_chart(key, rate, scenario.interval.mass))
        for key in what_ifs:
            chart = _what_if_chart(key, what_ifs, scenario)
            if is_impossible(scenario.noise, scenario.data):
                chart = explanation(RATE_NAMES[key], IMPOSSIBLE)
            self.rates[key].show_chart(chart)
        if found.joint:
            self.joint.show_chart(_joint_chart(next(iter(found.rates)), found.joint))
        else:
            title, words = (
                "φ and the false-positive rate together",
                "Both error rates are taken as exactly known.",
            )
            self.joint.show_chart(Chart(title, words, message=words, hint=HOW_TO_DOUBT))
        self.estimates.show_chart(_estimates_chart(found, scenario))
        self.say(found.sentence)

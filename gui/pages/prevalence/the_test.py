"""What the data say of the test, and what doubt about the test does to the prevalence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.gui.plots.curves import between
from noisycoin.gui.plots.densities import density_axis, unit_axis
from noisycoin.gui.plots.marks import Area, Heatmap, Line, Mark, Rule, Segments
from noisycoin.gui.plots.table import Series, as_densities, as_plotted
from noisycoin.gui.theme import ColourRole
from noisycoin.model.blocks.noise import complement
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.pages.prevalence.analysis import analyse
from noisycoin.model.prevalence.joint import Joint, joint_posterior
from noisycoin.model.prevalence.noise_analysis import RATE_NAMES, LearnedRate, analyse_noise
from noisycoin.model.prevalence.what_if import WhatIf, what_if
from noisycoin.model.progress import Progress
from noisycoin.model.text import formatting
from noisycoin.model.text.percentages import decimals_for, likelihood, per_cent, per_cent_range

from .axes import per_cent_axis
from .estimate import estimates_chart, inputs, posterior_chart

RATE_COLOURS: dict[str, ColourRole] = {"false_positive": "purple", "false_negative": "green"}
HOW_TO_DOUBT = "Both rates are taken as exact. Give one as controls or a range to doubt it."
_TABLE_CELLS = 40


def _accuracy_curve(error_rate: Posterior) -> tuple[Floats, Floats]:
    x, y = error_rate.curve
    return 1 - x[::-1], y[::-1]


def _rate_chart(key: str, rate: LearnedRate, mass: float) -> Chart:
    title, colour, posterior = RATE_NAMES[key], RATE_COLOURS[key], rate.posterior
    before, after = (unit_axis("", each) for each in (rate.prior, posterior))
    # A far wider prior may run off the sides, so that the posterior stays readable.
    room = 2 * (after.high - after.low)
    low = max(min(before.low, after.low), after.low - room)
    high = min(max(before.high, after.high), after.high + room)
    height = replace(density_axis((rate.prior, posterior), Axis("", low, high)), label="", ticks=())
    across = Axis(title.lower(), 1 - high, 1 - low, per_cent=True)
    most, least = (1 - end for end in posterior.equal_tailed(mass))
    marks = [
        Line(*_accuracy_curve(rate.prior), "dashed", 1.6, colour="muted", name="as stated"),
        Area(*between(*_accuracy_curve(posterior), least, most), colour=colour),
        Line(*_accuracy_curve(posterior), width=2.4, colour=colour, name="after the results"),
    ]
    decimals = decimals_for(posterior.sd)
    interval = f"{formatting.percent(mass)}: {per_cent_range([(least, most)], decimals)}"
    text = f"{per_cent(1 - posterior.median, decimals)} ({interval})"

    def read(x: float, _: float) -> str:
        return f"chance of under {per_cent(x, decimals)}: {likelihood(posterior.sf(1 - x))}"

    words, table = f"{title} after the results: {text}.", as_densities(across.label, marks)
    return Chart(title, words, across, height, marks, text, hover=read, table=table)


def what_if_chart(
    key: str,
    found: WhatIf,
    share: str,
    title: str = "",
    caption: str = "",
    extra: Sequence[Mark] = (),
) -> Chart:
    name, rates = RATE_NAMES[key].lower(), 1 - found.rates[::-1]
    lows, medians, highs = found.lows[::-1], found.medians[::-1], found.highs[::-1]
    marks = [
        Line(rates, medians, colour="single", name="estimate"),
        Area(rates, highs, lows, colour="single", name=f"{share} interval"),
        Rule(1 - found.stated, colour="muted", name="expected"),
        *extra,
    ]
    decimals = decimals_for((highs - lows).max() / 4)

    def read(rate: float, _: float) -> str:
        at = int(np.abs(rates - rate).argmin())
        interval = per_cent_range([(lows[at], highs[at])], decimals)
        return (
            f"at {per_cent(rates[at], 2)}: {per_cent(medians[at], decimals)}\n{share}: {interval}"
        )

    title = title or f"What if {name} is not {formatting.percent(complement(found.stated))}?"
    caption = (
        caption or f"The estimate goes from {per_cent_range([(medians[0], medians[-1])], decimals)}"
    )
    across = Axis(name, rates[0], rates[-1], per_cent=True)
    height = per_cent_axis("prevalence", lows.min(), highs.max())
    table = as_plotted(name, "prevalence", marks)
    return Chart(
        title, f"{title} {caption}", across, height, marks, caption, hover=read, table=table
    )


def _joint_chart(key: str, joint: Joint) -> Chart:
    joint = Joint(
        joint.phi_edges, 1 - joint.rate_edges[::-1], joint.masses[:, ::-1], -joint.correlation
    )
    name, phi, rate = RATE_NAMES[key].lower(), joint.phi_edges, joint.rate_edges
    shades = 0.85 * np.minimum(joint.masses.T / joint.level_holding(0.15), 1) ** 0.7
    outlines = [
        Segments(*joint.outline(0.5), width=2.2, name="50% region"),
        Segments(*joint.outline(0.95), width=1, colour="muted", name="95% region"),
    ]
    marks = [
        Heatmap(shades, phi[0], rate[0], phi[-1], rate[-1], colour="single", name="density"),
        *(outline for outline in outlines if np.size(outline.x)),
    ]
    caption = "Hardly any correlation: between −0.1 and 0.1"
    if abs(value := joint.correlation) >= 0.1:
        size = formatting.probability(min(abs(value), 1.0), 2)
        sign, way = ("−", "lower") if value < 0 else ("", "higher")
        caption = f"Correlation {sign}{size}: a higher {name} goes with a {way} prevalence"

    def read(x: float, y: float) -> str:
        if not (phi[0] <= x <= phi[-1] and rate[0] <= y <= rate[-1]):
            return "outside the 95% region"
        here = joint.masses[phi[1:-1].searchsorted(x), rate[1:-1].searchsorted(y)]
        denser = joint.masses[joint.masses > here].sum() / joint.masses.sum()
        place = f"prevalence {per_cent(x, 2)}, {name} {per_cent(y, 2)}"
        return f"{place}\n{'over 99%' if denser > 0.99 else f'about {denser:.0%}'} is denser"

    def table() -> Iterator[Series]:
        """The posterior's mass in at most 40 × 40 cells, each under its middle."""
        masses, middles = joint.masses / joint.masses.sum(), []
        for axis, edges in enumerate((phi, rate)):
            cells = len(edges) - 1
            starts = np.arange(0, cells, -(-cells // _TABLE_CELLS))
            masses = np.add.reduceat(masses, starts, axis)
            middles.append((edges[starts] + edges[[*starts[1:], cells]]) / 2)
        places = {"prevalence": middles[0][:, None], name: middles[1]}
        yield "posterior", {**places, "share of the mass": masses}

    title = f"Prevalence and {name} together"
    across = Axis("prevalence", phi[0], phi[-1], per_cent=True)
    height = Axis(name, rate[0], rate[-1], per_cent=True)
    return Chart(
        title, f"{title}. {caption}.", across, height, marks, caption, hover=read, table=table
    )


def _analyse(scenario: Scenario, progress: Progress) -> tuple[dict[str, Chart], str]:
    found = analyse(scenario, progress, any_test=True)
    learned = analyse_noise(found.fit, found.index, found.interval, from_grid=True)
    sample, noise, mass = found.group.sample, found.survey.noise, found.interval.mass
    charts = {
        key.replace("_", "-"): _rate_chart(key, learned.rates[key], mass)
        if key in learned.rates
        else what_if_chart(key, what_if(sample, noise, key, mass), found.share)
        for key in RATE_NAMES
    }
    progress(1)
    charts["estimates"] = estimates_chart(learned.estimates, found.share)
    if learned.rates:
        key, rate = next(iter(learned.rates.items()))
        axis = list(RATE_NAMES).index(key)
        joint = joint_posterior(found.fit.grid, sample, axis, found.posterior, rate.posterior)
        charts["joint"] = _joint_chart(key, joint)
    else:
        charts["joint"] = replace(posterior_chart(found), hint=HOW_TO_DOUBT)
    return charts, learned.sentence


class TestView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.add_card("joint", 0, 0, rows=2, caption_lines=1)
        self.add_card("false-negative", 0, 1, caption_lines=1)
        self.add_card("false-positive", 1, 1, rows=2, caption_lines=1)
        self.add_card("estimates", 2, 0)
        self.stretch(rows=(5, 1, 4), columns=(3, 2))
        self.follow_slowly(_analyse, self.show_result, key=inputs)

    def show_result(self, shown: tuple[dict[str, Chart], str]) -> None:
        for card in self.cards:
            card.show_chart(shown[0][card.objectName()])
        self.say(shown[1])

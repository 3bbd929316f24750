"""The rate's posterior, the trade that a budget forces, and the spread of a file's items."""

import numpy as np

from noisycoin.gui.plots.chart import Axis, Chart, explanation
from noisycoin.gui.plots.densities import (
    curve,
    density_axis,
    density_readout,
    prior_curve,
    summary_marks,
    unit_axis,
)
from noisycoin.gui.plots.marks import Bars, Boxes, Line, Mark, Points, Rule
from noisycoin.gui.plots.series import SERIES
from noisycoin.gui.plots.table import as_densities, as_plotted
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.items.calls import histogram
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.pages.items.analysis import BudgetAnalysis, FileAnalysis, items_sharing
from noisycoin.model.pages.items.words import chance_wrong_text, shape_text
from noisycoin.model.pages.summary import Summary
from noisycoin.model.text import formatting

_RATE_TITLE = "The rate of true items"
_BINS = 20


def _rate_chart(
    scenario: Scenario, rate: Posterior, ends: tuple[Posterior | None, ...] = (None, None)
) -> Chart:
    prior = beta_distribution(scenario.prior.alpha, scenario.prior.beta)
    across = unit_axis(
        "the chance that an item is truly 1, θ", rate if scenario.items.zoom else None
    )
    shown = [rate] if scenario.items.zoom else [prior, rate, *filter(None, ends)]
    height = density_axis(shown, across)
    summary = Summary(rate, scenario.interval)
    marks = [prior_curve(prior), *summary_marks(summary, "green", height)]
    theta, phi = ends
    marks += [curve(theta, "θ: 1 item", "single", "dotted", 2.2)] if theta else []
    marks += [curve(phi, "φ: N items", "fresh", "dash-dot", 2)] if phi else []
    return Chart(
        _RATE_TITLE,
        summary.description("The rate's posterior"),
        across,
        height,
        marks,
        summary.caption(modes=False),
        hover=density_readout(rate, "θ"),
        table=as_densities(across.label, marks),
    )


def rate_chart(result: BudgetAnalysis | FileAnalysis) -> Chart:
    if not result.fit:
        return explanation(_RATE_TITLE, result.refusal)
    if isinstance(result, FileAnalysis):
        return _rate_chart(result.scenario, result.fit.rate)
    return _rate_chart(result.scenario, result.fit.rate, (result.theta, result.phi))


def trade_chart(result: BudgetAnalysis) -> Chart:
    data, noise = result.scenario.data, result.scenario.noise
    title = "More items or more repeats?" + " (at the priors' mean noise)" * noise.is_uncertain
    if data.trials < 2:
        return explanation(title, "It takes two readings to have a choice.")
    items = np.array([split.items for split in result.trade_off])
    sds = np.array([split.rate_sd for split in result.trade_off], float)
    wrong = np.array([split.chance_wrong for split in result.trade_off])
    here = result.trade_off.index(result.chosen)
    marks: list[Mark] = [Rule(items[here], colour="muted", dash="solid", width=1)]
    series = {"sd of the rate": sds, "chance of a wrong call, beforehand": wrong}
    for (name, y), style in zip(series.items(), SERIES[1:], strict=False):
        dash = "solid" if y is sds else style.dash
        marks.append(Line(items, y, dash, colour=style.colour, name=name))
        marks.append(Points(items, y, style.symbol, 6, colour=style.colour, name=name))
        marks.append(Points(items[here], y[here], "circle", 15, hollow=True, colour=style.colour))

    def numbers(index: int) -> str:
        split = result.trade_off[index]
        sd = "none" if split.rate_sd is None else formatting.number(split.rate_sd)
        chance = chance_wrong_text(split, noise)
        return f"sd of the rate {sd}\nchance of a wrong call, beforehand {chance}"

    def read(x: float, _: float) -> str:
        index = int(abs(np.log(items / x)).argmin())
        return f"{formatting.counted(items[index], 'item')}\n{numbers(index)}"

    return Chart(
        title,
        f"The two errors against the number of items. With {shape_text(result.patterns)}: "
        + numbers(here).replace("\n", ", "),
        Axis("items that share the readings", 1, data.trials, log=True, whole=True),
        Axis("error", 0, 1.04 * float(np.nanmax([sds, wrong], initial=1e-9)), sticky_range=True),
        marks,
        numbers(here),
        hover=read,
        click=lambda x, _: {"items.split": items_sharing(data, round(x))},
        table=as_plotted("items that share the readings", "error", marks),
    )


def spread_chart(result: FileAnalysis) -> Chart:
    title, level = "How sure the items are", result.scenario.items.sure
    if not (result.fit and result.tally):
        return explanation(title, "There is no fit to show.")
    sure, doubtful = histogram(result.fit.by_pattern, level, _BINS)
    total, middles, half = sure + doubtful, (np.arange(_BINS) + 0.5) / _BINS, 0.43 / _BINS
    some, x = doubtful > 0, middles[doubtful > 0]
    marks: list[Mark] = [
        Bars(middles, sure, 2 * half, colour="green", name="sure"),
        Boxes(
            x - half,
            sure[some],
            x + half,
            total[some],
            0.3,
            True,
            True,
            colour="gold",
            name="doubtful",
        ),
    ]
    caption = (
        f"{result.tally.doubtful:,} doubtful    "
        f"{result.tally.against_majority:,} called against their majority"
    )

    def read(place: float, _: float) -> str:
        index = min(int(place * _BINS), _BINS - 1)
        count = formatting.counted(int(total[index]), "item")
        return f"{count} from {index / _BINS:g} to {(index + 1) / _BINS:g}"

    return Chart(
        title,
        f"A histogram of the items' chances of being true: {caption}.",
        Axis("P(true)"),
        Axis("items", 0, float(total.max()), sticky_range=True, whole=True),
        marks,
        caption,
        hover=read,
        table=lambda: [
            ("sure", {"P(true)": middles, "items": sure}),
            ("doubtful", {"P(true)": middles, "items": doubtful}),
        ],
    )

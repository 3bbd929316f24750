"""The posteriors of θ and φ, with their overlays."""

from functools import partial

from noisycoin.gui.plots.chart import Axis, Chart, explanation
from noisycoin.gui.plots.densities import (
    curve,
    density_axis,
    density_readout,
    prior_curve,
    scaled,
    summary_marks,
    unit_axis,
)
from noisycoin.gui.plots.marks import Dash, Mark, Rule, Text
from noisycoin.gui.plots.table import as_densities
from noisycoin.gui.plots.two_models import AXIS_LABELS
from noisycoin.gui.theme import ColourRole
from noisycoin.model.blocks.paths import Changes
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import MAX_PINNED, Scenario
from noisycoin.model.denoising.comparison import TITLES
from noisycoin.model.numerics.special import sigmoid
from noisycoin.model.pages.denoising.analysis import Analysis, Side, pin
from noisycoin.model.text import formatting

_PIN_DASHES: tuple[Dash, ...] = ("solid", "dashed", "dash-dot")


def _theta_overlays(result: Analysis) -> list[Mark]:
    overlays, fit = result.scenario.denoising.overlays, result.comparison.single
    marks: list[Mark] = []
    if fit and (overlays.components or overlays.seen):
        for bit, beta in enumerate(result.after_seeing):
            dash: Dash = "solid" if bit else "dash-dot"
            if overlays.components:
                weight = sigmoid(fit.log_odds if bit else -fit.log_odds)
                part = curve(beta, f"part from T = {bit}", "green", dash, 1.4)
                marks.append(scaled(part, weight))
            if overlays.seen:
                marks.append(curve(beta, f"had T = {bit} been seen", "gold", dash, 4.5))
    return marks


def _phi_overlays(result: Analysis, across: Axis, height: Axis) -> list[Mark]:
    overlays, marks = result.scenario.denoising.overlays, list[Mark]()
    if overlays.noiseless:
        marks.append(curve(result.noiseless, "ignoring the noise", "green", "dash-dot"))
    if overlays.rogan_gladen and (estimate := result.rogan_gladen) is not None:
        text, level = f"Rogan–Gladen {formatting.estimate(estimate)}", 0.75 * height.high
        if estimate < across.low:
            marks.append(Text(across.low, level, f"← {text}", "right", backed=True, colour="gold"))
        elif estimate > across.high:
            marks.append(Text(across.high, level, f"{text} →", "left", backed=True, colour="gold"))
        else:
            marks.append(Rule(x=estimate, colour="gold", name=text))
    return marks


def _pins(scenario: Scenario, adds_one: bool) -> Changes:
    return {"pinned": (*scenario.pinned, pin(scenario))[-MAX_PINNED:] if adds_one else ()}


def _chart(result: Analysis, side: Side, symbol: str, across: Axis, height: Axis) -> Chart:
    is_single = symbol == "θ"
    model = "single_bit" if is_single else "fresh_bits"
    colour: ColourRole = "single" if is_single else "fresh"
    marks: list[Mark] = [prior_curve(result.prior)]
    # Under a flat prior the likelihood is the posterior, and would lie hidden beneath it.
    if side.likelihood and result.scenario.prior != Prior(1, 1):
        marks.append(curve(side.likelihood, "likelihood", "text", "dotted"))
    for (name, earlier), dash in zip(side.pinned, _PIN_DASHES, strict=False):
        marks.append(curve(earlier, name, "purple", dash, role="pinned"))
    marks += _theta_overlays(result) if is_single else _phi_overlays(result, across, height)
    marks += summary_marks(side.summary, colour, height)
    if result.truth and result.truth.model == model:
        bias = result.truth.bias
        marks.append(
            Rule(bias, text=f"true {symbol} = {formatting.probability(bias)}", dash="solid")
        )
    return Chart(
        TITLES[model],
        side.summary.description(f"The posterior of {symbol}"),
        across,
        height,
        marks,
        caption=side.summary.caption(),
        hover=density_readout(side.posterior, symbol),
        pin=partial(_pins, result.scenario),
        table=as_densities(across.label, marks),
    )


def posterior_charts(result: Analysis) -> list[Chart]:
    """For θ and for φ. They share their axes, unless each is zoomed to fit."""
    sides, settings = {"θ": result.single, "φ": result.fresh}, result.scenario.denoising
    densities = [side.posterior for side in sides.values() if side]
    densities += [earlier for side in sides.values() if side for _, earlier in side.pinned]
    densities += [result.noiseless] if settings.overlays.noiseless else []
    densities += result.after_seeing if settings.overlays.seen else ()
    shared = density_axis([result.prior, *densities], Axis())
    charts = []
    for (symbol, side), title in zip(sides.items(), TITLES.values(), strict=True):
        if side is None:
            charts.append(explanation(title, result.comparison.impossibility))
            continue
        across = unit_axis(AXIS_LABELS[symbol], side.posterior if settings.zoom else None)
        height = density_axis([side.posterior], across) if settings.zoom else shared
        charts.append(_chart(result, side, symbol, across, height))
    return charts

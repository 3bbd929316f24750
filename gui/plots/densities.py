"""Marks and axes for densities on [0, 1], so that every page draws them alike."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from noisycoin.gui.theme import ColourRole
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.numerics.regions import Region
from noisycoin.model.pages.summary import Summary
from noisycoin.model.text import formatting

from .chart import Axis
from .curves import between
from .marks import Area, Dash, Density, Line, Mark, Role, Segments, Text

Curve = TypeVar("Curve", Line, Area)

TALLEST = 15.0
"""Unzoomed, a narrow peak is cut off here, so that it does not flatten the other curves."""


def unit_axis(label: str, zoom_to: Posterior | None = None) -> Axis:
    """0 to 1, or just the stretch that a posterior covers."""
    if zoom_to is None:
        return Axis(label)
    low, high = zoom_to.ppf(0.001), zoom_to.ppf(0.999)
    margin = max(0.15 * (high - low), 1e-12 * high, 1e-30)
    low = 0.0 if low < 3 * margin else low - margin
    return Axis(label, low, min(high + margin, 1.0), sticky_range=high - low < 0.6, limits=(0, 1))


def visible_peak(x: Floats, y: Floats, across: Axis) -> float:
    """The height worth showing. A spike at an end may run off the top."""
    margin = 0.02 * (across.high - across.low)
    start, inner_start, inner_stop, stop = x.searchsorted(
        (across.low, across.low + margin, across.high - margin, across.high)
    ).tolist()
    tallest = float(y[start : stop + 1].max(initial=0))
    inner = float(y[inner_start:inner_stop].max(initial=0))
    is_all_at_an_end = inner * (across.high - across.low) < 0.3
    return min(tallest, max(1.5 * inner, is_all_at_an_end * TALLEST / (across.high - across.low)))


def density_axis(densities: Iterable[Posterior], across: Axis) -> Axis:
    """A y axis for these densities, with a sticky range. Give paired plots the same one."""
    peak = max(visible_peak(*density.curve, across) for density in densities)
    span = across.high - across.low
    wanted = min(max(1.04 * peak, 1.2 / span), TALLEST / span)
    # The capped range is not rounded up, so a cut-off peak's note sits exactly at its top.
    return Axis("density", 0, wanted, sticky_range=wanted != TALLEST)


def curve(
    density: Posterior,
    name: str,
    colour: ColourRole,
    dash: Dash = "solid",
    width: float = 1.6,
    role: Role = "",
) -> Line:
    return Line(*density.curve, dash, width, colour=colour, name=name, pdf=density.pdf, role=role)


def scaled(density: Curve, factor: float) -> Curve:
    """A density's curve or area, multiplied by a factor."""
    pdf = density.pdf and partial(_times, factor, density.pdf)
    return replace(density, y=factor * np.asarray(density.y), pdf=pdf)


def _times(factor: float, pdf: Density, x: Floats) -> Floats:
    return factor * np.minimum(pdf(x), 1e30)


def area_under(
    density: Posterior,
    low: float,
    high: float,
    colour: ColourRole,
    opacity: float = 0.22,
    name: str = "",
) -> Area:
    points = between(*density.curve, low, high)
    return Area(*points, opacity=opacity, pdf=density.pdf, colour=colour, name=name)


def prior_curve(prior: Posterior, name: str = "prior") -> Line:
    return curve(prior, name, "muted", "dashed")


def posterior_marks(
    posterior: Posterior,
    region: Region | None,
    colour: ColourRole,
    height: Axis,
    name: str = "posterior",
    region_name: str = "",
) -> list[Mark]:
    """The curve, its region shaded and underlined, and a note where its peak is cut off."""
    x, y = posterior.curve
    marks: list[Mark] = []
    for low, high in region.pieces if region else ():
        marks.append(area_under(posterior, low, high, colour, name=region_name))
        marks.append(Segments(low, 0, high, 0, width=4, colour=colour, name=region_name))
    marks.append(curve(posterior, name, colour, width=2.4, role="posterior"))
    # If the density is cut off at both ends, label the end with more mass.
    top = int(np.argmax(y))
    if min(y[0], y[-1]) > height.high:
        top = -1 if posterior.median > 0.5 else 0
    if y[top] > 2.5 * height.high or y[top] > height.high == TALLEST:
        is_infinite = y[top] > 1e29 or posterior.logpdf(round(x[top])) > 100
        note = f"↑ {'∞' if is_infinite else formatting.number(y[top])}"
        label = Text(x[top], y[top], note, "below right", 0.92, colour=colour)
        label.backed = label.if_cut_off = True
        if x[top] > 0.5:
            label.side = "below left"
        marks.append(label)
    return marks


def summary_marks(summary: Summary, colour: ColourRole, height: Axis) -> list[Mark]:
    """`posterior_marks`, with the region named by its mass."""
    posterior, region = summary.posterior, summary.region
    return posterior_marks(posterior, region, colour, height, region_name=summary.share)


def density_readout(density: Posterior, symbol: str) -> Callable[[float, float], str]:
    """For `Chart.hover`: the density and both tail probabilities."""

    def read(x: float, _: float) -> str:
        below, at = density.log_odds_below(x), formatting.setting(x)
        log_height = float(density.logpdf(x))
        height = formatting.from_log(log_height if abs(log_height) < 1e100 else log_height * np.inf)
        return (
            f"density {height}\n"
            f"P({symbol} < {at}) = {formatting.chance(below)}\n"
            f"P({symbol} > {at}) = {formatting.chance(-below)}"
        )

    return read

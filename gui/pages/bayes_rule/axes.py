"""The axes that this page's densities share."""

from collections.abc import Sequence
from dataclasses import replace

from noisycoin.gui.plots.chart import Axis
from noisycoin.gui.plots.densities import density_axis, unit_axis
from noisycoin.model.numerics.posterior import Posterior

THETA = "the coin's bias, θ"
_TALLEST = 30.0
"""Room for the peak after about a thousand readings, since here the peak is the lesson."""


def theta_axis(posterior: Posterior, zoom: bool) -> Axis:
    return unit_axis(THETA, posterior if zoom else None)


def height_axis(densities: Sequence[Posterior], across: Axis) -> Axis:
    if not densities:
        return Axis("density", 0, 1.2)
    usual, span = density_axis(densities, across), across.high - across.low
    inside = across.low + 0.02 * span, across.high - 0.02 * span
    tops = [(x[y.argmax()], float(y.max())) for x, y in (each.curve for each in densities)]
    peak = max((height for at, height in tops if inside[0] < at < inside[1]), default=0.0)
    return replace(usual, high=max(usual.high, min(1.12 * peak, _TALLEST / span)))

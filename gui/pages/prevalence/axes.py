"""Charts of probabilities, with their axes in per cent."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from noisycoin.gui.plots.chart import Axis
from noisycoin.gui.plots.densities import density_axis, posterior_marks, unit_axis
from noisycoin.gui.plots.marks import Mark
from noisycoin.gui.theme import ColourRole
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.numerics.regions import Region
from noisycoin.model.text.percentages import decimals_for, likelihood, per_cent


def per_cent_axis(label: str, low: float, high: float) -> Axis:
    """An axis that fits these shares, and stays inside 0 to 1 if they do."""
    margin = 0.04 * (high - low)
    low = low - margin if low < 0 else 0.0 if low < 4 * margin else low - margin
    high = high + margin if high > 1 else min(high + margin, 1.0)
    return Axis(label, low, high, sticky_range=high - low < 0.6, per_cent=True)


def fitted_axes(label: str, posterior: Posterior, *also: float) -> tuple[Axis, Axis]:
    """Axes that show a posterior, and those other places that are near it."""
    own = unit_axis(label, posterior)
    reach = 1.5 * (own.high - own.low)
    near = [x for x in also if own.low - reach <= x <= own.high + reach]
    low, high = min([posterior.ppf(0.0005), *near]), max([posterior.ppf(0.9995), *near])
    across = replace(per_cent_axis(label, low, high), limits=(0, 1))
    height = density_axis([posterior], across)
    return across, replace(height, label="", ticks=(), high=1.1 * height.high, sticky_range=False)


def density_marks(
    posterior: Posterior, region: Region, height: Axis, share: str, colour: ColourRole = "single"
) -> list[Mark]:
    return posterior_marks(posterior, region, colour, height, region_name=f"{share} interval")


def tail_readout(posterior: Posterior) -> Callable[[float, float], str]:
    def read(x: float, _: float) -> str:
        x = float(np.clip(x, 0, 1))
        place, below = per_cent(x, decimals_for(posterior.sd)), posterior.cdf(x)
        return f"chance of under {place}: {likelihood(below)}\nof over: {likelihood(1 - below)}"

    return read

"""What the views share: each family's style, and the axes of the chosen function."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np

from noisycoin.gui.plots.chart import Axis
from noisycoin.gui.plots.counts import nearest_count
from noisycoin.gui.plots.marks import Text
from noisycoin.gui.plots.series import SERIES
from noisycoin.model.blocks.many_tosses import ManyTosses
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.logs import LOG_TEN, exp_of
from noisycoin.model.pages.counts import CountDistribution
from noisycoin.model.pages.many_tosses.analysis import FamilyComparison
from noisycoin.model.pages.many_tosses.families import FAMILY_NAMES, Family
from noisycoin.model.text import formatting

STYLES = dict(zip(FAMILY_NAMES, SERIES, strict=False))
ONES = "number of ones, s"

_SIGNS = {"exactly": "=", "at_most": "≤", "at_least": "≥"}
_FEWEST_CUT = 100
_LIKELY = np.array([1e-5, 1 - 1e-5])


def count_range(block: ManyTosses, counts: CountDistribution) -> tuple[int, int]:
    """The first and last count on show."""
    if not block.zoom:
        return 0, block.trials
    first, last = counts.quantiles(_LIKELY).tolist()
    return max(first - 1, 0), min(last + 1, block.trials)


def heights(block: ManyTosses, counts: CountDistribution, first: int, last: int) -> Floats:
    """On the log scale these are log₁₀, since the chances themselves go far below any float."""
    logs = counts.logs(block.function)[first : last + 1]
    if block.log_scale:
        return np.where(np.isinf(logs), np.nan, logs / LOG_TEN)
    return exp_of(logs)


def height_axis(block: ManyTosses, curves: Iterable[Floats]) -> Axis:
    label, values = f"P(S {_SIGNS[block.function]} s)", np.concatenate(list(curves))
    if block.log_scale:
        return Axis(f"log₁₀ {label}", min(float(np.nanmin(values)), -1.0), 0, sticky_range=True)
    if block.function != "exactly":
        return Axis(label)
    return Axis(label, 0, min(1.03 * float(values.max()), 1.0), sticky_range=True)


def shared_axis(block: ManyTosses, curves: Mapping[Family, Floats]) -> Axis:
    """One y axis for all four, which cuts off a beta's pile at an end to keep the rest legible."""
    if block.log_scale or block.trials < _FEWEST_CUT:
        return height_axis(block, curves.values())
    others = [curve for family, curve in curves.items() if family != "beta_binomial"]
    ceiling = 2 * max(curve.max() for curve in others)
    return height_axis(block, [*others, np.minimum(curves["beta_binomial"], ceiling)])


def cut_off_notes(comparison: FamilyComparison, top: float, y: float) -> list[Text]:
    """Labels, to be written at y, for the beta-binomial's peaks that pass `top`."""
    block, counts = comparison.block, comparison.counts["beta_binomial"]
    if block.log_scale or block.function != "exactly":
        return []
    notes, half = [], block.trials // 2
    for peak in (int(counts.pmf[: half + 1].argmax()), half + int(counts.pmf[half:].argmax())):
        if counts.pmf[peak] > top:
            text = f"↑ {formatting.chance(counts.log_odds('exactly', peak))}"
            note = Text(
                peak, y, text, size=0.92, backed=True, colour=STYLES["beta_binomial"].colour
            )
            note.side = "below left" if peak > half else "below right"
            notes.append(note)
    return notes


def readout(
    block: ManyTosses, named: Mapping[str, CountDistribution]
) -> Callable[[float, float], str]:
    def read(x: float, _: float) -> str:
        ones = nearest_count(x, block.trials)
        chances = (
            f"{name}: {formatting.chance(counts.log_odds(block.function, ones))}"
            for name, counts in named.items()
        )
        return "\n".join([f"P(S {_SIGNS[block.function]} {ones:,})", *chances])

    return read

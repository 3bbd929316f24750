"""A sampler's histogram filling in over each exact curve, with its trace."""

import itertools
import time
from collections.abc import Iterator

import numpy as np

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Axis, Chart, explanation
from noisycoin.gui.plots.densities import curve, density_axis, density_readout, unit_axis
from noisycoin.gui.plots.marks import Bars, Line, Rule
from noisycoin.gui.plots.table import Series, as_densities, as_plotted
from noisycoin.gui.plots.two_models import AXIS_LABELS, MODEL_COLOURS
from noisycoin.gui.theme import ColourRole
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.denoising.comparison import TITLES
from noisycoin.model.pages.denoising.sampler import Check, Draws, check_with_sampler
from noisycoin.model.progress import Progress, ignore_progress
from noisycoin.model.text import formatting

_BINS = 40
_TRACED = 500
_SECONDS_A_SNAPSHOT = 0.025


def _paced(scenario: Scenario, progress: Progress) -> Iterator[Check]:
    """The sampler's snapshots, slowed down to be watched. An export gets them at full speed."""
    if progress is ignore_progress:
        yield from check_with_sampler(scenario)
        return
    steps = itertools.count()

    def yield_to_ui(share: float) -> None:
        progress(share)
        # The chain takes the GIL back so quickly that the UI thread would never run.
        if next(steps) % 3 == 0:
            time.sleep(1e-5)

    for check in check_with_sampler(scenario, yield_to_ui):
        yield check
        time.sleep(_SECONDS_A_SNAPSHOT)


def _across(draws: Draws, symbol: str) -> Axis:
    return unit_axis(AXIS_LABELS[symbol], draws.exact if draws.exact.sd < 0.06 else None).settled(
        None
    )


def _histogram(
    draws: Draws, title: str, symbol: str, colour: ColourRole, both: list[Draws]
) -> Chart:
    across = _across(draws, symbol)
    width = (across.high - across.low) / _BINS
    bins = np.floor((draws.values - across.low) / width) - (draws.values == across.high)
    counts = np.bincount(bins[(bins >= 0) & (bins < _BINS)].astype(int), minlength=_BINS)
    middles = across.low + width * (np.arange(_BINS) + 0.5)
    heights = counts / (len(draws.values) * width)
    height = density_axis([each.exact for each in both if _across(each, symbol) == across], across)
    exact = curve(draws.exact, "exact", "text", width=2.4)

    def table() -> Iterator[Series]:
        yield "draws", {across.label: middles, "density": heights}
        yield from as_densities(across.label, [exact])()

    return Chart(
        title,
        f"{len(draws.values):,} draws of {symbol} over its exact posterior: {draws.text}.",
        across,
        Axis("density", 0, 1.15 * height.high, sticky_range=True),
        [Bars(middles, heights, 0.9 * width, 0.6, colour=colour, name="draws"), exact],
        draws.text,
        hover=density_readout(draws.exact, symbol),
        table=table,
    )


def _trace(draws: Draws, symbol: str, colour: ColourRole) -> Chart:
    count, across = len(draws.values), _across(draws, symbol)
    first = max(count - _TRACED, 0)
    accepted = f"{formatting.number(100 * draws.acceptance)}% of its moves were accepted"
    numbers = np.arange(first, count) + 1
    marks = [
        Line(numbers, draws.values[first:], width=1, colour=colour, name="draws"),
        Rule(y=draws.exact.mean, name="exact mean"),
    ]
    return Chart(
        f"The chain's last {count - first} draws",
        f"The trace of {symbol}, around its exact mean. {accepted}.",
        Axis("draw", first, first + _TRACED, whole=True),
        Axis(f"bias, {symbol}", across.low, across.high),
        marks,
        accepted,
        table=as_plotted("draw", symbol, marks),
    )


class SamplerView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._sides = [
            (
                self.add_card(f"{colour}-draws", 0, column, colour=colour, caption_lines=2),
                self.add_card(f"{colour}-trace", 1, column, caption_lines=1),
                colour,
            )
            for column, colour in enumerate(MODEL_COLOURS)
        ]
        self.stretch(rows=(2, 1), columns=(1, 1))
        self.follow_slowly(_paced, self.show_result, key=self._inputs)

    @staticmethod
    def _inputs(scenario: Scenario) -> object:
        settings = scenario.denoising.sampler_seed, scenario.denoising.sampler_draws
        return scenario.prior, scenario.noise, scenario.data, settings

    def show_result(self, check: Check) -> None:
        both = [draws for draws in (check.single, check.fresh) if draws]
        models = zip((check.single, check.fresh), TITLES.values(), "θφ", strict=True)
        for (top, bottom, colour), (draws, title, symbol) in zip(self._sides, models, strict=True):
            if draws:
                top.show_chart(_histogram(draws, title, symbol, colour, both))
                bottom.show_chart(_trace(draws, symbol, colour))
            else:
                top.show_chart(explanation(title, check.comparison.impossibility))
                bottom.show_chart(explanation("The chain", "There is no posterior to draw from."))
        self.say(check.sentence)

"""Each prior's style, and the chart of the number of spikes."""

from collections.abc import Iterator

import numpy as np

from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.gui.plots.counts import count_axis, count_rows, nearest_count
from noisycoin.gui.plots.marks import Mark, Rule
from noisycoin.gui.plots.series import Style
from noisycoin.gui.plots.table import Series
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.pages.counts import count_log_odds
from noisycoin.model.pages.spike_and_slab.priors import WEIGHTING_NAMES, Weighting
from noisycoin.model.text import formatting

STYLES: dict[Weighting, Style] = {
    "shared": Style("purple", "solid", "triangle"),
    "local": Style("green", "dashed", "square"),
}
_LOG_NEGLIGIBLE = -7.0


def spikes_chart(
    title: str,
    logs: dict[Weighting, Floats],
    caption: str,
    *,
    zoom: bool = False,
    truth: int | None = None,
) -> Chart:
    """`logs` are each prior's log probabilities of 0 … K spikes."""
    most = len(logs["shared"]) - 1
    likely = np.flatnonzero(np.maximum(*logs.values()) > _LOG_NEGLIGIBLE)
    first, last = (int(likely[0]), int(likely[-1])) if zoom else (0, most)
    marks: list[Mark] = []
    if truth is not None:
        first, last = min(first, truth), max(last, truth)
        marks.append(Rule(truth, text="truth", name="truth", dash="dotted"))
    chances = {name: np.exp(each[first : last + 1]) for name, each in logs.items()}
    series = {WEIGHTING_NAMES[name]: (each, STYLES[name]) for name, each in chances.items()}
    tallest = max(float(each.max()) for each in chances.values())

    def read(x: float, _: float) -> str:
        count = nearest_count(x, most)
        odds = {name: count_log_odds(each, "exactly", count) for name, each in logs.items()}
        texts = (f"{WEIGHTING_NAMES[name]}: {formatting.chance(odds[name])}" for name in odds)
        return "\n".join([formatting.counted(count, "spike"), *texts])

    across, counts = (
        count_axis("number of spikes, m", first, last),
        np.arange(first, last + 1.0),
    )

    def table() -> Iterator[Series]:
        for name, (each, _) in series.items():
            yield name, {across.label: counts, "probability": each}
        if truth is not None:
            yield "truth", {across.label: truth}

    rows, up = count_rows(counts, series, Axis("probability", 0, tallest, sticky_range=True))
    return Chart(
        title,
        f"{title}. {caption}",
        across,
        up,
        rows + marks,
        caption,
        legend=False,
        hover=read,
        table=table,
    )

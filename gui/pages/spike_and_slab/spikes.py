"""Each prior's style, and the chart of the number of spikes."""

import numpy as np

from model import formatting
from model.arrays import Floats
from model.special import log_sum_exp
from model.spike_and_slab.priors import WEIGHTING_NAMES, Weighting

from ...plots.chart import Axis, Chart
from ...plots.counts import count_axis, count_marks
from ...plots.series import Style

STYLES: dict[Weighting, Style] = {
    "shared": Style("purple", "solid", "triangle"),
    "local": Style("green", "dashed", "square"),
}
_UNSEEN_LOG = -7.0


def spikes_chart(
    title: str, logs: dict[Weighting, Floats], caption: str, *, zoom: bool = False
) -> Chart:
    """`logs` are each prior's log probabilities of 0 … K spikes."""
    most = len(logs["shared"]) - 1
    likely = np.flatnonzero(np.maximum(*logs.values()) > _UNSEEN_LOG)
    first, last = (int(likely[0]), int(likely[-1])) if zoom else (0, most)
    chances = {name: np.exp(each[first : last + 1]) for name, each in logs.items()}
    series = {WEIGHTING_NAMES[name]: (each, STYLES[name]) for name, each in chances.items()}
    tallest = max(float(each.max()) for each in chances.values())

    def read(x: float, _: float) -> str:
        count = min(max(round(x), 0), most)
        texts = (f"{WEIGHTING_NAMES[name]}: {_chance(each, count)}" for name, each in logs.items())
        return "\n".join([formatting.counted(count, "spike"), *texts])

    return Chart(
        title,
        f"{title}. {caption}",
        count_axis("m, the number of spikes", first, last),
        Axis("probability", 0, min(1.03 * tallest, 1.0), calm=True),
        count_marks(np.arange(first, last + 1.0), series),
        caption,
        hover=read,
    )


def _chance(logs: Floats, count: int) -> str:
    return formatting.chance(logs[count] - log_sum_exp(np.delete(logs, count)))

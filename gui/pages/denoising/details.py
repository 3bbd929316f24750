"""Both posteriors, with what each model says of its hidden bits and of the next readings."""

from collections.abc import Iterator

import numpy as np

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import HALVES, Axis, Chart, explanation
from noisycoin.gui.plots.counts import named_counts_axis, prediction_chart
from noisycoin.gui.plots.diagrams import graphical_model
from noisycoin.gui.plots.marks import Bars, Mark, Segments, Text
from noisycoin.gui.plots.table import Series, Tabulate
from noisycoin.gui.plots.two_models import MODEL_COLOURS
from noisycoin.gui.theme import ColourRole
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.numerics.special import sigmoid
from noisycoin.model.pages.denoising.analysis import Analysis, Side, analyse, is_analysis_quick
from noisycoin.model.pages.denoising.words import evidence_sentence, hidden_bit_caption
from noisycoin.model.progress import Progress
from noisycoin.model.text import formatting

from .posterior_charts import posterior_charts

_DIAGRAMS = (
    graphical_model(
        ("θ", "T", "Xₙ"),
        1,
        "single",
        "The bias θ gives one hidden bit T. Each of the N readings X is a noisy look at that bit.",
    ),
    graphical_model(
        ("φ", "Uₙ", "Yₙ"),
        2,
        "fresh",
        "The bias φ gives N hidden bits U. Each reading Y is a noisy look at its own bit.",
    ),
)
_NOTHING = "Nothing follows from impossible data."


def _two_bars(
    title: str, up: str, labels: tuple[str, str], marks: list[Mark], caption: str, table: Tabulate
) -> Chart:
    across = named_counts_axis(*labels)
    return Chart(
        title,
        f"{title}. {caption}",
        across,
        Axis(up, ticks=HALVES),
        marks,
        caption,
        legend=False,
        table=table,
    )


def _prior_levels(levels: list[float]) -> list[Mark]:
    return [
        Segments(bit - 0.42, level, bit + 0.42, level, "dashed", colour="muted", name="prior")
        for bit, level in enumerate(levels)
    ]


def _hidden_bit(result: Analysis) -> Chart:
    title, fit, before = "The hidden bit", result.comparison.single, result.scenario.prior.log_odds
    if fit is None:
        return explanation(title, _NOTHING)
    heights, levels = [sigmoid(-fit.log_odds), fit.p_true], [sigmoid(-before), sigmoid(before)]
    marks = [Bars([0, 1], heights, 0.6, colour="single", name="posterior"), *_prior_levels(levels)]
    if result.truth and result.truth.model == "single_bit":
        marks.append(
            Text(int(result.truth.hidden[0]), 1, "the truth", "below", bold=True, backed=True)
        )
    caption = f"{hidden_bit_caption(fit.log_odds)}\nprior (dashed) {formatting.chance(before)}"
    labels = "T = 0", "T = 1"

    def table() -> Iterator[Series]:
        yield "posterior", {"hidden bit": labels, "P(T)": heights}
        yield "prior", {"hidden bit": labels, "P(T)": levels}

    return _two_bars(title, "P(T)", labels, marks, caption, table)


def _hidden_bits(result: Analysis) -> Chart:
    title, fit = "The hidden bits", result.comparison.fresh
    if fit is None:
        return explanation(title, _NOTHING)
    odds = fit.log_odds_given_negative, fit.log_odds_given_positive
    heights = [0.0 if each is None else sigmoid(each) for each in odds]
    levels = [sigmoid(result.scenario.prior.log_odds)] * 2
    marks = [Bars([0, 1], heights, 0.6, colour="fresh", name="posterior"), *_prior_levels(levels)]
    texts = ["none was read" if each is None else formatting.chance(each) for each in odds]
    caption = f"after a 1: {texts[1]}\nafter a 0: {texts[0]}"
    labels = "read 0", "read 1"

    def table() -> Iterator[Series]:
        chances = [None if each is None else sigmoid(each) for each in odds]
        yield "posterior", {"reading": labels, "P(U = 1)": chances}
        yield "prior", {"reading": labels, "P(U = 1)": levels}

    return _two_bars(title, "P(U = 1)", labels, marks, caption, table)


def _next_readings(result: Analysis, side: Side | None, colour: ColourRole, height: Axis) -> Chart:
    count = result.scenario.denoising.next_readings
    title = f"Ones in the next {count}"
    if side is None:
        return explanation(title, _NOTHING)
    ones, chances = np.arange(count + 1), side.predictive
    mean = float(ones @ chances)
    spread = float(np.sqrt((ones - mean) ** 2 @ chances))
    numbers = f"mean {formatting.number(mean)}    sd {formatting.number(spread)}"
    return prediction_chart(
        title,
        f"The number of ones in the next {formatting.counted(count, 'reading')}: {numbers}.",
        chances,
        colour,
        height,
        numbers,
        lambda ones: formatting.relation(chances[ones]),
    )


def _analyse(scenario: Scenario, progress: Progress) -> tuple[Analysis, Axis]:
    """With the predictions' shared height, so that they too are worked out off the UI thread."""
    result = analyse(scenario, progress)
    sides = (side for side in (result.single, result.fresh) if side)
    tallest = max((float(side.predictive.max()) for side in sides), default=1.0)
    return result, Axis("", 0, min(tallest, 1.0), sticky_range=True)


class DetailsView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.posteriors, self.bits, self.predictions = [], [], []
        for side, (colour, name) in enumerate(zip(MODEL_COLOURS, ("theta", "phi"), strict=True)):
            card = self.add_card(name, 0, 2 * side, columns=2, colour=colour, caption_lines=2)
            card.add_diagram(_DIAGRAMS[side])
            self.posteriors.append(card)
            self.bits.append(self.add_card(f"{colour}-hidden", 1, 2 * side, caption_lines=2))
            self.predictions.append(
                self.add_card(f"{colour}-next", 1, 2 * side + 1, caption_lines=2)
            )
        self.stretch(rows=(2, 1), columns=(1, 1, 1, 1))
        self.follow_slowly(_analyse, lambda both: self.show_result(*both), quick=is_analysis_quick)

    def show_result(self, result: Analysis, height: Axis) -> None:
        sides = result.single, result.fresh
        for card, chart in zip(self.posteriors, posterior_charts(result), strict=True):
            card.show_chart(chart)
        self.bits[0].show_chart(_hidden_bit(result))
        self.bits[1].show_chart(_hidden_bits(result))
        for card, side, colour in zip(self.predictions, sides, MODEL_COLOURS, strict=True):
            card.show_chart(_next_readings(result, side, colour, height))
        self.say(evidence_sentence(result.comparison))

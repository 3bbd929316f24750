"""A procedure and its equivalent coin: the outcome, its variance, and both simulations."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.gui.plots.counts import named_counts_axis
from noisycoin.gui.plots.marks import Area, Bars, Line, Mark, Points, Rule, Segments
from noisycoin.gui.plots.table import Series, as_plotted
from noisycoin.gui.widgets.formulas import Formula, Formulas
from noisycoin.gui.widgets.labels import tooltip
from noisycoin.model.blocks.one_toss import Procedure
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.biases import CoinBox
from noisycoin.model.pages.one_toss.analysis import Toss, analyse
from noisycoin.model.pages.one_toss.simulation import running_share
from noisycoin.model.pages.one_toss.words import sentence, workings
from noisycoin.model.text import formatting

from .picking import bias_handle, picking_chart

_SPLIT = Formula(
    r"\mathrm{E}[B(1-B)]+\mathrm{Var}\,B=\bar b\,(1-\bar b)",
    "B is the bias of the coin that is picked. The variance within the coins and the variance "
    "between them always add up to that of one coin with their mean bias.",
)
_FORMULAS: dict[Procedure, tuple[Formula, Formula]] = {
    "coin": (
        Formula(
            r"P(X=x\mid b)=b^x(1-b)^{1-x}",
            "The outcome X is 1 with chance b, the bias, and 0 with chance 1 − b.",
        ),
        Formula(
            r"\mathrm{E}[X]=\mathrm{E}[X^2]=b,\quad\mathrm{Var}\,X=b\,(1-b)",
            "Squaring leaves 0 and 1 alone, so X and its square both have mean b. "
            "The variance is b minus b squared.",
        ),
    ),
    "die": (
        Formula(
            r"P(X=1)=d_1b_1+\cdots+d_Kb_K=\bar b",
            "The die picks coin k, of bias b, with chance d. The chance of a one is the mean bias.",
        ),
        _SPLIT,
    ),
    "beta": (
        Formula(
            r"P(X=1)=\mathrm{E}[B]=\alpha/(\alpha+\beta)=\bar b",
            "The bias B is drawn from a beta with shapes α and β. The chance of a one is its mean.",
        ),
        _SPLIT,
    ),
    "channel": (
        Formula(
            r"P(Y=1)=(1-b)\,c_0+b\,c_1=\bar b",
            "The true bit is 1 with chance b. The reading Y is a one with chance c0 after a "
            "true 0, and c1 after a true 1.",
        ),
        _SPLIT,
    ),
}
_BAND = (
    "The band is two standard deviations either side of the exact chance. After many tosses, "
    "about 19 runs in 20 end inside it."
)
_BIASES = np.linspace(0, 1, 41)
_OUTCOMES = "a zero", "a one"


def _names(toss: Toss) -> tuple[str, str]:
    return ("this coin", "its twin") if toss.procedure == "coin" else ("two stages", "one coin")


def _outcome(toss: Toss) -> Chart:
    run, (first, second) = toss.simulation, _names(toss)
    tosses, ones, other = len(run.procedure), int(run.procedure.sum()), int(run.one_coin.sum())
    exact = toss.biases.chances[::-1]
    marks = [
        Bars([-0.19, 0.81], [1 - ones / tosses, ones / tosses], 0.35, colour="purple", name=first),
        Bars(
            [0.19, 1.19],
            [1 - other / tosses, other / tosses],
            0.35,
            0.2,
            colour="green",
            name=second,
        ),
        Segments([-0.45, 0.55], exact, [0.45, 1.45], exact, "dotted", 2, name="exact"),
    ]
    caption = f"Ones in {tosses:,}: {ones:,} from {first}, {other:,} from {second}."
    words = f"The exact chance of a one is {toss.mean_text}. {caption}"
    title = "Toss it" if toss.procedure == "coin" else "Then toss it, beside one plain coin"
    across, up = named_counts_axis(*_OUTCOMES), Axis("share of the tosses")

    def table() -> Iterator[Series]:
        for name, count in ((first, ones), (second, other)):
            yield name, {"outcome": _OUTCOMES, up.label: [1 - count / tosses, count / tosses]}
        yield "exact", {"outcome": _OUTCOMES, up.label: exact}

    return Chart(title, words, across, up, marks, caption, table=table)


def _variance(toss: Toss) -> Chart:
    biases, mean = toss.biases, toss.mean
    marks: list[Mark] = [Line(_BIASES, _BIASES * (1 - _BIASES), colour="muted", name="b (1 − b)")]
    if toss.procedure == "coin":
        marks += [
            Segments(mean, 0, mean, toss.variance, colour="green"),
            bias_handle(mean, toss.variance),
        ]
    else:
        marks += [
            Segments(mean, 0, mean, biases.within, width=3, colour="purple", name="within coins"),
            Segments(
                mean,
                biases.within,
                mean,
                toss.variance,
                "dotted",
                3,
                colour="gold",
                name="between coins",
            ),
        ]
        if isinstance(biases, CoinBox):
            marks.append(
                Points(biases.ones, biases.ones * biases.zeros, colour="purple", name="coins")
            )
    marks.append(Points([mean], [toss.variance], "square", 9, colour="green", name="the toss"))
    caption = f"mean {toss.mean_text}    variance {formatting.number(toss.variance)}"
    title = "The mean fixes the variance"
    axes = Axis("mean bias, b"), Axis("variance", 0, 0.27)

    def table() -> Iterator[Series]:
        points = [mark for mark in marks if not isinstance(mark, Segments)]
        yield from as_plotted("mean", "variance", points)()
        if toss.procedure != "coin":
            yield "within", {"mean": mean, "variance": biases.within}
            yield "between", {"mean": mean, "variance": biases.between}

    return Chart(title, f"{title}: {caption}.", *axes, marks, caption, table=table)


def _agreement(toss: Toss) -> Chart:
    first, second = _names(toss)
    tosses, shares = running_share(toss.simulation.procedure)
    _, others = running_share(toss.simulation.one_coin)
    reach = max(10.0 ** np.ceil(np.log10(tosses[-1])), 10.0)
    counts = np.geomspace(1, reach, 40)
    error = 2 * np.sqrt(toss.variance / counts)
    low, high = np.clip([toss.mean - error, toss.mean + error], 0, 1)
    marks = [
        Area(counts, high, low, 0.13, colour="muted", name="± 2 sd"),
        Rule(y=toss.mean, dash="dotted"),
        Line(tosses, others, "dashed", 1.6, colour="green", name=second),
        Line(tosses, shares, width=1.6, colour="purple", name=first),
        Points(tosses[-1:], others[-1:], "square", 9, hollow=True, colour="green"),
        Points(tosses[-1:], shares[-1:], size=7, colour="purple"),
    ]

    def at(index: int) -> list[str]:
        pairs = ((first, shares), (second, others))
        return [f"{name} {formatting.probability(each[index])}" for name, each in pairs]

    def read(x: float, _: float) -> str:
        index = int(np.abs(tosses - x).argmin())
        return "\n".join([f"after {tosses[index]:,.0f}", *at(index)])

    caption = "    ".join([*at(-1), f"exact {toss.mean_text}"])
    axes = Axis("tosses", 1, reach, log=True), Axis("share of ones")
    words = f"The running share of ones. After {tosses[-1]:,.0f}: {caption}."
    table = as_plotted("tosses", "share of ones", marks)
    return Chart("Watch them agree", words, *axes, marks, caption, hover=read, table=table)


class ProcedureView(View):
    def __init__(self, document: Document, procedure: Procedure) -> None:
        super().__init__(document)
        self.panels = [
            self.add_card(name, *divmod(place, 2), caption_lines=1)
            for place, name in enumerate(("picking", "outcome", "variance", "agreement"))
        ]
        self.panels[3].setToolTip(tooltip(_BAND))
        self.formulas = self.add(Formulas(*_FORMULAS[procedure]), 2, 0, columns=2)
        self.stretch(rows=(3, 2, 0), columns=(3, 5))
        self.follow(lambda scenario: scenario, partial(self._show, procedure))

    def _show(self, procedure: Procedure, scenario: Scenario) -> None:
        toss = analyse(scenario, procedure)
        charts = picking_chart(scenario, toss), _outcome(toss), _variance(toss), _agreement(toss)
        for card, chart in zip(self.panels, charts, strict=True):
            card.show_chart(chart)
        self.formulas.show_numbers(workings(scenario, toss))
        self.say(sentence(toss))

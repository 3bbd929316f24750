"""P(T = 1) against the data, for several noise levels at once."""

from scipy.special import expit

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import HALVES, Axis, Chart
from noisycoin.gui.plots.marks import Line, Mark, Points, Rule, Text
from noisycoin.gui.plots.series import SERIES
from noisycoin.gui.plots.table import as_plotted
from noisycoin.gui.widgets.formulas import Formula, Formulas
from noisycoin.model.blocks.data import Data
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.pages.denoising.sweep import Sweep, sweep
from noisycoin.model.text import formatting

_ODDS = Formula(
    r"\frac{P(T=1\mid S)}{P(T=0\mid S)}=\frac{\alpha}{\beta}"
    r"\left(\frac{1-\varepsilon}{\varepsilon}\right)^{S-(N-S)}",
    "The odds that the hidden bit T is 1 are the prior odds, α over β, times (1 − ε) over ε for "
    "each one and its inverse for each zero. ε is the chance that a reading is wrong.",
)


def _chart(
    title: str, label: str, x: Floats, curves: dict[str, Floats], here: int, words: str
) -> Chart:
    marks: list[Mark] = []
    for (name, log_odds), style in zip(curves.items(), SERIES, strict=False):
        y = expit(log_odds)
        marks.append(Line(x, y, style.dash, colour=style.colour, name=name))
        if len(x) <= 31:
            marks.append(Points(x, y, style.symbol, colour=style.colour, name=name))

    def read(place: float, _: float) -> str:
        index = int(abs(x - place).argmin())
        values = {name: y[index] for name, y in curves.items()}
        texts = (f"{name}: {formatting.chance(y)}" for name, y in values.items() if y == y)
        return "\n".join([f"{label[-1]} = {x[index]:,.0f}", *texts])

    across = Axis(label, x[0], max(x[-1], x[0] + 1), whole=True)
    up = Axis("chance that T = 1", -0.02, 1.02, ticks=HALVES)
    table = as_plotted(label, "P(T = 1)", [Rule(here, name="the data"), *marks])
    marks.insert(0, Rule(here, colour="muted", dash="solid", width=1))
    marks.append(Text(here, 0.25, "the data", "right", 0.92, backed=True, colour="muted"))
    caption = "T is the hidden bit, and ε the error rate."
    return Chart(title, f"{title}. {words}", across, up, marks, caption, hover=read, table=table)


class SweepView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.by_ones = self.add_card("sweep-ones", 0, 0, caption_lines=1)
        self.by_trials = self.add_card("sweep-trials", 0, 1, caption_lines=1)
        self.formulas = self.add(Formulas(_ODDS), 1, 0, columns=2)
        self.stretch(rows=(1, 0), columns=(4, 3))
        self.follow(lambda scenario: (sweep(scenario), scenario.data), self.show_result)

    def show_result(self, shown: tuple[Sweep, Data]) -> None:
        result, data = shown
        lines = {f"ε = {formatting.compact(line.noise)}": line for line in result.lines}
        by_ones = {name: line.by_ones for name, line in lines.items()}
        by_trials = {name: line.by_trials for name, line in lines.items()}
        title = f"Every possible count in {formatting.counted(data.trials, 'reading')}"
        self.by_ones.show_chart(
            _chart(title, "ones, S", result.ones, by_ones, data.successes, result.sentence)
        )
        title = f"More readings, still with {formatting.counted(data.failures, 'zero')}"
        self.by_trials.show_chart(
            _chart(title, "readings, N", result.trials, by_trials, data.trials, result.sentence)
        )
        chances = ";   ".join(f"{line.text} at {name}" for name, line in lines.items())
        lead = f"{data.successes - data.failures:,}".replace("-", "−")
        self.formulas.show_numbers([f"The lead, S − (N − S), is {lead}, so P(T = 1) is\n{chances}"])
        self.say(result.sentence)

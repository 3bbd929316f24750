"""The probability of a range of θ, and predictions, before the data and after."""

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.gui.plots.counts import prediction_chart
from noisycoin.gui.plots.densities import area_under, density_readout, posterior_marks
from noisycoin.gui.plots.marks import Handle, Mark, Rule
from noisycoin.gui.plots.table import as_densities
from noisycoin.gui.theme import ColourRole
from noisycoin.gui.widgets.formulas import Formula, Formulas
from noisycoin.model.blocks.bayes_rule import Range
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.pages.bayes_rule.predictions import Belief, Predictions, analyse
from noisycoin.model.text import formatting

from .axes import THETA, height_axis, theta_axis

_FORMULAS = (
    Formula(
        r"P(l < \theta < h) = \textstyle\int_l^h p(\theta)\, d\theta",
        "The probability of the range from l to h is the area under the density p between them",
    ),
    Formula(
        r"P(k \text{ of } m) = \textstyle\int \tbinom{m}{k}\, \theta^k (1-\theta)^{m-k}\,"
        r" p(\theta)\, d\theta",
        "The predictive: the probability of k ones in m further readings, averaged over the "
        "density p of θ, which is the prior or the posterior",
    ),
)
_SIDES: tuple[tuple[str, ColourRole], ...] = (("prior", "muted"), ("posterior", "single"))


def _end(key: str, value: float) -> list[Mark]:
    label, path = formatting.setting(value), f"bayes_rule.range.{key}"
    handle = Handle(value, 0, label, lambda x, _: {path: x})
    return [Rule(x=value, colour="text", width=1), handle]


def _range(
    side: int, density: Posterior, belief: Belief, ends: Range, axes: tuple[Axis, Axis]
) -> Chart:
    (name, colour), (low, high) = _SIDES[side], sorted((ends.start, ends.end))
    across, height = axes
    marks = [
        area_under(density, low, high, colour, 0.3),
        *posterior_marks(density, None, colour, height, name),
        *_end("start", ends.start),
        *_end("end", ends.end),
    ]
    caption = (
        f"P({formatting.setting(low)} < θ < {formatting.setting(high)}) is "
        f"{formatting.certainty(belief.range_log_odds)}"
    )
    return Chart(
        f"The range under the {name}",
        f"Under the {name}, {caption}.",
        across,
        height,
        marks,
        caption,
        "Drag its ends.",
        legend=False,
        hover=density_readout(density, "θ"),
        table=as_densities(THETA, marks),
    )


def _predictive(side: int, belief: Belief, height: Axis) -> Chart:
    (name, colour), further = _SIDES[side], belief.further
    numbers = f"mean {further.mean_text}    sd {formatting.number(further.sd)}"
    title = (
        f"{name.capitalize()} predictive: ones in {formatting.counted(further.trials, 'reading')}"
    )
    return prediction_chart(
        title,
        f"{title}: {numbers}.",
        further.pmf,
        colour,
        height,
        numbers,
        lambda ones: f"= {belief.chance_of(ones)}",
    )


def _workings(result: Predictions) -> list[str]:
    before, after = result.before, result.after
    change = (
        f"{formatting.chance(before.range_log_odds)} before the data, "
        f"{formatting.chance(after.range_log_odds)} after"
    )
    if result.log_bayes_factor is not None:
        change += f": its odds are multiplied by {formatting.from_log(result.log_bayes_factor)}"
    likeliest = int(after.further.log_pmf.argmax())
    return [
        change,
        f"k = {likeliest} of m = {result.readings}: {before.chance_of(likeliest)} before, "
        f"{after.chance_of(likeliest)} after",
    ]


class PredictionsView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.ranges, self.counts = [], []
        for side, (name, _) in enumerate(_SIDES):
            self.ranges.append(self.add_card(f"{name}-range", 0, side, caption_lines=1))
            self.counts.append(self.add_card(f"{name}-predictive", 1, side, caption_lines=1))
        self.formulas = self.add(Formulas(*_FORMULAS), 2, 0, columns=2)
        self.stretch(rows=(3, 2, 0), columns=(1, 1))
        self.follow(analyse, self.show_result)

    def show_result(self, result: Predictions) -> None:
        settings, update = self.document.scenario.bayes_rule, result.update
        densities, beliefs = (update.before, update.theta), (result.before, result.after)
        peaks = [float(belief.further.pmf.max()) for belief in beliefs]
        for side, across in enumerate((Axis(THETA), theta_axis(update.theta, settings.zoom))):
            density, belief = densities[side], beliefs[side]
            height = height_axis([density] if settings.zoom else densities, across)
            card, axes = self.ranges[side], (across, height)
            card.show_chart(_range(side, density, belief, settings.range, axes))
            tallest = peaks[side] if settings.zoom else max(peaks)
            chances = Axis("probability", 0, tallest, sticky_range=True)
            self.counts[side].show_chart(_predictive(side, belief, chances))
        self.formulas.show_numbers(_workings(result))
        self.say(result.sentence())

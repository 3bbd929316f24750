"""Why the four variances differ: tossing coins, and not knowing which one was picked."""

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.gui.plots.marks import Boxes, Mark, Rule, Text
from noisycoin.gui.widgets.formulas import Formula, Formulas
from noisycoin.model.pages.many_tosses.analysis import FamilyComparison, analyse
from noisycoin.model.pages.many_tosses.families import FAMILY_NAMES
from noisycoin.model.pages.many_tosses.words import sentence, working
from noisycoin.model.text import formatting

from .coins import coins_chart
from .scales import STYLES

_VARIANCES = (
    Formula(
        r"\mathrm{Var}\,S=N\,b\,(1-b)",
        "Binomial: one coin of bias b is tossed N times, and S counts the ones.",
    ),
    Formula(
        r"\mathrm{Var}\,S=N\,\mathrm{E}[B(1-B)]+N^2\,\mathrm{Var}\,B",
        "Mixture of binomials: a die picks the bias B once. The spread between the coins grows "
        "with N squared.",
    ),
    Formula(
        r"\mathrm{Var}\,S=N\,b\,(1-b)\,(1+(N-1)\rho)",
        "Beta-binomial: a beta of mean b picks the bias once. ρ = 1 / (1 + α + β) is the "
        "correlation between two tosses.",
    ),
    Formula(
        r"\mathrm{Var}\,S=b_1(1-b_1)+\cdots+b_N(1-b_N)",
        "Poisson-binomial: N coins, each with its own bias, are tossed once. Two tosses picked at "
        "random use different coins, so their correlation ρ is never positive.",
    ),
)
_PARTS = "variance from tossing", "variance from picking"


def _parts(comparison: FamilyComparison) -> Chart:
    marks: list[Mark] = [Rule(comparison.counts["binomial"].variance, dash="dotted")]
    labels = []
    for row, (family, counts) in enumerate(comparison.counts.items()):
        colour, low, high = STYLES[family].colour, -row - 0.2, -row + 0.2
        tossing, total = counts.variance_parts[0], counts.variance
        label = formatting.number(total)
        if family != "binomial" and counts.variance_ratio is not None:
            label += f", or {formatting.number(counts.variance_ratio)} × a binomial's"
        marks += [
            Boxes(0, low, tossing, high, colour=colour, name="from tossing"),
            Boxes(tossing, low, total, high, 0.1, True, True, colour=colour, name="from picking"),
            Text(0, high, label, "above right", backed=True, colour=colour),
        ]
        labels.append(f"{FAMILY_NAMES[family]} {label}")
    widest = max(counts.variance for counts in comparison.counts.values())
    names = tuple(enumerate(reversed(FAMILY_NAMES.values()), -3))
    return Chart(
        "Where the variance comes from",
        f"The variances: {'; '.join(labels)}.",
        Axis("the variance of S, the number of ones", 0, widest, sticky_range=True),
        Axis("", -3.4, 0.7, ticks=names),
        marks,
        "Solid: from tossing, which grows as N.  Hatched: from picking the coin, as N².",
        legend=False,
        table=lambda: [
            (FAMILY_NAMES[family], dict(zip(_PARTS, counts.variance_parts, strict=True)))
            for family, counts in comparison.counts.items()
        ],
    )


class VarianceView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.parts = self.add_card("variance-parts", 0, 0, caption_lines=1)
        self.coins = self.add_card("coins", 0, 1, caption_lines=2)
        self.formulas = self.add(Formulas(*_VARIANCES), 1, 0, columns=2)
        self.stretch(rows=(1, 0), columns=(3, 1))
        self.follow(analyse, self.show_result)

    def show_result(self, comparison: FamilyComparison) -> None:
        self.parts.show_chart(_parts(comparison))
        self.coins.show_chart(coins_chart(comparison))
        self.formulas.show_numbers([working(*each) for each in comparison.counts.items()])
        self.say(sentence(comparison))

"""Several named priors on the same data, and how probable each is afterwards."""

import math
from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import replace
from PySide6.QtWidgets import QHeaderView

from noisycoin.gui.document import Document
from noisycoin.gui.editors.rows import RowsEditor
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import HALVES, Axis, Chart, explanation
from noisycoin.gui.plots.densities import curve
from noisycoin.gui.plots.marks import Boxes, Handle, Mark, Points, Role, Segments, Text
from noisycoin.gui.plots.series import SERIES
from noisycoin.gui.plots.table import Series, as_densities
from noisycoin.gui.widgets.formulas import Formula, Formulas
from noisycoin.gui.widgets.titled_table import TitledTable
from noisycoin.model.blocks.bayes_rule import MAX_PRIORS, NamedPrior
from noisycoin.model.blocks.elicitation import prior_with_mean
from noisycoin.model.blocks.paths import Changes
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.numerics.special import sigmoid
from noisycoin.model.pages.bayes_rule.comparison import PriorComparison, analyse
from noisycoin.model.pages.bayes_rule.words import chance_text, evidence_text
from noisycoin.model.text import formatting
from noisycoin.model.text.workings import product

from .axes import THETA, height_axis, theta_axis

_FORMULA = Formula(
    r"P(M_i \mid S) = w_i\, P(S \mid M_i) \,/\,"
    r" (w_1\, P(S \mid M_1) + w_2\, P(S \mid M_2) + \cdots)",
    "Bayes' rule for whole priors: the probability of prior M is its weight w times its evidence "
    "P(S | M), over the sum of these for all the priors",
)
_ODDS_TITLE = "Each prior's probability"


def _new_row(rows: tuple[NamedPrior, ...]) -> NamedPrior:
    taken = {row.name for row in rows}
    names = (f"Prior {number}" for number in count(len(rows) + 1))
    return NamedPrior(next(name for name in names if name not in taken), alpha=2.0, beta=2.0)


def _applies(row: NamedPrior, key: str) -> bool:
    return key not in (("alpha", "beta") if row.kind == "point" else ("point",))


def _labels(result: PriorComparison) -> list[str]:
    """Short names by row, numbered where two would be alike and so share one legend entry."""
    names = [each.name for each in result.candidates]
    short = [formatting.shortened(name, 18) for name in names]
    if len(set(short)) == len(short):
        return short
    return [f"{row}: {name}" for row, name in enumerate(short, 1)]


def _densities(
    title: str,
    names: Sequence[str],
    beliefs: Sequence[Posterior | float | None],
    axes: tuple[Axis, Axis],
    role: Role,
    handles: Sequence[Handle] = (),
) -> Chart:
    marks: list[Mark] = []
    words = []
    for name, belief, (colour, dash, _) in zip(names, beliefs, SERIES, strict=False):
        if isinstance(belief, Posterior):
            marks.append(curve(belief, name, colour, dash, 2.2, role))
            words.append(f"{name} has mean {formatting.probability(belief.mean)}")
        elif belief is not None:
            marks.append(
                Segments(belief, 0, belief, math.inf, dash, 2.2, True, colour=colour, name=name)
            )
            words.append(f"{name} is a point mass at {formatting.setting(belief)}")
    if not marks:
        return explanation(title, "None of the priors can give these data.")
    description, hint = f"{title}: {'; '.join(words)}.", "Drag a prior sideways." * bool(handles)
    caption = "An arrow is a point mass." * any(isinstance(mark, Segments) for mark in marks)

    def table() -> Iterator[Series]:
        yield from as_densities(THETA, marks)()
        for name, belief in zip(names, beliefs, strict=True):
            if not isinstance(belief, Posterior | None):
                yield name, {THETA: belief}

    return Chart(title, description, *axes, [*marks, *handles], caption, hint, table=table)


def _handle(result: PriorComparison, row: int, height: Axis) -> Handle:
    """Slides a point mass, or a beta's mean while its strength stays."""
    priors = tuple(each.prior for each in result.candidates)
    prior, belief = priors[row], result.candidates[row].before

    def move(x: float, _: float) -> Changes:
        if prior.kind == "point":
            moved = replace(prior, point=x)
        else:
            shapes = prior_with_mean(x, prior.alpha + prior.beta)
            moved = replace(prior, alpha=shapes.alpha, beta=shapes.beta)
        return {"bayes_rule.priors": (*priors[:row], moved, *priors[row + 1 :])}

    if isinstance(belief, Posterior):
        x, y = belief.mean, min(float(belief.pdf(belief.mean)), height.high)
    else:
        x, y = belief, 0.0
    return Handle(x, y, _labels(result)[row], move, colour=SERIES[row].colour)


def _zoomed(posteriors: Sequence[Posterior]) -> Axis:
    spans = [theta_axis(each, True) for each in posteriors]
    low, high = min(span.low for span in spans), max(span.high for span in spans)
    return Axis(THETA, low, high, sticky_range=high - low < 0.6)


def _probabilities(result: PriorComparison) -> Chart:
    candidates = result.candidates
    if candidates[0].log_odds is None:
        return explanation(_ODDS_TITLE, result.sentence())
    marks: list[Mark] = []
    before = [sigmoid(each.prior_log_odds or 0.0) for each in candidates]
    for row, (each, style) in enumerate(zip(candidates, SERIES, strict=False)):
        after = sigmoid(each.log_odds or 0.0)
        marks.append(
            Boxes(0, -row - 0.33, after, 0.33 - row, 0.6, colour=style.colour, name="after")
        )
        text = chance_text(each.log_odds)
        marks.append(Text(1.3, -row, text, "left", 0.92, backed=True))
    rows = [-row for row in range(len(candidates))]
    marks.append(Points(before, rows, "diamond", 9, True, name="before"))
    names = tuple(zip(rows, _labels(result), strict=True))

    def table() -> Iterator[Series]:
        priors = [each.name for each in candidates]
        after = [sigmoid(each.log_odds or 0.0) for each in candidates]
        yield "before", {"prior": priors, "probability": before}
        yield "after", {"prior": priors, "probability": after}

    return Chart(
        f"{_ODDS_TITLE}: before (◇) and after",
        " ".join(result.lines()),
        Axis("probability", 0, 1.3, ticks=HALVES),
        Axis("", rows[-1] - 0.6, 0.6, ticks=names),
        marks,
        legend=False,
        hover=lambda _, y: candidates[min(max(round(-y), 0), len(rows) - 1)].summary("\n"),
        table=table,
    )


def _working(result: PriorComparison) -> str:
    if not result.ranked:
        return "undefined, since the sum is 0"
    best = result.ranked[0]
    name = _labels(result)[result.candidates.index(best)]
    backing = product(formatting.setting(best.prior.weight), evidence_text(best.log_evidence))
    return (
        f"{name}: {backing} / {formatting.from_log(result.log_total)} = "
        f"{chance_text(best.log_odds)}"
    )


class PriorsView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.before = self.add_card("priors", 0, 0, caption_lines=1)
        self.after = self.add_card("posteriors", 0, 1, caption_lines=1)
        rows = RowsEditor(
            document, "bayes_rule.priors", NamedPrior, _new_row, most=MAX_PRIORS, applies=_applies
        )
        header = rows.table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setMinimumSectionSize(50)
        rows.table.setToolTip("Double-click a cell, or type in it, to change it")
        panel = self.add(TitledTable("The priors", rows.table.model()), 1, 0)
        panel.column.addWidget(rows)
        panel.column.addStretch()
        self.odds = self.add_card("model-probabilities", 1, 1)
        self.formulas = self.add(Formulas(_FORMULA), 2, 0, columns=2)
        self.stretch(rows=(3, 2, 0), columns=(1, 1))
        self.follow(analyse, self.show_result)

    def show_result(self, result: PriorComparison) -> None:
        candidates = result.candidates
        priors, posteriors = (
            [each.before for each in candidates],
            [each.after for each in candidates],
        )
        smooth = [each for each in posteriors if isinstance(each, Posterior)]
        smooth_priors = [each for each in priors if isinstance(each, Posterior)]
        whole = Axis(THETA)
        axes = after_axes = whole, height_axis(smooth + smooth_priors, whole)
        if self.document.scenario.bayes_rule.zoom and smooth:
            axes, across = (whole, height_axis(smooth_priors, whole)), _zoomed(smooth)
            after_axes = across, height_axis(smooth, across)
        handles = [_handle(result, row, axes[1]) for row in range(len(candidates))]
        names, before, after = _labels(result), self.before, self.after
        before.show_chart(_densities("Before the data", names, priors, axes, "", handles))
        after.show_chart(_densities("After the data", names, posteriors, after_axes, "posterior"))
        self.odds.show_chart(_probabilities(result))
        self.formulas.show_numbers([_working(result)])
        self.say(result.sentence())

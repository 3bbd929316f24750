"""Each rater's sensitivity against their specificity, beside their table."""

from functools import partial
from typing import Literal

import numpy as np
from PySide6.QtCore import QObject, Qt

from noisycoin.gui.document import Document
from noisycoin.gui.pages.layout import Layout
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Axis, Chart, explanation
from noisycoin.gui.plots.marks import Line, Mark, Points, Segments, Symbol, Text
from noisycoin.gui.theme import ColourRole
from noisycoin.model.files.tables.writing import csv_bytes
from noisycoin.model.items.calls import name_order
from noisycoin.model.items.raters import RATER_COLUMNS, Raters
from noisycoin.model.numerics.arrays import Ints
from noisycoin.model.pages.items.analysis import CrowdAnalysis, analyse_crowd, is_crowd_quick
from noisycoin.model.pages.items.crowd_words import no_raters_text, one_line, raters_verdict
from noisycoin.model.text.formatting import counted, percent, probability

from .table import Column, Row, SortedRows
from .table_panel import TablePanel
from .view import inputs_of

_TITLE = "How often each rater is right"
_STYLES: dict[str, tuple[ColourRole, Symbol]] = {
    "unclear": ("muted", "circle"),
    "informative": ("green", "circle"),
    "like guessing": ("gold", "diamond"),
    "contrary": ("purple", "triangle"),
}
_MOST_POINTS, _MOST_INTERVALS = 600, 12
_LETTER, _LINE = 0.022, 0.045
"""About the width of a letter and the height of a line, as shares of the plot."""
_Corner = Literal["above left", "below left", "above right", "below right"]
_SIDES: dict[_Corner, tuple[int, int]] = {
    "above left": (-1, 1),
    "below left": (-1, -1),
    "above right": (1, 1),
    "below right": (1, -1),
}
_COLUMNS = (
    Column("Rater", "The rater's name in the file", ""),
    Column("Readings", "How many readings they made", "Readings"),
    Column("Sensitivity", "How often they read a true 1 as 1, ± its sd", "0.888 ± 0.888"),
    Column("Specificity", "How often they read a true 0 as 0, ± its sd", "0.888 ± 0.888"),
    Column("Verdict", "This column sorts by sensitivity + specificity", "like guessing"),
)


def _rate_texts(raters: Raters, rater: int) -> list[str]:
    texts = []
    for rate in (raters.sensitivity, raters.specificity):
        mean, sd = rate.mean[rater], rate.sd[rater]
        digits = 2 if sd >= 0.01 else 3
        texts.append(probability(mean, digits) + f" ± {sd:.{digits}f}" * bool(sd >= 0.0005))
    return texts


class RaterRows(SortedRows):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, _COLUMNS)
        self.raters: Raters | None = None
        self.verdicts: list[str] = []

    def listed(self, column: int, descending: bool, search: str) -> Ints:
        if not (raters := self.raters):
            return self.order[:0]
        keys = (raters.readings, raters.sensitivity.mean, raters.specificity.mean, raters.skill)
        order = np.argsort(keys[column - 1], kind="stable") if column else name_order(raters.names)
        found = np.array([search.casefold() in name.casefold() for name in raters.names])
        return np.asarray(order[found[order]][:: -1 if descending else 1])

    def written(self, entry: int) -> Row:
        assert self.raters
        name, readings, verdict = self.raters.names, self.raters.readings, self.verdicts[entry]
        texts = (name[entry], f"{readings[entry]:,}", *_rate_texts(self.raters, entry), verdict)
        return texts, verdict in ("contrary", "like guessing")


def _intervals(raters: Raters, some: Ints, mass: float, colour: ColourRole, width: float) -> Mark:
    across, up = raters.specificity[some], raters.sensitivity[some]
    (left, right), (low, high) = across.interval(mass), up.interval(mass)
    ends = ((left, across.mean), (up.mean, low), (right, across.mean), (up.mean, high))
    x, y, x2, y2 = map(np.concatenate, ends)
    return Segments(x, y, x2, y2, width=width, colour=colour)


def _name_labels(raters: Raters, some: Ints) -> list[Mark]:
    """Names beside these raters' points, leaving out any that would cover another name or point."""
    x, y = raters.specificity.mean[some], raters.sensitivity.mean[some]
    taken = np.array([x, x, y, y]).T + np.array([-1, 1, -1, 1]) * 0.008
    labels: list[Mark] = []
    for rater, across, up in zip(some, x, y, strict=True):
        name = one_line(raters.names[rater], 16)
        for side, (rightwards, upwards) in _SIDES.items():
            left, right = sorted(across + rightwards * each for each in (0.01, _LETTER * len(name)))
            low, high = sorted(up + upwards * each for each in (0.01, _LINE))
            is_clear = (taken[:, ::2] > (right, high)) | (taken[:, 1::2] < (left, low))
            if is_clear.any(axis=1).all() and min(left, low) >= 0 and max(right, high) <= 1:
                taken = np.vstack([taken, (left, right, low, high)])
                labels.append(Text(across, up, name, side, size=0.9))
                break
    return labels


def raters_chart(raters: Raters, verdicts: list[str], mass: float, chosen: int | None) -> Chart:
    x, y, kinds = raters.specificity.mean, raters.sensitivity.mean, np.array(verdicts)
    # Those who stand out come first, and then the busiest.
    is_usual = (kinds == "informative") | (kinds == "unclear")
    shown = np.lexsort((-raters.readings, is_usual))[:_MOST_POINTS]
    marks: list[Mark] = [
        Line([0, 1], [1, 0], "dashed", 1.2, colour="muted"),
        Text(0.06, 0.9, "guessing", "below", size=0.9, colour="muted", backed=True),
    ]
    for kind, (colour, symbol) in _STYLES.items():
        if len(some := shown[kinds[shown] == kind]):
            with_interval = some[np.isin(some, shown[:_MOST_INTERVALS])]
            if len(with_interval) and chosen is None:
                marks.append(_intervals(raters, with_interval, mass, colour, 1))
            size = 9 if len(shown) < 100 else 6
            hollow = kind == "unclear"
            marks.append(Points(x[some], y[some], symbol, size, hollow, colour=colour, name=kind))
    caption = f"Lines are {percent(mass)} intervals"
    if chosen is None:
        named = shown if len(shown) <= _MOST_INTERVALS else shown[~is_usual[shown]]
        marks += _name_labels(raters, named[:_MOST_INTERVALS])
    else:
        marks.append(_intervals(raters, np.array([chosen]), mass, "text", 2))
        name = one_line(raters.names[chosen], 24)
        marks.append(Text(x[chosen], y[chosen], name, "above left", bold=True, backed=True))
    caption += f". {len(shown):,} of {len(x):,} are drawn." if len(shown) < len(x) else "."

    def read(across: float, up: float) -> str:
        rater = int(shown[np.hypot(x[shown] - across, y[shown] - up).argmin()])
        sensitivity, specificity = _rate_texts(raters, rater)
        return (
            f"{one_line(raters.names[rater])}: {counted(raters.readings[rater], 'reading')}\n"
            f"sensitivity {sensitivity}\nspecificity {specificity}"
        )

    return Chart(
        _TITLE,
        f"The sensitivity of {counted(len(x), 'rater')} against their specificity.",
        Axis("specificity: true 0s read as 0"),
        Axis("sensitivity: true 1s read as 1"),
        marks,
        caption,
        hint="Select a row to see its own." * (chosen is None and len(x) > _MOST_INTERVALS),
        hover=read,
        table=lambda: [
            ("raters", dict(zip(RATER_COLUMNS, zip(*raters.rows(mass), strict=True), strict=True)))
        ],
    )


class RatersView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.plot = self.add_card("items-raters", 0, 0, colour="green", caption_lines=1)
        self.rows, self._mass = RaterRows(self), 0.95
        worst_first = (len(_COLUMNS) - 1, Qt.SortOrder.AscendingOrder)
        self.table = self.add(TablePanel("rater", self.rows, self._csv, worst_first), 0, 1)
        self.table.chosen_changed.connect(self._draw)
        self.stretch(rows=(1,), columns=(10, 11))
        self._with_table = self.grid.declared
        analyse = partial(analyse_crowd, scores=False)
        self.follow_slowly(analyse, self.show_result, key=inputs_of, quick=is_crowd_quick)

    def _csv(self) -> bytes:
        assert self.rows.raters, "without raters there is no table"
        return csv_bytes(RATER_COLUMNS, self.rows.raters.rows(self._mass))

    def refresh(self, *, wait: bool = False) -> None:
        super().refresh(wait=wait)
        self.table.save.setEnabled(self.rows.raters is not None and not self.is_busy)

    def _draw(self) -> None:
        if raters := self.rows.raters:
            chart = raters_chart(raters, self.rows.verdicts, self._mass, self.table.chosen)
            self.plot.show_chart(chart)

    def show_result(self, result: CrowdAnalysis) -> None:
        raters, shown = result.file.fit.raters if result.file.fit else None, self.rows.raters
        if not (raters and shown and raters.names == shown.names):
            self.table.choose_none()
        self._mass = result.file.scenario.interval.mass
        self.rows.raters, self.rows.verdicts = raters, raters.verdicts(self._mass) if raters else []
        self.rows.update()
        self.table.save.setEnabled(raters is not None)
        layout = self._with_table if raters else Layout.alone(self.plot)
        if layout != self.grid.declared:
            self.grid.arrange(layout)
        if raters:
            self._draw()
            self.say(raters_verdict(result))
        else:
            self.plot.show_chart(explanation(_TITLE, no_raters_text(result.file)))
            self.say("All readings share one sensitivity and one specificity.")

"""The product rule's four kinds of case: as areas, as icons, and as a tree of counts."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from noisycoin.gui.plots.chart import Chart, bare
from noisycoin.gui.plots.marks import Boxes, Handle, Mark, Segments, Text
from noisycoin.gui.plots.table import Series
from noisycoin.gui.theme import ColourRole
from noisycoin.model.numerics.special import sigmoid
from noisycoin.model.pages.bayes_rule.product_rule import Result, Screening
from noisycoin.model.pages.bayes_rule.words import chance_text
from noisycoin.model.text import formatting

_MOST_ICONS = 400
"""Past it, cases are the cells of a grid, which costs the same to draw however many there are."""
_COLOURS: tuple[ColourRole, ColourRole] = ("purple", "green")
_STATES = ("condition", "no condition")


@dataclass(frozen=True)
class _Kind:
    """Hatching or roundness says that it has the condition, and depth of tint that it was seen."""

    result: Result
    state: int
    is_seen: bool

    @property
    def name(self) -> str:
        return f"{_STATES[self.state]}, {self.result.name}"

    def boxes(self, x: ArrayLike, y: ArrayLike, x2: ArrayLike, y2: ArrayLike) -> Boxes:
        opacity, colour = 0.45 if self.is_seen else 0.05, _COLOURS[self.state]
        return Boxes(x, y, x2, y2, opacity, True, not self.state, colour=colour, name=self.name)


def _kinds(screening: Screening) -> list[_Kind]:
    """Those with the result that was seen come first."""
    return [
        _Kind(result, state, result is screening.seen)
        for result in (screening.seen, screening.unseen)
        for state in (0, 1)
    ]


_Cell = tuple[_Kind, float, float, float, float]
"""With its left, lower, right and upper edges."""


def _areas(
    screening: Screening,
    title: str,
    cells: list[_Cell],
    heads: tuple[str, str],
    caption: str,
    handles: list[Handle],
) -> Chart:
    marks: list[Mark] = [kind.boxes(*edges) for kind, *edges in cells]
    for kind, left, low, right, high in cells:
        if right - left > 0.13 and high - low > 0.12:
            text = screening.joint_text(kind.result, kind.state, 2)
            marks.append(Text((left + right) / 2, (low + high) / 2, text, size=0.92, backed=True))
    marks += [Text(0, 1, heads[0], "above right", 0.92), Text(1, 1, heads[1], "above left", 0.92)]

    def read(x: float, y: float) -> str:
        def gap(cell: _Cell) -> float:
            _, left, low, right, high = cell
            return max(left - x, x - right, low - y, y - high)

        kind = min(cells, key=gap)[0]
        return f"{kind.name}: {screening.joint_text(kind.result, kind.state)}"

    axes, words = (bare(-0.025, 1.025), bare(-0.04, 1.13)), f"{title}. {caption}"
    marks += handles

    def table() -> Iterator[Series]:
        for kind in _kinds(screening):
            yield kind.name, {"probability": kind.result.joints[kind.state]}

    return Chart(title, words, *axes, marks, caption, legend=False, hover=read, table=table)


def split_by_condition(screening: Screening, handles: list[Handle]) -> Chart:
    """Columns as wide as P(B) and P(not B), each cut by the chance of a positive result."""
    rate, cells = screening.base_rate, list[_Cell]()
    for kind in _kinds(screening):
        cut = screening.positive.likelihoods[kind.state]
        low, high = (0, cut) if kind.result is screening.positive else (cut, 1)
        cells.append((kind, rate * kind.state, low, 1 if kind.state else rate, high))
    caption = f"P(B) = {formatting.probability(rate)}\nP(A | B) = {screening.likelihood_text}"
    heads = "B: condition", "not B"
    return _areas(screening, "Split by the condition first", cells, heads, caption, handles)


def split_by_result(screening: Screening) -> Chart:
    """The same four areas, in columns as wide as P(A) and P(not A)."""
    seen, cells = screening.seen, list[_Cell]()
    for kind in _kinds(screening):
        cut = 0.0 if kind.result.log_odds is None else sigmoid(kind.result.log_odds)
        left, right = (0, seen.probability) if kind.is_seen else (seen.probability, 1)
        cells.append((kind, left, cut * kind.state, right, 1 if kind.state else cut))
    caption = f"P(A) = {screening.seen_text}\nP(B | A) = {chance_text(seen.log_odds)}"
    return _areas(
        screening, "Split by the result first", cells, (f"A: {seen.name}", "not A"), caption, []
    )


def _icons(kind: _Kind, start: int, stop: int, columns: int) -> Boxes:
    row, column = np.divmod(np.arange(start, stop), columns)
    icons = kind.boxes(column + 0.15, -row - 0.15, column + 0.85, -row - 0.85)
    icons.hatched, icons.shape = False, "square" if kind.state else "round"
    icons.opacity, icons.outlined = (0.9, False) if kind.is_seen else (0.0, True)
    return icons


def _run_of_cells(kind: _Kind, start: int, stop: int, columns: int) -> Boxes:
    """The rest of a row, some whole rows, and the start of another."""
    head = min(-(-start // columns) * columns, stop)
    cuts = np.unique([start, head, max(stop // columns * columns, head), stop])
    (top, left), (foot, right) = np.divmod(cuts[:-1], columns), np.divmod(cuts[1:] - 1, columns)
    cells = kind.boxes(left, -top, right + 1, -foot - 1)
    cells.opacity, cells.outlined = 0.75 if kind.is_seen else 0.16, False
    return cells


def _case_counts(screening: Screening) -> list[Series]:
    return [(kind.name, {"cases": kind.result.counts[kind.state]}) for kind in _kinds(screening)]


def icon_array(screening: Screening) -> Chart:
    cases = screening.cases
    side = math.sqrt(cases)
    round_widths = (each for each in (10, 20, 25, 40, 50, 100) if 0.7 * side <= each <= 1.3 * side)
    columns = min(round_widths, key=lambda each: abs(each - side), default=math.ceil(side / 5) * 5)
    rows, marks, start = math.ceil(cases / columns), list[Mark](), 0
    draw = _icons if cases <= _MOST_ICONS else _run_of_cells
    for kind in _kinds(screening):
        stop = start + kind.result.counts[kind.state]
        marks.append(draw(kind, start, stop, columns))
        start = stop
    if cases > _MOST_ICONS:
        x, y, width = np.arange(1, columns), -np.arange(1, rows), min(50 / columns, 1.0)
        marks.append(Segments(x, 0, x, -rows, width=width, colour="paper"))
        marks.append(Segments(0, y, columns, y, width=width, colour="paper"))
    caption = "\n".join(f"{name} {text}" for name, text in screening.predictive_texts().items())
    title, across, up = f"{cases:,} cases, one by one", bare(0, columns), bare(-rows, 0)
    table = partial(_case_counts, screening)
    return Chart(title, screening.sentence(), across, up, marks, caption, square=True, table=table)


def frequency_tree(screening: Screening) -> Chart:
    positive, negative = screening.positive, screening.negative
    marks: list[Mark] = [Segments(0, 2, [-2, 2], 1, colour="muted", width=1)]
    texts = [Text(0, 2, f" {screening.cases:,} cases ", bold=True, backed=True)]
    for state, (x, words) in enumerate(((-2, "with the condition"), (2, "without"))):
        colour, total = _COLOURS[state], positive.counts[state] + negative.counts[state]
        marks.append(Segments(x, 1, [x - 1, x + 1], 0, colour="muted", width=1))
        texts.append(Text(x, 1, f" {total:,} {words} ", backed=True, colour=colour))
        for place, result in ((x - 1, positive), (x + 1, negative)):
            text, is_seen = f"{result.counts[state]:,}\n{result.name}", result is screening.seen
            texts.append(Text(place, 0, text, bold=is_seen, backed=True, colour=colour))
    title = "Natural frequencies" + ", to the nearest case" * screening.is_rounded
    description = "; ".join(" ".join(each.text.split()) for each in texts)
    table = partial(_case_counts, screening)
    return Chart(title, description, bare(-4, 4), bare(-0.5, 2.25), marks + texts, table=table)

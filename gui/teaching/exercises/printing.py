"""Lays sheets and their key out on A4."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from string import ascii_lowercase

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from noisycoin.gui.export.pdf import PRODUCT, Draw, a4_pdf
from noisycoin.gui.theme import Theme
from noisycoin.model.progress import Progress
from noisycoin.model.teaching.exercises.sheets import ExerciseSheet, Problem

from .plots import PLOT_SIZE, Plots, recorded_plots, replay
from .typesetting import Column, Typesetter

_LOOK = Theme(scale=3)
_PROBLEMS_A_PAGE = 4
_HEADING, _NAME = Column(0, 1.45, bold=True), Column(0, colour="muted")
_FOOTER = Column(0, 0.8, "muted")
_NUMBER, _TITLE = Column(0, bold=True), Column(28, bold=True)
_STORY, _ASKED = Column(28), Column(54)
_KEY = Column(28, 0.92), Column(56, 0.92, bold=True), Column(178, 0.92, "muted")
"""A part's letter, answer and working."""
_POWER = re.compile(r"\^(\d+|\(\d+ − \d+\))")
_RAISED = str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", " ()")


@dataclass(frozen=True)
class _Page:
    heading: str
    footer: str
    problems: Sequence[tuple[int, Problem]]


def _frame(
    setter: Typesetter, painter: QPainter, bounds: QRectF, page: _Page, *, asks_name: bool
) -> QRectF:
    """Draws the heading and the footer, and returns the room between them."""
    left, top, right = bounds.left(), bounds.top(), bounds.right()
    rule = setter.row(painter, left, top, right, (_HEADING, page.heading)) + _LOOK.px(6)
    if asks_name:
        place = left + 0.52 * bounds.width(), top + _LOOK.px(6)
        setter.row(painter, *place, right, (_NAME, "Name:"))
    foot = bounds.bottom() - setter.height(page.footer, _FOOTER, right - left)
    setter.row(painter, left, foot, right, (_FOOTER, page.footer))
    painter.setPen(QPen(_LOOK.colour("muted"), 2))
    painter.drawLine(QLineF(left, rule, right, rule))
    return QRectF(QPointF(left, rule + _LOOK.px(12)), QPointF(right, foot - _LOOK.px(6)))


def _title(number: int, problem: Problem) -> list[tuple[Column, str]]:
    return [(_NUMBER, f"{number}."), (_TITLE, problem.title)]


def _draw_questions(
    setter: Typesetter, page: _Page, plots: Plots, painter: QPainter, bounds: QRectF
) -> None:
    """Each problem gets an equal share of the page, and what it leaves is room for working."""
    room = _frame(setter, painter, bounds, page, asks_name=True)
    row, gap = partial(setter.row, painter, room.left()), _LOOK.px(4)
    for index, (number, problem) in enumerate(page.problems):
        y, right = room.top() + room.height() * index / len(page.problems), room.right()
        if problem.has_plot:
            right -= _LOOK.px(PLOT_SIZE.width())
            replay(painter, QPointF(right, y), plots[problem.scenario.prior, problem.scenario.data])
            right -= 2 * gap
        y = row(y, right, *_title(number, problem))
        y = row(y + _LOOK.px(3), right, (_STORY, problem.story))
        for letter, part in zip(ascii_lowercase, problem.parts, strict=False):
            y = row(y + gap, right, (_STORY, f"({letter})"), (_ASKED, part.ask))


def _draw_answers(setter: Typesetter, page: _Page, painter: QPainter, bounds: QRectF) -> None:
    room = _frame(setter, painter, bounds, page, asks_name=False)
    row, y, right = partial(setter.row, painter, room.left()), room.top(), room.right()
    for number, problem in page.problems:
        y = row(y, right, *_title(number, problem))
        for letter, part in zip(ascii_lowercase, problem.parts, strict=False):
            working = _POWER.sub(lambda power: power[1].translate(_RAISED), part.working)
            cells = zip(_KEY, (f"({letter})", part.answer, working), strict=True)
            y = row(y + _LOOK.px(2), right, *cells)
        y += _LOOK.px(12)


def plots_for(sheets: Sequence[ExerciseSheet]) -> Plots:
    problems = (problem for sheet in sheets for problem in sheet)
    return recorded_plots((each.scenario for each in problems if each.has_plot), _LOOK)


def sheets_pdf(sheets: Sequence[ExerciseSheet], plots: Plots, progress: Progress) -> bytes:
    """The seed is left off, as it would let a student print the key."""
    setter = Typesetter(_LOOK)

    def pages() -> Iterator[Draw]:
        for number, sheet in enumerate(sheets, 1):
            progress(number / len(sheets))
            count = math.ceil(len(sheet) / _PROBLEMS_A_PAGE)
            most, problems = math.ceil(len(sheet) / count), list(enumerate(sheet, 1))
            for index in range(count):
                footer = (
                    "Give calculated answers to three significant figures."
                    f"    Page {index + 1} of {count}    {PRODUCT}"
                )
                shown = problems[index * most : (index + 1) * most]
                page = _Page(f"Exercises: sheet {number}", footer, shown)
                yield partial(_draw_questions, setter, page, plots)

    return a4_pdf("Exercises", pages(), _LOOK.scale)


def key_pdf(sheets: Sequence[ExerciseSheet], seed: int, progress: Progress) -> bytes:
    setter = Typesetter(_LOOK)

    def pages() -> Iterator[Draw]:
        for number, sheet in enumerate(sheets, 1):
            progress(number / len(sheets))
            footer = (
                "(a) and (b) stand for those parts' answers. An exact half may round either way."
                f"    Seed {seed}    {PRODUCT}"
            )
            page = _Page(f"Answer key: sheet {number}", footer, list(enumerate(sheet, 1)))
            yield partial(_draw_answers, setter, page)

    return a4_pdf("Answer key", pages(), _LOOK.scale)

"""Lays sheets and their key out on A4."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from string import ascii_lowercase

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from noisycoin.gui.export.pdf import PRODUCT, Draw, a4_pdf
from noisycoin.gui.theme import ColourRole, Theme
from noisycoin.model.progress import Progress
from noisycoin.model.teaching.exercises.sheets import ExerciseSheet, Problem
from noisycoin.model.teaching.lessons.placeholders import unbroken

_LOOK = Theme(scale=3)
_PROBLEMS_A_PAGE = 5
_INDENT = 24
_PLAIN = Qt.TextFlag.TextWordWrap
_POWER = re.compile(r"\^(\d+|\(\d+ − \d+\))")
_RAISED = str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", " ()")


@dataclass(frozen=True)
class _Page:
    heading: str
    footer: str
    problems: Sequence[tuple[int, Problem]]


def _write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: float = 1.0,
    *,
    bold: bool = False,
    colour: ColourRole = "text",
    indent: int = 0,
) -> QRectF:
    """Writes at the top of the box, and returns the room that the text took."""
    painter.setFont(_LOOK.font(size, bold=bold))
    painter.setPen(_LOOK.colour(colour))
    return painter.drawText(box.adjusted(_LOOK.px(indent), 0, 0, 0), _PLAIN, unbroken(text))


def _frame(painter: QPainter, bounds: QRectF, page: _Page, *, asks_name: bool) -> QRectF:
    """Draws the heading and the footer, and returns the room between them."""
    rule = _write(painter, bounds, page.heading, 1.45, bold=True).bottom() + _LOOK.px(6)
    if asks_name:
        place = bounds.adjusted(bounds.width() * 0.52, _LOOK.px(6), 0, 0)
        _write(painter, place, "Name:", colour="muted")
    painter.setPen(QPen(_LOOK.colour("muted"), 2))
    painter.drawLine(round(bounds.left()), round(rule), round(bounds.right()), round(rule))
    foot = bounds.adjusted(0, bounds.height() - _LOOK.px(14), 0, 0)
    _write(painter, foot, page.footer, 0.8, colour="muted")
    return bounds.adjusted(0, rule - bounds.top() + _LOOK.px(12), 0, -_LOOK.px(20))


def _draw_questions(page: _Page, shares: int, painter: QPainter, bounds: QRectF) -> None:
    """Each problem gets an equal share of the page, and what it leaves is room for working."""
    room = _frame(painter, bounds, page, asks_name=True)
    for index, (number, problem) in enumerate(page.problems):
        box = room.adjusted(0, room.height() * index / shares, 0, 0)
        _write(painter, box, f"{number}.", bold=True)
        title = _write(painter, box, problem.title, bold=True, indent=_INDENT)
        box.setTop(title.bottom() + _LOOK.px(3))
        box.setTop(_write(painter, box, problem.story, indent=_INDENT).bottom() + _LOOK.px(5))
        for letter, part in zip(ascii_lowercase, problem.parts, strict=False):
            _write(painter, box, f"({letter})", indent=_INDENT)
            asked = _write(painter, box, part.ask, indent=2 * _INDENT + 2)
            box.setTop(asked.bottom() + _LOOK.px(4))


def _draw_answers(page: _Page, painter: QPainter, bounds: QRectF) -> None:
    box = _frame(painter, bounds, page, asks_name=False)
    for number, problem in page.problems:
        _write(painter, box, f"{number}.", bold=True)
        title = _write(painter, box, problem.title, bold=True, indent=_INDENT)
        box.setTop(title.bottom() + _LOOK.px(3))
        for letter, part in zip(ascii_lowercase, problem.parts, strict=False):
            _write(painter, box, f"({letter})", 0.92, indent=_INDENT)
            _write(painter, box, part.answer, 0.92, bold=True, indent=2 * _INDENT)
            formula = _POWER.sub(lambda power: power[1].translate(_RAISED), part.working)
            working = _write(painter, box, formula, 0.92, colour="muted", indent=152)
            box.setTop(working.bottom() + _LOOK.px(4))
        box.setTop(box.top() + _LOOK.px(12))


def sheets_pdf(sheets: Sequence[ExerciseSheet], progress: Progress) -> bytes:
    """The seed is left off, as it would let a student print the key."""

    def pages() -> Iterator[Draw]:
        for number, sheet in enumerate(sheets, 1):
            progress(number / len(sheets))
            count = math.ceil(len(sheet) / _PROBLEMS_A_PAGE)
            most, problems = math.ceil(len(sheet) / count), list(enumerate(sheet, 1))
            for index in range(count):
                footer = (
                    f"Give answers to three significant figures.    Page {index + 1} of {count}"
                    f"    {PRODUCT}"
                )
                shown = problems[index * most : (index + 1) * most]
                page = _Page(f"Exercises: sheet {number}", footer, shown)
                yield partial(_draw_questions, page, most)

    return a4_pdf("Exercises", pages(), _LOOK.scale)


def key_pdf(sheets: Sequence[ExerciseSheet], seed: int, progress: Progress) -> bytes:
    def pages() -> Iterator[Draw]:
        for number, sheet in enumerate(sheets, 1):
            progress(number / len(sheets))
            footer = (
                "(a) and (b) stand for those parts' answers. An exact half may round either way."
                f"    Seed {seed}    {PRODUCT}"
            )
            page = _Page(f"Answer key: sheet {number}", footer, list(enumerate(sheet, 1)))
            yield partial(_draw_answers, page)

    return a4_pdf("Answer key", pages(), _LOOK.scale)

"""Lays sheets and their key out on A4."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from string import ascii_lowercase

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import (
    QPainter,
    QPen,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextOption,
)

from noisycoin.gui.export.pdf import PRODUCT, Draw, a4_pdf
from noisycoin.gui.export.text import TextBlock, paragraph
from noisycoin.gui.theme import ColourRole, Theme
from noisycoin.model.progress import Progress
from noisycoin.model.teaching.exercises.sheets import ExerciseSheet, Problem
from noisycoin.model.teaching.lessons.placeholders import unbroken

from .plots import PLOT_SIZE, Plots, recorded_plots, replay

_LOOK = Theme(scale=3)
_PROBLEMS_A_PAGE = 4
_INDENT = 28
_WORKING_INDENT = 178
_POWER = re.compile(r"\^(\d+|\(\d+ − \d+\))")
_RAISED = str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", " ()")


@dataclass(frozen=True)
class _Page:
    heading: str
    footer: str
    problems: Sequence[tuple[int, Problem]]


def _style(
    size: float = 1.0, colour: ColourRole = "text", *, bold: bool = False
) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setFont(_LOOK.font(size, bold=bold))
    style.setForeground(_LOOK.colour(colour))
    return style


def _hanging(above: int, start: int, *stops: int) -> QTextBlockFormat:
    """A line from `start`, with tab stops. It wraps to the last of them."""
    line = QTextBlockFormat()
    line.setTopMargin(_LOOK.px(above))
    margin = stops[-1] if stops else start
    line.setLeftMargin(_LOOK.px(margin))
    line.setTextIndent(_LOOK.px(start - margin))
    left = QTextOption.TabType.LeftTab
    line.setTabPositions([QTextOption.Tab(_LOOK.px(stop - start), left) for stop in stops])
    return line


class _Writer:
    """Sets problems with a cursor, since HTML tables would take seconds for hundreds of sheets."""

    def __init__(self, width: float) -> None:
        self.block = TextBlock("", _LOOK, width)
        self._cursor = QTextCursor(self.block.document)

    def line(self, line: QTextBlockFormat, *cells: tuple[str, QTextCharFormat]) -> None:
        if self._cursor.atStart():
            self._cursor.setBlockFormat(line)
        else:
            self._cursor.insertBlock(line)
        for place, (text, style) in enumerate(cells):
            self._cursor.insertText("\t" * bool(place) + unbroken(text), style)

    def title(self, number: int, problem: Problem) -> None:
        self.line(_hanging(12, 0, _INDENT), (f"{number}.\t{problem.title}", _style(bold=True)))


def _frame(painter: QPainter, bounds: QRectF, page: _Page, *, asks_name: bool) -> QRectF:
    """Draws the heading and the footer, and returns the room between them."""
    head = TextBlock(paragraph(page.heading, _LOOK, size=1.45, bold=True), _LOOK, bounds.width())
    head.draw(painter, bounds.topLeft())
    if asks_name:
        name = TextBlock(paragraph("Name:", _LOOK, "muted"), _LOOK, bounds.width() / 2)
        name.draw(painter, bounds.topLeft() + QPointF(0.52 * bounds.width(), _LOOK.px(6)))
    foot = TextBlock(paragraph(page.footer, _LOOK, "muted", 0.8), _LOOK, bounds.width())
    foot.draw(painter, bounds.bottomLeft() - QPointF(0, foot.height))
    room = bounds.adjusted(0, head.height + _LOOK.px(6), 0, -foot.height)
    painter.setPen(QPen(_LOOK.colour("muted"), 2))
    painter.drawLine(QLineF(room.topLeft(), room.topRight()))
    return room.adjusted(0, _LOOK.px(12), 0, -_LOOK.px(6))


def _draw_questions(page: _Page, plots: Plots, painter: QPainter, bounds: QRectF) -> None:
    """Each problem gets an equal share of the page, and what it leaves is room for working."""
    room = _frame(painter, bounds, page, asks_name=True)
    story, asked, plain = _hanging(3, _INDENT), _hanging(4, _INDENT, 2 * _INDENT - 2), _style()
    for index, (number, problem) in enumerate(page.problems):
        corner = room.topLeft() + QPointF(0, room.height() * index / len(page.problems))
        width = room.width() - _LOOK.px(PLOT_SIZE.width()) * problem.has_plot
        if problem.has_plot:
            plot = plots[problem.scenario.prior, problem.scenario.data]
            replay(painter, corner + QPointF(width, 0), plot)
        writer = _Writer(width - _LOOK.px(8) * problem.has_plot)
        writer.title(number, problem)
        writer.line(story, (problem.story, plain))
        for letter, part in zip(ascii_lowercase, problem.parts, strict=False):
            writer.line(asked, (f"({letter})\t{part.ask}", plain))
        writer.block.draw(painter, corner)


def _draw_answers(page: _Page, painter: QPainter, bounds: QRectF) -> None:
    room = _frame(painter, bounds, page, asks_name=False)
    writer, answered = _Writer(room.width()), _hanging(2, _INDENT, 2 * _INDENT, _WORKING_INDENT)
    styles = _style(0.92), _style(0.92, bold=True), _style(0.92, "muted")
    for number, problem in page.problems:
        writer.title(number, problem)
        for letter, part in zip(ascii_lowercase, problem.parts, strict=False):
            working = _POWER.sub(lambda power: power[1].translate(_RAISED), part.working)
            writer.line(answered, *zip((f"({letter})", part.answer, working), styles, strict=True))
    writer.block.draw(painter, room.topLeft())


def plots_for(sheets: Sequence[ExerciseSheet]) -> Plots:
    problems = (problem for sheet in sheets for problem in sheet)
    return recorded_plots((each.scenario for each in problems if each.has_plot), _LOOK)


def sheets_pdf(sheets: Sequence[ExerciseSheet], plots: Plots, progress: Progress) -> bytes:
    """The seed is left off, as it would let a student print the key."""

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
                yield partial(_draw_questions, page, plots)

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

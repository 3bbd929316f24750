"""A page's report on one sheet of A4: inputs, assumptions, a figure, results and the version."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from noisycoin.gui.pages.page import Page
from noisycoin.gui.theme import Theme
from noisycoin.model.pages.section import Section
from noisycoin.model.text.formatting import counted

from .assumptions import assumptions
from .figures import fitted, plots_of, title_of
from .grid import column_of, row_of
from .inputs import inputs_of
from .pdf import PRODUCT, a4_pdf
from .pieces import Piece, Words

_SCALE = 2.5
_FIGURE_SHARE = 0.4
_LONGEST_COLUMN = 16
_TEXT_SIZES = (0.88, 0.82, 0.76, 0.7, 0.64)
"""From 8.5 to 6 points. Results that fit at none of them are cut short, and say so."""


def _heading(text: str, theme: Theme) -> Piece:
    return Words(text, theme, "single", 1.2, bold=True)


def _listing(title: str, lines: Sequence[str], theme: Theme) -> Piece:
    return column_of([_heading(title, theme), *(Words(each, theme) for each in lines)], theme.px(3))


def _result_lines(sections: Sequence[Section], said: str, theme: Theme) -> list[tuple[Words, bool]]:
    """Each line, and whether it is a title. The inputs and what is `said` go elsewhere."""
    return [
        (Words(line, theme, bold=not number), not number)
        for section in sections
        if section.lines and section.title != "Inputs"
        for number, line in enumerate([section.title, *section.lines])
        if line != said or len(section.lines) == 1
    ]


def _in_columns(lines: list[tuple[Words, bool]], theme: Theme, width: float) -> Piece:
    if sum(is_title for _, is_title in lines) < 2 and len(lines) < _LONGEST_COLUMN:
        return column_of([words for words, _ in lines], theme.px(2))
    gap = theme.px(18)
    heights = [words.height((width - gap) / 2) for words, _ in lines]

    def cost(cut: int) -> float:
        # A column would rather start on a title, and must not end on one.
        awkward = 0 if lines[cut][1] else 1e6 if lines[cut - 1][1] else theme.px(90)
        return max(sum(heights[:cut]), sum(heights[cut:])) + awkward

    cut = min(range(1, len(lines)), key=cost, default=len(lines))
    halves = [[words for words, _ in half] for half in (lines[:cut], lines[cut:])]
    return row_of([column_of(half, theme.px(2)) for half in halves], gap, (1, 1))


def _text(page: Page, sections: Sequence[Section], theme: Theme, width: float, most: int) -> Piece:
    lines = _result_lines(sections, page.view.sentence.text(), theme)
    if len(lines) > most:
        rest = f"{counted(len(lines) - most, 'more line')}: export the summary as CSV to see all."
        lines = [*lines[:most], (Words(rest, theme, "muted"), False)]
    stated = assumptions(page.document.played, page.objectName())
    given = [_listing("Inputs", inputs_of(page), theme), _listing("Assumptions", stated, theme)]
    results = [
        _heading("Results", theme),
        Words(page.view.sentence.text(), theme),
        _in_columns(lines, theme, width),
    ]
    halves = [row_of(given, theme.px(18), (1, 1)), column_of(results, theme.px(5))]
    return column_of(halves, theme.px(12))


def _fitted_text(page: Page, sections: Sequence[Section], width: float, height: float) -> Piece:
    tries = [(size, 120) for size in _TEXT_SIZES]
    for size, most in tries + [(_TEXT_SIZES[-1], most) for most in range(110, -1, -10)]:
        text = _text(page, sections, Theme(scale=_SCALE * size), width, most)
        if text.height(width) <= height:
            break
    return text


def report_pdf(page: Page, sections: Sequence[Section]) -> bytes:
    """Always on white, since it is for printing."""
    title, theme = title_of(page), Theme(scale=_SCALE)

    def draw(painter: QPainter, bounds: QRectF) -> None:
        width, gap = bounds.width(), theme.px(12)
        heading, footer = (
            Words(title, theme, size=1.5, bold=True),
            Words(PRODUCT, theme, "muted", 0.8),
        )
        room = bounds.height() - heading.height(width) - footer.height(width) - 3 * gap
        text = _fitted_text(page, sections, width, room - _FIGURE_SHARE * bounds.height())
        frame = QRectF(0, 0, width, min(room - text.height(width), 0.8 * width))
        _, figure = fitted(lambda each: plots_of(page, each), Theme(scale=0.72 * _SCALE), frame)
        top = bounds.top()
        for piece in (heading, figure, text):
            height = frame.height() if piece is figure else piece.height(width)
            piece.draw(painter, QRectF(bounds.left(), top, width, height))
            top += height + gap
        footer.draw(painter, bounds.adjusted(0, bounds.height() - footer.height(width), 0, 0))

    return a4_pdf(title, [draw], _SCALE)

"""A page's report on one sheet of A4: its figure, inputs, assumptions, results and methods."""

from collections.abc import Sequence
from datetime import date

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from noisycoin.gui.pages.page import Page
from noisycoin.gui.theme import Theme
from noisycoin.model.pages.section import Section
from noisycoin.model.text.formatting import counted

from .arrangement import Arrangement
from .figures import SPARE_HEIGHT, shrinking, title_of
from .pdf import PRODUCT, a4_pdf
from .text import TextBlock, paragraph, side_by_side

_SCALE = 2.5
_FIGURE_SHARE = 0.4
_LONGEST_COLUMN = 16
_SIZES_AND_LINES = (
    *((size, 120) for size in (0.88, 0.82, 0.76, 0.7)),
    *((0.64, most) for most in range(120, -1, -10)),
)
"""Sizes of text from 8.5 to 6 points, each with the most lines of results to show."""


def _heading(text: str, theme: Theme) -> str:
    return paragraph(text, theme, "single", 1.2, bold=True, above=10)


def _section(title: str, lines: Sequence[str], theme: Theme) -> str:
    """A heading and its lines, or nothing if there are no lines."""
    body = "".join(paragraph(line, theme, above=3) for line in lines)
    return body and _heading(title, theme) + body


def _results(sections: Sequence[Section], sentence: str, theme: Theme, most: int) -> str:
    """The results, in two columns unless few. The story, inputs and `sentence` are left out."""
    lines = [
        (line, not number)
        for section in sections
        if section.lines and section.title not in ("Scenario", "Inputs")
        for number, line in enumerate([section.title, *section.lines])
        if line != sentence or len(section.lines) == 1
    ]
    shown = [paragraph(line, theme, bold=is_title, above=2) for line, is_title in lines[:most]]
    if len(lines) > most:
        rest = f"{counted(len(lines) - most, 'more line')}: export the summary as CSV to see all."
        shown.append(paragraph(rest, theme, "muted", above=2))
    titles = [place for place, (_, is_title) in enumerate(lines[:most]) if is_title]
    if len(titles) < 2 and len(shown) < _LONGEST_COLUMN:
        return "".join(shown)
    # Start the second column at a title, if one is near the middle.
    middle = (len(shown) + 1) // 2
    near = (place for place in titles if place and abs(place - middle) <= 4)
    cut = min(near, key=lambda place: abs(place - middle), default=middle)
    return side_by_side("".join(shown[:cut]), "".join(shown[cut:]), theme)


def _body(page: Page, sections: Sequence[Section], width: float, height: float) -> TextBlock:
    """All the words under the figure, as large and as whole as fits."""
    notes, sentence = page.notes, page.view.sentence.text()
    for size, most in _SIZES_AND_LINES:
        theme = Theme(scale=_SCALE * size)
        given = _section("Data", notes.data, theme) + _section("Inputs", notes.inputs, theme)
        markup = (
            side_by_side(given, _section("Assumptions", notes.assumptions, theme), theme)
            + _section("Results", [sentence], theme)
            + _results(sections, sentence, theme, most)
            + _section("Methods", [notes.methods], theme)
        )
        if (body := TextBlock(markup, theme, width)).height <= height:
            break
    return body


def report_pdf(page: Page, sections: Sequence[Section]) -> bytes:
    """The page's report as a PDF. It is always on white, since it is for printing."""
    title, theme = title_of(page), Theme(scale=_SCALE)
    stamp = f"{date.today().isoformat()}   ·   {PRODUCT}"
    heading = paragraph(title, theme, size=1.5, bold=True) + paragraph(stamp, theme, "muted", 0.8)
    heading += paragraph(" ".join(page.document.scenario.story.split()), theme, size=0.88, above=4)

    def draw(painter: QPainter, bounds: QRectF) -> None:
        width, gap = bounds.width(), theme.px(12)
        head = TextBlock(heading, theme, width)
        room = bounds.height() - head.height - 2 * gap
        body = _body(page, sections, width, room - _FIGURE_SHARE * bounds.height())
        frame = QRectF(0, head.height + gap, width, min(room - body.height, 0.8 * width))
        frame.translate(bounds.topLeft())
        for small in shrinking(Theme(scale=0.72 * _SCALE)):
            figure = Arrangement(page.view.grid.framed, small, width)
            if SPARE_HEIGHT * figure.least_height <= frame.height():
                break
        head.draw(painter, bounds.topLeft())
        figure.draw(painter, frame)
        body.draw(painter, frame.bottomLeft() + QPointF(0, gap))

    return a4_pdf(title, [draw], _SCALE)

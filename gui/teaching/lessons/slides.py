"""A whole lesson as a PDF of 16:9 slides: its title, each question, each answer, and the recap."""

from collections.abc import Iterator, Sequence
from functools import partial

import shiboken6
from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QWidget

from noisycoin.gui.document import Document
from noisycoin.gui.export.arrangement import Arrangement
from noisycoin.gui.export.figures import SLIDE, SPARE_HEIGHT, shrinking
from noisycoin.gui.export.pdf import PRODUCT, Draw, pdf_bytes
from noisycoin.gui.pages import built, empty_page
from noisycoin.gui.pages.layout import Layout
from noisycoin.gui.pages.page import Page
from noisycoin.gui.plots.rendering import shared_scene
from noisycoin.gui.theme import Theme
from noisycoin.gui.widgets.titled_table import TitledTable
from noisycoin.model.errors import InputError
from noisycoin.model.progress import Progress, ignore_progress
from noisycoin.model.teaching.lessons.lesson import Lesson, Stop, Words, stops_of
from noisycoin.model.teaching.lessons.quoting import check_recap, worded

from .cover import COVERED
from .guide import card_named, keep_ghosts
from .option_button import OptionFace
from .pointer import named
from .prediction import DraggedMark, choice_options
from .prose import Prose
from .views import recap_options

_DPI = 144
_USUAL_TYPE = 1.6
_WORDS, _PLOTS = QRectF(56, 140, 590, 870), QRectF(686, 140, 1184, 870)
_MIDDLE = QRectF(260, 200, 1400, 780)
_Piece = Prose | OptionFace


def _height(pieces: Sequence[_Piece], theme: Theme) -> float:
    return sum(piece.height + theme.px(8) for piece in pieces if piece.height)


def _draw_column(
    painter: QPainter, corner: QPointF, pieces: Sequence[_Piece], theme: Theme
) -> None:
    for index, piece in enumerate(pieces):
        piece.draw(painter, corner + QPointF(0, _height(pieces[:index], theme)))


def _draw_frame(painter: QPainter, dark: bool, title: str, footer: str) -> None:
    painter.fillRect(SLIDE, Theme(dark).colour("paper"))
    for theme in shrinking(Theme(dark, 4)):
        if (heading := Prose(title, theme, 1814, 1, bold=True)).height < 80:
            break
    heading.draw(painter, QPointF(_WORDS.left(), 44))
    Prose(footer, Theme(dark, 1.5), 1814, 1, "muted").draw(painter, QPointF(_WORDS.left(), 1030))


def _draw_title(lesson: Lesson, dark: bool, painter: QPainter, _: QRectF) -> None:
    _draw_frame(painter, dark, "", PRODUCT)
    theme, width = Theme(dark, 3.4), _MIDDLE.width()
    title = Prose(lesson.title, theme, width, 2.2, bold=True)
    pieces = [title, Prose(lesson.summary, theme, width, 1.1, "muted")]
    box = QRectF(_MIDDLE.left() - 50, 500 - _height(pieces, theme) / 2, 12, _height(pieces, theme))
    painter.fillRect(box, theme.colour("single"))
    _draw_column(painter, QPointF(_MIDDLE.left(), box.top() + 10), pieces, theme)


def _draw_recap(lesson: Lesson, dark: bool, painter: QPainter, _: QRectF) -> None:
    _draw_frame(painter, dark, "Recap", lesson.title)
    for theme in shrinking(Theme(dark, 3.4)):
        pieces = [OptionFace(option, theme, _MIDDLE.width()) for option in recap_options(lesson)]
        if (spare := _MIDDLE.height() - _height(pieces, theme)) >= 0:
            break
    _draw_column(painter, _MIDDLE.topLeft() + QPointF(0, spare / 3), pieces, theme)


def _draw_words(painter: QPainter, stop: Stop, words: Words, dark: bool) -> None:
    width = _WORDS.width()
    for theme in shrinking(Theme(dark, 2.3)):
        pieces: list[_Piece] = [
            Prose("" if stop.is_revealed else words.text, theme, width),
            Prose(words.question, theme, width, bold=True),
            *(OptionFace(option, theme, width) for option in choice_options(stop, words, None)),
            Prose(words.answer if stop.is_revealed else "", theme, width),
        ]
        if _height(pieces, theme) <= _WORDS.height():
            break
    _draw_column(painter, _WORDS.topLeft(), pieces, theme)


def _largest_type(layout: Layout) -> float:
    """A plot on its own can take larger type, and a table's columns need smaller."""
    if any(isinstance(panel, TitledTable) for panel in layout.places):
        return 0.75 * _USUAL_TYPE
    return 1.3 * _USUAL_TYPE if len(layout.places) == 1 else _USUAL_TYPE


def _draw_plots(painter: QPainter, stop: Stop, page: Page, dark: bool) -> None:
    """The view as the step shows it. What is covered is left out, so no PDF reader can find it."""
    step, view, width = stop.step, page.view, _PLOTS.width()
    covered = [each for name in step.cover * stop.is_asking for each in named(page, name)]
    enlarged = card_named(view, step.enlarge)
    layout = Layout.alone(enlarged) if enlarged else view.grid.declared
    sentence = "" if view.sentence in covered else view.sentence.text()
    inputs = "   ·   ".join(page.notes.inputs)
    for theme in shrinking(Theme(dark, _largest_type(layout))):
        size = min(_USUAL_TYPE / theme.scale, 1)
        foot = [Prose(sentence, theme, width, size)]
        foot.append(Prose(inputs, theme, width, 0.85 * size, "muted"))
        panels, room = Arrangement(layout, theme, width), QRectF(_PLOTS)
        room.setHeight(room.height() - _height(foot, theme))
        if SPARE_HEIGHT * panels.least_height <= room.height():
            break
    panels.draw(painter, room, [panel for panel in layout.places if panel in covered])
    _draw_column(painter, room.bottomLeft() + QPointF(0, theme.px(8)), foot, theme)
    for panel, frame in panels.frames(room).items():
        if panel in covered:
            painter.setFont(theme.font())
            painter.setPen(theme.colour("muted"))
            painter.drawText(frame, Qt.AlignmentFlag.AlignCenter, COVERED)
        if panel.objectName() in step.point_at and len(layout.places) > 1:
            painter.setPen(QPen(theme.colour("purple"), theme.px(2)))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(frame - QMarginsF(1, 1, 1, 1), theme.px(7), theme.px(7))


class _Stage(QWidget):
    """Pages that are never shown, with a document of their own, so the user's work is untouched."""

    def __init__(self, dark: bool) -> None:
        super().__init__()
        self._document, self._dark = Document(self), dark
        self._pages: dict[str, Page] = {}

    def _set_up(self, stop: Stop, words: Words) -> Page:
        step, name = stop.step, stop.scenario.page
        self._document.restart()
        if stop.is_revealed:
            keep_ghosts(self._pages[step.before.page].view)
        self._document.show(stop.scenario)
        if name not in self._pages:
            self._pages[name] = built(empty_page(self._document, name))
            self._pages[name].setParent(self)
        view = self._pages[name].view
        try:
            view.refresh(wait=True)
        except InputError:
            view.refresh()  # It then explains the trouble in place of its plots.
        if step.drag and words.truth is not None and (card := card_named(view, step.drag.plot)):
            DraggedMark(step.drag, words.truth, stop.is_revealed).show_on(card.plot)
        return self._pages[name]

    def draw(self, stop: Stop, words: Words, painter: QPainter, _: QRectF) -> None:
        lesson = stop.lesson
        footer = f"{lesson.title}   ·   Step {stop.number} of {len(lesson.steps)}"
        _draw_frame(painter, self._dark, stop.step.title, footer)
        _draw_words(painter, stop, words, self._dark)
        _draw_plots(painter, stop, self._set_up(stop, words), self._dark)


def slides_pdf(lesson: Lesson, dark: bool, progress: Progress = ignore_progress) -> bytes:
    """It uses widgets, and so must run on the UI thread."""
    stops, stage = stops_of([lesson]), _Stage(dark)

    def slides() -> Iterator[Draw]:
        check_recap(lesson)
        yield partial(_draw_title, lesson, dark)
        for index, stop in enumerate(stops):
            progress(index / len(stops))
            if stop.is_recap:
                yield partial(_draw_recap, lesson, dark)
            else:
                yield partial(stage.draw, stop, worded(stop.step))

    try:
        with shared_scene():
            return pdf_bytes(lesson.title, slides(), SLIDE.size() / _DPI, _DPI)
    finally:
        shiboken6.delete(stage)

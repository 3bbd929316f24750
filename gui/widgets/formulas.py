"""Typeset formulas, each with the current numbers worked through beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QByteArray, QEvent, QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from noisycoin.gui.theme import Theme, current_theme
from noisycoin.model.text.latex import INK, typeset

from .labels import LiveLabel, tooltip
from .panel import Panel


@dataclass(frozen=True)
class Formula:
    latex: str
    words: str
    """What it says and what its symbols mean, for the tooltip and for screen readers."""


@lru_cache(maxsize=128)
def svg_of(latex: str, colour: str, *, inline: bool = False) -> QSvgRenderer:
    """The formula for text of the normal size. In its view box, the baseline is at y = 0."""
    svg = typeset(latex, inline=inline).replace(INK, colour)
    # Without this, Qt outlines each glyph when it draws into a PDF or an SVG.
    return QSvgRenderer(QByteArray(svg.replace("<svg ", '<svg stroke-width="0" ', 1).encode()))


class Typeset(QWidget):
    """One formula, which shrinks where it lacks room."""

    def __init__(self, formula: Formula) -> None:
        super().__init__()
        self._latex = formula.latex
        self.setToolTip(tooltip(formula.words))
        self.setAccessibleName(formula.words)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def _renderer(self, theme: Theme) -> QSvgRenderer:
        return svg_of(self._latex, theme.colour("text").name())

    def size_in(self, theme: Theme) -> QSizeF:
        return self._renderer(theme).viewBoxF().size() * theme.scale

    def sizeHint(self) -> QSize:
        return self.size_in(current_theme()).toSize() + QSize(1, 1)

    def minimumSizeHint(self) -> QSize:
        return QSize(40, self.sizeHint().height())

    def changeEvent(self, event: QEvent) -> None:
        self.updateGeometry()

    def draw(self, painter: QPainter, bounds: QRectF, theme: Theme) -> None:
        renderer = self._renderer(theme)
        size = renderer.viewBoxF().size()
        size *= min(theme.scale, bounds.width() / size.width())
        top = bounds.center().y() - size.height() / 2
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        renderer.render(painter, QRectF(bounds.left(), top, size.width(), size.height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(painter, QRectF(self.rect()), current_theme())


class Formulas(Panel):
    """A row for each formula. Typesetting is slow, so the live numbers are plain text."""

    def __init__(self, *formulas: Formula) -> None:
        super().__init__()
        self.typeset = [Typeset(formula) for formula in formulas]
        self.workings = [LiveLabel() for _ in formulas]
        self._grid = grid = QGridLayout()
        grid.setHorizontalSpacing(18)
        grid.setColumnStretch(1, 1)
        for row, (formula, working) in enumerate(zip(self.typeset, self.workings, strict=True)):
            grid.addWidget(formula, row, 0)
            grid.addWidget(working, row, 1)
        self.column.addLayout(grid)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Formulas shrink before their numbers are squeezed."""
        self._grid.setColumnMinimumWidth(1, min(current_theme().px(240), self.width() * 3 // 5))

    def show_numbers(self, workings: Sequence[str]) -> None:
        for label, text in zip(self.workings, workings, strict=True):
            label.setText(text)

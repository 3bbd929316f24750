"""Text for figures and printed pages, laid out by `QTextDocument`."""

import html

from PySide6.QtCore import QPointF
from PySide6.QtGui import QAbstractTextDocumentLayout, QPainter, QPalette, QTextDocument

from noisycoin.gui.theme import ColourRole, Theme


def paragraph(
    text: str,
    theme: Theme,
    colour: ColourRole = "text",
    size: float = 1.0,
    *,
    bold: bool = False,
    above: float = 0,
) -> str:
    """Plain text as HTML. All words pass through here, so that a user's are never markup.

    `above` is the space before it, in pixels at normal zoom.
    """
    style = (
        f"white-space: pre-wrap; margin: {theme.px(above)}px 0 0 0;"
        f"color: {theme.text_colour(colour).name()}; font-size: {theme.font(size).pixelSize()}px;"
        f"font-weight: {'bold' if bold else 'normal'}"
    )
    lines = html.escape(text).replace("\n", "<br>")
    return f'<p style="{style}">{lines}</p>' if text else ""


def side_by_side(left: str, right: str, theme: Theme) -> str:
    """Two columns of HTML, of equal width."""
    gap = theme.px(9)
    return (
        f'<table width="100%" cellspacing="0"><tr>'
        f'<td width="50%" style="padding-right: {gap}px">{left}</td>'
        f'<td width="50%" style="padding-left: {gap}px">{right}</td></tr></table>'
    )


class TextBlock:
    """HTML laid out at a width. It ignores the paint device, so every format wraps alike."""

    def __init__(self, markup: str, theme: Theme, width: float) -> None:
        self.document, self._colour = QTextDocument(), theme.colour("text")
        self.document.setDocumentMargin(0)
        self.document.setDefaultFont(theme.font())
        self.document.setTextWidth(width)
        self.document.setHtml(markup)

    @property
    def height(self) -> float:
        return 0.0 if self.document.isEmpty() else self.document.size().height()

    def draw(self, painter: QPainter, corner: QPointF) -> None:
        """With its top left at `corner`."""
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, self._colour)
        painter.save()
        painter.translate(corner)
        self.document.documentLayout().draw(painter, context)
        painter.restore()

"""A lesson's text with its formulas typeset in line. The rest of it is always plain text."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QPainter,
    QPaintEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from noisycoin.gui.export.text import TextBlock
from noisycoin.gui.theme import ColourRole, Theme, current_theme
from noisycoin.gui.widgets.formulas import svg_of
from noisycoin.model.errors import InputError
from noisycoin.model.teaching.lessons.formulas import runs, spoken
from noisycoin.model.teaching.lessons.placeholders import unbroken

BODY = 1.08
"""The size of a lesson's text."""
_FORMULA_SIZE = 0.9
_TALLEST_FORMULA = 90
_SPACE = "\N{NO-BREAK SPACE}"


class Prose:
    """Text laid out at a width. A formula that is a whole paragraph is displayed in the centre."""

    def __init__(
        self,
        text: str,
        theme: Theme,
        width: float,
        size: float = BODY,
        colour: ColourRole = "text",
        *,
        bold: bool = False,
    ) -> None:
        self._block, self._theme, self._size = TextBlock("", theme, width), theme, size
        self._formulas: list[tuple[int, QSvgRenderer, QRectF]] = []
        """Each with its position in the text, and its box from the baseline there."""
        self._style = QTextCharFormat()
        self._style.setFont(theme.font(size, bold=bold))
        self._style.setForeground(theme.text_colour(colour))
        cursor = QTextCursor(self._block.document)
        for number, paragraph in enumerate(text.split("\n\n")):
            parts, line = runs(paragraph), QTextBlockFormat()
            is_display = len(parts) == 1 and parts[0][1] and "\n\n" in text
            line.setAlignment(Qt.AlignmentFlag.AlignHCenter if is_display else line.alignment())
            if number:
                line.setTopMargin(theme.px(8 * size))
                cursor.insertBlock()
            cursor.setBlockFormat(line)
            for run, is_formula in parts:
                if is_formula and (drawing := self._drawing(run, inline=not is_display)):
                    self._add_formula(cursor, drawing, width)
                else:
                    cursor.insertText(unbroken(run), self._style)

    def _drawing(self, latex: str, *, inline: bool) -> QSvgRenderer | None:
        try:
            return svg_of(latex, self._style.foreground().color().name(), inline=inline)
        except InputError:
            return None

    def _add_formula(self, cursor: QTextCursor, drawing: QSvgRenderer, width: float) -> None:
        """Keeps room for it with one space, which is made as wide and as tall as it needs."""
        box, font = drawing.viewBoxF(), self._style.font()
        scale = min(
            _FORMULA_SIZE * self._size * self._theme.scale,
            max(width - 2, 1) / max(box.width(), 1),
            self._theme.px(_TALLEST_FORMULA) / max(box.height(), 1),
        )
        box = QRectF(QPointF(0, scale * box.top()), box.size() * scale)
        metrics, line = QFontMetricsF(font), cursor.blockFormat()
        font.setPixelSize(round(font.pixelSize() * max(-box.top() / metrics.ascent(), 1)))
        metrics, room = QFontMetricsF(font), QTextCharFormat()
        extra = box.width() - metrics.horizontalAdvance(_SPACE)
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, extra)
        room.setFont(font)
        if (overhang := box.bottom() - metrics.descent() - self._theme.px(3)) > line.lineHeight():
            line.setLineHeight(overhang, line.LineHeightTypes.LineDistanceHeight.value)
            cursor.setBlockFormat(line)
        self._formulas.append((cursor.position(), drawing, box))
        cursor.insertText(_SPACE, room)

    @property
    def height(self) -> float:
        lowest = (box.bottom() for _, box in self._placed_formulas())
        return max([self._block.height, *lowest])

    @property
    def baseline(self) -> float:
        """Of the first line, which a tall formula pushes down."""
        self._block.document.size()  # Lays it out.
        return self._block.document.firstBlock().layout().lineAt(0).ascent()

    def _placed_formulas(self) -> list[tuple[QSvgRenderer, QRectF]]:
        document, placed = self._block.document, []
        document.size()  # Lays it out.
        for position, drawing, box in self._formulas:
            block = document.findBlock(position)
            layout, within = block.layout(), position - block.position()
            line = layout.lineForTextPosition(within)
            left, _ = line.cursorToX(within)  # type: ignore[misc]  # The stub says object.
            baseline = QPointF(left, line.y() + line.ascent())  # type: ignore[has-type]
            placed.append((drawing, box.translated(layout.position() + baseline)))
        return placed

    def draw(self, painter: QPainter, corner: QPointF) -> None:
        self._block.draw(painter, corner)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for drawing, box in self._placed_formulas():
            drawing.render(painter, box.translated(corner))


class ProseLabel(QWidget):
    """`Prose` as a widget, which can never widen its panel, and hides while it is empty."""

    def __init__(self, name: str, *, bold: bool = False) -> None:
        super().__init__()
        self.setObjectName(f"lesson:{name}")
        self._text, self._is_bold = "", bold
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        self._text = text
        self.setAccessibleName(spoken(text))
        self.setVisible(bool(text))
        self.updateGeometry()
        self.update()

    def _prose(self, width: int) -> Prose:
        return Prose(self._text, current_theme(), width, bold=self._is_bold)

    def heightForWidth(self, width: int) -> int:
        return round(self._prose(width).height)

    def sizeHint(self) -> QSize:
        return QSize(100, current_theme().px(16))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._prose(self.width()).draw(painter, QPointF())

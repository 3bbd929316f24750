"""A button whose text wraps: a choice of answer, or a lesson in the list."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from noisycoin.gui.theme import ColourRole, Theme, current_theme
from noisycoin.model.teaching.lessons.formulas import spoken

from .prose import BODY, Prose

TICK, CROSS = "✓", "✗"


@dataclass(frozen=True)
class Option:
    """A badge, such as a letter, then words with a line of detail, then a tick or a cross."""

    badge: str = ""
    words: str = ""
    detail: str = ""
    mark: str = ""
    colour: ColourRole | None = None
    is_heading: bool = False
    """In bold, with no outline, as in a list."""


class OptionFace:
    """An option laid out at a width, for a button or a slide."""

    def __init__(self, option: Option, theme: Theme, width: float) -> None:
        self._option, self._theme, self._width = option, theme, width
        self._corner = QPointF(theme.px(30), theme.px(3 if option.is_heading else 5))
        room = width - self._corner.x() - theme.px(6)
        beside_mark = room - theme.px(16) * bool(option.mark)
        self._words = Prose(option.words, theme, beside_mark, bold=option.is_heading)
        self._detail = Prose(option.detail, theme, room, 0.95, "muted")
        self.height = self._words.height + self._detail.height + 2 * self._corner.y()

    def draw(
        self, painter: QPainter, corner: QPointF, *, is_lit: bool = False, has_focus: bool = False
    ) -> None:
        option, theme = self._option, self._theme
        accent, is_lit = option.colour or "single", is_lit or bool(option.colour)
        edge = theme.colour(accent) if is_lit else theme.colour("edge", not option.is_heading)
        box = QRectF(corner.x(), corner.y(), self._width, self.height)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(edge, 2 if has_focus else 1))
        painter.setBrush(theme.colour(accent, 0.07 * is_lit))
        painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), theme.px(6), theme.px(6))
        self._words.draw(painter, start := corner + self._corner)
        self._detail.draw(painter, start + QPointF(0, self._words.height))
        painter.setFont(theme.font(BODY, bold=True))
        metrics = painter.fontMetrics()
        top = start.y() + self._words.baseline - metrics.ascent()
        cell = QRectF(box.left(), top, self._corner.x(), metrics.height())
        painter.setPen(theme.colour(accent))
        painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, option.badge)
        cell.moveRight(box.right())
        painter.setPen(theme.colour("green" if option.mark == TICK else accent))
        painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, option.mark)


class OptionButton(QAbstractButton):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(f"lesson:{name}")
        self.option = Option()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def present(self, option: Option | None) -> None:
        """None hides the button."""
        self.setVisible(option is not None)
        if option and option != self.option:
            self.option = option
            self.setAccessibleName(spoken(f"{option.badge}. {option.words} {option.mark}".strip()))
            self.setAccessibleDescription(spoken(option.detail))
            self.updateGeometry()
            self.update()

    def heightForWidth(self, width: int) -> int:
        return round(OptionFace(self.option, current_theme(), width).height)

    def sizeHint(self) -> QSize:
        return QSize(100, current_theme().px(24))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        face, has_focus = OptionFace(self.option, current_theme(), self.width()), self.hasFocus()
        with QPainter(self) as painter:
            is_lit = has_focus or self.underMouse()
            face.draw(painter, QPointF(), is_lit=is_lit, has_focus=has_focus)

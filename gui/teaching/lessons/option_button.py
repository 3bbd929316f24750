"""A button whose text wraps: a choice of answer, or a lesson in the list."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from noisycoin.gui.theme import ColourRole, current_theme

BODY = 1.08
"""The size of a lesson's text."""
_WRAP = Qt.TextFlag.TextWordWrap


class OptionButton(QAbstractButton):
    """A badge, such as a letter or a tick, beside plain words and an optional line of detail."""

    def __init__(self, *, outlined: bool = True) -> None:
        super().__init__()
        self.badge = self.words = self.detail = ""
        self.colour: ColourRole | None = None
        self._is_outlined = outlined
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def present(
        self, badge: str, words: str, detail: str = "", colour: ColourRole | None = None
    ) -> None:
        self.badge, self.words, self.detail, self.colour = badge, words, detail, colour
        self.setAccessibleName(f"{badge}. {words}")
        self.setAccessibleDescription(detail)
        self.updateGeometry()
        self.update()

    def _lines(self, width: int) -> list[tuple[QRect, QFont, ColourRole, str]]:
        theme = current_theme()
        left, top = theme.px(32), theme.px(6 if self._is_outlined else 4)
        parts: list[tuple[QFont, ColourRole, str]] = [
            (theme.font(BODY, bold=not self._is_outlined), "text", self.words),
            (theme.font(0.92), "muted", self.detail),
        ]
        lines = []
        for font, colour, text in parts[: 1 + bool(self.detail)]:
            box = QRect(left, top, width - left - theme.px(6), 0)
            box.setHeight(QFontMetrics(font).boundingRect(box, _WRAP, text).height())
            lines.append((box, font, colour, text))
            top += box.height()
        return lines

    def heightForWidth(self, width: int) -> int:
        lines = self._lines(width)
        return lines[-1][0].bottom() + 1 + lines[0][0].top()

    def sizeHint(self) -> QSize:
        return QSize(100, current_theme().px(24))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, lines = current_theme(), self._lines(self.width())
        accent = self.colour or "single"
        is_highlighted = bool(self.colour) or (
            self.isEnabled() and (self.underMouse() or self.hasFocus())
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = (
                theme.colour(accent) if is_highlighted else theme.colour("edge", self._is_outlined)
            )
            painter.setPen(QPen(edge, 2 if self.hasFocus() else 1))
            painter.setBrush(theme.colour(accent, 0.07 * is_highlighted))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)
            for box, font, colour, text in lines:
                painter.setFont(font)
                painter.setPen(theme.colour(colour))
                painter.drawText(box, _WRAP, text)
            first = lines[0][0]
            painter.setFont(theme.font(BODY, bold=True))
            painter.setPen(theme.colour(accent))
            corner = QRect(0, first.top(), first.left(), painter.fontMetrics().height())
            painter.drawText(corner, Qt.AlignmentFlag.AlignCenter, self.badge)

"""A flat row of tabs, with the chosen one underlined."""

from collections.abc import Mapping

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QTabBar

from noisycoin.gui.theme import Theme, current_theme

from .typing_in import finish_typing

_HEADING_SIZE = 0.85
_GAP_BETWEEN_GROUPS = 22


class Tabs(QTabBar):
    def __init__(
        self, name: str, titles: list[str], size: float, headings: Mapping[int, str] | None = None
    ) -> None:
        """`headings` names each group of tabs, by its first. They go first where room is short."""
        super().__init__()
        self._size, self._headings = size, headings or {}
        self.setAccessibleName(name)
        self.setExpanding(False)
        self.setUsesScrollButtons(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabBarClicked.connect(lambda: finish_typing(self))
        for title in titles:
            self.setTabToolTip(self.addTab(title), title)

    def _title_size(self, index: int, theme: Theme) -> QSize:
        size = QFontMetrics(theme.font(self._size, bold=True)).size(0, self.tabText(index))
        return size + QSize(theme.px(16), theme.px(12 * self._size**4))

    def _heading_size(self, index: int, theme: Theme) -> QSize:
        metrics = QFontMetrics(theme.font(_HEADING_SIZE, bold=True))
        return metrics.size(0, self._headings[index]) + QSize(theme.px(16), theme.px(6))

    def _room_for_heading(self, index: int, theme: Theme) -> int:
        gap = theme.px(_GAP_BETWEEN_GROUPS if index else 4)
        return gap + self._heading_size(index, theme).width() if index in self._headings else 0

    def _shows_headings(self, theme: Theme) -> bool:
        return self.width() >= sum(
            self._title_size(index, theme).width() + self._room_for_heading(index, theme)
            for index in range(self.count())
        )

    def _lead(self, index: int, theme: Theme) -> int:
        """The room before a title: for its group's heading, or else for a line between groups."""
        if index in self._headings and self._shows_headings(theme):
            return self._room_for_heading(index, theme)
        return theme.px(9) if index and index in self._headings else 0

    def tabSizeHint(self, index: int) -> QSize:
        theme = current_theme()
        return self._title_size(index, theme) + QSize(self._lead(index, theme), 0)

    def minimumTabSizeHint(self, index: int) -> QSize:
        """Where room is short, the chosen tab alone stays whole."""
        whole = self.tabSizeHint(index)
        return whole if index == self.currentIndex() else QSize(30, whole.height())

    def wheelEvent(self, event: object) -> None:
        """A stray scroll must not change the page."""

    def _paint_heading(self, painter: QPainter, index: int, room: QRect, theme: Theme) -> None:
        box = QRect(room.topLeft(), self._heading_size(index, theme))
        box.moveCenter(room.center())
        if box.width() > room.width():
            painter.fillRect(room.center().x(), box.top(), 1, box.height(), theme.colour("muted"))
            return
        box.moveRight(room.right() - theme.px(2))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("edge", 0.75))
        painter.drawRoundedRect(QRectF(box), box.height() / 2, box.height() / 2)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setFont(theme.font(_HEADING_SIZE, bold=True))
        painter.setPen(theme.colour("text"))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self._headings[index])

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in range(self.count()):
                box, is_chosen = self.tabRect(index), index == self.currentIndex()
                if lead := self._lead(index, theme):
                    room = QRect(box.left(), box.top(), lead, box.height())
                    self._paint_heading(painter, index, room, theme)
                    box.setLeft(box.left() + lead)
                painter.setFont(theme.font(self._size, bold=is_chosen))
                painter.setPen(theme.colour("text" if is_chosen else "muted"))
                elide = Qt.TextElideMode.ElideRight
                width = box.width() - theme.px(8)
                text = painter.fontMetrics().elidedText(self.tabText(index), elide, width)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
                if is_chosen:
                    thickness, inset = theme.px(3 if self._size > 1 else 2), theme.px(6)
                    line = QRect(box.left() + inset, 0, box.width() - 2 * inset, thickness)
                    line.moveBottom(box.bottom())
                    painter.fillRect(line, theme.colour("single"))
                    if self.hasFocus():
                        painter.setPen(theme.colour("single"))
                        painter.drawRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5))

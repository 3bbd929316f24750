"""A flat row of tabs, with the chosen one underlined. Short of room, it becomes a menu."""

from collections.abc import Mapping
from functools import lru_cache, partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QTabBar

from noisycoin.gui.theme import Theme, current_theme

from .typing_in import finish_typing

_HEADING_SIZE = 0.85
_GAP_BETWEEN_GROUPS = 22
_PADDING, _LEAST_PADDING = 16, 4
_MENU_MARK = " ▾"


@lru_cache(maxsize=256)
def _bold_size(text: str, size: float, theme: Theme) -> QSize:
    """Kept, since each tab's width depends on all the others'."""
    return QFontMetrics(theme.font(size, bold=True)).size(0, text)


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
            self.addTab(title)
        self.currentChanged.connect(self._lay_out_again)

    def _title_size(self, index: int, theme: Theme) -> QSize:
        size = _bold_size(self.tabText(index), self._size, theme)
        return size + QSize(theme.px(_PADDING), theme.px(12 * self._size**4))

    def _heading_size(self, index: int, theme: Theme) -> QSize:
        size = _bold_size(self._headings[index], _HEADING_SIZE, theme)
        return size + QSize(theme.px(16), theme.px(6))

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

    def _squeeze(self, theme: Theme) -> int:
        """How much narrower each tab must be for all to fit."""
        tabs = range(self.count())
        wanted = sum(
            self._title_size(each, theme).width() + self._lead(each, theme) for each in tabs
        )
        return max(-((self.width() - wanted) // max(self.count(), 1)), 0)

    def _is_menu(self, theme: Theme) -> bool:
        return self._squeeze(theme) > theme.px(_PADDING - _LEAST_PADDING)

    def _lay_out_again(self) -> None:
        self.setTabText(0, self.tabText(0))  # Qt has no plainer way to ask for it.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._is_menu(current_theme()):
            super().mousePressEvent(event)
            return
        finish_typing(self)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for index in range(self.count()):
            if index in self._headings:
                menu.addSection(self._headings[index])
            menu.addAction(self.tabText(index), partial(self.setCurrentIndex, index))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def tabSizeHint(self, index: int) -> QSize:
        theme = current_theme()
        size = self._title_size(index, theme)
        if self._is_menu(theme):
            return QSize(
                (size.width() + theme.px(18)) * (index == self.currentIndex()), size.height()
            )
        return size + QSize(self._lead(index, theme) - self._squeeze(theme), 0)

    def minimumTabSizeHint(self, index: int) -> QSize:
        return QSize(0, self.tabSizeHint(index).height())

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
            is_menu = self._is_menu(theme)
            for index in [self.currentIndex()] if is_menu else range(self.count()):
                box, is_chosen = self.tabRect(index), index == self.currentIndex()
                if lead := self._lead(index, theme) * (not is_menu):
                    room = QRect(box.left(), box.top(), lead, box.height())
                    self._paint_heading(painter, index, room, theme)
                    box.setLeft(box.left() + lead)
                painter.setFont(theme.font(self._size, bold=is_chosen))
                painter.setPen(theme.colour("text" if is_chosen else "muted"))
                title, elide = (
                    self.tabText(index) + _MENU_MARK * is_menu,
                    Qt.TextElideMode.ElideRight,
                )
                text = painter.fontMetrics().elidedText(title, elide, box.width())
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
                if is_chosen:
                    thickness, inset = theme.px(3 if self._size > 1 else 2), theme.px(6)
                    line = QRect(box.left() + inset, 0, box.width() - 2 * inset, thickness)
                    line.moveBottom(box.bottom())
                    painter.fillRect(line, theme.colour("single"))
                    if self.hasFocus():
                        painter.setPen(theme.colour("single"))
                        painter.drawRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5))

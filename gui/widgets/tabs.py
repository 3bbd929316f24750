"""A flat row of tabs, with the chosen one underlined."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QTabBar

from noisycoin.gui.theme import current_theme

from .typing_in import finish_typing


class Tabs(QTabBar):
    def __init__(self, name: str, titles: list[str], size: float) -> None:
        super().__init__()
        self._size = size
        self.setAccessibleName(name)
        self.setExpanding(False)
        self.setUsesScrollButtons(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabBarClicked.connect(lambda: finish_typing(self))
        for title in titles:
            self.addTab(title)

    def tabSizeHint(self, index: int) -> QSize:
        theme = current_theme()
        size = QFontMetrics(theme.font(self._size, bold=True)).size(0, self.tabText(index))
        return size + QSize(theme.px(16), theme.px(12 * self._size**4))

    def minimumTabSizeHint(self, index: int) -> QSize:
        return QSize(30, self.tabSizeHint(index).height())

    def wheelEvent(self, event: object) -> None:
        """A stray scroll must not change the page."""

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        with QPainter(self) as painter:
            for index in range(self.count()):
                box, is_chosen = self.tabRect(index), index == self.currentIndex()
                painter.setFont(theme.font(self._size, bold=is_chosen))
                painter.setPen(theme.colour("text" if is_chosen else "muted"))
                elide = Qt.TextElideMode.ElideRight
                text = painter.fontMetrics().elidedText(self.tabText(index), elide, box.width())
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
                if is_chosen:
                    thickness, inset = theme.px(3 if self._size > 1 else 2), theme.px(6)
                    line = QRect(box.left() + inset, 0, box.width() - 2 * inset, thickness)
                    line.moveBottom(box.bottom())
                    painter.fillRect(line, theme.colour("single"))
                    if self.hasFocus():
                        painter.setPen(theme.colour("single"))
                        painter.drawRect(box.adjusted(0, 0, -1, -1))

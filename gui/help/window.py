"""The help window: topics and a search on the left, and the text on the right."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QAction, QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QListWidget, QVBoxLayout, QWidget

from noisycoin.gui.editors.controls import button
from noisycoin.gui.theme import Theme, current_theme
from noisycoin.gui.widgets.labels import Label
from noisycoin.gui.widgets.panel import side_by_side, stacked

from .reader import Reader
from .topics import topics_in

_Keys = QKeySequence.StandardKey
_SHARED_KEYS = {"Ctrl+=", "Ctrl+-", "Ctrl+0", "Ctrl+D"}
"""The main window's actions for the text's size and the theme work here too."""


class HelpWindow(QWidget):
    def __init__(self, parent: QWidget, folder: Path) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Help – Noisy Coin")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.topics = topics_in(folder)
        self._history: list[tuple[int, int]] = []
        """The topics that were left, each with how far it was scrolled."""
        self._shown: int | None = None
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the manual")
        self.back = button("◂ Back", "Go back to the last topic (Alt+Left)", self._go_back)
        self.back.setEnabled(False)
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setSpacing(2)
        self.list.setAccessibleName("Topics")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.addItems([topic.title for topic in self.topics])
        for index, topic in enumerate(self.topics):
            self.list.setRowHidden(index, not topic.is_listed)
        self.reader = Reader(folder)
        self.note = Label(colour="muted", wrap=True)
        self.note.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.note.hide()
        self._left = stacked(side_by_side(self.search, self.back), self.list)
        right = QVBoxLayout()
        right.addWidget(self.reader, 1)
        right.addWidget(self.note)
        row = QHBoxLayout(self)
        row.addWidget(self._left)
        row.addLayout(right, 1)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find_next)
        self.list.currentRowChanged.connect(self._choose)
        self.reader.anchorClicked.connect(self._follow)
        self._add_shortcuts(parent)
        self.restyle(current_theme())
        room = self.screen().availableSize() * 0.92
        self.resize((QSize(1040, 720) * current_theme().scale).boundedTo(room))

    def _add_shortcuts(self, parent: QWidget) -> None:
        for keys, act in (
            (_Keys.Find, self._start_search),
            (_Keys.FindNext, self._find_next),
            (_Keys.Cancel, self.close),
            (_Keys.Close, self.close),
            (QKeySequence("Alt+Left"), self.back.click),
        ):
            QShortcut(keys, self).activated.connect(act)
        for action in parent.findChildren(QAction):
            if _SHARED_KEYS & {keys.toString() for keys in action.shortcuts()}:
                self.addAction(action)

    def bring_up(self, path: Path) -> None:
        self.show()
        if path != self.reader.path:
            self.search.clear()
            self._open(self._index_of(path) or 0)
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        self.reader.setFocus()

    def _index_of(self, path: Path | None) -> int | None:
        return next((n for n, topic in enumerate(self.topics) if topic.path == path), None)

    def _say(self, text: str) -> None:
        self.note.setText(text)
        self.note.setVisible(bool(text))

    def _open(self, index: int, heading: str = "") -> None:
        if self._shown is not None:
            self._history.append((self._shown, self.reader.verticalScrollBar().value()))
        self._show(index, heading)

    def _show(self, index: int, heading: str = "") -> None:
        self._shown = index
        self.list.setCurrentRow(index)
        self.reader.show_topic(self.topics[index], heading)
        self.back.setEnabled(bool(self._history))
        self._say("")

    def _choose(self, index: int) -> None:
        if index not in (-1, self._shown):
            self._open(index)
            self.reader.go_to_next_match()

    def _go_back(self) -> None:
        index, scrolled = self._history.pop()
        self._show(index)
        self.reader.verticalScrollBar().setValue(scrolled)

    def _follow(self, link: QUrl) -> None:
        index = self._index_of(self.reader.file_at(link))
        if index is None:
            self._say(f"This is outside the manual, and is not opened: {link.toString()}")
        else:
            self._open(index, link.fragment())

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _found(self) -> list[int]:
        phrase, topics = self.search.text(), enumerate(self.topics)
        return [n for n, topic in topics if topic.is_listed and topic.mentions(phrase)]

    def _filter(self) -> None:
        phrase, found = " ".join(self.search.text().split()), self._found()
        for index in range(len(self.topics)):
            self.list.setRowHidden(index, index not in found)
        self.reader.highlight(phrase)
        if found and self._shown not in found:
            self._open(found[0])
        if phrase:
            self.reader.moveCursor(QTextCursor.MoveOperation.Start)
            self.reader.go_to_next_match()
        self._say("" if found else f"No topic mentions “{phrase}”.")

    def _find_next(self) -> None:
        """Goes on into the next topic that has a match."""
        found = self._found()
        if found and self.search.text().strip() and not self.reader.go_to_next_match():
            self._open(next((n for n in found if n > (self._shown or 0)), found[0]))
            self.reader.go_to_next_match()

    def restyle(self, theme: Theme) -> None:
        self._left.setFixedWidth(theme.px(230))

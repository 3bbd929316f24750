"""Shows one topic. It reads nothing outside the manual's folder, and opens no link itself."""

import re
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QResizeEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from noisycoin.gui.theme import Theme, current_theme

from .topics import Topic
from .typesetting import blocks_of, runs_of, typeset


def slug(heading: str) -> str:
    """The name by which a Markdown link refers to a heading."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


class Reader(QTextBrowser):
    def __init__(self, folder: Path) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("The topic's text")
        self._folder = folder
        self._topic: Topic | None = None
        self._phrase = ""
        self._matches: list[QTextCursor] = []
        self._pictures: list[tuple[QTextCursor, QImage]] = []

    @property
    def path(self) -> Path | None:
        return self._topic.path if self._topic else None

    def file_at(self, link: QUrl) -> Path | None:
        """The file of the manual that a link in this topic names, if any."""
        if self.path is None or link.scheme() or link.host():
            return None
        path = (self.path.parent / link.path()).resolve() if link.path() else self.path
        return path if path.is_relative_to(self._folder) and path.is_file() else None

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Loads an image of the manual. Given None, Qt would go and read any file itself."""
        path = self.file_at(QUrl(name))
        image = QImage(str(path)) if path else QImage()
        if image.isNull():
            image = QImage(1, 1, QImage.Format.Format_ARGB32)
            image.fill(Qt.GlobalColor.transparent)
        return image

    def show_topic(self, topic: Topic, heading: str = "") -> None:
        self._topic = topic
        self._render(current_theme())
        self.verticalScrollBar().setValue(0)
        for block in blocks_of(self.document()):
            if heading and block.blockFormat().headingLevel() and slug(block.text()) == heading:
                self.setTextCursor(QTextCursor(block))
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(round(top) - current_theme().px(8))
                break

    def _render(self, theme: Theme) -> None:
        if self._topic:
            self._pictures = []
            self.clear()
            typeset(self.document(), self._topic.markdown, theme)
            self.moveCursor(QTextCursor.MoveOperation.Start)
            self._pictures = [
                (cursor, self.loadResource(0, form.toImageFormat().name()))
                for cursor, form in runs_of(self.document())
                if form.isImageFormat()
            ]
            self._fit_pictures()
            self.highlight(self._phrase)
            # Qt lays a long text out bit by bit, and cannot scroll to what it has not reached.
            self.document().documentLayout().documentSize()

    def _fit_pictures(self) -> None:
        """Scales the images to fit, smoothly, as Qt's own scaling would make them illegible."""
        document, ratio = self.document(), self.devicePixelRatio()
        # Room is left for a scroll bar, so that its coming and going changes nothing.
        room = max(self.width() - 2 * document.documentMargin() - 30, 50)
        for cursor, image in self._pictures:
            width = min(image.width() * current_theme().scale, room)
            smooth = Qt.TransformationMode.SmoothTransformation
            scaled = image.scaledToWidth(max(round(width * ratio), 1), smooth)
            form = cursor.charFormat().toImageFormat()
            document.addResource(QTextDocument.ResourceType.ImageResource, form.name(), scaled)
            form.setWidth(scaled.width() / ratio)
            form.setHeight(scaled.height() / ratio)
            cursor.setCharFormat(form)

    def highlight(self, phrase: str) -> None:
        self._phrase, self._matches = phrase, []
        found = QTextCursor(self.document())
        while phrase and not (found := self.document().find(phrase, found)).isNull():
            self._matches.append(found)
        selections = []
        for cursor in self._matches:
            selection = QTextEdit.ExtraSelection()
            selection.cursor = cursor
            selection.format.setBackground(current_theme().colour("gold", 0.3))
            selections.append(selection)
        self.setExtraSelections(selections)

    def go_to_next_match(self) -> bool:
        """Selects the next match. False once there are no more in this topic."""
        here = self.textCursor().selectionEnd()
        ahead = [each for each in self._matches if each.selectionStart() >= here]
        if ahead:
            self.setTextCursor(ahead[0])
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + self.cursorRect().top() - self.height() // 3)
        return bool(ahead)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()

    def restyle(self, theme: Theme) -> None:
        bar = self.verticalScrollBar()
        share = bar.value() / max(bar.maximum(), 1)
        self._render(theme)
        bar.setValue(round(share * bar.maximum()))

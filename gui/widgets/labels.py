"""Labels. All hold plain text, so that a user's words are never read as markup."""

import html

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from noisycoin.gui.theme import ColourRole, Theme, current_theme
from noisycoin.model.text.formatting import without_figures


def tooltip(text: str) -> str:
    """Plain text as a tooltip that wraps. Qt would guess that some text is HTML."""
    return f"<p>{html.escape(text)}</p>" if text else ""


class Label(QLabel):
    """A label that follows the theme and the zoom."""

    def __init__(
        self,
        text: str = "",
        *,
        colour: ColourRole = "text",
        size: float = 1.0,
        bold: bool = False,
        wrap: bool = False,
    ) -> None:
        super().__init__(text)
        self.colour, self.text_size, self.is_bold = colour, size, bold
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.restyle(current_theme())

    def restyle(self, theme: Theme) -> None:
        self.setFont(theme.font(self.text_size, bold=self.is_bold))
        palette = QPalette()
        for role in (QPalette.ColorRole.WindowText, QPalette.ColorRole.Text):
            palette.setColor(role, theme.text_colour(self.colour))
        self.setPalette(palette)


class LiveLabel(QWidget):
    """Wrapped text that can change on every frame without laying the window out again.

    It keeps room for `lines` lines. It grows for a longer text, and stays so until it is resized.
    The figure behind "all but certain" goes in its tooltip.
    """

    def __init__(
        self,
        lines: int = 1,
        *,
        colour: ColourRole = "text",
        size: float = 1.0,
        bold: bool = False,
        background: QPalette.ColorRole = QPalette.ColorRole.Base,
    ) -> None:
        super().__init__()
        self.label = Label(colour=colour, size=size, bold=bold, wrap=True)
        self.label.setParent(self)
        self.label.setBackgroundRole(background)
        self.label.setAutoFillBackground(True)
        self._least_lines = self._lines = lines
        self._text = ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text, shown = text, without_figures(text)
            self.label.setText(shown)
            if shown != text or self.label.toolTip():
                self.label.setToolTip(tooltip(text) if shown != text else "")
            self._fit(self._lines)

    def sizeHint(self) -> QSize:
        # A symbol from another font can make its line a pixel taller.
        return QSize(10, self._lines * (self.label.fontMetrics().lineSpacing() + 1))

    def height_at(self, width: int) -> int:
        """The height that its text would take at this width."""
        metrics, wrap = self.label.fontMetrics(), Qt.TextFlag.TextWordWrap
        text = self.label.text()
        wrapped = metrics.boundingRect(0, 0, max(width, 1), 0, wrap, text).height() * bool(text)
        return max(wrapped, self._least_lines * metrics.lineSpacing()) + 2

    def _fit(self, least: int) -> None:
        text, metrics, lines = self.label.text(), self.label.fontMetrics(), least
        # Measuring is slow, and most texts are plainly short enough.
        room = self.width() / (0.62 * metrics.height())
        is_short = sum(len(line) // (room or 1) + 1 for line in text.split("\n")) <= least
        if text and not is_short and self.isVisible():
            wrap = Qt.TextFlag.TextWordWrap
            height = metrics.boundingRect(0, 0, self.width(), 0, wrap, text).height()
            lines = min(max(round(height / metrics.lineSpacing()), least), 8)
        if lines != self._lines:
            self._lines = lines
            self.updateGeometry()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.label.setGeometry(self.rect())
        if event.size().width() != event.oldSize().width():
            self._fit(self._least_lines)

    def showEvent(self, event: QEvent) -> None:
        self.label.restyle(current_theme())
        self._fit(self._least_lines)
        self.updateGeometry()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.showEvent(event)

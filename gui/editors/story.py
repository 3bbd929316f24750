"""A scenario's title and story above the plots, and the dialog that edits them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QToolButton,
    QWidget,
)

from noisycoin.gui.document import Document
from noisycoin.gui.theme import current_theme
from noisycoin.gui.widgets.labels import Label, LiveLabel, tooltip
from noisycoin.gui.widgets.panel import side_by_side, stacked
from noisycoin.model.blocks.outcomes import MAX_OUTCOME_NAME
from noisycoin.model.blocks.paths import value_at
from noisycoin.model.blocks.scenario import MAX_STORY, MAX_TITLE
from noisycoin.model.errors import InputError

_MOST_LINES = 2.7
"""Of the story. Wrapping wastes the rest of the third line."""
_LEAST_HEIGHT_FOR_LINES = 500
"""Of the window, at normal zoom. In a shorter one the story gets a single line."""
_OUTCOMES = (("A 1 is called", "one", "positive"), ("A 0 is called", "zero", "negative"))


class StoryDialog(QDialog):
    """Edits the title, the story and the outcomes' names, as one undo step."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle("Title, story and names")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document = document
        self._lines: dict[str, QLineEdit] = {}
        self._story = QPlainTextEdit(document.scenario.story, tabChangesFocus=True)
        self._story.setObjectName("story")
        self._story.setPlaceholderText("Where the readings come from, and what you want to know")
        self._refusal = Label(colour="error", wrap=True)
        self._refusal.setObjectName("refusal")
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow("&Title", self._line("title", "Title", MAX_TITLE))
        form.addRow("&Story", self._story)
        for label, key, example in _OUTCOMES:
            singular = self._line(f"outcomes.{key}", label, MAX_OUTCOME_NAME)
            plural = self._line(f"outcomes.{key}s", f"{label}, in the plural", MAX_OUTCOME_NAME)
            singular.setPlaceholderText(f"such as {example}")
            plural.setPlaceholderText("if it differs")
            form.addRow(label, side_by_side(singular, Label("Plural"), plural))
        form.addRow(self._refusal)
        form.addRow(buttons)
        self.resize(min(current_theme().px(560), parent.window().width()), 0)

    def _line(self, path: str, name: str, longest: int) -> QLineEdit:
        line = self._lines[path] = QLineEdit(value_at(self._document.scenario, path))
        line.setObjectName(path)
        line.setAccessibleName(name)
        line.setMaxLength(longest)
        return line

    def _apply(self) -> None:
        changes = {path: line.text().strip() for path, line in self._lines.items()}
        story = self._story.toPlainText().strip()
        if len(story) > MAX_STORY:
            self._refusal.setText(f"The story has {len(story):,} characters. {MAX_STORY} fit.")
            return
        try:
            self._document.edit(changes | {"story": story}, "change of the title, story or names")
        except InputError as error:
            self._refusal.setText(f"{str(error).rpartition('`: ')[2].capitalize()}.")
        else:
            self.accept()


class StoryBanner(QWidget):
    """Shows the title and the story. It takes no room where the scenario has neither."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setObjectName("story-banner")
        self._document, window = document, QPalette.ColorRole.Window
        self.title = LiveLabel(0, size=1.08, bold=True, background=window)
        self.story = LiveLabel(0, background=window)
        self.button = QToolButton(autoRaise=True)
        self.button.setText("Edit…")
        self.button.setAccessibleName("Edit the title, story and names")
        self.button.setToolTip(tooltip(self.button.accessibleName()))
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.button.clicked.connect(self._edit)
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 0, 0, 0)
        row.addWidget(stacked(self.title, self.story), 1)
        row.addWidget(self.button, alignment=Qt.AlignmentFlag.AlignTop)
        for path in ("title", "story"):
            document.watch(path).changed.connect(self._sync)
        self._sync()

    def _edit(self) -> None:
        StoryDialog(self, self._document).open()

    def _sync(self) -> None:
        title, story = self._document.scenario.title, self._document.scenario.story
        for label, text in ((self.title, title), (self.story, story)):
            label.hide()  # Showing it again gives back the lines that a longer text took.
            label.setVisible(bool(text))
        self.title.setText(" ".join(title.split()))
        self.story.setToolTip(tooltip(story))
        self._show_story()
        self.setVisible(bool(title or story))

    def _show_story(self) -> None:
        """A long story is cut short, so that it leaves the plots their room."""
        story = " ".join(self._document.scenario.story.split())
        is_short = self.window().height() < current_theme().px(_LEAST_HEIGHT_FOR_LINES)
        room = round((0.9 if is_short else _MOST_LINES) * (self.width() - self.button.width()))
        metrics = self.story.label.fontMetrics()
        self.story.setText(metrics.elidedText(story, Qt.TextElideMode.ElideRight, room))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_story()

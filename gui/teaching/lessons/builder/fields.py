"""The builder's fields. Each says `edited` only for the user's own changes."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QCompleter,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from noisycoin.gui.widgets.labels import Label, tooltip
from noisycoin.gui.widgets.panel import stacked
from noisycoin.model.teaching.lessons.placeholders import STYLES


def captioned(caption: str, field: QWidget) -> QWidget:
    return stacked(Label(caption, colour="muted", size=0.92), field)


def _describe(widget: QWidget, name: str, description: str) -> None:
    widget.setObjectName(f"builder:{name}")
    widget.setAccessibleName(description)
    widget.setToolTip(tooltip(description))
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)


class TextField(QPlainTextEdit):
    """It wraps, and grows with its text."""

    edited = Signal()
    focused = Signal(object)

    def __init__(self, name: str, description: str, lines: int = 1) -> None:
        super().__init__()
        _describe(self, name, description)
        self._lines, self._is_loading = lines, False
        self.setPlaceholderText(description)
        self.setTabChangesFocus(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(3)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)
        self.textChanged.connect(self._report)

    def _report(self) -> None:
        if not self._is_loading:
            self.edited.emit()

    def load(self, text: str) -> None:
        self._is_loading = True
        self.setPlainText(text)
        self._is_loading = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit(self)

    def sizeHint(self) -> QSize:
        lines = max(round(self.document().size().height()), self._lines)
        return QSize(40, lines * (self.fontMetrics().lineSpacing() + 1) + 10)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Picker(QComboBox):
    """One of some names, each shown by its label. A name that is not on offer is kept."""

    edited = Signal()

    def __init__(self, name: str, description: str) -> None:
        super().__init__()
        _describe(self, name, description)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.activated.connect(self.edited)

    def load(self, labels: Mapping[str, str], chosen: str) -> None:
        self.clear()
        for name in labels if chosen in labels else (*labels, chosen):
            self.addItem(labels.get(name, name), name)
        self.setCurrentIndex(self.findData(chosen))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The wheel scrolls the form.


class NumberPicker(QComboBox):
    """A key of the report, found by typing any part of it. Each is listed with its value."""

    picked = Signal(str)

    def __init__(self, name: str, description: str) -> None:
        super().__init__(editable=True)
        _describe(self, name, description)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        if (completer := self.completer()) and (line := self.lineEdit()):
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            line.setPlaceholderText(description)
        self.textActivated.connect(self._pick)

    @property
    def key(self) -> str:
        return self.currentText().partition(" = ")[0].strip()

    def _pick(self) -> None:
        self.picked.emit(self.key)

    def offer(self, numbers: Mapping[str, float]) -> None:
        """A key that was picked is shown with its new value."""
        labels = {key: f"{key} = {STYLES[''](value)}" for key, value in numbers.items()}
        text, was_blocked = self.currentText(), self.blockSignals(True)
        if " = " in text or not self.hasFocus():
            text = labels.get(self.key, self.key)
        self.clear()
        self.addItems(list(labels.values()))
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        self.setCurrentIndex(-1)
        self.setEditText(text)
        self.blockSignals(was_blocked)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The wheel scrolls the form.


class NamesButton(QPushButton):
    """Some of the things on the page, ticked in a menu."""

    edited = Signal()

    def __init__(
        self, name: str, verb: str, description: str, offer: Callable[[], Mapping[str, str]]
    ) -> None:
        super().__init__()
        _describe(self, name, description)
        self.names: list[str] = []
        self._verb, self._offer = verb, offer
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill)
        self.setMenu(self._menu)

    def load(self, names: Sequence[str]) -> None:
        self.names = list(names)
        self.setText(f"{self._verb} ({len(names)})" if names else self._verb)

    def _fill(self) -> None:
        self._menu.clear()
        labels = dict(self._offer())
        for name in (*labels, *(name for name in self.names if name not in labels)):
            action = self._menu.addAction(labels.get(name, name).replace("&", "&&"))
            action.setData(name)
            action.setCheckable(True)
            action.setChecked(name in self.names)
            action.triggered.connect(partial(self._toggle, name))

    def _toggle(self, name: str, _: bool = False) -> None:
        others = [each for each in self.names if each != name]
        self.load(others if name in self.names else [*others, name])
        self.edited.emit()

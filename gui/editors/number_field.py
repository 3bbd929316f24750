"""A spin box that reads numbers as people type them, and never rounds them."""

import math
import re
from typing import cast

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QValidator, QWheelEvent
from PySide6.QtWidgets import QApplication, QDoubleSpinBox, QSizePolicy, QWidget

from noisycoin.gui.theme import current_theme
from noisycoin.gui.widgets.labels import tooltip
from noisycoin.model.blocks.paths import Parameter
from noisycoin.model.errors import InputError
from noisycoin.model.text import formatting
from noisycoin.model.text.parsing import parse_number

_TOSSES = re.compile(r"[HT][HT ,;\t]+|[01]([ ,;\t]+[01]){2,}", re.IGNORECASE)


def _are_readings(text: str) -> bool:
    """Whether pasted text is plainly no single number. 1000000 is one, and 1011011 is not."""
    text = text.strip()
    is_run = len(text) >= 7 and text.count("1") > 2 and not text.strip("01")
    return is_run or "\n" in text or bool(_TOSSES.fullmatch(text[:1000]))


class NumberField(QDoubleSpinBox):
    refused = Signal(str)
    """Why the typed text was not taken. The last good value stays."""

    def __init__(self, declared: Parameter, parent: QWidget | None = None) -> None:
        self._declared = declared
        super().__init__(parent)
        self.setDecimals(323)
        self.setRange(declared.low, declared.high)
        self.setKeyboardTracking(False)
        self.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(declared.description or declared.label)
        self.setToolTip(tooltip(declared.description))

    def sizeHint(self) -> QSize:
        digits = 10 if self._declared.whole and self._declared.high >= 1e8 else 8
        metrics = self.fontMetrics()
        width = metrics.horizontalAdvance("0" * digits) + 8
        return QSize(width, metrics.height() + current_theme().px(8))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def textFromValue(self, value: float) -> str:
        return str(round(value)) if self._declared.whole else formatting.compact(value)

    def valueFromText(self, text: str) -> float:
        # The text on show may be rounded, and must not replace the value that it stands for.
        if text == self.textFromValue(self.value()) and not self.lineEdit().isModified():
            return self.value()
        try:
            return parse_number(text, self._declared)
        except InputError:
            return self.value()

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return QValidator.State.Acceptable, text, position

    def fault(self) -> str:
        """What is wrong with the text that is being typed, if anything."""
        try:
            parse_number(self.text(), self._declared)
        except InputError as error:
            return str(error)
        return ""

    def _check_typing(self) -> None:
        if self.lineEdit().isModified():
            self.refused.emit(self.fault())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, is_typing = event.key(), self.lineEdit().isModified()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._check_typing()
            super().keyPressEvent(event)
            self._show_value()
            self.selectAll()
        elif key == Qt.Key.Key_Escape and is_typing:
            self._show_value()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        # Undo and pasted readings belong to the document, unless something is being typed.
        if event.type() == QEvent.Type.ShortcutOverride and not self.lineEdit().isModified():
            keys, press = QKeySequence.StandardKey, cast(QKeyEvent, event)
            is_data = press.matches(keys.Paste) and _are_readings(QApplication.clipboard().text())
            if is_data or press.matches(keys.Undo) or press.matches(keys.Redo):
                event.ignore()
                return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._check_typing()
        super().focusOutEvent(event)
        self._show_value()

    def _show_value(self) -> None:
        self.lineEdit().setText(self.textFromValue(self.value()))

    def stepBy(self, steps: int) -> None:
        self.interpretText()
        declared, value = self._declared, self.value()
        if declared.whole:
            step = 1.0
        elif declared.log and value > 0:
            step = 10.0 ** math.floor(math.log10(value * (1.001 if steps > 0 else 0.999)) - 1)
        else:
            low, high = declared.slider or (declared.low, declared.high)
            step = 10.0 ** round(math.log10(high - low) - 2)
        self.setValue(round(value + steps * step, 10 - math.floor(math.log10(step))))
        self.selectAll()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

"""The control for each kind of value. Each takes a path, or a `Binding`."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QShowEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from noisycoin.gui.document import Document
from noisycoin.gui.theme import Theme, current_theme
from noisycoin.gui.widgets.labels import Label, tooltip
from noisycoin.model.blocks.paths import Changes
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.seeds import next_seed
from noisycoin.model.blocks.wording import wording
from noisycoin.model.errors import InputError

from .binding import Binding, bound
from .number_field import NumberField
from .slider import Slider

_LABEL_WIDTH, _WIDEST_NAME = 80, 112


class Editor(QWidget):
    """A row of widgets that edits the document, with room below to say why an edit was refused."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.row = QHBoxLayout()
        self.row.setSpacing(5)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(3)
        self.column.addLayout(self.row)
        self._refusal: Label | None = None

    def follow(self, *paths: str) -> None:
        """Calls `sync` now, and whenever the blocks of these paths change."""
        for path in paths:
            self.document.watch(path).changed.connect(self._sync_now)
        self.sync(self.document.scenario)

    def _sync_now(self) -> None:
        self.sync(self.document.scenario)

    def sync(self, scenario: Scenario) -> None:
        """Shows the scenario."""

    def refuse(self, message: str) -> None:
        if message and self._refusal is None:
            self._refusal = Label(colour="error", size=0.92, wrap=True)
            self._refusal.setObjectName("refusal")
            self.column.addWidget(self._refusal)
            self.document.changed.connect(self._refusal.hide)
        if self._refusal is not None:
            self._refusal.setText(message)
            self._refusal.setVisible(bool(message))

    def attempt(self, changes: Callable[[Scenario], Changes], text: str = "") -> None:
        """Makes an edit, or says in place why it cannot be made."""
        try:
            self.document.edit(changes(self.document.scenario), text)
        except InputError as error:
            self.refuse(str(error).replace("`data.trials`", "N").replace("`", ""))
            self.sync(self.document.scenario)


class _BoundEditor(Editor):
    def __init__(self, document: Document, target: str | Binding) -> None:
        super().__init__(document)
        self.binding = bound(target)
        self.declared = self.binding.declared
        self._label: Label | None = None
        self._reword()
        document.watch("outcomes").changed.connect(self._reword)

    def add_label(self) -> None:
        self._label = Label()
        self.row.addWidget(self._label)
        self.restyle(current_theme())

    def _reword(self) -> None:
        self.setToolTip(tooltip(wording(self.document.scenario)(self.declared.description)))
        self.restyle(current_theme())

    def restyle(self, theme: Theme) -> None:
        if self._label is not None:
            # A standard width keeps the sliders aligned. A user's long name must leave them room.
            text = wording(self.document.scenario)(self.declared.label)
            metrics = QFontMetrics(theme.font())
            if text != self.declared.label:
                text = metrics.elidedText(
                    text, Qt.TextElideMode.ElideMiddle, theme.px(_WIDEST_NAME)
                )
            self._label.setText(text)
            self._label.setMinimumWidth(
                max(theme.px(_LABEL_WIDTH), metrics.horizontalAdvance(text) + 1)
            )

    def add_control(self, control: QWidget) -> None:
        control.setObjectName(self.binding.name)
        control.setAccessibleName(self.declared.description or self.declared.label)
        self.row.addWidget(control)
        self.follow(self.binding.name, *self.binding.also_follows)

    def write(self, value: Any) -> None:
        text = f"change of {self.declared.label}"
        self.attempt(lambda scenario: self.binding.write(scenario, value), text)


class NumberRow(_BoundEditor):
    """A label, a slider and a field. `span` gives the slider a range that moves."""

    def __init__(
        self,
        document: Document,
        target: str | Binding,
        *,
        slider: bool = True,
        span: Callable[[Scenario], tuple[float, float]] | None = None,
    ) -> None:
        super().__init__(document, target)
        self._span, self._is_stale = span, False
        document.drag_ended.connect(self._catch_up)
        self.add_label()
        self.slider = Slider(self.declared)
        self.slider.setObjectName(f"{self.binding.name}:slider")
        self.slider.moved.connect(self.write)
        self.slider.sliderPressed.connect(document.begin_drag)
        self.slider.sliderReleased.connect(document.end_drag)
        self.row.addWidget(self.slider, 1)
        if not slider:
            self.slider.hide()
            self.row.addStretch()
        self.field = NumberField(self.declared)
        self.field.valueChanged.connect(self.write)
        self.field.refused.connect(self.refuse)
        self.add_control(self.field)

    def write(self, value: float) -> None:
        super().write(round(value) if self.declared.whole else value)

    def _sync_now(self) -> None:
        # Each page that has been visited has its own rows, and a drag cannot wait for them all.
        self._is_stale = self.document.is_dragging and not self.isVisible()
        if not self._is_stale:
            super()._sync_now()

    def _catch_up(self) -> None:
        if self._is_stale:
            self._sync_now()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def sync(self, scenario: Scenario) -> None:
        value = self.binding.read(scenario)
        if self._span:
            self.slider.set_span(*self._span(scenario))
        self.slider.show_value(value)
        if value != self.field.value():
            self.field.blockSignals(True)
            self.field.setValue(value)
            self.field.blockSignals(False)


class Switch(_BoundEditor):
    """A check box."""

    def __init__(self, document: Document, target: str | Binding) -> None:
        super().__init__(document, target)
        self.box = QCheckBox(self.declared.label)
        self.box.clicked.connect(self._click)
        self.add_control(self.box)

    def _click(self) -> None:
        self.write(self.box.isChecked())

    def sync(self, scenario: Scenario) -> None:
        self.box.setChecked(self.binding.read(scenario))


class ComboBox(QComboBox):
    """A combo box that fits the width that it is given, and ignores the mouse wheel."""

    def __init__(self, name: str, texts: list[str]) -> None:
        super().__init__()
        self.addItems(texts)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 30)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Choice(_BoundEditor):
    """A drop-down list. `options` gives each value its words."""

    def __init__(
        self, document: Document, target: str | Binding, options: Mapping[Any, str]
    ) -> None:
        super().__init__(document, target)
        self._values = list(options)
        self.add_label()
        self.box = ComboBox(self.declared.label, list(options.values()))
        self.box.activated.connect(self._choose)
        self.add_control(self.box)

    def _choose(self, index: int) -> None:
        self.write(self._values[index])

    def sync(self, scenario: Scenario) -> None:
        value = self.binding.read(scenario)
        self.box.setCurrentIndex(self._values.index(value) if value in self._values else -1)


def button(text: str, description: str, press: Callable[[], object], name: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setObjectName(name)
    made.setAccessibleName(description)
    made.setToolTip(tooltip(description))
    made.setMinimumWidth(24)
    made.clicked.connect(lambda: press())
    return made


class EditButton(Editor):
    """A button that makes one edit, such as a step to the next seed."""

    def __init__(
        self,
        document: Document,
        text: str,
        description: str,
        changes: Callable[[Scenario], Changes],
        name: str = "",
    ) -> None:
        super().__init__(document)
        self.button = button(text, description, lambda: self.attempt(changes, text.lower()), name)
        self.row.addWidget(self.button)


class SeedRow(NumberRow):
    """A seed, with a button that moves on to the next."""

    def __init__(self, document: Document, path: str, text: str = "Draw again") -> None:
        super().__init__(document, path, slider=False)
        self.button = button(text, f"{text}, with the next seed", self._next, f"{path}:next")
        self.row.addWidget(self.button)

    def _next(self) -> None:
        self.write(next_seed(self.binding.read(self.document.scenario)))

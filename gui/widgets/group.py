"""A titled panel of controls that folds away."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from noisycoin.gui.theme import Theme, current_theme

from .panel import Panel, stacked


def advanced(widget: QWidget) -> QWidget:
    """Wraps a control that presenting hides."""
    holder = stacked(widget)
    holder.setProperty("advanced", True)
    if current_theme().presenting:
        holder.hide()
    return holder


class Group(Panel):
    def __init__(self, title: str, controls: tuple[QWidget, ...], *, folded: bool) -> None:
        super().__init__()
        self.title, self.controls = title, controls
        self._body = stacked(*controls)
        self._header = QToolButton(autoRaise=True)
        self._header.setAccessibleName(f"{title}: fold or unfold")
        self._header.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._header.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self._header.clicked.connect(self._toggle)
        self.column.setContentsMargins(8, 2, 8, 2)
        self.column.setSpacing(0)
        self._body.setContentsMargins(2, 0, 0, 5)
        self.column.addWidget(self._header)
        self.column.addWidget(self._body)
        self.set_folded(folded)
        self.restyle(current_theme())

    @property
    def is_folded(self) -> bool:
        return self._body.isHidden()

    def _toggle(self) -> None:
        self.set_folded(not self.is_folded)

    def set_folded(self, folded: bool) -> None:
        self._body.setHidden(folded)
        self._header.setText(f"{'▸' if folded else '▾'} {self.title}")

    def restyle(self, theme: Theme) -> None:
        self._header.setFont(theme.font(bold=True))
        for holder in self.findChildren(QWidget):
            if holder.property("advanced"):
                holder.setHidden(theme.presenting)

"""The small widgets that the lesson panel and the builder share."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from noisycoin.gui.theme import ColourRole
from noisycoin.gui.widgets.labels import Label, tooltip


def paragraph(name: str, size: float, colour: ColourRole = "text", *, bold: bool = False) -> Label:
    """Wrapped text that can never widen the panel."""
    label = Label(colour=colour, size=size, bold=bold, wrap=True)
    label.setObjectName(f"lesson:{name}")
    policy = label.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    label.setSizePolicy(policy)
    return label


def small_button(text: str, description: str, name: str) -> QToolButton:
    made = QToolButton(autoRaise=True)
    made.setText(text)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setObjectName(name)
    made.setAccessibleName(description)
    made.setToolTip(tooltip(description))
    return made


class ScrollColumn(QScrollArea):
    def __init__(self, spacing: int) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content = QWidget()
        self.column = QVBoxLayout(content)
        self.column.setContentsMargins(0, 0, 2, 0)
        self.column.setSpacing(spacing)
        self.column.addStretch(1)
        self.setWidget(content)
        content.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)

    def sizeHint(self) -> QSize:
        """Allows for a scroll bar's width, or one that had appeared would never go away."""
        width = self.width() - self.verticalScrollBar().sizeHint().width()
        return QSize(self.width(), self.column.totalHeightForWidth(width))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().viewportEvent(event)

    def add(self, *widgets: QWidget) -> None:
        for widget in widgets:
            self.column.insertWidget(self.column.count() - 1, widget)

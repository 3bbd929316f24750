"""A panel for a table, whose title and rows are what an export shows of it."""

from PySide6.QtCore import QAbstractItemModel
from PySide6.QtWidgets import QHBoxLayout

from .labels import Label
from .panel import Panel


class TitledTable(Panel):
    """Its owner adds the view of `model`, and any controls."""

    def __init__(self, title: str, model: QAbstractItemModel) -> None:
        super().__init__()
        self.title, self.model = title, model
        self.header = QHBoxLayout()
        self.header.addWidget(Label(title, bold=True), 1)
        self.column.addLayout(self.header)

"""Each plot's numbers as a table, for reading, copying and saving."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from noisycoin.gui.editors.controls import ComboBox
from noisycoin.gui.plots.chart import Chart
from noisycoin.gui.theme import current_theme
from noisycoin.gui.widgets.labels import Label
from noisycoin.model.files.tables.writing import csv_bytes
from noisycoin.model.text import formatting

from .tables import Table, distinct_titles, plot_table

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()


def _text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    return formatting.probability(cell, 6) if 0 < cell < 1 else formatting.number(cell, 6)


class _TableModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.table = Table((), ())

    def show_table(self, table: Table) -> None:
        self.beginResetModel()
        self.table = table
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.header)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        is_text = role == _Role.DisplayRole
        return _text(self.table.rows[index.row()][index.column()]) if is_text else None

    def headerData(self, section: int, along: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        is_name = role == _Role.DisplayRole and along == Qt.Orientation.Horizontal
        return self.table.header[section] if is_name else None


class NumbersDialog(QDialog):
    """`save(dialog, index, table)` writes the table of one of the charts to a file."""

    def __init__(
        self,
        parent: QWidget,
        charts: Sequence[Chart],
        first: int,
        save: Callable[[QWidget, int, Table], None],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Numbers")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._charts, self._model = charts, _TableModel(self)
        self.plots = ComboBox("Plot", distinct_titles(charts))
        self.description = Label(wrap=True)
        self.table = QTableView(wordWrap=False)
        self.table.setTabKeyNavigation(False)
        self.table.setAlternatingRowColors(True)
        self.table.setModel(self._model)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        role = QDialogButtonBox.ButtonRole.ActionRole
        buttons.addButton("C&opy", role).clicked.connect(self._copy)
        buttons.addButton("&Save as CSV…", role).clicked.connect(
            lambda: save(self, self.plots.currentIndex(), self._model.table)
        )
        QShortcut(QKeySequence.StandardKey.Copy, self).activated.connect(self._copy)
        column = QVBoxLayout(self)
        for widget in (self.plots, self.description, self.table, buttons):
            column.addWidget(widget)
        self.plots.setCurrentIndex(first)
        self.plots.currentIndexChanged.connect(self._show_plot)
        self._show_plot(first)
        theme = current_theme()
        self.resize(min(theme.px(760), parent.width()), min(theme.px(560), parent.height()))

    def _show_plot(self, index: int) -> None:
        chart = self._charts[index]
        self._model.show_table(plot_table(chart))
        self.description.setText(chart.description)
        self.table.setAccessibleName(f"The numbers of “{chart.title}”")
        self.table.setAccessibleDescription(chart.description)
        self.table.horizontalHeader().resizeSections(QHeaderView.ResizeMode.ResizeToContents)

    def _copy(self) -> None:
        """The selected rows, or else all, with every digit, to paste into a spreadsheet."""
        table, spans = self._model.table, self.table.selectionModel().selection()
        chosen = {row for span in spans.toList() for row in range(span.top(), span.bottom() + 1)}
        rows = [table.rows[row] for row in sorted(chosen)] or table.rows
        QApplication.clipboard().setText(csv_bytes(table.header, rows, "\t").decode("utf-8-sig"))

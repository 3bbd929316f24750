"""An editable table for a tuple of blocks, such as coins and their weights."""

from collections.abc import Callable
from typing import Any, cast

from msgspec.structs import asdict
from PySide6.QtCore import QAbstractItemModel, Qt
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QStyledItemDelegate, QTableView, QWidget

from noisycoin.gui.document import Document
from noisycoin.gui.theme import Theme, current_theme
from noisycoin.gui.widgets.labels import tooltip
from noisycoin.gui.widgets.panel import side_by_side
from noisycoin.gui.widgets.table_model import Index, TableModel
from noisycoin.model.blocks.fields import Block
from noisycoin.model.blocks.paths import parameter, value_at
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.text import formatting

from .controls import ComboBox, Editor, button
from .number_field import NumberField

_Role = Qt.ItemDataRole
_MOST_SHOWN = 8


class _Rows(TableModel):
    def __init__(self, editor: "RowsEditor", kind: type[Block], keys: tuple[str, ...]) -> None:
        super().__init__(editor, len(keys))
        self.rows: tuple[Block, ...] = ()
        self.keys, self._editor = keys, editor
        self.declared = [parameter(key, kind) for key in keys]

    def headerData(self, section: int, side: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if side == Qt.Orientation.Vertical:
            return None
        declared = self.declared[section]
        texts = {
            _Role.DisplayRole: declared.label,
            _Role.ToolTipRole: tooltip(declared.description),
        }
        return texts.get(cast(_Role, role))

    def value(self, index: Index) -> Any:
        return getattr(self.rows[index.row()], self.keys[index.column()])

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid() or not self._editor.applies(
            self.rows[index.row()], self.keys[index.column()]
        ):
            return Qt.ItemFlag.ItemIsEnabled
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.EditRole:
            return self.value(index)
        if role != _Role.DisplayRole:
            return None
        if not self.flags(index) & Qt.ItemFlag.ItemIsEditable:
            return "–"
        value = self.value(index)
        return value if isinstance(value, str) else formatting.compact(value)

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        rows = [asdict(row) for row in self.rows]
        rows[index.row()][self.keys[index.column()]] = value
        self._editor.write(rows)
        return True

    def show_rows(self, rows: tuple[Block, ...]) -> None:
        if rows != self.rows:
            with self.changing_to(len(rows), len(self.keys)):
                self.rows = rows


class _Cells(QStyledItemDelegate):
    """Edits a cell with a `NumberField`, since Qt's own editor would round to two decimals."""

    def __init__(self, editor: "RowsEditor", rows: _Rows) -> None:
        super().__init__(editor)
        self._editor, self._rows = editor, rows

    def createEditor(self, parent: QWidget, option: Any, index: Index) -> QWidget:
        declared = self._rows.declared[index.column()]
        if declared.choices:
            box = ComboBox(declared.label, list(declared.choices))
            box.setParent(parent)
            return box
        if isinstance(self._rows.value(index), str):
            return super().createEditor(parent, option, index)
        return NumberField(declared, parent)

    def updateEditorGeometry(self, cell: QWidget, option: Any, index: Index) -> None:
        cell.setGeometry(option.rect)

    def setModelData(self, cell: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if not isinstance(cell, NumberField):
            super().setModelData(cell, model, index)
        elif fault := cell.fault():
            self._editor.refuse(fault)
        else:
            value = cell.valueFromText(cell.text())
            model.setData(
                index, round(value) if self._rows.declared[index.column()].whole else value
            )


class RowsEditor(Editor):
    """A table of blocks. Add appends `new_row`, and a cell is blank unless it `applies`."""

    def __init__(
        self,
        document: Document,
        path: str,
        kind: type[Block],
        new_row: Callable[[Any], Block],
        *,
        most: int,
        applies: Callable[[Any, str], bool] = lambda row, key: True,
        keys: tuple[str, ...] = (),
    ) -> None:
        super().__init__(document)
        self._path, self._new_row, self._most, self.applies = path, new_row, most, applies
        declared = parameter(path)
        self._rows = _Rows(self, kind, keys or kind.__struct_fields__)
        self.table = QTableView(wordWrap=False)
        self.table.setTabKeyNavigation(False)
        self.table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.table.setObjectName(path)
        self.table.setAccessibleName(declared.description or declared.label)
        self.table.setModel(self._rows)
        self.table.setItemDelegate(_Cells(self, self._rows))
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.verticalHeader().hide()
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setMinimumSectionSize(20)
        self._add = button("Add", f"Add a row to {declared.label}", self._append, f"{path}:add")
        self._remove = button(
            "Remove", f"Remove the chosen row of {declared.label}", self._drop, f"{path}:remove"
        )
        self.row.addWidget(self.table)
        self.column.addWidget(side_by_side(self._add, self._remove))
        self.restyle(current_theme())
        self.follow(path)

    def write(self, rows: list[Any]) -> None:
        self.attempt(lambda _: {self._path: rows})

    def _append(self) -> None:
        self.write([*self._rows.rows, self._new_row(self._rows.rows)])

    def _drop(self) -> None:
        rows = list(self._rows.rows)
        # With no row chosen the index is −1, which is the last row.
        del rows[self.table.currentIndex().row()]
        self.write(rows)

    def sync(self, scenario: Scenario) -> None:
        rows = value_at(scenario, self._path)
        is_resized = len(rows) != len(self._rows.rows)
        self._rows.show_rows(rows)
        self._remove.setEnabled(len(rows) > 1)
        self._add.setEnabled(len(rows) < self._most)
        if is_resized:
            self.restyle(current_theme())

    def restyle(self, theme: Theme) -> None:
        height = theme.px(22)
        self.table.verticalHeader().setMinimumSectionSize(height)
        self.table.verticalHeader().setDefaultSectionSize(height)
        self.table.horizontalHeader().setFixedHeight(height)
        self.table.setFixedHeight(height * (min(len(self._rows.rows), _MOST_SHOWN) + 1) + 2)

"""The preview's tables: the file's cells, its columns, and what its values count as."""

from typing import Any, get_args

from PySide6.QtCore import (
    QObject,
    Qt,
    Signal,
)

from noisycoin.gui.theme import current_theme
from noisycoin.gui.widgets.table_model import Index, TableModel
from noisycoin.model.files.tables.column import Column
from noisycoin.model.files.tables.importing import Preview
from noisycoin.model.files.tables.words import Meaning, word_of

Role = Qt.ItemDataRole
_MEANINGS: tuple[Meaning, ...] = get_args(Meaning)
_SHOWN_AS = {"one": "1", "zero": "0", "missing": "missing", None: "?"}
_SELECTABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


def one_line(text: str, most: int = 80) -> str:
    return " ".join(text[: 2 * most].split())[:most]


def column_title(column: Column) -> str:
    return f"{column.index + 1}  {one_line(column.name, 60)}".strip()


def _ticked(is_ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked


class _PreviewModel(TableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.found = Preview()

    def shape_of(self, found: Preview) -> tuple[int, int]:
        raise NotImplementedError

    def show(self, found: Preview) -> None:
        rows, columns = self.shape_of(found)
        with self.changing_to(rows, columns):
            self.found = found
        if columns:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, columns - 1)


class CellsModel(_PreviewModel):
    """The first rows, with what each reading will become."""

    def shape_of(self, found: Preview) -> tuple[int, int]:
        top = found.sheet.top if found.sheet else []
        return len(top), max(map(len, top), default=0)

    def _use_of(self, column: int) -> str:
        found = self.found
        uses = {c.index: "readings" for c in found.chosen} | {
            c.index: "count" for c in found.counts
        }
        return (uses | {c.index: role for role, c in found.named.items()}).get(column, "")

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        found, theme = self.found, current_theme()
        if not (index.isValid() and found.sheet):
            return None
        row, number, use = (
            found.sheet.top[index.row()],
            index.row() + 1,
            self._use_of(index.column()),
        )
        is_data = bool(found.rows and number in found.rows)
        if role == Role.DisplayRole:
            cell = row[index.column()] if index.column() < len(row) else ""
            text = one_line(cell)
            if is_data and use == "readings":
                word = word_of(cell)
                becomes = next((_SHOWN_AS[v.meaning] for v in found.values if v.word == word), text)
                return text if becomes == text else f"{text}  → {becomes}".strip()
            return text
        if role == Role.FontRole and number == found.header_row:
            return theme.font(bold=True)
        if role == Role.ForegroundRole and not (number == found.header_row or (is_data and use)):
            return theme.colour("muted")
        if role == Role.BackgroundRole and use and (is_data or number == found.header_row):
            return theme.colour("gold" if use in ("item", "rater", "gold") else "green", 0.12)
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if role != Role.DisplayRole:
            return None
        use = self._use_of(section) if orientation == Qt.Orientation.Horizontal else ""
        return f"{section + 1}: {use}" if use else str(section + 1)


class ColumnsModel(_PreviewModel):
    """The columns, with a tick on those that are read."""

    toggled = Signal(int)

    def shape_of(self, found: Preview) -> tuple[int, int]:
        return len(found.columns), 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid() or self.found.columns[index.row()] in self.found.named.values():
            return Qt.ItemFlag.NoItemFlags
        return _SELECTABLE | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        column = self.found.columns[index.row()]
        if role == Role.CheckStateRole:
            return _ticked(column in self.found.chosen)
        return column_title(column) if role == Role.DisplayRole else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role == Role.CheckStateRole:
            self.toggled.emit(index.row())
        return role == Role.CheckStateRole


class ValuesModel(_PreviewModel):
    """A row a value, with a tick under one, zero or missing."""

    mapped = Signal(str, str)
    """A value's word, and its meaning."""

    _TITLES = ("Value", "Count", "First row", "Counts as", "", "")
    FIRST_TICK = len(_TITLES) - len(_MEANINGS)

    def shape_of(self, found: Preview) -> tuple[int, int]:
        return len(found.values), len(self._TITLES)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_tick = index.column() >= self.FIRST_TICK
        return _SELECTABLE | Qt.ItemFlag.ItemIsUserCheckable if is_tick else _SELECTABLE

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        value, tick = self.found.values[index.row()], index.column() - self.FIRST_TICK
        text = one_line(value.text) or "(blank)"
        if role == Role.BackgroundRole and value.meaning is None:
            return current_theme().colour("error", 0.1)
        if tick >= 0 and role == Role.CheckStateRole:
            return _ticked(value.meaning == _MEANINGS[tick])
        if tick >= 0 and role == Role.AccessibleTextRole:
            return f"{text} counts as {_MEANINGS[tick]}"
        if role == Role.DisplayRole:
            return (text, f"{value.count:,}", f"{value.row:,}", *_MEANINGS)[index.column()]
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role == Role.CheckStateRole:
            self.choose(index)
        return role == Role.CheckStateRole

    def choose(self, index: Index) -> None:
        if index.column() >= self.FIRST_TICK:
            meaning = _MEANINGS[index.column() - self.FIRST_TICK]
            self.mapped.emit(self.found.values[index.row()].word, meaning)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        is_title = role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._TITLES[section] if is_title else None

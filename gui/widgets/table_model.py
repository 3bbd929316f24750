"""The base of the tables whose contents are replaced whole."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class TableModel(QAbstractTableModel):
    def __init__(self, parent: QObject, columns: int = 0) -> None:
        super().__init__(parent)
        self._shape = (0, columns)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._shape[0]

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._shape[1]

    @contextmanager
    def changing_to(self, rows: int, columns: int) -> Iterator[None]:
        """Surrounds a change of contents. A table of the same shape keeps its scroll and focus."""
        if (rows, columns) != self._shape:
            self.beginResetModel()
            self._shape = rows, columns
            yield
            self.endResetModel()
        else:
            yield
            if rows and columns:
                self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, columns - 1))

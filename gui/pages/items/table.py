"""The page's sortable tables, of which only the rows on show are ever written."""

from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from noisycoin.gui.theme import Theme, current_theme
from noisycoin.gui.widgets.labels import tooltip
from noisycoin.gui.widgets.table_model import Index, TableModel
from noisycoin.model.items.calls import SortKey, calls, is_doubtful, listed_items
from noisycoin.model.numerics.arrays import Ints
from noisycoin.model.pages.items.analysis import FileAnalysis
from noisycoin.model.text.formatting import number

# Plain integers: they are used hundreds of times a frame, and Qt's enums are slow to look up.
_DISPLAY, _TOOLTIP = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.ToolTipRole)
_MARKED = (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus).value
_ALIGNED = int(Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine)
_MARGIN = 3
"""The style's own."""


class Column(NamedTuple):
    title: str
    description: str
    widest: str


Row = tuple[tuple[str, ...], bool]
"""A row's texts, and whether it is marked for attention."""


class SortedRows(TableModel):
    def __init__(self, parent: QObject, columns: tuple[Column, ...]) -> None:
        super().__init__(parent, len(columns))
        self.columns = columns
        self.order: Ints = np.empty(0, np.int64)
        """The entry in each row."""
        self._column, self._descending, self._search = 0, False, ""
        self._rows: dict[int, Row] = {}

    def listed(self, column: int, descending: bool, search: str) -> Ints:
        """The entries whose names hold `search`, sorted."""
        raise NotImplementedError

    def written(self, entry: int) -> Row:
        raise NotImplementedError

    def headerData(self, section: int, side: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if side == Qt.Orientation.Vertical:
            return None
        title, description, _ = self.columns[section]
        return {_DISPLAY: title, _TOOLTIP: tooltip(description)}.get(role)

    def row(self, row: int) -> Row:
        if row not in self._rows:
            self._rows[row] = self.written(int(self.order[row]))
        return self._rows[row]

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return self.row(index.row())[0][index.column()]
        if role == _TOOLTIP:
            return tooltip(self.row(index.row())[0][index.column()])
        return None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._column, self._descending = column, order == Qt.SortOrder.DescendingOrder
        self.update()

    def search(self, text: str) -> None:
        self._search = text
        self.update()

    def update(self) -> None:
        order = self.listed(self._column, self._descending, self._search)
        with self.changing_to(len(order), len(self.columns)):
            self.order, self._rows = order, {}


_ITEM_COLUMNS: dict[SortKey, Column] = {
    "name": Column("Item", "The item's name in the file", ""),
    "readings": Column("Readings", "How many readings it has", "Readings"),
    "ones": Column("Ones", "How many of its readings are ones", "99,999"),
    "p_true": Column("P(true)", "The chance that it is truly 1, given all the data", "> 1 − 1e-99"),
    "doubt": Column("Call", "Its likelier value. This column sorts by doubt", "doubtful 1"),
    "gain": Column(
        "Read again", "How much one more reading is expected to tell, in bits", "Read again"
    ),
}


class ItemRows(SortedRows):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, tuple(_ITEM_COLUMNS.values()))
        self.result: FileAnalysis | None = None

    def listed(self, column: int, descending: bool, search: str) -> Ints:
        if not ((result := self.result) and result.fit):
            return self.order[:0]
        key = list(_ITEM_COLUMNS)[column]
        return listed_items(
            result.counts, result.fit, result.gains, key, descending=descending, search=search
        )

    def written(self, entry: int) -> Row:
        assert self.result and self.result.fit, "without a fit there are no rows"
        counts, fit = self.result.counts, self.result.fit
        pattern = fit.pattern_of[entry]
        call, is_open = self._calls[pattern], bool(self._doubts[pattern])
        kind = "gold " if counts.gold[entry : entry + 1].isdigit() else "doubtful " * is_open
        gain = self.result.gains[pattern]
        texts = (
            counts.names[entry],
            f"{counts.readings[entry]:,}",
            f"{counts.successes[entry]:,}",
            fit.by_pattern.chance_text(fit.by_pattern.log_odds[pattern]),
            f"{kind}{int(call > 0)}" if call else "even",
            number(gain, 2) if gain >= 1e-4 else "< 0.0001",
        )
        return texts, is_open

    def show_result(self, result: FileAnalysis | None) -> None:
        self.result = result
        if result and result.fit:
            self._calls = calls(result.fit.by_pattern)
            self._doubts = is_doubtful(result.fit.by_pattern, result.scenario.items.sure)
        self.update()


class CellPainter(QStyledItemDelegate):
    """The style asks the model seven things about each cell, which would take half of a frame."""

    def __init__(self, rows: SortedRows) -> None:
        super().__init__(rows)
        self._rows = rows
        self.restyle(current_theme())

    def restyle(self, theme: Theme) -> None:
        self._colour_role, self._tint = theme.colour("text"), theme.colour("gold", 0.14)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        texts, is_open = self._rows.row(index.row())
        box, text = option.rect, texts[index.column()]
        if is_open:
            painter.fillRect(box, self._tint)
        is_long = option.fontMetrics.horizontalAdvance(text) > box.width() - 2 * _MARGIN
        if is_long or option.state.value & _MARKED:
            super().paint(painter, option, index)
        else:
            painter.setPen(self._colour_role)
            painter.drawText(box.adjusted(_MARGIN, 0, 0, 0), _ALIGNED, text)

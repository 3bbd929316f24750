"""The table of a file's items."""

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

# Plain integers: they are used hundreds of times a frame, and Qt's enums are slow to look up.
_DISPLAY, _TOOLTIP = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.ToolTipRole)
_MARKED = (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus).value
_ALIGNED = int(Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine)
_MARGIN = 3
"""The style's own."""


class Column(NamedTuple):
    title: str
    key: SortKey
    description: str
    widest: str


COLUMNS = (
    Column("Item", "name", "The item's name in the file", ""),
    Column("Readings", "readings", "How many readings it has", "Readings"),
    Column("Ones", "ones", "How many of its readings are ones", "99,999"),
    Column("P(true)", "p_true", "The chance that it is truly 1, given all the data", "> 1 − 1e-99"),
    Column("Call", "doubt", "Its likelier value. This column sorts by doubt", "doubtful 1"),
)


class ItemRows(TableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, len(COLUMNS))
        self.result: FileAnalysis | None = None
        self.order: Ints = np.empty(0, np.int64)
        """The item in each row."""
        self._key: SortKey = "doubt"
        self._descending, self._search = True, ""
        self._rows: dict[int, tuple[tuple[str, ...], bool]] = {}

    def headerData(self, section: int, side: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if side == Qt.Orientation.Vertical:
            return None
        title, _, description, _ = COLUMNS[section]
        return {_DISPLAY: title, _TOOLTIP: tooltip(description)}.get(role)

    def row(self, row: int) -> tuple[tuple[str, ...], bool]:
        """A row's texts, and whether its item is doubtful. Only rows on show are ever written."""
        if row not in self._rows:
            assert self.result and self.result.fit, "without a fit there are no rows"
            counts, fit, item = self.result.counts, self.result.fit, self.order[row]
            pattern = fit.pattern_of[item]
            call, is_open = self._calls[pattern], bool(self._doubts[pattern])
            texts = (
                counts.names[item],
                f"{counts.readings[item]:,}",
                f"{counts.successes[item]:,}",
                fit.by_pattern.chance_text(fit.by_pattern.log_odds[pattern]),
                f"{'doubtful ' * is_open}{int(call > 0)}" if call else "even",
            )
            self._rows[row] = texts, is_open
        return self._rows[row]

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return self.row(index.row())[0][index.column()]
        if role == _TOOLTIP:
            return tooltip(self.row(index.row())[0][index.column()])
        return None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._key, self._descending = COLUMNS[column].key, order == Qt.SortOrder.DescendingOrder
        self.show_result(self.result)

    def search(self, text: str) -> None:
        self._search = text
        self.show_result(self.result)

    def show_result(self, result: FileAnalysis | None) -> None:
        order = self.order[:0]
        if result and result.fit:
            order = listed_items(
                result.counts,
                result.fit,
                self._key,
                descending=self._descending,
                search=self._search,
            )
            self._calls = calls(result.fit.by_pattern)
            self._doubts = is_doubtful(result.fit.by_pattern, result.scenario.items.sure)
        with self.changing_to(len(order), len(COLUMNS)):
            self.result, self.order, self._rows = result, order, {}


class CellPainter(QStyledItemDelegate):
    """The style asks the model seven things about each cell, which would take half of a frame."""

    def __init__(self, rows: ItemRows) -> None:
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

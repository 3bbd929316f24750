"""The table of items on its panel, with a search and a way to save it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QShortcut
from PySide6.QtWidgets import QHeaderView, QLineEdit, QSizePolicy, QTableView

from noisycoin.gui.editors.controls import button
from noisycoin.gui.theme import Theme, current_theme
from noisycoin.gui.widgets.dialogs import choose_to_save, complain
from noisycoin.gui.widgets.group import advanced
from noisycoin.gui.widgets.titled_table import TitledTable
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import write_bytes
from noisycoin.model.files.tables.writing import csv_bytes
from noisycoin.model.items import ITEM_COLUMNS, item_rows

from .table import COLUMNS, CellPainter, ItemRows


class TablePanel(TitledTable):
    def __init__(self) -> None:
        table = QTableView(wordWrap=False, showGrid=False)
        rows = ItemRows(table)
        super().__init__("Every item", rows)
        self.table, self.rows = table, rows
        self.table.setTabKeyNavigation(False)
        self.table.setObjectName("items:table")
        self.table.setAccessibleName("Every item's readings, and its chance of being true")
        self.table.setModel(self.rows)
        self._painter = CellPainter(self.rows)
        self.table.setItemDelegate(self._painter)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        )
        self.table.horizontalHeader().setHighlightSections(False)
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.table.sortByColumn(len(COLUMNS) - 1, Qt.SortOrder.DescendingOrder)
        self.table.setSortingEnabled(True)
        # A header takes no keys.
        sort = QShortcut(Qt.Key.Key_Return, self.table, context=Qt.ShortcutContext.WidgetShortcut)
        sort.activated.connect(self._sort_by_current)
        self.table.setAccessibleDescription("Enter sorts by the current column")
        # The rows may now hold other items.
        self.rows.dataChanged.connect(self.table.clearSelection)
        search = QLineEdit(placeholderText="Find an item", clearButtonEnabled=True)
        search.setObjectName("items:search")
        search.setAccessibleName("Find an item by its name")
        search.textChanged.connect(self.rows.search)
        self.save = button("Save as CSV…", "Save every item's row", self._save, "items:save")
        self.header.addWidget(advanced(search), 1)
        self.header.addWidget(advanced(self.save))
        self.column.addWidget(self.table, 1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.restyle(current_theme())

    def restyle(self, theme: Theme) -> None:
        self._painter.restyle(theme)
        self.table.verticalHeader().setMinimumSectionSize(theme.px(22))
        self.table.verticalHeader().setDefaultSectionSize(theme.px(22))
        self.table.horizontalHeader().setMinimumSectionSize(theme.px(50))
        metrics = QFontMetrics(theme.font())
        for index, column in enumerate(COLUMNS[1:], 1):
            self.table.setColumnWidth(
                index, metrics.horizontalAdvance(column.widest) + theme.px(14)
            )

    def _sort_by_current(self) -> None:
        column, header = max(self.table.currentIndex().column(), 0), self.table.horizontalHeader()
        up, down = Qt.SortOrder.AscendingOrder, Qt.SortOrder.DescendingOrder
        is_up = (header.sortIndicatorSection(), header.sortIndicatorOrder()) == (column, up)
        self.table.sortByColumn(column, down if is_up else up)

    def _save(self) -> None:
        result = self.rows.result
        assert result and result.fit, "the button is enabled only for a current fit"
        if path := choose_to_save(self, "Save the items", "items.csv", {"csv": "CSV"}):
            try:
                write_bytes(path, csv_bytes(ITEM_COLUMNS, item_rows(result.counts, result.fit)))
            except InputError as error:
                complain(self, "The items were not saved", str(error))

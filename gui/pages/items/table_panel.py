"""A sortable table on its panel, with a search and a way to save it."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFontMetrics, QShortcut
from PySide6.QtWidgets import QHeaderView, QLineEdit, QSizePolicy, QTableView

from noisycoin.gui.editors.controls import button
from noisycoin.gui.theme import Theme, current_theme
from noisycoin.gui.widgets.dialogs import choose_to_save, complain
from noisycoin.gui.widgets.group import advanced
from noisycoin.gui.widgets.titled_table import TitledTable
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import write_bytes

from .table import CellPainter, SortedRows


class TablePanel(TitledTable):
    """`noun` is what a row is, and `as_csv` gives the content of the file to save."""

    chosen_changed = Signal()

    def __init__(
        self,
        noun: str,
        rows: SortedRows,
        as_csv: Callable[[], bytes],
        sorted_by: tuple[int, Qt.SortOrder],
    ) -> None:
        super().__init__(f"Every {noun}", rows)
        self.table, self.rows = QTableView(wordWrap=False, showGrid=False), rows
        self.chosen: int | None = None
        """The entry that the user has selected. It outlasts a new order or a new fit."""
        self._noun, self._as_csv = noun, as_csv
        self.table.setTabKeyNavigation(False)
        self.table.setObjectName(f"{noun}s:table")
        self.table.setAccessibleName(f"Every {noun}, in a table")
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
        self.table.sortByColumn(*sorted_by)
        self.table.setSortingEnabled(True)
        # A header takes no keys.
        sort = QShortcut(Qt.Key.Key_Return, self.table, context=Qt.ShortcutContext.WidgetShortcut)
        sort.activated.connect(self._sort_by_current)
        self.table.setAccessibleDescription("Enter sorts by the current column")
        for changed in (self.rows.dataChanged, self.rows.modelReset):
            changed.connect(self._select_chosen)
        self.table.selectionModel().selectionChanged.connect(self._choose_selected)
        leave = QShortcut(Qt.Key.Key_Escape, self.table, context=Qt.ShortcutContext.WidgetShortcut)
        leave.activated.connect(self.choose_none)
        search = QLineEdit(placeholderText="Find by name", clearButtonEnabled=True)
        search.setObjectName(f"{noun}s:search")
        search.setAccessibleName(f"Find {noun}s by name")
        search.textChanged.connect(self.rows.search)
        self.save = button("Save as CSV…", f"Save every {noun}'s row", self._save, f"{noun}s:save")
        self._clear = button("Deselect", f"Select no {noun}", self.choose_none, f"{noun}s:deselect")
        self._clear.hide()
        self.header.addWidget(self._clear)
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
        for index, column in enumerate(self.rows.columns[1:], 1):
            self.table.setColumnWidth(
                index, metrics.horizontalAdvance(column.widest) + theme.px(14)
            )

    def _sort_by_current(self) -> None:
        column, header = max(self.table.currentIndex().column(), 0), self.table.horizontalHeader()
        up, down = Qt.SortOrder.AscendingOrder, Qt.SortOrder.DescendingOrder
        is_up = (header.sortIndicatorSection(), header.sortIndicatorOrder()) == (column, up)
        self.table.sortByColumn(column, down if is_up else up)

    def _choose(self, entry: int | None) -> None:
        if entry != self.chosen:
            self.chosen = entry
            self._clear.setVisible(entry is not None)
            self.chosen_changed.emit()

    def choose_none(self) -> None:
        self.table.clearSelection()
        self._choose(None)

    def _choose_selected(self) -> None:
        rows = self.table.selectionModel().selectedRows()
        self._choose(int(self.rows.order[rows[0].row()]) if rows else None)

    def _select_chosen(self) -> None:
        """The rows may now hold other entries."""
        if self.chosen is None:
            return
        selection = self.table.selectionModel()
        with QSignalBlocker(selection):
            selection.clearSelection()
            for row in (self.rows.order == self.chosen).nonzero()[0].tolist():
                flags = selection.SelectionFlag.Select | selection.SelectionFlag.Rows
                selection.select(self.rows.index(row, 0), flags)

    def _save(self) -> None:
        nouns = f"{self._noun}s"
        if path := choose_to_save(self, f"Save the {nouns}", f"{nouns}.csv", {"csv": "CSV"}):
            try:
                write_bytes(path, self._as_csv())
            except InputError as error:
                complain(self, f"The {nouns} were not saved", str(error))

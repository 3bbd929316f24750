"""The preview of an import. Nothing changes until the user accepts it."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QIcon, QPalette
from PySide6.QtWidgets import (
    QAbstractItemView,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QHeaderView,
    QProgressBar,
    QTableView,
    QWidget,
)

from noisycoin.gui.document import Document
from noisycoin.gui.jobs import Job
from noisycoin.gui.pages.window import PageWindow
from noisycoin.gui.theme import current_theme
from noisycoin.gui.widgets.labels import Label
from noisycoin.model.errors import InputError
from noisycoin.model.files.examples import forget_example
from noisycoin.model.files.tables.choices import Answer, Choices, Question
from noisycoin.model.files.tables.importing import Preview, preview
from noisycoin.model.files.tables.sheets import Book
from noisycoin.model.files.tables.wording import outcome_sentence
from noisycoin.model.progress import Progress

from .answers import AnswerButtons
from .form import ChoicesForm
from .models import CellsModel, ValuesModel, one_line
from .reliability import ReliabilityForm

_PAGES_ON_DATA = ("denoising", "bayes-rule")
_FITTED_COLUMNS = 60


def _table(model: CellsModel | ValuesModel, key: str, name: str) -> QTableView:
    table = QTableView()
    table.setObjectName(f"import.{key}")
    table.setAccessibleName(name)
    table.setModel(model)
    table.setWordWrap(False)
    table.setTabKeyNavigation(False)
    table.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
    table.horizontalHeader().setMinimumSectionSize(current_theme().px(72))
    table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    table.verticalHeader().setDefaultSectionSize(current_theme().px(23))
    return table


def _offers(found: Preview, choices: Choices) -> tuple[Answer, ...]:
    """The answers to the reader's question, and the columns of items and raters that it saw."""
    answers = found.problem.answers if isinstance(found.problem, Question) else ()
    if choices.as_items or not (item := found.unused("item")):
        return answers
    rater = found.unused("rater")
    label = f"read as items: {item.label}" + (f", by {rater.label}" if rater else "")
    return (*answers, Answer(label, as_items=True, suggest_item=True, suggest_rater=True))


class ImportDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        document: Document,
        name: str,
        open_book: Callable[[Choices], Book],
        as_items: bool,
    ) -> None:
        super().__init__(parent.window())
        self.setObjectName("import")
        self.setWindowTitle(f"Import {one_line(name)}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document, self._name, self.found = document, one_line(name, 40), Preview()
        self._open_book = lru_cache(maxsize=1)(lambda *reading: open_book(Choices(*reading)))
        self._form = ChoicesForm(as_items)
        self._cells, self._values = CellsModel(self), ValuesModel(self)
        self._cells_view = _table(self._cells, "cells", "The first rows of the file")
        self._values_view = _table(self._values, "values", "What each value counts as")
        self._cells_title = Label(colour="muted")
        self._outcome = Label(size=1.1, bold=True, wrap=True)
        self._outcome.setObjectName("import.outcome")
        self._answers = AnswerButtons()
        self._notes = Label(colour="muted", wrap=True)
        self._reliability = ReliabilityForm(document.scenario.noise)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress of reading")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._import = buttons.addButton("&Import", QDialogButtonBox.ButtonRole.AcceptRole)
        self._import.setObjectName("import.accept")
        # Cancel has the focus during the first read, and must not take Enter with it.
        cancel = buttons.button(QDialogButtonBox.StandardButton.Cancel)
        cancel.setAutoDefault(False)
        cancel.setIcon(QIcon())
        self._import.setDefault(True)
        self._lay_out(buttons)

        self.job = Job(self)
        self.job.result.connect(self._show)
        self.job.progressed.connect(self._show_progress)
        self.finished.connect(self.job.cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._form.changed.connect(self._read)
        self._answers.chosen.connect(self._form.answer)
        self._reliability.changed.connect(self._show_progress)
        self._values.mapped.connect(self._form.map_value)
        self._values_view.clicked.connect(self._values.choose)
        # A press scrolls a half-hidden column into view, so the click would end on another.
        self._cells_view.horizontalHeader().sectionPressed.connect(self._form.pick_column)
        self._cells_view.clicked.connect(self._pick_by_name)
        self._show(self.found)
        self._read()

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        px = current_theme().px
        self._cells_view.horizontalHeader().setResizeContentsPrecision(30)
        self._cells_view.horizontalHeader().setMaximumSectionSize(px(170))
        self._values_view.verticalHeader().hide()
        self._values_view.setShowGrid(False)
        self._values_view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._values_title = Label("The values in the whole file", colour="muted")
        if current_theme().dark:
            # The style outlines a tick box in a darker shade of the window's colour.
            palette = QPalette()
            palette.setColor(QPalette.ColorRole.Window, current_theme().colour("muted"))
            for view in (self._values_view, self._form.columns_view):
                view.setPalette(palette)
            self._values_view.horizontalHeader().setPalette(self.palette())
        self._bar.setFixedSize(px(160), px(8))
        foot = QHBoxLayout()
        foot.addWidget(self._bar)
        foot.addWidget(buttons, 1)
        grid = QGridLayout(self)
        grid.setContentsMargins(px(16), px(14), px(16), px(14))
        grid.setHorizontalSpacing(px(16))
        grid.addWidget(self._form, 1, 0, 3, 1)
        right = (self._cells_title, self._cells_view, self._values_title, self._values_view)
        for row, widget in enumerate(right):
            grid.addWidget(widget, row, 1)
        grid.addWidget(self._outcome, 4, 0, 1, 2)
        grid.addWidget(self._answers, 5, 0, 1, 2)
        grid.addWidget(self._notes, 6, 0, 1, 2)
        grid.addWidget(self._reliability, 7, 0, 1, 2)
        grid.addLayout(foot, 8, 0, 1, 2)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(1, 1)
        screen = self.screen().availableSize()
        self.resize(min(px(1160), screen.width() - 40), min(px(620), screen.height() - 80))

    def _read(self) -> None:
        open_book, choices = self._open_book, self._form.choices

        def work(progress: Progress) -> Preview:
            try:
                book = open_book(choices.encoding, choices.separator, choices.quotes)
                return preview(book, choices, progress)
            except InputError as error:
                return Preview(problem=error.with_traceback(None))

        self.job.start(work)

    def _pick_by_name(self, cell: QModelIndex) -> None:
        if cell.row() + 1 == self.found.header_row:
            self._form.pick_column(cell.column())

    def _show_progress(self) -> None:
        is_ready = self.found.data is not None and self._reliability.answer is not None
        self._import.setEnabled(is_ready and not self.job.is_busy)
        self._bar.setVisible(self.job.is_busy)
        # Until there is a share to show, the bar just keeps moving.
        self._bar.setMaximum(100 if self.job.share else 0)
        self._bar.setValue(round(100 * self.job.share))

    def _say(self, sentence: str, is_problem: bool) -> None:
        self._outcome.colour = "error" if is_problem else "text"
        self._outcome.restyle(current_theme())
        self._outcome.setText(sentence)

    def _show(self, found: Preview) -> None:
        is_first, self.found = not self.found.sheet_names, found
        self._form.show_preview(found)
        self._cells.show(found)
        self._values.show(found)
        rows = self._cells.rowCount()
        lines = min(max(len(found.values), 3), 6) + 1
        self._values_view.setFixedHeight(current_theme().px(23) * lines + 2)
        for widget in (self._values_title, self._values_view):
            widget.setVisible(bool(found.values))
        shown = f"The first {rows:,} rows" if rows > 100 else "The first rows"
        self._cells_title.setText(f"{shown}. Click a column’s heading to read it." if rows else "")
        for column in range(min(self._cells.columnCount(), _FITTED_COLUMNS)):
            self._cells_view.resizeColumnToContents(column)
        if found.chosen and rows:
            top = max(self._cells_view.rowAt(0), 0)
            self._cells_view.scrollTo(self._cells.index(top, found.chosen[0].index))
        self._say(outcome_sentence(found), found.problem is not None)
        self._answers.offer(_offers(found, self._form.choices))
        self._notes.setText(" ".join(found.notes))
        self._reliability.setVisible(found.data is not None)
        self._reliability.show_for(found.items)
        if is_first and found.sheet_names:
            self._focus_on_next_step()

    def _focus_on_next_step(self) -> None:
        unsettled = [row for row, value in enumerate(self.found.values) if value.meaning is None]
        if self.found.data:
            self._import.setFocus()
        elif unsettled:
            tick = self._values.index(unsettled[0], ValuesModel.FIRST_TICK)
            self._values_view.setCurrentIndex(tick)
            self._values_view.setFocus()
        elif not self._answers.isHidden():
            self._answers.buttons[0].setFocus()
        else:
            self._form.focus_on_question()

    def accept(self) -> None:
        if not (self._import.isEnabled() and (reliability := self._reliability.answer)):
            return
        items = self.found.items
        changes: dict[str, object] = {"items.counts": items} if items else {"data": self.found.data}
        changes["noise"] = reliability.noise
        if items:
            changes |= reliability.item_settings(by_rater="rater" in self.found.named)
            changes["items.view"] = "items"
        try:
            self._document.end_lesson()  # Data belong to the user's own work, not to a lesson.
            changes = {**changes, **forget_example(self._document.scenario)}
            self._document.edit(changes, f"import of {self._name}")
        except InputError as error:
            self._say(str(error), is_problem=True)
            return
        if isinstance(window := self.parent(), PageWindow):
            if items or window.page_name not in _PAGES_ON_DATA:
                window.show_page("items" if items else "denoising")
            window.notify(f"Imported {outcome_sentence(self.found)} {reliability.sentence}")
        super().accept()

"""Edits a draft: its title, its steps in order, the step that is chosen, and its recap."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QVBoxLayout, QWidget

from noisycoin.gui.editors.controls import button
from noisycoin.gui.jobs import Job
from noisycoin.gui.pages.window import PageWindow
from noisycoin.gui.teaching.lessons.parts import ScrollColumn, paragraph, small_button
from noisycoin.gui.theme import Theme, current_theme
from noisycoin.gui.widgets.dialogs import Button, ask, complain
from noisycoin.gui.widgets.panel import stacked
from noisycoin.gui.widgets.typing_in import finish_typing
from noisycoin.model.blocks.scenario import PageName, Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.teaching.lessons.draft import Draft
from noisycoin.model.teaching.lessons.quoting import quotable_numbers

from .fields import TextField, captioned
from .step_form import StepForm

_HOW = "Set the page as your class should see it, then add it as a step."


class DraftEditor(QWidget):
    changed = Signal()

    def __init__(self, window: PageWindow) -> None:
        super().__init__()
        self._window, self._document, self.draft = window, window.document, Draft()
        self._own_page: PageName | None = None
        self._title = TextField("title", "The lesson's title")
        self._summary = TextField("summary", "A line for the list of lessons")
        self._recap = TextField("recap", "The points to take away, one to a line", 2)
        self._steps = QListWidget()
        self._steps.setObjectName("builder:steps")
        self._steps.setAccessibleName("The steps")
        self._steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.form, self.numbers = StepForm(window), Job(self)
        self._lay_out()
        for field in (self._title, self._summary, self._recap):
            field.edited.connect(self._store_lesson)
        self._steps.currentRowChanged.connect(self.show_step)
        self.form.edited.connect(self._store_step)
        self.form.capture_wanted.connect(self._capture)
        self.form.show_wanted.connect(self._show_page)
        self.numbers.result.connect(self.form.offer_numbers)
        self._document.lesson_ended.connect(self._return_to_own_page)

    def _lay_out(self) -> None:
        self._how = paragraph("how", 1, "muted")
        self._how.setText(_HOW)
        self._up = small_button("▲", "Move this step up", "builder:up")
        self._down = small_button("▼", "Move this step down", "builder:down")
        self._delete = small_button("Delete", "Delete this step", "builder:delete")
        self._up.clicked.connect(partial(self._move, -1))
        self._down.clicked.connect(partial(self._move, 1))
        self._delete.clicked.connect(self._remove)
        row = QHBoxLayout()
        row.setSpacing(2)
        row.addWidget(
            button("Add as a step", "Add this page as a step", self._add, "builder:add"), 1
        )
        for each in (self._up, self._down, self._delete):
            row.addWidget(each)
        self._scroller = ScrollColumn(spacing=8)
        whole = captioned("The whole lesson", stacked(self._summary, self._recap))
        self._scroller.add(self._how, self.form, whole)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._title)
        column.addWidget(self._steps)
        column.addLayout(row)
        column.addWidget(self._scroller, 1)

    def restyle(self, theme: Theme) -> None:
        rows = min(max(len(self.draft), 1), 4)
        self._steps.setFixedHeight(rows * max(self._steps.sizeHintForRow(0), theme.px(16)) + 6)

    @property
    def index(self) -> int:
        """Of the chosen step, or -1."""
        return self._steps.currentRow()

    def load(self, draft: Draft) -> None:
        self.draft, values = draft, draft.values(None)
        self._title.load(values.get("title", ""))
        self._summary.load(values.get("summary", ""))
        self._recap.load("\n".join(" ".join(point.split()) for point in values.get("recap", ())))
        self._list_steps(0)
        self._title.setFocus()

    def _name_of(self, index: int) -> str:
        return f"{index + 1}.  {' '.join(self.draft.values(index).get('title', '').split())}"

    def _list_steps(self, chosen: int) -> None:
        self._steps.blockSignals(True)
        self._steps.clear()
        self._steps.addItems([self._name_of(index) for index in range(len(self.draft))])
        self._steps.setCurrentRow(min(chosen, len(self.draft) - 1))
        self._steps.blockSignals(False)
        self.restyle(current_theme())
        self.show_step()
        self.changed.emit()

    def show_step(self) -> None:
        index = self.index
        for widget in (self._steps, self.form):
            widget.setVisible(index >= 0)
        self._how.setVisible(index < 0)
        self._up.setEnabled(index > 0)
        self._down.setEnabled(0 <= index < len(self.draft) - 1)
        self._delete.setEnabled(index >= 0)
        if index >= 0:
            self._show_page(answered=False)
            self.form.load(self.draft.values(index))
            self._scroller.verticalScrollBar().setValue(0)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            complain(self._window, "Lesson builder", str(error))

    def _on_show(self) -> Scenario:
        finish_typing(self._window)
        return replace(self._document.played, page=self._window.page_name)

    def _show_page(self, answered: bool) -> None:
        """The user's own work is set aside for it, as for any lesson."""
        with self._explaining():
            scenario = self.draft.scenario(self.index, answered=answered)
            self._own_page = self._own_page or self._window.page_name
            finish_typing(self._window)
            self._document.restart()
            self._document.begin_lesson(scenario)
            self._window.show_page(scenario.page)
            self._offer_numbers()

    def _offer_numbers(self) -> None:
        scenario = self.draft.scenario(self.index, answered=True)
        self.numbers.start(lambda _: quotable_numbers(scenario))

    def _return_to_own_page(self) -> None:
        if page := self._own_page:
            self._own_page = None
            self._window.show_page(page)

    def _note_stored(self, scenario: Scenario) -> None:
        if self._document.in_lesson:
            self._document.mark_copied(scenario)

    def _add(self) -> None:
        with self._explaining():
            scenario, index = self._on_show(), self.index + 1
            self.draft.add_step(index, "New step", scenario)
            self._note_stored(self.draft.scenario(index))
            self._list_steps(index)
            self.form.start_typing()

    def _capture(self, answered: bool) -> None:
        with self._explaining():
            self.draft.capture(self.index, self._on_show(), answered=answered)
            self._note_stored(self.draft.scenario(self.index, answered=answered))
            self.changed.emit()
            if not answered:
                self.form.load(self.draft.values(self.index))
            self._offer_numbers()
            part = "answer" if answered else "step"
            self._window.notify(f"The {part} now shows this page.")

    def _move(self, by: int, _: bool = False) -> None:
        self.draft.move_step(self.index, self.index + by)
        self._list_steps(self.index + by)

    def _remove(self) -> None:
        question = f"Delete step {self._name_of(self.index)}?"
        if ask(self._window, "Delete the step", question, Button.No, Button.Yes) == Button.Yes:
            self.draft.remove_step(self.index)
            self._list_steps(self.index)

    def _store_step(self, values: dict[str, object]) -> None:
        self.draft.put(self.index, values)
        self._steps.item(self.index).setText(self._name_of(self.index))
        self.changed.emit()

    def _store_lesson(self) -> None:
        recap = [line for line in self._recap.toPlainText().split("\n") if line.strip()]
        title, summary = (" ".join(f.toPlainText().split()) for f in (self._title, self._summary))
        self.draft.put(None, {"title": title, "summary": summary, "recap": recap})
        self.changed.emit()

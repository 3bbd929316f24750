"""The editors of a survey's results, and of the questions that are asked of it."""

import re
from collections.abc import Callable
from itertools import count

from msgspec.structs import asdict
from PySide6.QtWidgets import QHeaderView, QLineEdit, QWidget

from noisycoin.gui.document import Document
from noisycoin.gui.editors.binding import Binding
from noisycoin.gui.editors.controls import Choice, Editor, NumberRow, button
from noisycoin.gui.editors.rows import RowsEditor
from noisycoin.gui.widgets.labels import Label
from noisycoin.gui.widgets.panel import side_by_side, stacked
from noisycoin.model.blocks.paths import Changes, parameter, value_at
from noisycoin.model.blocks.prevalence import MAX_ROWS, Gold, SurveyRow
from noisycoin.model.blocks.scenario import MAX_TITLE, Scenario
from noisycoin.model.pages.prevalence.analysis import chosen_groups
from noisycoin.model.pages.prevalence.provenance import example_on_show, leaving_example

from .importing import import_survey, paste_survey

_ROWS = "prevalence.rows"


def _names(scenario: Scenario) -> list[str]:
    block = scenario.prevalence
    return list(dict.fromkeys(row.name for row in block.rows)) if block.source == "survey" else [""]


def _shown_row(scenario: Scenario) -> int:
    """The place of the first row, with the smallest pools, of the group on show."""
    rows, names = scenario.prevalence.rows, _names(scenario)
    name = names[chosen_groups(scenario.prevalence, len(names))[0]]
    return min(range(len(rows)), key=lambda i: (rows[i].name != name, rows[i].pool_size))


def _cell(path: str) -> Binding:
    """A number in the row on show."""

    def write(scenario: Scenario, value: int) -> Changes:
        rows, place = list[object](scenario.prevalence.rows), _shown_row(scenario)
        old = scenario.prevalence.rows[place]
        row = asdict(old) | {"gold": asdict(old.gold)}
        (row["gold"] if "." in path else row)[path.rpartition(".")[2]] = value
        if path == "tested" and example_on_show(scenario.prevalence):
            # The example's count, which is typed over next, must not bar a smaller survey.
            row["positive"] = min(old.positive, value)
        rows[place] = row
        return leaving_example(scenario, {_ROWS: rows})

    def read(scenario: Scenario) -> object:
        return value_at(scenario.prevalence.rows[_shown_row(scenario)], path)

    return Binding(f"prevalence.{path}", parameter(path, SurveyRow), read, write)


def _new_row(rows: tuple[SurveyRow, ...]) -> SurveyRow:
    taken = {row.name for row in rows}
    return SurveyRow(
        next(name for n in count(len(taken) + 1) if (name := f"Group {n}") not in taken), 0, 0
    )


def _without_key(message: str) -> str:
    """A refusal with no scenario key in front, since it is shown beside the control."""
    cause = re.sub(r"^prevalence\S*: ", "", message)
    return cause[:1].upper() + cause[1:]


class _Number(NumberRow):
    def refuse(self, message: str) -> None:
        super().refuse(_without_key(message))


class _Table(RowsEditor):
    def write(self, rows: list[object]) -> None:
        self.attempt(lambda scenario: leaving_example(scenario, {_ROWS: rows}))

    def refuse(self, message: str) -> None:
        super().refuse(_without_key(message))


class Only(Editor):
    """Holds an editor for one source of data, and builds it when that is first chosen."""

    def __init__(self, document: Document, source: str, make: Callable[[], QWidget]) -> None:
        super().__init__(document)
        self._source, self._make = source, make
        self._made: QWidget | None = None
        self.follow("prevalence")

    def sync(self, scenario: Scenario) -> None:
        is_wanted = scenario.prevalence.source == self._source
        if is_wanted and self._made is None:
            self._made = self._make()
            self.row.addWidget(self._made)
        if self._made is not None:
            self._made.setHidden(not is_wanted)


class SurveyEditor(Editor):
    """Sliders for a single row, and a table for several."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        tested = _cell("tested")
        self._sliders = stacked(
            _Number(document, tested),
            _Number(document, _cell("positive"), span=lambda s: (0, tested.read(s))),
            _Number(document, _cell("pool_size").but(label="Pool size")),
        )
        keys = ("name", "tested", "positive", "pool_size")
        self._table = _Table(document, _ROWS, SurveyRow, _new_row, most=MAX_ROWS, keys=keys)
        for column in range(1, len(keys)):
            header = self._table.table.horizontalHeader()
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.ResizeToContents)
        self._add = button("Add group", "Add a second group", self._add_group, "prevalence:add")
        paste = button(
            "Paste…", "Paste a table of results", lambda: paste_survey(self), "prevalence:paste"
        )
        read = button(
            "Import…", "Read results from a file", lambda: import_survey(self), "prevalence:import"
        )
        self.row.addWidget(
            stacked(self._sliders, self._table, side_by_side(self._add, paste, read))
        )
        self.follow("prevalence")

    def _add_group(self) -> None:
        rows = self.document.scenario.prevalence.rows
        changes = {_ROWS: (*rows, _new_row(rows)), "prevalence.view": "groups"}
        self.attempt(lambda scenario: leaving_example(scenario, changes), "new group")

    def sync(self, scenario: Scenario) -> None:
        block = scenario.prevalence
        is_table = len(block.rows) > 1 or block.view == "groups"
        self._sliders.setHidden(is_table or block.source != "survey")
        self._table.setHidden(not is_table or block.source != "survey")
        self._add.setHidden(is_table or block.source != "survey")


class GroupChoice(Choice):
    """Chooses the group on show, or the one that the Groups view compares with it."""

    def __init__(self, document: Document, path: str) -> None:
        self._is_second, self._names = path.endswith("versus"), [""]
        super().__init__(document, path, {})

    def _choose(self, index: int) -> None:
        self.write(index)

    def sync(self, scenario: Scenario) -> None:
        block, names = scenario.prevalence, _names(scenario)
        if names != self._names:
            self._names = names
            self.box.clear()
            self.box.addItems(names)
        self.box.setCurrentIndex(chosen_groups(block, len(names))[self._is_second])
        is_wanted = len(names) > 1 and (block.view == "groups" or not self._is_second)
        for part in (self._label, self.box):
            if part is not None:
                part.setHidden(not is_wanted)


def gold_editor(document: Document) -> QWidget:
    words = "Of those tested in the group on show, the ones whose truth is also known."

    def make() -> QWidget:
        return stacked(
            *(_Number(document, _cell(f"gold.{k}"), slider=False) for k in Gold.__struct_fields__)
        )

    return stacked(
        Label(words, colour="muted", size=0.92, wrap=True), Only(document, "survey", make)
    )


class TitleField(Editor):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.field = QLineEdit(placeholderText="Title of the report", maxLength=MAX_TITLE)
        self.field.setObjectName("title")
        self.field.setAccessibleName("The title of the report")
        self.field.editingFinished.connect(self._commit)
        self.row.addWidget(self.field)
        self.follow("title")

    def _commit(self) -> None:
        self.attempt(lambda _: {"title": self.field.text().strip()}, "change of title")

    def sync(self, scenario: Scenario) -> None:
        self.field.setText(scenario.title)

"""Pasting or importing a survey: the user says what each column is, and sees what is read."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from msgspec.structs import asdict
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
)

from noisycoin.gui.editors.controls import ComboBox, Editor
from noisycoin.gui.jobs import Job
from noisycoin.gui.widgets.dialogs import choose_to_open
from noisycoin.gui.widgets.labels import Label
from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.paths import Changes
from noisycoin.model.blocks.prevalence import SurveyRow
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import read_bytes
from noisycoin.model.files.examples import forget_example
from noisycoin.model.files.tables import headings
from noisycoin.model.files.tables.choices import Answer, Choices, Question
from noisycoin.model.files.tables.column import Column
from noisycoin.model.files.tables.importing import Preview, book_of_bytes, preview
from noisycoin.model.files.tables.sheets import MAX_MEGABYTES
from noisycoin.model.files.tables.survey import survey_rows
from noisycoin.model.pages.prevalence import words
from noisycoin.model.pages.prevalence.provenance import example_on_show, rates_of_example
from noisycoin.model.prevalence.survey import Survey, shown_by_gold
from noisycoin.model.progress import Progress

_NUMBER = r"((n|no\.?|number)( of)? )?"
_ROLES = {
    "group": (
        "Group",
        r"group|site|arm|name|student|herd|farm|region|clinic|ward|village|district",
    ),
    "tested": ("Number tested", _NUMBER + r"(tested|sampled|examined)|n|total|tosses|trials|pools"),
    "positive": ("Number positive", _NUMBER + r"(positives?|pos)|heads|successes|cases"),
    "column": ("Or each row's result", headings.RESULT.pattern),
    "count": ("Times that row occurs", r"n|count|freq|frequency"),
    "pool-size": ("Pool size", r"pool ?size|size of pool"),
    "gold": ("Truth, where known", headings.ANSWER_KEY.pattern),
}
"""Each role's label, and the headings for which it is offered at first."""
_LISTED = 200
_FILES = "Tables (*.csv *.tsv *.txt *.xlsx *.xls *.ods);;All files (*)"

_Read = tuple[Preview, tuple[SurveyRow, ...]]


def _suggested(columns: list[Column]) -> dict[str, str]:
    found = {
        role: column.position
        for role, (_, pattern) in _ROLES.items()
        for column in reversed(columns)
        if re.fullmatch(pattern, headings.plain(column.name))
    }
    unwanted = (
        ("column", "count") if {"tested", "positive"} <= set(found) else ("tested", "positive")
    )
    return {role: position for role, position in found.items() if role not in unwanted}


def _read(content: bytes, choices: Choices, progress: Progress) -> _Read:
    found = Preview()
    try:
        found = preview(book_of_bytes(content, choices), choices, progress)
        return found, survey_rows(found.readings, choices.meanings) if found.readings else ()
    except InputError as error:
        found.problem = error.with_traceback(None)
        return found, ()


class SurveyDialog(QDialog):
    def __init__(self, editor: Editor, title: str, content: bytes) -> None:
        super().__init__(editor)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self._editor, self._content, self._choices = editor, content, Choices()
        self._rows: tuple[SurveyRow, ...] = ()
        self._has_suggested = False
        self._answers: list[QPushButton] = []
        self._job = Job(self)
        self._job.result.connect(self._show)
        form, self._answer_list, beside = QFormLayout(), QVBoxLayout(), QHBoxLayout()
        self.boxes = {role: ComboBox(label, ["none"]) for role, (label, _) in _ROLES.items()}
        for role, box in self.boxes.items():
            box.setMinimumContentsLength(14)
            box.activated.connect(self._choose)
            form.addRow(Label(_ROLES[role][0]), box)
        self.listing = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.listing.setAccessibleName("The groups that were read")
        self.message = Label("Reading…", wrap=True)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        buttons.accepted.connect(self._use)
        buttons.rejected.connect(self.reject)
        self.use = buttons.button(kinds.Ok)
        self.use.setText("Use these results")
        beside.addLayout(form)
        beside.addWidget(self.listing, 1)
        column = QVBoxLayout(self)
        column.addLayout(beside, 1)
        column.addWidget(self.message)
        column.addLayout(self._answer_list)
        column.addWidget(buttons)
        self.finished.connect(self._job.cancel)
        self.resize(720, 380)
        self._start(self._choices)

    def _start(self, choices: Choices) -> None:
        self._choices = choices
        self.use.setEnabled(False)
        self._job.start(partial(_read, self._content, choices))

    def _assign(self, roles: dict[str, str]) -> None:
        columns, counts = (
            tuple(filter(None, [roles.pop(role, "")])) for role in ("column", "count")
        )
        self._start(replace(self._choices, named=roles, columns=columns, counts=counts))

    def _choose(self) -> None:
        self._assign(
            {role: box.currentData() for role, box in self.boxes.items() if box.currentData()}
        )

    def _answer(self, answer: Answer) -> None:
        self._start(answer.applied_to(self._choices))

    def _show(self, read: _Read) -> None:
        found, self._rows = read
        if found.columns and not self._has_suggested:
            self._has_suggested = True
            if roles := _suggested(found.columns):
                self._assign(roles)
                return
        taken = {role: [column] for role, column in found.named.items()}
        taken |= {"column": found.chosen, "count": found.counts}
        for role, box in self.boxes.items():
            box.clear()
            box.addItem("none")
            for column in found.columns:
                box.addItem(column.name or f"column {column.index + 1}", column.position)
            box.setCurrentIndex(next((found.columns.index(c) + 1 for c in taken.get(role, ())), 0))
        while self._answers:
            self._answers.pop().deleteLater()
        problem = found.problem
        for answer in problem.answers[:4] if isinstance(problem, Question) else ():
            self._answers.append(QPushButton(answer.label.replace("&", "&&"), autoDefault=False))
            self._answers[-1].clicked.connect(lambda _=False, answer=answer: self._answer(answer))
            self._answer_list.addWidget(self._answers[-1])
        self.use.setEnabled(bool(self._rows))
        if not self._rows:
            self.listing.clear()
            self.message.setText(f"Not read yet: {getattr(problem, 'cause', problem)}.")
            return
        survey = Survey(Prior(), Noise(0, 0), self._rows)
        lines = [f"{group.name}: {words.counts_words(group)}" for group in survey.groups[:_LISTED]]
        self.listing.setPlainText("\n".join(lines + ["…"] * (len(survey.groups) > _LISTED)))
        missing = found.data.missing if found.data else 0
        notes = [f"Missing results are left out: {missing:,}."] * bool(missing) + found.notes
        notes.append(
            "The test's rates will be learned from that subset."
            if all(shown_by_gold(self._rows).values())
            else "Next, give this test's own sensitivity and specificity."
        )
        self.message.setText(" ".join(words.data_lines(survey) + notes))

    def _changes(self, scenario: Scenario) -> Changes:
        """Rates that the user set stay. An example's are another test's, so they go."""
        block, noise = scenario.prevalence, asdict(Survey.of(scenario).stated)
        if block.source == "shared" and scenario.noise == Scenario().noise:
            noise = dict.fromkeys(noise, UncertainRate())
        for key in rates_of_example(block, example_on_show(block) or block.rates_from):
            noise[key] = UncertainRate()
        view = "groups" if len({row.name for row in self._rows}) > 1 else "estimate"
        fresh = {"source": "survey", "rows": self._rows, "noise": noise, "group": 0, "versus": 1}
        fresh |= {"view": view, "rates_from": ""}
        return {"prevalence": asdict(block) | fresh} | forget_example(scenario)

    def _use(self) -> None:
        self._editor.attempt(self._changes, "import of a survey")
        self.accept()


def _open(editor: Editor, title: str, content: Callable[[], bytes]) -> None:
    try:
        SurveyDialog(editor, title, content()).open()
    except InputError as error:
        editor.refuse(str(error))


def paste_survey(editor: Editor) -> None:
    if text := QApplication.clipboard().text().strip("\r\n"):
        _open(editor, "Paste a survey", lambda: text.encode(errors="replace"))
    else:
        editor.refuse("Copy a table first, with a row for each group or each subject.")


def import_survey(editor: Editor) -> None:
    if path := choose_to_open(editor, "Import a survey", _FILES):
        _open(editor, f"Import {path.name}", lambda: read_bytes(path, MAX_MEGABYTES))

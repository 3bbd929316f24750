"""Asks how many sheets, on which topics, and where they go."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QProgressBar,
    QVBoxLayout,
    QWidget,
)

from noisycoin.gui.editors.controls import button
from noisycoin.gui.editors.number_field import NumberField
from noisycoin.gui.jobs import Job
from noisycoin.gui.theme import ColourRole, current_theme
from noisycoin.gui.widgets.dialogs import Button, ask, choose_to_save
from noisycoin.gui.widgets.labels import Label
from noisycoin.gui.widgets.panel import stacked
from noisycoin.model.blocks.paths import Parameter, parameter
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import write_bytes
from noisycoin.model.progress import Progress, stage
from noisycoin.model.teaching.exercises.sheets import MAX_SHEETS, ExerciseSheet, make_sheets
from noisycoin.model.teaching.exercises.topics import TOPICS
from noisycoin.model.text import formatting

from .plots import Plots
from .printing import key_pdf, plots_for, sheets_pdf

_COUNT = Parameter("Sheets", "How many sheets: one for each student", 1, MAX_SHEETS, whole=True)
_SEED = replace(parameter("one_toss.seed"), description="The same seed gives the same sheets")
_INTRODUCTION = (
    "Each student gets the same problems with different numbers. The answer key, with workings, "
    "is saved beside the sheets as a second PDF. Only the key shows the seed."
)


def _key_path(path: Path) -> Path:
    return path.with_name(f"{path.stem}-key.pdf")


def _pdfs(
    sheets: Sequence[ExerciseSheet], plots: Plots, seed: int, progress: Progress
) -> tuple[bytes, bytes]:
    return (
        sheets_pdf(sheets, plots, stage(progress, 0.6, 0.8)),
        key_pdf(sheets, seed, stage(progress, 0.8, 1)),
    )


class ExerciseDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Exercise sheets")
        self._path = Path()
        self._count = self._field(_COUNT, "count", 30)
        self._seed = self._field(_SEED, "seed", random.randrange(10**5, 10**6))
        self._topics = {name: QCheckBox(topic.title) for name, topic in TOPICS.items()}
        for name, box in self._topics.items():
            box.setObjectName(f"exercises:{name}")
            box.setChecked(True)
        self._note = Label(wrap=True)
        self._note.setObjectName("exercises:note")
        self._bar = QProgressBar(textVisible=False, maximum=100)
        self._bar.hide()
        self._bar.setAccessibleName("Progress")
        self._save = button("Save…", "Save the sheets and the key", self._start, "exercises:save")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.addButton(self._save, QDialogButtonBox.ButtonRole.ActionRole)
        buttons.rejected.connect(self.reject)
        self._form = QWidget()
        form = QFormLayout(self._form)
        form.addRow("S&heets", self._count)
        form.addRow("S&eed", self._seed)
        form.addRow("Topics", stacked(*self._topics.values()))
        column = QVBoxLayout(self)
        for widget in (Label(_INTRODUCTION, wrap=True), self._form, self._note, self._bar, buttons):
            column.addWidget(widget)
        self._save.setDefault(True)
        self._note.setMinimumHeight(2 * self._note.fontMetrics().lineSpacing())
        self.setMinimumWidth(current_theme().px(440))
        self._job = Job(self)
        self._job.progressed.connect(self._show_progress)
        self._job.refused.connect(self._refuse)
        self._job.result.connect(self._go_on)
        self.finished.connect(self._job.cancel)

    def _field(self, declared: Parameter, name: str, value: int) -> NumberField:
        field = NumberField(declared)
        field.setObjectName(f"exercises:{name}")
        field.setValue(value)
        field.refused.connect(self._refuse)
        field.valueChanged.connect(lambda: self._refuse(""))
        return field

    def _say(self, text: str, colour: ColourRole) -> None:
        self._note.colour = colour
        self._note.restyle(current_theme())
        self._note.setText(text)

    def _refuse(self, message: str) -> None:
        self._say(message, "error")

    def _may_write_key(self, key: Path) -> bool:
        """The file dialog has asked about the sheets' file, but knows nothing of the key's."""
        question = f"{key.name} exists. Replace it with the new answer key?"
        return not key.exists() or Button.Yes == ask(
            self, "Replace the key?", question, Button.No, Button.Yes
        )

    def _start(self) -> None:
        topics = [name for name, box in self._topics.items() if box.isChecked()]
        if not topics:
            self._refuse("Choose at least one topic.")
            return
        path = choose_to_save(self, "Save the sheets", "exercises.pdf", {"pdf": "PDF"})
        if path and self._may_write_key(_key_path(path)):
            self._path = path
            self._say("Setting the problems…", "muted")
            count, seed = round(self._count.value()), round(self._seed.value())
            self._job.start(lambda done: make_sheets(count, seed, topics, stage(done, 0, 0.6)))

    def _go_on(self, result: list[ExerciseSheet] | tuple[bytes, bytes]) -> None:
        """The plots are drawn on this thread, between setting the problems and printing them."""
        if isinstance(result, list):
            self._job.start(partial(_pdfs, result, plots_for(result), round(self._seed.value())))
        else:
            self._write(result)

    def _show_progress(self) -> None:
        self._bar.setVisible(self._job.is_busy)
        self._bar.setValue(round(100 * self._job.share))
        for widget in (self._form, self._save):
            widget.setEnabled(not self._job.is_busy)

    def _write(self, pdfs: tuple[bytes, bytes]) -> None:
        key = _key_path(self._path)
        try:
            write_bytes(self._path, pdfs[0])
        except InputError as error:
            self._refuse(str(error))
            return
        try:
            write_bytes(key, pdfs[1])
        except InputError as error:
            self._refuse(f"The sheets were saved, but not their key. {error}")
            return
        sheets = formatting.counted(round(self._count.value()), "sheet")
        self._say(f"Saved {sheets} as {self._path.name}, and the key as {key.name}.", "green")

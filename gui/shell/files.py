"""Opening, pasting and saving, without ever losing work."""

import re
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from noisycoin.gui.pages.window import PageWindow
from noisycoin.gui.widgets.dialogs import (
    DATA_PATTERNS,
    Button,
    ask,
    choose_to_open,
    choose_to_save,
    complain,
)
from noisycoin.gui.widgets.typing_in import finish_typing
from noisycoin.model.blocks.own_work import has_own_readings
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.files.scenario_file import is_scenario_file, load_scenario, save_scenario

from .actions import open_lesson_file
from .recent_files import add_to_recent
from .recovery import Recovery, RecoveryFile

_LONGEST_QUICK_PASTE = 100_000
_TOSSES = re.compile(r"(?:heads?|tails?|[ht\W])*+", re.IGNORECASE)
_CELLS_OR_WORDS = re.compile(r"[\n\t]|[^\W\d]")
_LESSON_FILE = "lesson.json"
_OPENABLE = f"Scenarios and data (*.json {DATA_PATTERNS} *.toml)"


def _stamp_of(path: Path) -> tuple[int, int] | None:
    try:
        return path.stat().st_mtime_ns, path.stat().st_size
    except OSError:
        return None


class Files(QObject):
    def __init__(self, window: PageWindow) -> None:
        super().__init__(window)
        self._window, self._document = window, window.document
        self.recovery = Recovery(window.document, lambda: window.page_name)
        self.recovery.failed.connect(self._warn_of_no_recovery)
        self._stamp: tuple[int, int] | None = None
        """The open file's time and size when this window last read or wrote it."""

    def may_discard(self) -> bool:
        """Whether the open work may go. The user is asked, and may save it, if it has changed."""
        finish_typing(self._window)
        for edit in self._document.unsaved_lesson_edits:
            what = "the changes that you made"
            if has_own_readings(edit):
                what = f"the readings (N = {edit.data.trials:,}) that you entered"
            if not self._ask_to_save(
                f"Save {what} during a lesson?", partial(self._save_copy, edit)
            ):
                return False
        question = "Save the changes to this scenario?"
        return self._document.unsaved_work is None or self._ask_to_save(question, self._save_own)

    def _ask_to_save(self, question: str, save: Callable[[], bool]) -> bool:
        """Asks about one piece of unsaved work. True once it is saved or given up."""
        choices = Button.Save, Button.Discard, Button.Cancel
        answer = ask(self._window, "Unsaved changes", question, *choices)
        return save() if answer == Button.Save else answer == Button.Discard

    def _save_own(self) -> bool:
        self._document.end_lesson()
        return self.save()

    def start_from(self, scenario: Scenario) -> bool:
        """Opens a scenario untitled, so that saving it overwrites nothing. False if cancelled."""
        if not self.may_discard():
            return False
        self._document.load(scenario, None)
        self._window.show_page(scenario.page)
        return True

    def choose_and_open(self) -> None:
        if path := choose_to_open(self._window, "Open a scenario or data", _OPENABLE):
            self.open(path)

    def open_soon(self, path: Path) -> None:
        """Lets a drop end before any dialog opens."""
        QTimer.singleShot(0, self, lambda: self.open(path))

    def open(self, path: Path) -> None:
        if path.suffix.lower() == ".toml":
            open_lesson_file(self._window, path)
            return
        if not is_scenario_file(path):
            self.import_data(path)
            return
        try:
            # Read before asking, so that a bad file costs no question. Read again after, since
            # the answer may have been to save over this very file.
            load_scenario(path)
            if not self.may_discard():
                return
            scenario = load_scenario(path)
        except InputError as error:
            complain(self._window, "The scenario was not opened", str(error))
            return
        self._document.load(scenario, path.resolve())
        self._stamp = _stamp_of(path)
        self._window.show_page(scenario.page)
        add_to_recent(path)

    def import_data(self, path: Path) -> None:
        """Opens a data file's preview: as items on the Items page, and else as readings."""
        from noisycoin.gui.importing import import_file

        import_file(self._window, self._document, path, as_items=self._window.page_name == "items")
        add_to_recent(path)

    def paste(self) -> None:
        """Replaces the readings with the clipboard's. Anything unclear goes to the preview."""
        from noisycoin.model.files.examples import forget_example
        from noisycoin.model.files.tables.tape import parse_tape
        from noisycoin.model.items.reliability import reliability_of

        text, as_items = QApplication.clipboard().text(), self._window.page_name == "items"
        if not text.strip():
            self._window.notify("There is no text to paste.")
            return
        try:
            if not as_items and len(text) <= _LONGEST_QUICK_PASTE:
                data, note = parse_tape(text), ""
                self._document.end_lesson()  # Data belong to the user's own work, not to a lesson.
                changes = {"data": data} | forget_example(self._document.scenario)
                # The opening example's error rates say nothing about pasted results.
                is_results = _CELLS_OR_WORDS.search(text.strip()) and not _TOSSES.fullmatch(text)
                if is_results and self._document.scenario.noise == Scenario().noise:
                    changes["noise"] = (face_value := reliability_of({}, None)).noise
                    note = f" {face_value.sentence}"
                self._document.edit(changes, "paste")
                counts = (
                    f"{data.trials:,} readings: {data.successes:,} ones, {data.missing:,} missing"
                )
                self._window.notify(f"Pasted {counts}.{note}")
                return
        except InputError as error:
            self._window.notify(str(error))
        from noisycoin.gui.importing import import_text

        import_text(self._window, self._document, text, as_items=as_items)

    def save(self) -> bool:
        path = self._document.path
        if path is None or self._document.in_lesson:
            return self.save_as()
        if path.is_file() and _stamp_of(path) != self._stamp:
            question = f"Something else has changed {path.name} since it was opened. Replace it?"
            if (
                ask(self._window, "The file has changed", question, Button.No, Button.Yes)
                != Button.Yes
            ):
                return False
        return self.save_to(path)

    def save_as(self) -> bool:
        name = self._document.path.name if self._document.path else "scenario.json"
        path = self._choose_path(_LESSON_FILE if self._document.in_lesson else name)
        return bool(path and self.save_to(path))

    def save_to(self, path: Path) -> bool:
        """Saves the scenario on show. A lesson's is a copy, and the open file stays as it was."""
        finish_typing(self._window)
        document = self._document
        if not self._write(path, replace(document.scenario, page=self._window.page_name)):
            return False
        if document.in_lesson:
            document.mark_copied(document.scenario)
        else:
            document.mark_saved(path.resolve())
            self._stamp = _stamp_of(path)
        return True

    def _save_copy(self, scenario: Scenario) -> bool:
        path = self._choose_path(_LESSON_FILE)
        if not (path and self._write(path, scenario)):
            return False
        self._document.mark_copied(scenario)
        return True

    def _choose_path(self, name: str) -> Path | None:
        path = choose_to_save(self._window, "Save the scenario", name, {"json": "Scenarios"})
        if path and not is_scenario_file(path):
            complain(
                self._window, "Not saved", f"{path.name}: a scenario's name must end in .json."
            )
            return None
        return path

    def _write(self, path: Path, scenario: Scenario) -> bool:
        try:
            save_scenario(path, scenario)
        except InputError as error:
            complain(self._window, "The scenario was not saved", str(error))
            return False
        self._window.notify(f"Saved {path.name}.")
        add_to_recent(path)
        return True

    def offer_recovery(self) -> bool:
        """Offers back the unsaved work of windows that never closed. True if any was taken."""
        choices = Button.Open, Button.Discard, Button.Cancel
        for orphan, seconds in self.recovery.orphans():
            when = time.strftime("%d %b at %H:%M", time.localtime(seconds))
            question = f"Noisy Coin stopped with unsaved work on {when}. Open that work again?"
            answer = ask(self._window, "Unsaved work", question, *choices)
            if answer == Button.Discard:
                orphan.delete()
            else:
                return answer == Button.Open and self._recover(orphan)
        return False

    def recover_more(self) -> None:
        """The menu's action, for copies that were not taken at the start."""
        if any(self.recovery.orphans()):
            self.offer_recovery()
        else:
            self._window.notify("There is no unsaved work to recover.")

    def _recover(self, orphan: RecoveryFile) -> bool:
        try:
            scenario = load_scenario(orphan.path)
        except InputError as error:
            complain(self._window, "The work was not recovered", str(error))
            return False
        if not self.start_from(Scenario()):
            return False
        self._document.replace(scenario, "recovery")
        self._window.show_page(scenario.page)
        self.recovery.adopt(orphan)
        more = " File ▸ Recover unsaved work has more." * any(self.recovery.orphans())
        self._window.notify(f"Recovered your unsaved work.{more}")
        return True

    def _warn_of_no_recovery(self, cause: str) -> None:
        self._window.notify(f"Save your work soon: a crash would lose it. {cause}")

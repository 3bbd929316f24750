"""The open scenario, and its history."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoGroup, QUndoStack

from noisycoin.model.blocks.order import first_readings
from noisycoin.model.blocks.own_work import WITH_VIEWS, same_work
from noisycoin.model.blocks.paths import Changes, edited, parameter
from noisycoin.model.blocks.scenario import Scenario

from .lesson_edits import LessonEdits

UNDO_STEPS = 500


class _BlockNotifier(QObject):
    changed = Signal()


class _UndoStep(QUndoCommand):
    def __init__(self, document: "Document", after: Scenario, text: str) -> None:
        super().__init__(text)
        self._document, self.before, self.after = document, document.scenario, after

    def redo(self) -> None:
        self._go_to(self.after)

    def undo(self) -> None:
        # The oldest step that is kept stands for all those dropped before it.
        document = self._document
        skips = document.history.command(0) is self and not same_work(self.before, document.origin)
        self._go_to(document.origin if skips else self.before)

    def _go_to(self, scenario: Scenario) -> None:
        """Shows the scenario. Only a page whose own settings this step changed may change view."""
        for key in WITH_VIEWS:
            block, view = getattr(scenario, key), getattr(self._document.scenario, key).view
            if block.view != view and getattr(self.before, key) == getattr(self.after, key):
                scenario = replace(scenario, **{key: replace(block, view=view)})
        self._document.show(scenario)


class Document(QObject):
    """Owns the scenario. Editors call `edit`; everything else follows the signals."""

    changed = Signal()
    file_changed = Signal()
    playhead_moved = Signal()
    lesson_ended = Signal()
    lesson_edits_set_aside = Signal()
    """The lesson has ended, and Undo leads back to what the user changed in it."""
    drag_began = Signal()
    drag_ended = Signal()
    restarted = Signal()
    """Another scenario is about to be shown: a file's, a lesson step's, or the user's own again."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.scenario = self.origin = Scenario()
        """`origin` is where the undo history starts."""
        self.path: Path | None = None
        self.playhead: int | None = None
        """How many of the readings are on show, during playback."""
        self.is_dragging = False
        self.histories = QUndoGroup(self)
        self._own_history, self._lesson_history = self._new_history(), self._new_history()
        self._own_history.setActive()
        self._set_aside: tuple[Scenario, Scenario] | None = None
        """The user's own scenario and its origin, during a lesson."""
        self._lesson_edits = LessonEdits()
        self._saved = self.scenario
        self._drag_step: _UndoStep | None = None
        self._watches = {key: _BlockNotifier(self) for key in Scenario.__struct_fields__}
        self.histories.indexChanged.connect(self._close_step)

    def _new_history(self) -> QUndoStack:
        history = QUndoStack(self.histories)
        history.setUndoLimit(UNDO_STEPS)
        return history

    @property
    def history(self) -> QUndoStack:
        return self._lesson_history if self.in_lesson else self._own_history

    def watch(self, path: str) -> _BlockNotifier:
        """An object whose `changed` fires when the top-level block of this path changes."""
        return self._watches[path.partition(".")[0]]

    @property
    def played(self) -> Scenario:
        """The scenario with only the readings up to the playhead."""
        if self.playhead is None:
            return self.scenario
        return replace(self.scenario, data=first_readings(self.scenario.data, self.playhead))

    def move_playhead(self, count: int | None) -> None:
        count = None if count is None or count >= self.scenario.data.trials else count
        if count != self.playhead:
            self.playhead = count
            self.playhead_moved.emit()

    @property
    def unsaved_work(self) -> Scenario | None:
        """The user's own scenario, if it differs from the one last opened or saved."""
        own = self._set_aside[0] if self._set_aside else self.scenario
        return None if same_work(own, self._saved) else own

    @property
    def unsaved_lesson_edits(self) -> list[Scenario]:
        """What the user entered during lessons, and would lose by quitting."""
        if self._set_aside:
            return self._lesson_edits.unsaved(self._set_aside[0], self.scenario)
        return self._lesson_edits.unsaved(self.scenario, None)

    @property
    def is_modified(self) -> bool:
        return bool(self.unsaved_work or self.unsaved_lesson_edits)

    @property
    def before_last_edit(self) -> Scenario:
        """The scenario that Undo would bring back."""
        step = self.history.command(self.history.index() - 1)
        return step.before if isinstance(step, _UndoStep) else self.scenario

    @property
    def in_lesson(self) -> bool:
        return self._set_aside is not None

    def begin_lesson(self, scenario: Scenario, text: str = "step of the lesson") -> None:
        """Shows a lesson's scenario with a history of its own, and sets the user's work aside.

        A later one is an undo step, so that what the user entered in between can be had back.
        """
        self._lesson_edits.mark_stored(scenario)
        if self.in_lesson:
            self._lesson_edits.record(self.scenario)
            self.end_drag()
            self.replace(scenario, text)
        else:
            self._set_aside = self.scenario, self.origin
            self._begin(scenario)

    def end_lesson(self) -> None:
        """Brings back the user's own work. What they changed in the lesson joins its history."""
        if not self.in_lesson:
            return
        self._lesson_edits.record(self.scenario)
        self._restore_own_work()
        if edits := self._lesson_edits.hand_over():
            own = self.scenario
            for edit in edits:
                self.replace(edit, "change during the lesson")
            self.replace(own, "leaving of the lesson")
            self.show(own)  # With its own views, which an undo step may leave as they were.
            self.lesson_edits_set_aside.emit()

    def _restore_own_work(self) -> None:
        if self._set_aside:
            (scenario, self.origin), self._set_aside = self._set_aside, None
            self.history.setActive()
            self.restart()
            self.show(scenario)
            self.lesson_ended.emit()

    def edit(self, changes: Changes, text: str = "") -> None:
        """Makes the changes as one undo step, or raises `InputError` and changes nothing."""
        if changes:
            text = text or f"change of {parameter(next(iter(changes))).label.replace('_', ' ')}"
            self.replace(edited(self.scenario, changes), text)

    def replace(self, scenario: Scenario, text: str) -> None:
        """Puts a whole scenario in place, as one undo step."""
        if same_work(scenario, self.scenario):
            self.show(scenario)
        elif self._drag_step is not None:
            self._drag_step.after = scenario
            self.show(scenario)
        else:
            step = _UndoStep(self, scenario, text)
            self.history.push(step)
            self._drag_step = step if self.is_dragging else None

    def begin_drag(self) -> None:
        """Edits until `end_drag` make one undo step."""
        self.is_dragging, self._drag_step = True, None
        self.drag_began.emit()

    def end_drag(self) -> None:
        was_dragging, self.is_dragging, self._drag_step = self.is_dragging, False, None
        if was_dragging:
            self.drag_ended.emit()

    def restart(self) -> None:
        """Tells the plots to drop their zoom and their ghosts."""
        self.end_drag()
        self.restarted.emit()

    def _close_step(self) -> None:
        self._drag_step = None

    def _begin(self, scenario: Scenario) -> None:
        self.restart()
        self.history.clear()
        self.history.setActive()
        self.origin = scenario
        self.show(scenario)

    def load(self, scenario: Scenario, path: Path | None) -> None:
        """Opens a scenario with a new history, and drops all that came before."""
        self._lesson_edits = LessonEdits()
        self._restore_own_work()
        self._begin(scenario)
        self.mark_saved(path)

    def mark_saved(self, path: Path | None) -> None:
        """Notes that the user's own scenario is now the one in this file."""
        self._saved, self.path = self.scenario, path
        self.mark_copied(self._saved)

    def mark_copied(self, scenario: Scenario) -> None:
        """Notes that a scenario was saved in some file, which need not be the open one."""
        self._lesson_edits.mark_stored(scenario)
        self.file_changed.emit()

    def show(self, scenario: Scenario) -> None:
        """Changes the scenario with no undo step."""
        before, self.scenario = self.scenario, scenario
        keys = [key for key in self._watches if getattr(before, key) != getattr(scenario, key)]
        if "data" in keys:
            self.move_playhead(None)
        for key in keys:
            self._watches[key].changed.emit()
        if keys:
            self.changed.emit()

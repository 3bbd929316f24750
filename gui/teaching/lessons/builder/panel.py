"""The builder's panel: the draft's editor, its mistakes, and saving, opening and trying it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QVBoxLayout, QWidget

from noisycoin.gui.editors.controls import button
from noisycoin.gui.jobs import Job
from noisycoin.gui.pages.window import PageWindow
from noisycoin.gui.teaching.drafts import kept_drafts
from noisycoin.gui.teaching.lessons.panel import LessonPanel
from noisycoin.gui.teaching.lessons.parts import paragraph, small_button
from noisycoin.gui.teaching.lessons.slides_dialog import choose_lesson, file_stem, save_slides
from noisycoin.gui.theme import Theme, current_theme
from noisycoin.gui.widgets.dialogs import Button, ask, choose_to_open, choose_to_save, complain
from noisycoin.gui.widgets.panel import Panel, side_by_side
from noisycoin.model.errors import InputError
from noisycoin.model.progress import Progress
from noisycoin.model.teaching.lessons.lesson import Lesson
from noisycoin.model.teaching.lessons.quoting import check_numbers
from noisycoin.model.teaching.lessons.reading import built_in_files, built_in_lessons, lesson_from

from .draft_file import DraftFile
from .editor import DraftEditor

_WIDTH, _USUAL_SHARE, _MAX_SHARE = 312, 0.22, 0.33
_NAME = "Still to do"


def _check(text: str, progress: Progress) -> None:
    check_numbers(lesson_from(text, _NAME), progress)


class LessonBuilder(QWidget):
    def __init__(self, window: PageWindow, lessons: LessonPanel) -> None:
        super().__init__()
        self.setObjectName("builder")
        self._window, self._lessons = window, lessons
        self.file, self.editor = DraftFile(), DraftEditor(window)
        self._is_new = True
        self._problem = paragraph("to-do", 0.92, "error")
        self._state = paragraph("state", 0.92, "muted")
        self._lay_out()
        self._soon = QTimer(self, singleShot=True, interval=400)
        self._soon.timeout.connect(self._keep_and_check)
        self._check = Job(self)
        self._check.result.connect(lambda: self._say(""))
        self._check.refused.connect(self._say)
        self.editor.changed.connect(self._keep_soon)
        lessons.trial_ended.connect(self._come_back)
        for each in (window, lessons):
            each.installEventFilter(self)
        self.restyle(current_theme())

    def _lay_out(self) -> None:
        heading = paragraph("builder", 1.25, bold=True)
        heading.setText("Lesson builder")
        close = small_button("✕", "Put the builder away. The draft is kept", "builder:close")
        close.clicked.connect(self.close_builder)
        more = QPushButton("More")
        more.setObjectName("builder:more")
        more.setAccessibleName("More: new, open, save as, slides")
        more.setMenu(menu := QMenu(more))
        menu.addAction("&New lesson", self._start_afresh)
        menu.addAction("&Edit a lesson file…", self._choose_file)
        menu.addAction("Start from a &built-in lesson…", self._copy_built_in)
        other = menu.addAction("Open another &draft", self._resume_oldest)
        menu.aboutToShow.connect(lambda: other.setVisible(bool(self._other_drafts())))
        menu.addSeparator()
        menu.addAction("Save &as…", self._save_as)
        menu.addAction("Export as &slides…", self.export_slides)
        top = QHBoxLayout()
        top.addWidget(heading, 1)
        top.addWidget(close)
        paper = Panel()
        paper.column.setContentsMargins(12, 6, 10, 10)
        paper.column.setSpacing(5)
        paper.column.addLayout(top)
        paper.column.addWidget(self.editor, 1)
        trial = button("Try it", "Take the lesson from this step", self._try, "builder:try")
        save = button("Save", "Save the lesson as a file", self.save, "builder:save")
        for widget in (self._problem, self._state, side_by_side(trial, save, more)):
            paper.column.addWidget(widget)
        margins = QVBoxLayout(self)
        margins.setContentsMargins(0, 8, 8, 6)
        margins.addWidget(paper)

    @property
    def is_busy(self) -> bool:
        return self._soon.isActive() or self._check.is_busy or self.editor.numbers.is_busy

    def restyle(self, theme: Theme) -> None:
        room = self._window.width()
        wanted = max(theme.px(_WIDTH), room * _USUAL_SHARE)
        self.setFixedWidth(round(min(wanted, max(room * _MAX_SHARE, _WIDTH))))

    def open_builder(self) -> None:
        """The first time, it brings back the newest draft that was left unsaved."""
        self._lessons.close_panel()
        self.show()
        if self._is_new:
            self._is_new = False
            self.editor.load(self.file.draft)
            if drafts := kept_drafts():
                self._open(partial(DraftFile.resumed, drafts[0]))

    def close_builder(self) -> None:
        self._window.document.end_lesson()
        self.hide()
        self._window.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._lessons and event.type() == QEvent.Type.Show and not self.isHidden():
            self.close_builder()
        elif watched is self._window and event.type() == QEvent.Type.Resize:
            self.restyle(current_theme())
        elif watched is self._window and event.type() == QEvent.Type.Close:
            # Closing asks nothing while the draft has its copy.
            event.setAccepted(self._keep() or self._may_discard())
            return not event.isAccepted()
        return False

    def event(self, event: QEvent) -> bool:
        """While the focus is in here, Ctrl+S saves the lesson and not the scenario."""
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Save):
            if event.type() == QEvent.Type.KeyPress:
                self.save()
            event.accept()
            return True
        return super().event(event)

    def hideEvent(self, event: QHideEvent) -> None:
        if self._soon.isActive():
            self._keep()

    def _say(self, problem: str) -> None:
        self._problem.setText(problem.replace("`", ""))  # Here they are fields, not keys.
        self._problem.setVisible(bool(problem))

    def _keep_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _keep(self) -> bool:
        """False if the draft's copy could not be written."""
        self._soon.stop()
        try:
            self.file.keep()
        except InputError as error:
            self._state.setText(f"Save soon: a crash would lose this draft. {error}")
            return False
        name = self.file.path.name if self.file.path else ""
        if self.file.is_modified:
            self._state.setText(f"Not saved{f' to {name}' * bool(name)}, but kept as a draft.")
        else:
            self._state.setText(name and f"Saved as {name}.")
        return True

    def _keep_and_check(self) -> None:
        self._keep()
        if len(self.file.draft):
            self._check.start(partial(_check, self.file.draft.text))
        else:
            self._check.cancel()
            self._say("")

    def _may_discard(self) -> bool:
        if not self.file.is_modified:
            return True
        choices = Button.Save, Button.Discard, Button.Cancel
        answer = ask(self._window, "Unsaved changes", "Save the lesson in the builder?", *choices)
        return self.save() if answer == Button.Save else answer == Button.Discard

    def _open(self, read: Callable[[], DraftFile]) -> None:
        try:
            file = read()
        except InputError as error:
            complain(self._window, "The lesson was not opened", str(error))
            return
        self.file.discard()
        self.file = file
        self.editor.load(file.draft)

    def _start_afresh(self) -> None:
        if self._may_discard():
            self._open(DraftFile)

    def _choose_file(self) -> None:
        if path := choose_to_open(self._window, "Edit a lesson", "Lessons (*.toml)"):
            self.edit_file(path)

    def edit_file(self, path: Path) -> None:
        if self._may_discard():
            self._open(partial(DraftFile, path.resolve()))

    def _copy_built_in(self) -> None:
        lessons = built_in_lessons()
        if lesson := choose_lesson(self._window, lessons):
            self.edit_file(path := built_in_files()[lessons.index(lesson)])
            self.file.path = None if self.file.path == path.resolve() else self.file.path

    def _other_drafts(self) -> list[Path]:
        return [path for path in kept_drafts() if path != self.file.copy]

    def _resume_oldest(self) -> None:
        """The draft on show stays kept, so this goes round them all."""
        if (others := self._other_drafts()) and self._keep():
            self.file = DraftFile()
            self.editor.load(self.file.draft)
            self._open(partial(DraftFile.resumed, others[-1]))

    def save(self) -> bool:
        """An unfinished lesson can be saved too, to be edited later."""
        if self.file.path is None or self.file.has_changed_on_disk:
            return self._save_as()
        return self._save_to(self.file.path)

    def _save_as(self) -> bool:
        title = self.file.draft.values(None).get("title", "")
        name = self.file.path.name if self.file.path else f"{file_stem(title)}.toml"
        path = choose_to_save(self._window, "Save the lesson", name, {"toml": "Lessons"})
        return bool(path and self._save_to(path))

    def _save_to(self, path: Path) -> bool:
        try:
            if path.suffix.lower() != ".toml":
                raise InputError(f"{path.name}: a lesson's name must end in .toml.")
            self.file.save(path)
        except InputError as error:
            complain(self._window, "The lesson was not saved", str(error))
            return False
        return self._keep()

    def _lesson(self) -> Lesson | None:
        try:
            return self.file.draft.lesson(_NAME)
        except InputError as error:
            complain(self._window, "The lesson is not finished", str(error))
            return None

    def _try(self) -> None:
        if lesson := self._lesson():
            self._lessons.start(lesson, self.editor.index + 1, is_trial=True)

    def _come_back(self) -> None:
        self.show()
        self.editor.show_step()

    def export_slides(self) -> None:
        if lesson := self._lesson():
            save_slides(self._window, lesson)

"""Saving a lesson's slides from the window, with progress and a way to cancel."""

import re
from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QProgressDialog

from noisycoin.gui.export.outputs import kind_of
from noisycoin.gui.pages.window import PageWindow
from noisycoin.gui.theme import current_theme
from noisycoin.gui.widgets.dialogs import choose_to_save, complain
from noisycoin.model.errors import InputError
from noisycoin.model.files.disk import write_bytes
from noisycoin.model.progress import Cancelled
from noisycoin.model.teaching.lessons.lesson import Lesson

from .slides import slides_pdf


def file_stem(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower().replace("'", ""))) or "lesson"


def choose_lesson(window: PageWindow, lessons: Sequence[Lesson]) -> Lesson | None:
    names = [f"{number}. {lesson.title}" for number, lesson in enumerate(lessons, 1)]
    name, is_chosen = QInputDialog.getItem(
        window, "Choose a lesson", "&Lesson", names, editable=False
    )
    return lessons[names.index(name)] if is_chosen else None


def save_slides(window: PageWindow, lesson: Lesson) -> None:
    name = f"{file_stem(lesson.title)}.pdf"
    if not (path := choose_to_save(window, "Save the slides", name, {"pdf": "PDF slides"})):
        return
    dialog = QProgressDialog("Drawing the slides…", "Cancel", 0, 100, window)
    dialog.setWindowTitle("Slides")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setMinimumDuration(0)

    def progress(share: float) -> None:
        dialog.setValue(round(100 * share))  # A modal dialog handles events here.
        if dialog.wasCanceled():
            raise Cancelled

    try:
        kind_of(path, ("pdf",))
        with suppress(Cancelled):
            write_bytes(path, slides_pdf(lesson, current_theme().dark, progress))
            window.notify(f"Exported {path.name}")
    except InputError as error:
        complain(window, "Not exported", str(error))
    finally:
        dialog.reset()
        dialog.deleteLater()

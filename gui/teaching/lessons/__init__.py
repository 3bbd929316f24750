"""Guided lessons, in a panel beside the pages. These are the actions of the Teach menu."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView

from noisycoin.gui.pages.window import PageWindow
from noisycoin.gui.widgets.dialogs import choose_to_open, complain
from noisycoin.model.errors import InputError
from noisycoin.model.teaching.lessons.reading import load_lesson

from .builder.panel import LessonBuilder
from .panel import LessonPanel
from .slides_dialog import choose_lesson, save_slides


def panel_of(window: PageWindow) -> LessonPanel:
    """The window's panel, which is built when first wanted."""
    panel = window.findChild(LessonPanel)
    if panel is None:
        panel = LessonPanel(window)
        panel.contents.file_wanted.connect(lambda: open_lesson(window))
        panel.contents.builder_wanted.connect(lambda: build_lesson(window))
        panel.file_wanted.connect(partial(open_lesson_file, window))
        window.body.addWidget(panel)
        panel.hide()
    return panel


def toggle_panel(window: PageWindow) -> None:
    panel = panel_of(window)
    if panel.isHidden():
        panel.open_panel()
    else:
        panel.close_panel()


def _forward_to_table(window: PageWindow, key: Qt.Key) -> bool:
    """Gives a paging key to the focused table, if the panel is closed. True if it did."""
    table = window.focusWidget()
    if not (isinstance(table, QAbstractItemView) and panel_of(window).isHidden()):
        return False
    table.event(QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier))
    return True


def _is_building(window: PageWindow) -> bool:
    builder = window.findChild(LessonBuilder)
    return builder is not None and builder.isVisible()


def next_step(window: PageWindow) -> None:
    if not _is_building(window) and not _forward_to_table(window, Qt.Key.Key_PageDown):
        panel_of(window).go_forward()


def previous_step(window: PageWindow) -> None:
    if not _forward_to_table(window, Qt.Key.Key_PageUp):
        panel_of(window).go_back()


def open_lesson(window: PageWindow) -> None:
    if path := choose_to_open(window, "Open a lesson", "Lessons (*.toml)"):
        open_lesson_file(window, path)


def open_lesson_file(window: PageWindow, path: Path, step: int = 1) -> None:
    try:
        lesson = load_lesson(path)
    except InputError as error:
        complain(window, "The lesson was not opened", str(error))
        return
    panel_of(window).start_from_file(path.resolve(), lesson, step)


def build_lesson(window: PageWindow) -> None:
    builder = window.findChild(LessonBuilder)
    if builder is None:
        window.body.addWidget(builder := LessonBuilder(window, panel_of(window)))
    builder.open_builder()


def export_slides(window: PageWindow) -> None:
    """Of the builder's draft, or the lesson on show, or else one that the user picks."""
    builder, panel = window.findChild(LessonBuilder), panel_of(window)
    if builder and builder.isVisible():
        builder.export_slides()
    elif panel.guide.is_teaching:
        save_slides(window, panel.guide.stop.lesson)
    elif lesson := choose_lesson(window, panel.lessons):
        save_slides(window, lesson)

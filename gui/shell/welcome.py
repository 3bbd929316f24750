"""What a start offers: three ways in the first time, and later any lesson left unsaved."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QToolButton, QWidget

from noisycoin.gui.editors.controls import button
from noisycoin.gui.pages.window import PageWindow
from noisycoin.gui.storage import settings
from noisycoin.gui.teaching.drafts import kept_drafts
from noisycoin.gui.widgets.labels import LiveLabel, tooltip
from noisycoin.gui.widgets.panel import Panel

from . import actions
from .files import Files

_WORDS = "Welcome. Below, two models explain the same noisy readings. Press Toss to watch them."


class Welcome(QWidget):
    def __init__(self, window: PageWindow, files: Files) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        words, row = LiveLabel(bold=True), QHBoxLayout()
        words.setText(_WORDS)
        row.addWidget(words, 1)
        tour, lessons = partial(actions.take_tour, window), partial(actions.toggle_lessons, window)
        for name, text, purpose, act in (
            ("tour", "Take the tour", "A two-minute tour of this page", tour),
            ("lessons", "See the lessons", "Guided lessons, from Bayes' rule on", lessons),
            ("data", "Open your own data…", "A CSV file or a spreadsheet", files.choose_and_open),
        ):
            made = button(text, purpose, act, f"welcome:{name}")
            made.setMinimumWidth(0)
            made.clicked.connect(self.hide)
            row.addWidget(made)
        close = QToolButton(autoRaise=True)
        close.setText("×")
        close.setObjectName("welcome:close")
        close.setAccessibleName("Close this. The tour stays in the Help menu")
        close.setToolTip(tooltip(close.accessibleName()))
        close.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        close.clicked.connect(self.hide)
        row.addWidget(close)
        sheet = Panel()
        sheet.column.setContentsMargins(12, 5, 6, 5)
        sheet.column.addLayout(row)
        margins = QHBoxLayout(self)
        margins.setContentsMargins(8, 6, 8, 0)
        margins.addWidget(sheet)
        # Its words are of the opening screen alone.
        window.document.restarted.connect(self.hide)
        window.page_shown.connect(self.hide)


def welcome_once(window: PageWindow, files: Files) -> None:
    if not settings().contains("welcomed"):
        settings().setValue("welcomed", True)
        window.add_banner(Welcome(window, files))


def announce_kept_draft(window: PageWindow) -> None:
    if kept_drafts():
        window.notify("Your unsaved lesson is kept. Teach ▸ Build a lesson opens it.")

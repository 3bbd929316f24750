"""The menus, and their shortcuts."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QToolButton

from noisycoin.gui.editors.story import StoryDialog
from noisycoin.gui.pages.order import GROUPS, SHORTCUTS
from noisycoin.gui.pages.window import PageWindow
from noisycoin.gui.player import is_animated, set_animated
from noisycoin.gui.teaching.blank import BlankScreen
from noisycoin.gui.theme import current_theme
from noisycoin.gui.widgets.labels import tooltip
from noisycoin.gui.widgets.typing_in import finish_typing
from noisycoin.model.blocks.scenario import PAGE_TITLES, Scenario

from . import actions
from .appearance import Appearance
from .files import Files
from .recent_files import recent_files

_Keys = QKeySequence.StandardKey


def menu_text(text: str) -> str:
    """Escapes a user's text for a menu, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&").replace("\t", " ")


class Menus(QObject):
    def __init__(self, window: PageWindow, files: Files, appearance: Appearance) -> None:
        super().__init__(window)
        self._files, self._appearance = files, appearance
        self._window, bar = window, window.menuBar()
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._view(bar.addMenu("&View"))
        self._filled_when_shown(bar.addMenu("E&xamples"), self._list_examples)
        self._teach(bar.addMenu("&Teach"))
        self._help(bar.addMenu("&Help"))
        appearance.changed.connect(self._show_theme)
        self._show_theme()

    def add(
        self, menu: QMenu | None, text: str, act: Callable[[], object], *keys: str | _Keys
    ) -> QAction:
        action = QAction(text, self._window)
        action.triggered.connect(lambda: finish_typing(self._window))
        action.triggered.connect(lambda: act())
        self._place(menu, action, *keys)
        return action

    def _place(self, menu: QMenu | None, action: QAction, *keys: str | _Keys) -> None:
        shortcuts = {
            each.toString(): each
            for key in keys
            for each in (
                [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            )
        }
        action.setShortcuts(list(shortcuts.values()))
        # On the window too, since presenting hides the menus.
        self._window.addAction(action)
        if menu:
            menu.addAction(action)

    def _filled_when_shown(self, menu: QMenu, fill: Callable[[QMenu], None]) -> None:
        def refill() -> None:
            menu.clear()
            fill(menu)

        menu.addAction("…")  # macOS hides an empty menu, which could then never be filled.
        menu.setToolTipsVisible(True)
        menu.aboutToShow.connect(refill)

    def _as_button(self, action: QAction, text: str) -> None:
        action.setIconText(text)
        button = QToolButton(autoRaise=True)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setDefaultAction(action)
        button.setAccessibleName(text)
        self._window.top_row.insertWidget(1, button)

    def _file(self, menu: QMenu) -> None:
        files = self._files
        self.add(menu, "&New", partial(files.start_from, Scenario()), _Keys.New)
        self.add(menu, "&Open…", files.choose_and_open, _Keys.Open)
        self._filled_when_shown(menu.addMenu("Open &recent"), self._list_recent)
        self.add(menu, "Recover &unsaved work…", files.recover_more)
        self.add(menu, "&Save", files.save, _Keys.Save)
        self.add(menu, "Save &as…", files.save_as, _Keys.SaveAs, "Ctrl+Shift+S")
        menu.addSeparator()
        self.add(menu, "&Export this page…", partial(actions.save_page, self._window), "Ctrl+E")
        self.add(menu, "Export a &report…", partial(actions.save_report, self._window), "Ctrl+P")
        menu.addSeparator()
        self.add(menu, "&Quit", self._window.close, _Keys.Quit, "Ctrl+Q")

    def _list_recent(self, menu: QMenu) -> None:
        for path in recent_files():
            menu.addAction(menu_text(str(path)), partial(self._files.open, path))
        if menu.isEmpty():
            menu.addAction("Nothing yet").setEnabled(False)

    def _edit(self, menu: QMenu) -> None:
        document = self._window.document
        histories, notify = document.histories, self._window.notify
        undo, redo = (
            histories.createUndoAction(self, "&Undo"),
            histories.createRedoAction(self, "&Redo"),
        )
        # The change may be on another page, and so out of sight.
        undo.triggered.connect(lambda: notify(f"Undone: {histories.redoText()}."))
        redo.triggered.connect(lambda: notify(f"Redone: {histories.undoText()}."))
        self._place(menu, undo, _Keys.Undo)
        self._place(menu, redo, _Keys.Redo, "Ctrl+Y", "Ctrl+Shift+Z")
        menu.addSeparator()
        self.add(
            menu, "&Title, story and names…", lambda: StoryDialog(self._window, document).open()
        )
        self.add(menu, "&Paste readings", self._files.paste, _Keys.Paste)
        self.add(menu, "&Copy this page", partial(actions.copy_page, self._window), "Ctrl+Shift+C")
        menu.addSeparator()
        self.add(menu, "Reset &everything", self._reset, "Ctrl+R")

    def _reset(self) -> None:
        self._window.document.restart()
        self._window.document.replace(Scenario(), "reset")

    def _view(self, menu: QMenu) -> None:
        window, appearance = self._window, self._appearance
        for names in GROUPS.values():
            for name in names:
                self.add(menu, PAGE_TITLES[name], partial(window.show_page, name), SHORTCUTS[name])
            menu.addSeparator()
        self.add(menu, "&Numbers as a table", partial(actions.show_numbers, self._window), "Ctrl+T")
        menu.addSeparator()
        self.add(menu, "&Larger text", partial(appearance.zoom, 1), _Keys.ZoomIn, "Ctrl+=")
        self.add(menu, "&Smaller text", partial(appearance.zoom, -1), _Keys.ZoomOut)
        self.add(menu, "N&ormal text", partial(appearance.zoom, 0), "Ctrl+0")
        self._dark = self.add(
            menu, "&Dark theme", lambda: appearance.set_dark(not current_theme().dark), "Ctrl+D"
        )
        animate = self.add(menu, "&Animate tosses", lambda: set_animated(animate.isChecked()))
        animate.setCheckable(True)
        animate.setChecked(is_animated())
        self._present = self.add(
            menu,
            "&Present",
            lambda: appearance.set_presenting(not current_theme().presenting),
            "F5",
            "F11",
        )
        self._leave = self.add(
            None, "Stop presenting", partial(appearance.set_presenting, False), "Esc"
        )
        self._dark.setCheckable(True)
        self._present.setCheckable(True)
        self._as_button(self._present, "Present")

    def _show_theme(self) -> None:
        theme = current_theme()
        self._dark.setChecked(theme.dark)
        self._present.setChecked(theme.presenting)
        self._leave.setEnabled(theme.presenting)
        self._window.menuBar().setHidden(theme.presenting)

    def _list_examples(self, menu: QMenu) -> None:
        from noisycoin.model.files.examples import examples  # Off the start-up path.

        for group, members in groupby(examples(), lambda example: example.group):
            menu.addSection(group)
            for example in members:
                start = partial(self._files.start_from, example.scenario)
                menu.addAction(example.title, start).setToolTip(tooltip(example.note))

    def _teach(self, menu: QMenu) -> None:
        BlankScreen(self._window)
        lessons = self.add(
            menu, "&Lessons", partial(actions.toggle_lessons, self._window), "Ctrl+L"
        )
        self._as_button(lessons, "Lessons")
        self.add(menu, "&Next step", partial(actions.next_step, self._window), "PgDown")
        self.add(menu, "&Previous step", partial(actions.previous_step, self._window), "PgUp")
        self.add(menu, "&Open a lesson…", partial(actions.open_lesson, self._window))
        menu.addSeparator()
        self.add(menu, "&Build a lesson", partial(actions.build_lesson, self._window))
        self.add(menu, "Export a lesson as &slides…", partial(actions.export_slides, self._window))
        self.add(menu, "&Exercise sheets…", partial(actions.make_sheets, self._window))

    def _help(self, menu: QMenu) -> None:
        self.add(
            menu,
            "&Manual",
            partial(actions.show_help, self._window, None),
            _Keys.HelpContents,
            "F1",
        )
        self.add(menu, "A short &tour", partial(actions.take_tour, self._window))
        self.add(menu, "&Glossary", partial(actions.show_help, self._window, "glossary.md"))
        self.add(menu, "&Shortcuts", partial(actions.show_help, self._window, "shortcuts.md"))
        self.add(menu, "&Credits", partial(actions.show_help, self._window, "credits.md"))

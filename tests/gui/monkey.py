"""A seeded monkey at the real window.

xvfb-run -a python -m tests.gui.monkey ACTIONS [SEED]
"""

import random
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QPointF, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QTabBar,
    QTableView,
)

from noisycoin.gui.editors.number_field import NumberField
from noisycoin.gui.editors.slider import Slider
from noisycoin.gui.editors.tape import Tape
from noisycoin.gui.plots.plot import Plot
from noisycoin.gui.shell.window import MainWindow
from noisycoin.gui.widgets.dialogs import Button
from noisycoin.model.blocks.own_work import same_work
from noisycoin.model.files.examples import examples
from noisycoin.model.files.scenario_file import save_scenario
from tests.gui.user import LEFT, User, surface

NUMBERS = [
    "0", "1", "2", "3", "10", "0.5", "0,3", "7%", "0.999999", "1e-4", "1e-300", "250", "2000",
    "1e4", "1e6", "1e9", "-1", "abc", "", "1,000", "1e999",
]  # fmt: skip
KEYS = [
    "Left", "Right", "Up", "Down", "Shift+Left", "Shift+Up", "Home", "End", "Tab", "Backtab",
    "Return", "Space", "Backspace", "H", "0", "Esc", "+", "-", "1", "Ctrl+Left", "Ctrl+Up",
    "Alt++", "2", "B",
]  # fmt: skip
SHORTCUTS = ["Ctrl+Z"] * 12 + ["Ctrl+Y"] * 4 + ["Ctrl+R"] * 3 + ["Ctrl+V"] * 2
RARE_SHORTCUTS = ["Ctrl+D", "Ctrl+=", "Ctrl+0", "F5", "Ctrl+L", "PgDown", "PgUp", "Ctrl+T"]
PASTES = ["HTTHH", "1 0 1 1", "yes\nno\nNA\nyes", "a,b\n1,0\n0,0\n1,1", "<b>what", "0" * 3000]
PASTES += ["site\ttested\tpositive\na\t40\t3\nb\t55\t9", "item,rater,label\nx,a,1\nx,b,0\ny,a,1"]
TEXTS = [
    "0.95", "99%", "103/122", "0.6..1", "1..0.6", "beta(4.4,13.3)", "beta(2,2,0.7,0.95)", "0.3",
    "5/3", "", "<b>ill</b> & co", "$x^2$", "{prior.alpha}",
]  # fmt: skip
MENU_ITEMS = ["&Animate tosses", "&Build a lesson", "A short &tour", "&Lessons", "&Next step"]
SIZES = [(1400, 900), (1366, 700), (1024, 640), (760, 480)]


class Monkey:
    def __init__(self, user, seed, folder):
        self.user, self.random, self.file = user, random.Random(seed), Path(folder) / "monkey.json"
        self.slowest = (0.0, "")
        self._adopt(user.window)

    def _adopt(self, window):
        self.user, self.window = User(window), window
        self.start = window.document.scenario
        self._dismisser = QTimer(window, interval=15, timeout=self._dismiss)
        self._dismisser.start()

    def _dismiss(self):
        """Closes any menu, and answers any dialog: work is discarded, and the rest cancelled."""
        if popup := QApplication.activePopupWidget():
            popup.close()
        for dialog in self.window.findChildren(QDialog):
            if isinstance(dialog, QMessageBox) and dialog.button(Button.Discard):
                dialog.button(Button.Discard).click()
            elif dialog.isVisible():
                dialog.reject()

    def _one(self, kind):
        found = self.window.centralWidget().findChildren(kind)
        usable = [each for each in found if each.isVisible() and each.isEnabled()]
        return self.random.choice(usable) if usable else None

    def _spot(self, widget):
        return QPointF(
            self.random.random() * widget.width(), self.random.random() * widget.height()
        )

    def _key(self, keys):
        combination = QKeySequence(keys)[0]
        target = self.window.focusWidget() or self.window
        QTest.keyClick(target, combination.key(), combination.keyboardModifiers())

    def type_a_number(self):
        if field := self._one(NumberField):
            field.setFocus()
            field.selectAll()
            QTest.keyClicks(field, self.random.choice([*NUMBERS, f"{self.random.random():.3}"]))
            self._key(self.random.choice(["Return", "Tab"]))

    def drag(self):
        if widget := self._one(self.random.choice([Slider, Slider, Plot, Tape])):
            start = self._spot(widget)
            if handles := getattr(widget, "handles", None):
                handle = self.random.choice(handles)
                start = widget.point(handle.x, handle.y)
            widget = surface(widget)
            QTest.mouseMove(widget, start.toPoint())
            QTest.mousePress(widget, LEFT, pos=start.toPoint())
            for _ in range(2):
                QTest.mouseMove(widget, (self._spot(widget) * 1.1).toPoint())
                QApplication.processEvents()
            QTest.mouseRelease(widget, LEFT)

    def zoom(self):
        if plot := self._one(Plot):
            self.user.wheel(plot, self._spot(plot), self.random.choice([1, 1, 2, 3, 6, 20, -2, -5]))

    def hide_a_curve(self):
        if (plot := self._one(Plot)) and (swatches := plot.plotItem.legend.swatches):
            place = self.random.choice(swatches).sceneBoundingRect().center()
            QTest.mouseClick(plot.viewport(), LEFT, pos=place.toPoint())

    def enlarge(self):
        if plot := self._one(Plot):
            QTest.mouseDClick(plot.viewport(), LEFT, pos=self._spot(plot).toPoint())

    def type_some_text(self):
        """Into a rate's field, or the lesson builder's."""
        field = self._one(self.random.choice([QLineEdit, QLineEdit, QPlainTextEdit]))
        if field:
            field.setFocus()
            field.selectAll()
            QTest.keyClicks(field, self.random.choice(TEXTS))
            self._key("Tab")

    def use_a_menu(self):
        wanted = self.random.choice(MENU_ITEMS)
        next(action for action in self.window.actions() if action.text() == wanted).trigger()

    def resize(self):
        self.window.resize(*self.random.choice(SIZES))

    def press_a_key(self):
        if widget := self._one(self.random.choice([Slider, Plot, Tape, NumberField, QComboBox])):
            widget.setFocus()
            keys = ["Up", "Down", "End"] if isinstance(widget, QComboBox) else KEYS
            self._key(self.random.choice(keys))

    def click(self):
        if (button := self._one(QAbstractButton)) and button.text() != "Present":
            QTest.mouseClick(button, LEFT, pos=button.rect().center() * 0.5)

    def edit_a_cell(self):
        if table := self._one(QTableView):
            table.setFocus()
            QTest.mouseClick(table.viewport(), LEFT, pos=self._spot(table.viewport()).toPoint())
            self._key("F2")
            QTest.keyClicks(self.window.focusWidget(), self.random.choice(NUMBERS))
            self._key("Return")

    def switch(self):
        tabs = self._one(QTabBar)
        self.user.click_tab(tabs, self.random.randrange(tabs.count()))

    def shortcut(self):
        QApplication.clipboard().setText(self.random.choice(PASTES))
        self.window.setFocus()
        self._key(self.random.choice(RARE_SHORTCUTS if self.random.random() < 0.1 else SHORTCUTS))

    def open_a_file(self):
        self.check_undo()
        if self.random.random() < 0.5:
            save_scenario(self.file, self.random.choice(examples()).scenario)
        self.window.files.open(self.file)
        self.start = self.window.document.origin

    def close_and_start_again(self):
        """Whatever is being computed at the time."""
        old, size = self.window, self.window.size()
        assert old.close()
        old.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self._adopt(MainWindow())
        self.window.resize(size)
        self.window.show()

    def _come_to_rest(self):
        self._dismiss()
        self.window.setFocus()
        self.window.document.move_playhead(None)
        self.user.view.refresh()  # Resumes what the monkey has cancelled.
        self.user.settle()

    def check_plots(self):
        """The plots must say what a new view of the same scenario says."""
        self._come_to_rest()
        view = self.user.view
        fresh = self.window.page.make_view(self.window.page.view_key)
        fresh.show()
        self.user.wait_until(lambda: not fresh.is_busy)
        texts = [
            [each.sentence.text(), *(card.chart.description for card in each.cards)]
            for each in (view, fresh)
        ]
        fresh.hide()
        fresh.deleteLater()
        assert texts[0] == texts[1], texts
        assert "nan" not in " ".join(texts[0]).lower().replace(",", " ").replace(".", " ").split()

    def check_undo(self):
        self._dismiss()
        self.window.setFocus()
        document = self.window.document
        document.end_lesson()
        end, index = document.scenario, document.history.index()
        document.history.setIndex(0)
        assert same_work(document.scenario, self.start)
        document.history.setIndex(index)
        assert same_work(document.scenario, end)
        save_scenario(self.file, end)

    def run(self, count, may_close=True):
        weights = {
            self.type_a_number: 24, self.drag: 22, self.press_a_key: 14, self.click: 14,
            self.switch: 10, self.shortcut: 10, self.edit_a_cell: 3, self.check_plots: 1.5,
            self.zoom: 5, self.hide_a_curve: 2, self.enlarge: 1, self.type_some_text: 4,
            self.use_a_menu: 1, self.resize: 0.4,
            self.open_a_file: 0.6, self.close_and_start_again: 0.2 * may_close,
        }  # fmt: skip
        for action in self.random.choices(list(weights), list(weights.values()), k=count):
            if not self.window.isActiveWindow():
                self.window.activateWindow()
            started = time.perf_counter()
            action()
            QApplication.processEvents()
            if weights[action] >= 3:
                took, page = time.perf_counter() - started, self.window.page
                self.slowest = max(
                    self.slowest, (took, f"{action.__name__} on {page.block}/{page.view_key}")
                )
            self._dismiss()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            yield action.__name__
        self.check_plots()
        self.check_undo()
        self._dismisser.stop()


def main(count, seed=1):
    import traceback
    import warnings

    import msgspec

    from tests.benchmarks.stage import open_window, resident_megabytes

    warnings.simplefilter("error", RuntimeWarning)
    monkey, faults = Monkey(open_window(), seed, tempfile.mkdtemp()), {}

    def note(kind, error, trace):
        place = "".join(traceback.format_tb(trace)[-2:])
        if place not in faults:
            traceback.print_exception(error)
            print(msgspec.json.encode(monkey.user.scenario)[:4000].decode(), file=sys.stderr)
        faults[place] = error

    sys.excepthook = note
    for done, _ in enumerate(monkey.run(count), 1):
        if done % 1000 == 0:
            took, what = monkey.slowest
            print(
                f"{done}: {resident_megabytes():.0f} MB; slowest {took:.2f} s, {what}", flush=True
            )
            monkey.slowest = (0.0, "")
    print(f"{count} actions, {len(faults)} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

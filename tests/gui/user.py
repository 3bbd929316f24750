"""Drives the window through real input events."""

import time

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QImage, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QGraphicsView, QLabel, QWidget

from noisycoin.gui.theme import current_theme
from noisycoin.gui.widgets.card import Card
from noisycoin.gui.widgets.group import Group
from noisycoin.model.files.scenario_file import scenario_from

LEFT = Qt.MouseButton.LeftButton


def pixels(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()


def surface(widget):
    """What the mouse meets: a plot's viewport, or any other widget itself."""
    return widget.viewport() if isinstance(widget, QGraphicsView) else widget


class User:
    def __init__(self, window):
        self.window, self.document = window, window.document

    @property
    def scenario(self):
        return self.document.scenario

    @property
    def view(self):
        return self.window.page.view

    @property
    def sentence(self):
        return self.view.sentence.text()

    def wait_until(self, condition, seconds=120):
        deadline = time.monotonic() + seconds
        QApplication.processEvents()
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.002)
            QApplication.processEvents()
        QApplication.processEvents()

    def settle(self):
        """Waits until the plots show the scenario."""
        self.wait_until(lambda: not self.view.is_busy)

    def load(self, **blocks):
        """Starts from a scenario, given as in a file."""
        scenario = scenario_from(blocks)
        self.document.load(scenario, None)
        self.window.show_page(scenario.page)
        self.settle()

    def go(self, page, view=None):
        self.click_tab(self.window.tabs, list(self.window.pages).index(page))
        if view:
            self.click_tab(self.window.page.tabs, list(self.window.page.view_titles).index(view))
        self.settle()

    def every_view(self):
        """Shows each view of each page in turn, and yields its name."""
        for name, page in self.window.pages.items():
            self.go(name)
            for key in page.view_titles:
                self.go(name, key if len(page.view_titles) > 1 else None)
                yield f"{name}/{key}"

    def unfold(self):
        for group in self.window.page.findChildren(Group):
            group.set_folded(False)
        QApplication.processEvents()

    def click_tab(self, tabs, index):
        QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(index).center())
        if menu := QApplication.activePopupWidget():  # Short of room, the tabs are a menu.
            action = next(each for each in menu.actions() if each.text() == tabs.tabText(index))
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        QApplication.processEvents()

    def find(self, name, kind=QWidget):
        """The control of this name on the page, with its group unfolded."""
        page = self.window.page
        for group in page.findChildren(Group):
            if group.findChild(kind, name):
                group.set_folded(False)
        QApplication.processEvents()
        found = [each for each in page.findChildren(kind, name) if each.isVisible()]
        assert found, f"no {name} is on show"
        return found[0]

    def card(self, name):
        """The plot of this name, after turning to it if the view lacks room for them all."""
        more = self.window.page.findChild(QWidget, "more-plots")
        for _ in self.view.cards:
            if more.isVisible() and not self.view.findChild(Card, name).isVisible():
                self.click(more)
        return self.find(name, Card)

    def type(self, name, text):
        field = self.find(name)
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, str(text))
        self.press("Return")

    def press(self, keys):
        """Such as "Ctrl+Z", sent to whatever has the focus."""
        combination = QKeySequence(keys)[0]
        target = QApplication.focusWidget() or QApplication.activeWindow() or self.window
        QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
        self.settle()

    def click(self, name):
        widget = self.find(name) if isinstance(name, str) else name
        middle = widget.rect().center()
        place = QPoint(8, middle.y()) if isinstance(widget, QCheckBox) else middle
        QTest.mouseClick(widget, LEFT, pos=place)
        self.settle()

    def choose(self, name, text):
        box = self.find(name)
        box.setFocus()
        wanted = box.findText(text)
        assert wanted >= 0, text
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(wanted, 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.window.activateWindow()
        self.settle()

    def drag(self, widget, start, end, steps=4):
        widget = surface(widget)
        QTest.mousePress(widget, LEFT, pos=start.toPoint())
        for step in range(1, steps + 1):
            QTest.mouseMove(widget, (start + (end - start) * step / steps).toPoint())
            QApplication.processEvents()
        QTest.mouseRelease(widget, LEFT, pos=end.toPoint())
        self.settle()

    def slide(self, name, share):
        """Drags a number's slider to a share of its length."""
        slider = self.find(f"{name}:slider")
        start, end = slider.handle_centre(), slider.handle_centre()
        end.setX(8 + share * (slider.width() - 16))
        self.drag(slider, start, end)

    def drag_handle(self, plot, index, x, y=None):
        handle = plot.handles[index]
        point = plot.point
        self.drag(plot, point(handle.x, handle.y), point(x, handle.y if y is None else y))

    def wheel(self, plot, place, notches=1):
        """Turns the wheel forwards, or with negative notches back, at a place in the plot."""
        for _ in range(abs(notches)):
            turn, screen = QPoint(0, 120 if notches > 0 else -120), plot.mapToGlobal(place)
            keys, phase = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
            event = QWheelEvent(
                place, screen, QPoint(), turn, Qt.MouseButton.NoButton, keys, phase, False
            )
            QApplication.sendEvent(plot.viewport(), event)
            QApplication.processEvents()

    def answer(self, reply):
        """Calls `reply(dialog)` once the next modal dialog is open."""

        def try_now():
            if dialog := QApplication.activeModalWidget():
                reply(dialog)
            else:
                QTimer.singleShot(5, self.window, try_now)

        QTimer.singleShot(0, self.window, try_now)

    def refusals(self):
        return [
            each.text() for each in self.window.findChildren(QLabel, "refusal") if each.isVisible()
        ]

    def colour(self, widget, colour):
        """How many of the widget's pixels are close to this colour."""
        channels = pixels(widget).view(np.uint8).reshape(-1, 4)[:, 2::-1].astype(int)
        wanted = current_theme().colour(colour).getRgb()[:3]
        return int((np.abs(channels - wanted).max(axis=1) < 45).sum())

"""Checks on every view of every page."""

from typing import get_args

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QLabel, QWidget

from noisycoin.gui.plots.marks import Line, Points
from noisycoin.gui.plots.plot import Plot
from noisycoin.gui.shell.tab_order import tab_stops
from noisycoin.gui.theme import ColourRole, Theme
from tests.gui.user import pixels

BACKGROUNDS = ("paper", "window")
COLOURS = [
    colour
    for colour in get_args(ColourRole)
    if colour not in (*BACKGROUNDS, "grid", "edge", "brass")
]


def contrast(one, other):
    """As WCAG 2.2 defines it."""

    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("colour", COLOURS)
def test_contrast_meets_aa(dark, colour):
    theme = Theme(dark)
    for background in map(theme.colour, BACKGROUNDS):
        assert contrast(theme.colour(colour), background) >= 3
        assert contrast(theme.text_colour(colour), background) >= 4.5


def controls(page):
    return [
        widget
        for widget in page.findChildren(QWidget)
        if widget.isVisible()
        and widget.isEnabled()
        and isinstance(widget, QAbstractButton | QAbstractSpinBox | Plot)
    ]


def test_tab_reaches_every_control_in_reading_order_and_each_has_a_name(user):
    for view in user.every_view():
        user.unfold()
        stops = [stop for stop in tab_stops(user.window.page) if stop.isEnabled()]
        assert set(controls(user.window.page)) <= set(stops), view
        user.window.tabs.setFocus()
        visited = []
        for _ in range(400):
            user.press("Tab")
            if (focus := QApplication.focusWidget()) is user.window.tabs:
                break
            visited.append(focus)
        assert [stop for stop in dict.fromkeys(visited) if stop in stops] == stops, view
        for stop in visited:
            name = QAccessible.queryAccessibleInterface(stop).text(QAccessible.Text.Name)
            assert name.strip() or stop.accessibleName(), (view, stop)


def test_every_handle_moves_by_keyboard(user):
    moved = 0
    for view in user.every_view():
        for plot in filter(QWidget.isVisible, user.window.page.findChildren(Plot)):
            plot.clearFocus()
            plot.setFocus(Qt.FocusReason.TabFocusReason)
            for handle in plot.handles:
                before = user.scenario
                for keys in ("Up", "Down") if handle.along == "y" else ("Right", "Left"):
                    if user.scenario == before:
                        user.press(keys)
                assert user.scenario != before, (view, handle.label)
                moved += 1
                user.press("Ctrl+Z")
                user.press("Tab")
    assert moved > 20


def test_every_plot_is_drawn_described_and_not_told_apart_by_colour_alone(user):
    for view in user.every_view():
        assert user.sentence, view
        for card in user.view.cards:
            chart, where = card.chart, (view, card.objectName())
            assert len(card.plot.accessibleDescription()) > 20, where
            assert len(set(pixels(card.plot).ravel()[::7].tolist())) > 3, where
            looks = {}
            for mark in chart.marks if chart.legend else ():
                if mark.name and isinstance(mark, Line):
                    looks.setdefault(mark.name, set()).add((mark.dash, round(mark.width)))
                elif mark.name and isinstance(mark, Points):
                    looks.setdefault(mark.name, set()).add((mark.symbol, mark.hollow))
            assert len({frozenset(theme) for theme in looks.values()}) == len(looks), where


@pytest.mark.parametrize("presenting", [False, True])
def test_nothing_clips_at_1366_by_768(user, presenting):
    user.window.appearance.set_presenting(presenting)
    user.window.showNormal()
    user.window.resize(1366, 768 if presenting else 700)
    for view in user.every_view():
        user.unfold()
        page = user.window.page
        assert user.window.width() == 1366 and user.window.height() <= 768, view
        assert page.sidebar.widget().width() <= page.sidebar.viewport().width(), view
        for label in filter(QWidget.isVisible, page.findChildren(QLabel)):
            if label.text() and label.wordWrap():
                assert label.heightForWidth(label.width()) <= label.height(), (view, label.text())
            elif label.text():
                assert label.sizeHint().width() <= label.width(), (view, label.text())
        for card in user.view.cards:
            assert card.plot.height() >= 50, (view, card.objectName())

"""What macOS, Wayland and screen readers need of the window, as far as any system can show it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from noisycoin.gui.editors.slider import Slider
from noisycoin.gui.shell.application import show_within_screen, start_qt


def test_no_menu_is_empty_before_it_is_opened(user):
    menus = user.window.menuBar().findChildren(QMenu)
    titles = {menu.title(): menu.isEmpty() for menu in menus if menu.title()}
    assert "E&xamples" in titles and not any(titles.values())


def test_tab_visits_as_much_where_the_system_limits_it(user):
    def stops():
        user.window.tabs.setFocus()
        visited = set()
        for _ in range(60):
            user.press("Tab")
            visited.add(QApplication.focusWidget())
        return visited

    everything = stops()
    QApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    limited = stops()
    start_qt()
    assert limited != everything == stops()


@pytest.mark.parametrize(
    ("platform", "spare", "is_maximised"),
    [("wayland", 40, True), ("wayland", 180, False), ("xcb", 40, False)],
)
def test_waylands_panels_push_no_window_off_the_screen(
    qtbot, monkeypatch, platform, spare, is_maximised
):
    monkeypatch.setattr(QApplication, "platformName", lambda: platform)
    qtbot.addWidget(window := QWidget())
    window.resize(400, window.screen().size().height() - spare)
    show_within_screen(window)
    assert window.isVisible() and window.isMaximized() == is_maximised


def test_a_screen_reader_gets_and_sets_a_sliders_value(user):
    user.type("prior.alpha", 1.2345)
    accessible = QAccessible.queryAccessibleInterface(user.find("prior.alpha:slider"))
    value = accessible.valueInterface()
    assert accessible.role() == QAccessible.Role.Slider
    assert (accessible.text(QAccessible.Text.Value), value.currentValue()) == ("1.2345", 1.2345)
    value.setCurrentValue(3)
    assert user.scenario.prior.alpha == value.currentValue() == 3
    value.setCurrentValue(-1)
    assert user.scenario.prior.alpha == value.minimumValue() > 0
    assert accessible.actionInterface() is None


def test_every_slider_tells_the_number_in_its_field(user):
    checked = 0
    for view in user.every_view():
        for slider in user.window.page.findChildren(Slider):
            field = getattr(slider.parent(), "field", None)
            if field and slider.isVisible():
                value = QAccessible.queryAccessibleInterface(slider).valueInterface()
                assert value.currentValue() == pytest.approx(field.value()), view
                assert value.minimumStepSize() >= 0
                checked += 1
    assert checked > 40


@pytest.mark.parametrize("trigger", Qt.ContextMenuTrigger)
def test_a_right_click_on_a_plot_asks_for_its_menu(user, trigger):
    """Windows opens a menu on the release, and the other systems on the press."""
    card, asked = user.card("phi"), []
    card.menu_requested.disconnect()
    card.menu_requested.connect(asked.append)
    place = card.plot.mapTo(user.window, card.plot.rect().center())
    usual = QApplication.styleHints().contextMenuTrigger()
    QApplication.styleHints().setContextMenuTrigger(trigger)
    QTest.mouseClick(user.window.windowHandle(), Qt.MouseButton.RightButton, pos=place)
    QApplication.styleHints().setContextMenuTrigger(usual)
    assert len(asked) == 1


def test_a_maximised_window_stays_so_while_presenting(user):
    user.window.showMaximized()
    user.press("F5")
    assert user.window.isFullScreen() and user.window.isMaximized()
    user.press("Esc")
    assert user.window.windowState() == Qt.WindowState.WindowMaximized

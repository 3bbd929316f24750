"""What macOS and screen readers need of the window, as far as any system can show it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QMenu

from noisycoin.gui.editors.slider import Slider
from noisycoin.gui.shell.application import start_qt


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

"""A view that lacks room shows fewer plots, and the rest are a click away."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLabel, QWidget

from noisycoin.gui.export.outputs import figure_file
from noisycoin.gui.shell.appearance import restyle_everything
from noisycoin.gui.theme import Theme


def on_show(user):
    return {panel for panel in user.view.grid.declared.places if panel.isVisible()}


def test_a_small_window_turns_through_every_panel_and_an_export_has_them_all(user):
    user.go("bayes-rule", "predictions")
    everything, seen = on_show(user), []
    assert everything == set(user.view.grid.declared.places)
    numbers = figure_file(user.window.page, None, "csv", False)
    user.window.resize(QSize(720, 420))
    user.settle()
    while on_show(user) not in seen:
        seen.append(on_show(user))
        user.click("more-plots")
    assert len(seen) > 1 and set().union(*seen) == everything
    assert figure_file(user.window.page, None, "csv", False) == numbers
    user.window.resize(1366, 768)
    user.settle()
    assert on_show(user) == everything


def cut_off(user, scale):
    """The labels that lack room for their text, and the plots that are squeezed flat."""
    for label in filter(QWidget.isVisible, user.view.findChildren(QLabel)):
        if label.wordWrap() and label.heightForWidth(label.width()) > label.height() + 1:
            yield label.text()
    for card in user.view.grid.shown.cards:
        is_flat = card.plot.plotItem.projection.area.height() < 28 * scale
        if (is_flat and card.chart.y.ticks != ()) or not user.view.grid.rect().contains(
            card.geometry()
        ):
            yield card.objectName()


@pytest.mark.parametrize(
    ("scale", "presenting", "with_lessons"), [(1.2, True, True), (2, False, False)]
)
def test_nothing_is_cut_off_on_a_small_projector(user, scale, presenting, with_lessons):
    restyle_everything(user.window, Theme(False, scale, presenting))
    if with_lessons:
        user.press("Ctrl+L")
    for view in user.every_view():
        grid, seen = user.view.grid, []
        while user.settle() or grid.shown not in seen:
            seen.append(grid.shown)
            assert user.window.size() == QSize(1366, 768), view
            assert not list(cut_off(user, scale)), view
            grid.show_next()

"""A view that lacks room shows fewer plots, and the rest are a click away."""

from PySide6.QtCore import QSize

from noisycoin.gui.export.outputs import figure_file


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

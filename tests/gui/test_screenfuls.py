"""A view that lacks room shows fewer plots, and the rest are a click away."""

import pytest
from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtWidgets import QLabel, QWidget

from noisycoin.gui.export.outputs import figure_file
from noisycoin.gui.shell.appearance import restyle_everything
from noisycoin.gui.theme import Theme
from noisycoin.model.teaching.lessons.reading import built_in_lessons
from tests.gui.test_lessons import Student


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


def test_the_shares_are_those_of_the_layout_that_a_resize_chose_midway(user):
    user.go("bayes-rule", "predictions")
    grid = user.view.grid
    whole, size = grid.declared, grid.size()
    grid.resize(300, 200)
    assert grid.shown != whole
    coming = next(panel for panel in whole.cards if panel not in grid.shown.places)

    class GrowOnShow(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show:
                grid.resize(size)
            return False

    coming.installEventFilter(grow := GrowOnShow())
    grid.bring_into_view(coming)
    coming.removeEventFilter(grow)
    lines = grid.layout()
    assert grid.shown == whole
    assert tuple(map(lines.rowStretch, range(len(whole.rows)))) == whole.rows
    assert tuple(map(lines.columnStretch, range(len(whole.columns)))) == whole.columns


def test_at_large_text_the_controls_make_way_for_the_choices(user):
    restyle_everything(user.window, Theme(False, 2, False))
    (student := Student(user)).panel.start(built_in_lessons()[0], 3)
    student.settle()
    sheet, sidebar = student.panel.sheet, user.window.page.sidebar
    first = sheet.options[0]
    assert first.visibleRegion().boundingRect() == first.rect() and not sidebar.isVisible()
    student.click("controls")
    assert sidebar.isVisible() and not student.part("controls").isVisible()


def test_the_list_of_lessons_never_scrolls_its_buttons_away(user):
    restyle_everything(user.window, Theme(False, 1.2, True))
    (student := Student(user)).press("Ctrl+L")
    assert student.panel.contents.verticalScrollBar().maximum()
    assert not student.part("build").visibleRegion().isEmpty()

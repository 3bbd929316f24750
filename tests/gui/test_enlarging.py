"""One plot filling the page, by mouse, by keyboard and in a lesson."""

from PySide6.QtTest import QTest

from noisycoin.gui.export.outputs import figure_file
from noisycoin.gui.theme import current_theme

from .test_export import svg_text
from .test_lessons import Student
from .user import LEFT

LESSON = """
title = "Large"
[[step]]
title = "First"
enlarge = "{}"
[[step]]
title = "Second"
point_at = "theta"
cover = "single-next"
question = "Why?"
answer = "Because."
"""


def on_show(user):
    user.settle()
    return [card.objectName() for card in user.view.cards if card.isVisible()]


def test_a_double_click_fills_the_page_and_escape_restores_it(user):
    user.go("denoising", "details")
    card, places = user.card("single-next"), [card.geometry() for card in user.view.cards]
    QTest.mouseDClick(card.title.label, LEFT)
    assert on_show(user) == ["single-next"]
    assert card.size() == user.view.grid.size()
    before = card.chart.caption
    user.type("data.successes", 2)
    assert card.chart.caption != before
    user.press("Esc")
    assert len(on_show(user)) == 6
    assert [card.geometry() for card in user.view.cards] == places
    assert "mean 0.333" in user.card("theta").chart.caption


def test_the_button_works_by_keyboard_both_ways(user):
    button = user.card("phi").enlarge_button
    button.setFocus()
    user.press("Space")
    assert on_show(user) == ["phi"]
    assert button.hasFocus() and button.accessibleName() == "Back to all the plots"
    user.press("Space")
    assert len(on_show(user)) == 4


def test_escape_undoes_one_thing_at_a_time(user):
    user.press("F5")
    user.click(user.card("phi").enlarge_button)
    field = user.find("data.successes")
    field.setFocus()
    QTest.keyClicks(field, "1")
    user.press("Esc")
    assert (field.text(), on_show(user)) == ("8", ["phi"])
    user.press("Esc")
    assert user.view.grid.enlarged is None and current_theme().presenting
    user.press("Esc")
    assert not current_theme().presenting


def test_a_plot_enlarged_out_of_sight_leaves_escape_alone(user):
    user.click(user.card("phi").enlarge_button)
    user.go("items")
    user.press("F5")
    user.press("Esc")
    assert not current_theme().presenting


def test_a_plot_that_leaves_the_layout_stops_filling_the_page(user):
    user.go("items")
    user.click(user.card("items-trade").enlarge_button)
    user.load(page="items", items={"counts": {"names": ["a"], "readings": [2], "successes": [1]}})
    assert on_show(user) == ["items-rate", "items-spread"]


def test_an_export_shows_only_the_enlarged_plot(user):
    page, card = user.window.page, user.card("phi")
    numbers = figure_file(page, card, "csv", dark=False)
    user.click(card.enlarge_button)
    text = svg_text(figure_file(page, None, "svg", dark=False))
    assert "mean 0.791" in text and "mean 0.667" not in text
    assert figure_file(page, None, "csv", dark=False) == numbers


def test_a_step_enlarges_a_plot_until_the_next_step_or_the_end(user, tmp_path):
    student = Student(user)
    student.open(tmp_path, LESSON.format("phi"))
    assert on_show(user) == ["phi"]
    student.press("PgDown")
    assert len(on_show(user)) == 6
    user.click(user.card("phi").enlarge_button)
    student.press("PgDown", "PgUp")
    assert on_show(user) == ["phi"] and not student.says("problem")
    assert [cover.target.objectName() for cover in student.panel.pointer.covers] == ["single-next"]
    student.press("PgUp")
    student.panel.guide.leave()
    assert len(on_show(user)) == 4


def test_a_wrong_name_to_enlarge_is_reported(user, tmp_path):
    student = Student(user)
    student.open(tmp_path, LESSON.format("psi"))
    assert "`enlarge`: nothing on show is named `psi`" in student.says("problem")

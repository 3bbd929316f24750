"""What a plot reads off at its cursor."""

from PySide6.QtTest import QTest


def walk_right(user, card):
    plot = user.card(card).plot
    plot.setFocus()
    for _ in range(8):
        user.press("Shift+Right")
    return plot


def test_a_cursor_left_beyond_a_shrunken_axis_reads_nothing(user):
    user.load(denoising={"view": "details", "next_readings": 5})
    user.document.edit({"denoising.next_readings": 50})
    user.settle()
    plot = walk_right(user, "fresh-next")
    assert plot.readout.startswith("P(50 ones) = ")
    user.press("Ctrl+Z")
    assert user.scenario.denoising.next_readings == 5
    assert plot.readout == ""
    user.press("Right")
    assert plot.readout.startswith("P(3 ones) = ")


def test_the_margins_of_a_long_count_read_off_its_ends(user):
    user.load(page="bayes-rule", bayes_rule={"view": "predictions", "next_readings": 1000})
    plot = walk_right(user, "prior-predictive")
    assert plot.readout == "P(1,000 ones) = 0.000999"
    QTest.mouseMove(plot.viewport(), plot.point(-3, 0.5 * plot.chart.y.high).toPoint())
    assert plot.readout == "P(0 ones) = 0.000999"


def test_a_drawn_world_s_chances_are_not_rounded_to_certainty(user):
    rates = {"false_positive": 1e-20, "false_negative": 1e-20}
    user.load(page="wrong-model", wrong_model={"view": "draw"}, world={**rates, "sharing": 1})
    read = user.card("drawn-single-next").chart.hover
    assert {read(ones, 0).splitlines()[-1] for ones in (0, 20)} == {
        "true < 1e-300",
        "true > 1 − 1e-12",
    }

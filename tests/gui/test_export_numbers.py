"""Each plot's numbers, as a table on screen and as CSV."""

import csv
import io

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication
from scipy import stats

from noisycoin.gui.export.chart_rows import CURVE_POINTS
from noisycoin.gui.export.figures import cards_of
from noisycoin.gui.export.numbers_dialog import NumbersDialog
from noisycoin.gui.export.outputs import figure_file, report_file
from noisycoin.gui.export.tables import plot_table
from noisycoin.gui.plots.chart import Axis, Chart, bare
from noisycoin.gui.plots.marks import Area, Bars, Boxes, Line, Points, Rule, Segments, Text
from noisycoin.model.pages.report import page_sections


def rows_of(content, **options):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig")), **options))


def test_every_plot_has_numbers(user):
    for _ in user.every_view():
        for card in cards_of(user.window.page):
            table = plot_table(card.chart)
            assert table.rows or card.chart.message, card.objectName()
            assert {len(row) for row in table.rows} <= {len(table.header)}
            assert b"nan" not in table.csv().replace(b",", b"\n").split()


@pytest.mark.parametrize(
    ("alpha", "beta", "trials", "ones"),
    [(1, 1, 10, 8), (2, 3, 10**9, 3 * 10**8), (0.5, 0.5, 0, 0), (1e-4, 2, 5, 0), (1, 1, 40, 40)],
)
def test_a_posterior_is_a_modest_table_of_true_densities(user, alpha, beta, trials, ones):
    user.load(
        prior={"alpha": alpha, "beta": beta},
        noise={"false_positive": 0, "false_negative": 0},
        data={"trials": trials, "successes": ones},
    )
    rows = rows_of(figure_file(user.window.page, user.card("phi"), "csv", dark=False))
    curve = [list(row.values())[1:3] for row in rows if row["series"] == "posterior"]
    x, y = np.array(curve, float).T
    exact = stats.beta(alpha + ones, beta + trials - ones)
    assert 10 < len(x) <= CURVE_POINTS
    assert (np.diff(x) > 0).all()
    np.testing.assert_allclose(y, exact.pdf(x), rtol=1e-3)
    if alpha >= 1:
        assert np.trapezoid(y, x) == pytest.approx(1, abs=0.01)
    (region,) = [list(row.values()) for row in rows if row["series"] == "95%"]
    assert float(region[3]) == pytest.approx(exact.ppf(0.975), abs=1e-6)


def test_counts_keep_every_row_and_categories_their_names():
    counts = np.arange(1001.0)
    chart = Chart("", "", Axis("s", 0, 1000), Axis("P"), [Line(counts, counts / 1e3, name="cdf")])
    assert [row[1] for row in plot_table(chart).rows] == list(range(1001))
    across = Axis("", -1, 2, ticks=((0, "no"), (1, "yes")))
    marks = [
        Bars([0, 1], [1e-40, 1 - 2**-53], name="chance"),
        Area([0.25, 0.5], [3, 4], [1, 2], name="band"),
        Rule(y=0.5, name="level"),
        Line([0, 1], [7, 7]),
    ]
    assert plot_table(Chart("", "", across, Axis("P"), marks)).rows == [
        ["chance", "no", 1e-40, ""],
        ["chance", "yes", 1 - 2**-53, ""],
        ["band", 0.25, 1, 3],
        ["band", 0.5, 2, 4],
        ["level", "", 0.5, ""],
    ]


def test_a_pages_numbers_and_its_summary_as_csv(user):
    page = user.window.page
    rows = rows_of(figure_file(page, None, "csv", dark=False))
    assert len({row["plot"] for row in rows}) == 6
    (hidden,) = [row for row in rows if (row["series"], row["x"]) == ("posterior", "T = 1")]
    summary = rows_of(report_file(page, page_sections(user.scenario, "denoising"), "csv"))
    values = {row["quantity"]: row["value"] for row in summary}
    for text in (hidden["y"], values["single_bit.p_true"]):
        assert float(text) == pytest.approx(9**6 / (9**6 + 1), abs=1e-13)
    assert values["data.successes"] == "8"
    assert float(values["fresh_bits.phi.equal_tailed.0"]) == pytest.approx(0.470, abs=5e-4)


def test_the_table_opens_on_the_focused_plot_and_works_by_keyboard(user, qtbot):
    user.card("single-hidden").plot.setFocus()
    user.press("Ctrl+T")
    dialog = user.window.findChild(NumbersDialog)
    with qtbot.waitActive(dialog):
        dialog.activateWindow()
    cells = dialog.table.model()
    assert [cells.index(1, column).data() for column in range(3)] == [
        "posterior",
        "T = 1",
        "0.9999981183",
    ]
    assert "The hidden bit" in dialog.table.accessibleName()
    user.press("Down")
    assert cells.rowCount() == 11
    assert "next 10" in dialog.description.text()
    user.press("Ctrl+C")
    copied = rows_of(QApplication.clipboard().text().encode(), delimiter="\t")
    assert sum(float(list(row.values())[2]) for row in copied) == pytest.approx(1)
    QApplication.clipboard().clear()
    user.press("Esc")
    assert not QApplication.activeModalWidget()


def test_places_that_only_serve_the_drawing_are_left_out():
    def rows(x, y, *marks):
        return plot_table(Chart("", "", x, y, marks)).rows

    counts = Axis("k", 0, 3, whole=True)
    beside = Points([0.75, 1.75], [5, 6], name="mean"), Line([1, 2], [5, 6], name="mean")
    assert rows(counts, Axis("θ"), *beside) == [["mean", 1, 5], ["mean", 2, 6]]
    assert rows(Axis(), bare(), Points([0.3], [2.5], name="estimate")) == [["estimate", 0.3]]
    assert rows(Axis(), Axis(), Segments(0.5, 0, 0.5, 4, arrow=True, name="fair")) == [
        ["fair", 0.5]
    ]
    joint = Boxes(0, 0, 0.2, 0.9, name="both"), Text(0, 0, " P = 0.18 ")
    assert rows(bare(), bare(), *joint) == [["both", 0.18, ""], ["text", "", "P = 0.18"]]
    icons = Boxes(np.arange(36), 0, np.arange(36) + 0.7, 0.7, name="ill")
    assert rows(bare(), bare(), icons) == [["ill", 36]]


def numbers_of(user, title):
    (chart,) = (card.chart for card in cards_of(user.window.page) if title in card.chart.title)
    return rows_of(plot_table(chart).csv())


def test_a_bayes_factors_logarithm_is_headed_as_one(user):
    user.load(page="bayes-rule", bayes_rule={"view": "sequential"})
    last = [row for row in numbers_of(user, "Bayes factor") if "factor" in row["series"]][-1]
    assert 10 ** float(last["log₁₀ Bayes factor"]) == pytest.approx(2**10 / (11 * 45))
    stacked = rows_of(figure_file(user.window.page, None, "csv", dark=False))
    assert {row["y axis"] for row in stacked if "factor" in row["plot"]} == {"log₁₀ Bayes factor"}
    sizes = Axis("N", -0.5, 1.5, whole=True, ticks=((0, "1"), (1, "10")))
    assert plot_table(Chart("", "", sizes, Axis(), [Points(1, 0, name="a")])).header[1] == "N"


def test_picked_coins_have_a_bias_and_no_density(user):
    user.load(page="one-toss", one_toss={"view": "beta"})
    picks = [row for row in numbers_of(user, "pick a coin") if "picks" in row["series"]]
    assert picks and all(row["the coin's bias"] and not row["density"] for row in picks)


def test_pseudo_counts_are_given_as_numbers(user):
    user.load(page="bayes-rule", bayes_rule={"view": "updating"}, prior={"alpha": 3, "beta": 5})
    assert [list(row.values()) for row in numbers_of(user, "pseudo-counts")] == [
        ["data", "ones", "8"],
        ["data", "zeros", "2"],
        ["prior", "ones", "3"],
        ["prior", "zeros", "5"],
    ]

"""Each plot's numbers, as a table on screen and as CSV."""

import csv
import io

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication
from scipy import stats

from noisycoin.gui.export.numbers_dialog import NumbersDialog
from noisycoin.gui.export.outputs import figure_file, report_file
from noisycoin.gui.export.tables import plot_table
from noisycoin.gui.plots.chart import Chart
from noisycoin.gui.plots.marks import Area, Bars, Line, Points, Rule
from noisycoin.gui.plots.table import CURVE_POINTS, as_plotted
from noisycoin.model.pages.report import page_sections


def rows_of(content, **options):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig")), **options))


def test_every_plot_has_numbers(user):
    for _ in user.every_view():
        for card in user.view.cards:
            table = plot_table(card.chart)
            assert table.rows or card.chart.message, card.objectName()
            assert not {"", "x", "y"} & set(table.header), card.objectName()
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
    (region,) = [row for row in rows if row["series"] == "95%"]
    assert float(region["to"]) == pytest.approx(exact.ppf(0.975), abs=1e-6)


def test_plotted_marks_are_listed_whole_and_once():
    counts = np.arange(1001.0)
    marks = [
        Line(counts, counts / 1e3, name="cdf"),
        Points(counts, counts / 1e3, name="cdf"),
        Bars([0, 1], [1e-40, 1 - 2**-53], name="chance"),
        Area([0.25, 0.5], [3, 4], [1, 2], name="band"),
        Rule(y=0.5, name="level"),
        Line([0, 1], [7, 7]),
    ]
    table = plot_table(Chart("", "", table=as_plotted("s", "P", marks)))
    assert table.header == ["series", "s", "P", "from", "to"]
    assert [row[1] for row in table.rows[:1001]] == list(range(1001))
    assert table.rows[1001:] == [
        ["chance", 0, 1e-40, "", ""],
        ["chance", 1, 1 - 2**-53, "", ""],
        ["band", 0.25, "", 1, 3],
        ["band", 0.5, "", 2, 4],
        ["level", "", 0.5, "", ""],
    ]


def test_a_pages_numbers_and_its_summary_as_csv(user):
    user.go("denoising", "details")
    page = user.window.page
    rows = rows_of(figure_file(page, None, "csv", dark=False))
    assert len({row["plot"] for row in rows}) == 6
    (hidden,) = [r for r in rows if (r["series"], r["hidden bit"]) == ("posterior", "T = 1")]
    summary = rows_of(report_file(page, page_sections(user.scenario, "denoising"), "csv"))
    values = {row["quantity"]: row["value"] for row in summary}
    for text in (hidden["P(T)"], values["single_bit.p_true"]):
        assert float(text) == pytest.approx(9**6 / (9**6 + 1), abs=1e-13)
    assert values["data.successes"] == "8"
    assert float(values["fresh_bits.phi.equal_tailed.0"]) == pytest.approx(0.470, abs=5e-4)


def test_the_table_opens_on_the_focused_plot_and_works_by_keyboard(user, qtbot):
    user.go("denoising", "details")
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


def numbers_of(user, title):
    (chart,) = (card.chart for card in user.view.cards if title in card.chart.title)
    return rows_of(plot_table(chart).csv())


def test_a_bayes_factors_logarithm_is_headed_as_one(user):
    user.load(page="bayes-rule", bayes_rule={"view": "sequential"})
    last = [row for row in numbers_of(user, "Bayes factor") if "factor" in row["series"]][-1]
    assert 10 ** float(last["log₁₀ Bayes factor"]) == pytest.approx(2**10 / (11 * 45))


def test_picked_coins_have_a_bias_and_no_density(user):
    user.load(page="one-toss", one_toss={"view": "beta"})
    picks = [row for row in numbers_of(user, "pick a coin") if "picks" in row["series"]]
    assert picks and all(row["the coin's bias"] and not row["density"] for row in picks)


def test_pseudo_counts_are_given_as_numbers(user):
    user.load(page="bayes-rule", bayes_rule={"view": "updating"}, prior={"alpha": 3, "beta": 5})
    assert [list(row.values()) for row in numbers_of(user, "past readings")] == [
        ["prior", "ones", "3"],
        ["prior", "zeros", "5"],
        ["data", "ones", "8"],
        ["data", "zeros", "2"],
    ]


def column(rows, name):
    return [float(row[name]) for row in rows]


def test_diagrams_give_their_numbers_and_not_their_shapes(user):
    user.load(page="bayes-rule", bayes_rule={"view": "product_rule"})
    joints = [0.2 * 0.9, 0.8 * 0.1, 0.2 * 0.1, 0.8 * 0.9]
    for title in ("by the condition", "by the result"):
        assert column(numbers_of(user, title), "probability") == pytest.approx(joints)
    for title in ("one by one", "frequencies"):
        assert column(numbers_of(user, title), "cases") == [36, 16, 4, 144]


def test_moments_are_numbers_and_the_variances_parts_add_up(user):
    user.load(page="many-tosses")
    binomial, _, beta_binomial, _ = moments = numbers_of(user, "Their spread")
    assert float(binomial["P(S ≥ 8)"]) == pytest.approx(stats.binom(10, 0.5).sf(7), rel=1e-12)
    assert float(beta_binomial["variance"]) == pytest.approx(stats.betabinom(10, 1, 1).var())
    user.go("many-tosses", "variance")
    rows = numbers_of(user, "variance comes from")
    parts = [column(rows, f"variance from {part}") for part in ("tossing", "picking")]
    assert np.sum(parts, axis=0) == pytest.approx(column(moments, "variance"))


def test_a_joint_posterior_is_a_modest_grid_of_masses(user):
    noise = {"false_positive": {"tested": 401, "correct": 399}}
    user.load(noise=noise, data={"trials": 300, "successes": 50}, denoising={"view": "noise"})
    rows = numbers_of(user, "together")
    masses = column(rows, "share of the mass")
    assert len(rows) <= 1600 and sum(masses) == pytest.approx(1)
    phi, rate = np.meshgrid(np.linspace(0, 0.4, 400), np.linspace(0, 0.06, 400))
    exact = stats.beta(3, 400).pdf(rate) * stats.binom(300, rate + phi * (0.9 - rate)).pmf(50)
    for name, values in (("prevalence", phi), ("specificity", 1 - rate)):
        wanted = np.average(values, weights=exact)
        assert np.dot(masses, column(rows, name)) == pytest.approx(wanted, rel=0.01)


def test_a_map_gives_each_worlds_scores_under_the_lowest_ones_name(user):
    user.load(page="wrong-model", wrong_model={"view": "map"})
    won = [row for row in numbers_of(user, "as κ changes") if row["series"] != "a tie"]
    assert won
    for row in won:
        scores = [float(value) for name, value in row.items() if name.startswith("log loss of")]
        assert float(row[f"log loss of {row['series']}"]) == min(scores)

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from noisycoin.gui.pages.prevalence import importing
from noisycoin.gui.pages.prevalence.notes import notes
from noisycoin.gui.pages.prevalence.the_test import HOW_TO_DOUBT
from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.prevalence import Gold, SurveyRow
from noisycoin.model.files.examples import examples
from noisycoin.model.pages.prevalence import report
from noisycoin.model.pages.report import report_text

EXAMPLES = {example.title: example.scenario for example in examples()}
VIEWS = ["estimate", "groups", "noise", "decisions", "planning"]


def mark(user, card, name):
    return next(mark for mark in user.card(card).chart.marks if mark.name == name)


def figures(user, card):
    return [mark.text for mark in user.card(card).chart.marks[::2]]


def opened(user, button):
    user.click(button)
    dialog = user.window.findChild(importing.SurveyDialog)
    user.wait_until(lambda: dialog.message.text() != "Reading…")
    return dialog


def use(user, dialog):
    user.wait_until(dialog.use.isEnabled)
    user.click(dialog.use)
    user.window.activateWindow()
    user.wait_until(user.window.isActiveWindow)


def test_it_opens_on_santa_clara_with_the_answer_first(user):
    user.go("prevalence")
    assert figures(user, "answer") == ["1.06%", "0.13% to 1.89%", "1.50%"]
    assert user.colour(user.card("answer").plot, "single") > 300
    assert user.colour(user.card("prevalence").plot, "single") > 1000
    assert mark(user, "estimates", "Rogan–Gladen").x == [pytest.approx(0.01195, abs=5e-6)]


def test_a_survey_with_ranges_is_typed(user):
    user.go("prevalence")
    for name, text in (
        ("tested", 742),
        ("positive", 142),
        ("sensitivity", "0.6..1"),
        ("specificity", "75..100%"),
    ):
        user.type(f"prevalence.{name}", text)
    assert figures(user, "answer") == ["13.2%", "0.7% to 28.3%", "19.1%"]
    user.choose("prevalence.sensitivity:kind", "a beta over a range")
    assert user.find("prevalence.sensitivity").text() == "beta(2,2,0.6,1)"


def test_own_counts_drop_an_examples_name_and_credit_its_rates(user):
    user.go("prevalence")
    assert user.card("answer").chart.title == "Prevalence: Santa Clara"
    user.document.show(EXAMPLES["Strongyloides, by a stool test"])
    user.type("prevalence.tested", 30)
    user.type("prevalence.positive", 4)
    assert user.scenario.prevalence.rows == (SurveyRow("all", 30, 4),)
    assert user.scenario.title == user.scenario.story == ""
    assert "the sensitivity and specificity of the example “Strongyloides" in user.sentence
    user.type("prevalence.sensitivity", "90%")
    assert "Strongyloides" in user.find("prevalence.specificity:credit").text()
    for text in (report_text(report(user.scenario)), notes(user.scenario).inputs[-1]):
        assert "uses the specificity of the example “Strongyloides" in text
    user.type("prevalence.specificity", "99%")
    assert "Strongyloides" not in report_text(report(user.scenario)) + user.sentence


def test_a_paste_clears_each_rate_that_is_still_an_examples(user):
    user.go("prevalence")
    user.type("prevalence.tested", 400)
    user.type("prevalence.sensitivity", "0.75")
    QApplication.clipboard().setText("site\ttested\tpositive\nnorth\t210\t80\n")
    use(user, opened(user, "prevalence:paste"))
    assert user.scenario.prevalence.noise == Noise(UncertainRate(), 0.25)


def test_an_examples_row_loses_its_name_when_altered_in_the_table(user):
    user.go("prevalence")
    user.click("prevalence:add")
    assert "example “Antibodies in Santa Clara”" in report_text(report(user.scenario))
    model = user.find("prevalence.rows").model()
    model.setData(model.index(0, 2), 70)
    user.wait_until(lambda: user.scenario.prevalence.rows[0] == SurveyRow("Group 1", 3330, 70))


def test_bad_input_is_explained_in_place(user):
    user.go("prevalence")
    before = user.scenario
    user.type("prevalence.positive", 4000)
    user.type("prevalence.sensitivity", "0.9..0.6")
    assert "More are positive" in user.refusals()[0]
    assert "lower one first" in user.refusals()[1]
    assert user.scenario == before
    user.type("prevalence.sensitivity", "0.001")
    assert "no better than chance" in user.card("answer").chart.message


def test_pasted_groups_are_compared_once_their_test_is_given(user):
    user.go("prevalence")
    QApplication.clipboard().setText("site\ttested\tpositive\nnorth\t210\t80\nsouth\t189\t100\n")
    use(user, opened(user, "prevalence:paste"))
    assert user.scenario.prevalence.rows == (
        SurveyRow("north", 210, 80),
        SurveyRow("south", 189, 100),
    )
    assert "sensitivity and specificity" in user.sentence
    user.type("prevalence.sensitivity", "40/50")
    user.type("prevalence.specificity", "95/100")
    assert "south is higher than north is 99.8%" in user.sentence
    assert user.colour(user.card("difference").plot, "fresh") > 500
    user.choose("prevalence.group", "south")
    assert "north is higher than south is 0.2%" in user.sentence


def test_a_gold_subset_is_imported_and_shows_the_rates(user, tmp_path, monkeypatch):
    path = tmp_path / "judge.csv"
    path.write_text("reading,truth,n\n1,1,76\n0,1,4\n1,0,8\n0,0,12\n1,,752\n0,,148\n")
    monkeypatch.setattr(importing, "choose_to_open", lambda *_: path)
    user.go("prevalence")
    use(user, opened(user, "prevalence:import"))
    assert user.scenario.prevalence.rows == (SurveyRow("all", 1000, 836, 1, Gold(76, 4, 8, 12)),)
    assert user.scenario.prevalence.noise == Noise(UncertainRate(), UncertainRate())
    assert figures(user, "answer")[1] == "72.8% to 85.8%"


def test_a_group_is_added_and_typed_into_the_table(user):
    user.go("prevalence")
    user.click("prevalence:add")
    table = user.find("prevalence.rows")
    table.setFocus()
    table.setCurrentIndex(table.model().index(1, 1))
    QTest.keyClick(table, Qt.Key.Key_F2)
    QTest.keyClicks(QApplication.focusWidget(), "500")
    user.press("Return")
    user.wait_until(lambda: user.scenario.prevalence.rows[1].tested == 500)
    user.settle()
    assert len(mark(user, "forest", "estimate").x) == 2


def test_the_threshold_is_dragged(user):
    user.go("prevalence", "decisions")
    assert figures(user, "chances")[0] == "98.7%"
    user.drag_handle(user.card("threshold").plot, 0, 0.0106)
    user.settle()
    assert float(figures(user, "chances")[0][:-1]) == pytest.approx(50, abs=1.5)


def test_exact_rates_get_what_ifs_and_uncertain_ones_posteriors(user):
    user.load(data={"trials": 10, "successes": 8}, denoising={"view": "noise"})
    assert user.window.page.objectName() == "prevalence"
    assert user.card("joint").chart.hint == HOW_TO_DOUBT
    assert (np.diff(mark(user, "false-positive", "estimate").y) > 0).all()
    user.click("noise.uncertain")
    assert user.card("false-positive").chart.title == "Specificity"
    assert user.colour(user.card("false-positive").plot, "purple") > 300
    assert user.colour(user.card("joint").plot, "single") > 300


def test_controls_stop_being_the_best_buy_once_there_are_plenty(user):
    user.go("prevalence", "planning")
    assert "on known negatives" in user.sentence
    assert "Subjects alone would not reach it" in user.sentence
    floor = mark(user, "widths", "floor").y
    assert floor < min(mark(user, "widths", "with these controls").y) < 1.03 * floor
    user.type("prevalence.specificity", "99500/100000")
    assert "on known negatives" not in user.sentence
    assert mark(user, "widths", "floor").y < floor / 3


@pytest.mark.parametrize(
    ("rates", "trials", "successes"),
    [
        ((0, 1), 10, 8),
        ((0.3, 0.7), 10**9, 5),
        ((0, 0), 10, 0),
        (({}, {}), 0, 0),
        ((0, {"low": 0.1, "high": 0.2}), 0, 0),
        (({"alpha": 0.5, "high": 0.1}, 0), 9, 9),
        ((1, {"alpha": 1e-4, "beta": 1e-4}), 7, 7),
        (({"alpha": 1e9, "beta": 1e-4}, {"alpha": 1e-4, "beta": 1e9}), 40, 3),
    ],
)
def test_every_card_has_a_picture_or_a_reason(user, rates, trials, successes):
    noise = dict(zip(("false_positive", "false_negative"), rates, strict=True))
    user.load(noise=noise, data={"trials": trials, "successes": successes})
    for view in VIEWS:
        user.go("prevalence", view)
        for card in user.view.cards:
            chart = card.chart
            assert chart.marks or chart.message
            middle = ((axis.low + axis.high) / 2 for axis in (chart.x, chart.y))
            readout = chart.hover(*middle) if chart.hover else ""
            assert "nan" not in f"{chart.description} {chart.caption} {readout}"


def test_the_dialogs_questions_fit_a_small_screen(user):
    user.go("prevalence")
    headings = "Village\tHouseholds visited\tHouseholds affected"
    QApplication.clipboard().setText(f"{headings}\na\t90\t8\nb\t70\t0\nc\t64\t7\n")
    dialog = opened(user, "prevalence:paste")
    user.wait_until(lambda: len(dialog.findChildren(QPushButton)) > 3)
    assert dialog.minimumSizeHint().width() < 900
    dialog.reject()


def test_a_prior_that_was_set_on_another_page_is_in_plain_sight(user):
    user.go("prevalence", "estimate")
    group = next(each for each in user.window.page.groups if each.title.startswith("Prior"))
    assert group.is_folded
    user.go("denoising", "models")
    user.type("prior.alpha", "13")
    user.go("prevalence", "estimate")
    assert not group.is_folded
    assert user.card("answer").chart.title == "Prevalence: Santa Clara, from a Beta(13, 1) prior"


@pytest.mark.parametrize("view", ["estimate", "decisions", "planning"])
def test_results_that_contradict_the_test_get_a_warning_in_place_of_advice(user, view):
    user.go("prevalence", view)
    user.type("prevalence.specificity", "95%")
    assert "No prevalence would give so few positives" in user.sentence
    assert "Spend" not in user.sentence

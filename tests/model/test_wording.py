import pytest

from noisycoin.model.blocks.wording import wording
from noisycoin.model.errors import InputError
from noisycoin.model.files.scenario_file import load_scenario, save_scenario, scenario_from
from noisycoin.model.pages.report import report_sections, report_text, report_values

NAMES = {"one": "error", "ones": "errors", "zero": "pass", "zeros": "passes"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("8 ones and 1 zero", "8 errors and 1 pass"),
        ("Ones, S", "Errors, S"),
        ("how often a true 0 reads as 1.", "how often a real pass reads as error."),
        ("and a true 1 as 0 too", "and a real error as pass too"),
        ("after a 1: 0.967", "after an error: 0.967"),
        ("each is a one with chance θ", "each is an error with chance θ"),
        ("P(T = 1) for one coin, read 1 time", None),
        ("a 0.5 chance, a 1,000 readings, a 1 − 2e-9, 0.1 one way, a one-sided test", None),
    ],
)
def test_outcomes_are_renamed_and_other_numbers_are_not(text, expected):
    assert wording(scenario_from({"outcomes": NAMES}))(text) == (expected or text)
    assert wording(scenario_from({}))(text) == text


def test_a_name_serves_as_its_plural_and_is_no_pattern():
    reword = wording(scenario_from({"outcomes": {"one": r"\1 zeros"}}))
    assert reword("3 ones, 2 zeros") == r"3 \1 zeros, 2 zeros"


def test_the_users_own_names_are_left_alone():
    priors = [{"name": "Little ones"}, {"name": "Other"}]
    scenario = scenario_from({"outcomes": NAMES, "bayes_rule": {"priors": priors}})
    assert wording(scenario)("Little ones expects 3 ones") == "Little ones expects 3 errors"


@pytest.mark.parametrize("outcomes", [{"one": "Yes", "zero": "yes "}, {"one": "zero"}])
def test_the_outcomes_cannot_share_a_name(outcomes):
    with pytest.raises(InputError, match="different names"):
        scenario_from({"outcomes": outcomes})


def test_they_are_saved_and_reported_and_change_no_number(tmp_path):
    told = {"title": "Night shift", "story": "All the ones we made.", "outcomes": NAMES}
    save_scenario(tmp_path / "told.json", scenario_from(told))
    named = report_sections(load_scenario(tmp_path / "told.json"), every_page=True)
    plain = report_sections(scenario_from({}), every_page=True)
    assert report_values(named) == report_values(plain) | told
    text = report_text(named)
    assert text.startswith("Scenario\n  Night shift\n  All the ones we made.")
    assert text.count("ones") == 1 < report_text(plain).count("ones")

"""`noisycoin prevalence`, and what earlier releases saved of the views that moved to its page."""

import json
import sys
from pathlib import Path

import pytest
from pytest import approx

from noisycoin.main import main
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.files.scenario_file import load_scenario, scenario_from
from noisycoin.model.pages.report import report_sections, report_values
from noisycoin.model.teaching.lessons.reading import lesson_from

CASES = json.loads((Path(__file__).parents[1] / "reference" / "prevalence.json").read_bytes())
TEST = ["--sensitivity", "0.9", "--specificity", "0.95"]
COUNTS = ["--positive", "50", "--tested", "3330"]
SITES = ["--group", "site", "--tested", "n", "--positive", "pos"]


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    def run(*flags, file=None, command="prevalence"):
        if file:
            (tmp_path / "data.csv").write_text(file, encoding="utf-8")
            flags = (tmp_path / "data.csv", *flags)
        monkeypatch.setattr(sys, "argv", ["noisycoin", command, *map(str, flags)])
        return main(), *capsys.readouterr()

    return run


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_reference(run, case):
    found = json.loads(run(*case["flags"], "--json", file=case["file"])[1])
    for group, expected in zip(found["groups"], case["expected"]["groups"], strict=True):
        summary = expected["prevalence"]
        for key, value in summary.items():
            assert group["prevalence"][key] == approx(value, abs=1e-3 * summary["sd"])
    for key, value in case["expected"].get("difference", {}).items():
        assert found["difference"][key] == approx(value, abs=1e-4)


def test_the_classical_estimate_is_the_hand_calculation(run):
    rates = ["--sensitivity", "103/122", "--specificity", "399/401"]
    (group,) = json.loads(run(*COUNTS, *rates, "--json")[1])["groups"]
    assert group["rogan_gladen"] == approx((50 / 3330 - 2 / 401) / (103 / 122 - 2 / 401))
    assert "Rogan–Gladen estimate is 1.195%" in run(*COUNTS, *rates)[1]


def test_single_results_are_gathered_in_the_files_order(run):
    rows = "ward,result\nB,pos\nA,neg\nB,neg\nA,neg\nB,\nB,pos\n"
    found = json.loads(run("--group", "ward", *TEST, "--json", file=rows)[1])
    assert [(g["name"], g["tested"], g["positive"]) for g in found["groups"]] == [
        ("B", 3, 2),
        ("A", 2, 0),
    ]
    assert found["difference"]["mean"] < 0


def test_a_saved_survey_gives_the_same_numbers_until_a_flag_overrides_it(run, tmp_path):
    saved = tmp_path / "survey.json"
    first = json.loads(run(*COUNTS, *TEST, "--pool-size", 4, "--json", "-o", saved)[1])
    assert load_scenario(saved).page == "prevalence"
    assert json.loads(run(saved, "--json")[1]) == first
    changed = json.loads(run(saved, "--json", "--specificity", "0.99..1")[1])["groups"]
    assert changed != first["groups"]
    reported = json.loads(run(saved, "--json", "--specificity", "0.99..1", command="report")[1])
    assert reported["prevalence"]["groups"] == changed


@pytest.mark.parametrize(
    ("flags", "file", "words"),
    [
        (
            ["--positive", "9", "--tested", "5", *TEST],
            None,
            "more are positive (9) than tested (5)",
        ),
        (
            [*COUNTS, "--sensitivity", "1..0.6", "--specificity", "1"],
            None,
            "--sensitivity: A range",
        ),
        ([*COUNTS, "--sensitivity", "0.3", "--specificity", "0.7"], None, "no better than chance"),
        (COUNTS, None, "give --sensitivity and --specificity"),
        (TEST, None, "--positive and --tested"),
        ([*COUNTS, *TEST, "--pool-size", "0"], None, "--pool-size"),
        ([*COUNTS, *TEST, "--group", "site"], None, "no file is given"),
        ([*SITES, *TEST], "site,n,pos\na,9,1\nb,5,6\n", "row 3"),
        ([*SITES, *TEST, "--pool-size", "k"], "site,n,pos,k\na,9,1,2\nb,9,1,0\n", "row 3"),
        ([*SITES, *TEST], "site,n,pos\n" + "".join(f"s{i},9,1\n" for i in range(1001)), "1,000"),
        (["--column", "r", "--gold", "t"], "r,t\n1,1\n0,\n1,\n", "give --specificity"),
        (
            ["--column", "r", "--gold", "t", "--specificity", "1"],
            "r,t\n1,1\n1,0\n0,\n",
            "contradicts",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_bad_input_exits_2(run, flags, file, words):
    code, out, error = run(*flags, file=file)
    assert (code, out) == (2, "")
    assert words in error
    assert ("data.csv" in error) == bool(file)


@pytest.mark.parametrize("view", ["noise", "planning"])
def test_a_view_that_moved_opens_on_this_page_with_the_same_numbers(view):
    old = {
        "format": 1,
        "noise": {"false_positive": {"alpha": 2, "beta": 30}, "false_negative": 0.2},
        "data": {"trials": 90, "successes": 31},
        "denoising": {"view": view, "zoom": True},
    }
    scenario = scenario_from(old)
    assert (scenario.page, scenario.prevalence.view, scenario.denoising.zoom) == (
        "prevalence",
        view,
        True,
    )
    values = report_values(report_sections(scenario))
    assert values["prevalence"]["groups"][0]["prevalence"] == values["fresh_bits"]["phi"]
    assert values["uncertain_noise"]["planning"]["best"]
    assert scenario_from(old | {"page": "items"}).page == "items"


def test_a_lesson_follows_a_view_that_moved_there_and_back():
    text = """
    title = "Old"
    set = { denoising.view = "noise", data = { trials = 20, successes = 3 } }
    step = [
        { title = "Moved", set.page = "denoising" },
        { title = "Back", set.denoising.view = "sweep" },
        { title = "Elsewhere", set.page = "items" },
    ]
    """
    moved, back, elsewhere = (step.before for step in lesson_from(text, "old").steps)
    assert (moved.page, moved.prevalence.view, moved.prevalence.source) == (
        "prevalence",
        "noise",
        "shared",
    )
    assert (back.page, back.denoising.view, elsewhere.page) == ("denoising", "sweep", "items")


def test_a_files_data_are_never_paired_with_the_opening_example():
    assert scenario_from({"data": {"trials": 5, "successes": 1}}).prevalence.source == "shared"
    assert scenario_from({}).prevalence == Scenario().prevalence
    with pytest.raises(InputError, match="needs"):
        scenario_from({"prevalence": {"rows": [{"name": "a", "tested": 5, "positive": 1}]}})


def test_equal_groups_differ_by_nothing(run):
    _, printed, _ = run(*SITES, *TEST, file="site,n,pos\na,100,10\nb,100,10\n")
    assert "b less a: 0 percentage points" in printed

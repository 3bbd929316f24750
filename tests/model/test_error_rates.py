"""No error rate is made up, and data that do not fit get no verdict."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from noisycoin.model import Data, Noise, Prior, compare
from noisycoin.model.blocks.items import ItemCounts
from noisycoin.model.blocks.noise import UncertainRate
from noisycoin.model.blocks.rate_text import parse_rate, rate_text
from noisycoin.model.errors import InputError
from noisycoin.model.files.examples import examples
from noisycoin.model.items import fit_items
from noisycoin.model.items.repeats_check import contradiction
from noisycoin.model.teaching.lessons.reading import built_in_lessons

from .test_commands import run  # noqa: F401

# ruff: noqa: F811

SURVEY = "report survey.csv --tested n --positive ill"


@pytest.fixture(autouse=True)
def survey(run):
    Path("survey.csv").write_text("n,ill\n3330,50\n")


def reported(run, line):
    code, out, err = run(f"{line} --json")
    assert code == 0, err
    return json.loads(out)


@pytest.mark.parametrize(
    ("text", "error_rate"),
    [
        ("0.95", 0.05),
        (" 95 % ", 0.05),
        ("0,95", 0.05),
        ("1", 0),
        ("1,030 / 1,220", UncertainRate(tested=1220, correct=1030)),
        ("Beta(4.44, 13.31)", UncertainRate(13.31, 4.44)),
    ],
)
def test_a_rate_is_read_and_written(text, error_rate):
    assert parse_rate(text) == parse_rate(rate_text(error_rate)) == error_rate


@pytest.mark.parametrize("text", ["", "95", "nan", "5/3", "0/0", "1.5/2", "beta(1)", "beta(0,1)"])
def test_a_bad_rate_is_refused(text):
    with pytest.raises(InputError, match="A rate is written as"):
        parse_rate(text)


def test_unstated_rates_mean_face_value_and_the_output_says_so_first(run):
    Path("prior.json").write_text('{"prior": {"alpha": 2, "beta": 3}}')
    assert "face value" in run(SURVEY)[1].splitlines()[3]
    values = reported(run, f"{SURVEY} --scenario prior.json")
    assert values["fresh_bits"]["phi"]["mean"] == pytest.approx(52 / 3335)
    assert values["noise"] == {"false_positive": 0, "false_negative": 0}
    assert values["prior"] == {"alpha": 2, "beta": 3}


def test_one_rate_does_not_bring_the_other(run):
    Path("one.json").write_text('{"noise": {"false_negative": 0.2}}')
    for flags in ("--sensitivity 0.8", "--scenario one.json"):
        code, _, err = run(f"{SURVEY} {flags}")
        assert code == 2 and "give --specificity" in err
    values = reported(run, f"{SURVEY} --scenario one.json --specificity 99.5%")
    assert values["noise"] == {"false_positive": 0.005, "false_negative": 0.2}


def test_flags_override_a_scenario(run):
    for line in ("report lab.json", f"{SURVEY} --scenario lab.json"):
        noise = reported(run, f"{line} --specificity 0.99")["noise"]
        assert noise == {"false_positive": 0.01, "false_negative": 0.3}


def simulated(seed, items, readings, c0, c1):
    random = np.random.default_rng(seed)
    sizes = random.choice(readings, items)
    ones = random.binomial(sizes, np.where(random.random(items) < 0.3, c1, c0))
    return ItemCounts(tuple(map(str, range(items))), tuple(sizes.tolist()), tuple(ones.tolist()))


def test_repeats_teach_the_rates_and_denoise_asks_without_them(run):
    items = simulated(1, 400, [6], 0.03, 0.75)
    rows = (f"{name},6,{ones}\n" for name, ones in zip(items.names, items.successes, strict=True))
    Path("many.csv").write_text("item,n,ones\n" + "".join(rows))
    flags = "many.csv --item item --tested n --positive ones"
    values = reported(run, f"report {flags}")
    assert values["rates_from"]["sensitivity"] == "learned"
    assert values["data"] == {"trials": 2400, "successes": sum(items.successes), "missing": 0}
    assert "fresh_bits" not in values
    assert values["items"]["c0"]["mean"] == pytest.approx(0.03, abs=0.015)
    assert values["items"]["c1"]["mean"] == pytest.approx(0.75, abs=0.05)
    out = run(f"denoise {flags} -o out.csv --sensitivity 0.99 --specificity 0.99")[1]
    assert "repeats contradict" in out and "Likelier" not in out
    code, _, err = run("denoise tosses.csv --item id -o none.csv")
    assert code == 2 and "--sensitivity" in err and not Path("none.csv").exists()


@pytest.mark.parametrize(
    ("noise", "ones", "word"),
    [
        (Noise(0.1, 0.1), 50, "few"),
        (Noise(0.1, 0.1), 3300, "many"),
        (Noise(0.1, 0.1), 300, ""),
        (Noise(0.005, 0.2), 50, ""),
        (Noise(UncertainRate(100, 900), 0.1), 50, "few"),
        (Noise(UncertainRate(1, 9), 0.1), 50, ""),
    ],
)
def test_improbable_data_get_no_verdict(noise, ones, word):
    both = compare(Prior(), noise, Data(3330, ones))
    assert both.misfit == word
    assert ("favour" in both.verdict) == (not word)


def test_the_check_trips_where_the_binomial_tail_says():
    ones = next(
        s for s in range(333) if not compare(Prior(), Noise(0.1, 0.1), Data(3330, s)).misfit
    )
    assert stats.binom.cdf(ones - 1, 3330, 0.1) <= 1e-4 < stats.binom.cdf(ones, 3330, 0.1)


@pytest.mark.parametrize("trials", [10, 1000, 10**6, 10**9])
def test_data_from_the_model_pass(trials):
    random = np.random.default_rng(trials)
    for rate in random.beta(0.3, 0.3, 15):
        data = Data(trials, int(random.binomial(trials, 0.02 + 0.88 * rate)))
        assert not compare(Prior(), Noise(0.02, 0.1), data).misfit


@pytest.mark.parametrize("readings", [[2], [1, 3, 5], [40], [1000, 100_000]])
def test_only_wrong_rates_are_contradicted(readings):
    def said(noise, items):
        return contradiction(noise, fit_items(Prior(), noise, items).by_pattern)

    for seed in range(8):
        assert not said(Noise(0.05, 0.2), simulated(seed, 5 * 3**seed // 4, readings, 0.05, 0.8))
    items = simulated(0, 1000, readings, 0.05, 0.8)
    assert "far more often" in said(Noise(0.01, 0.01), items)
    assert "far less often" in said(Noise(0.3, 0.3), items)


def test_no_lesson_or_example_is_said_not_to_fit():
    steps = [step for lesson in built_in_lessons() for step in lesson.steps]
    scenarios = [s for step in steps for s in (step.before, step.after)]
    for scenario in {*scenarios, *(example.scenario for example in examples())}:
        # One published example is 100 ones in 100, at 20% noise: a chance of 2e-10.
        is_extreme = (scenario.noise, scenario.data) == (Noise(0.2, 0.2), Data(100, 100))
        assert bool(compare(scenario.prior, scenario.noise, scenario.data).misfit) == is_extreme
        if items := scenario.items.counts:
            fit = fit_items(scenario.prior, scenario.noise, items)
            assert not contradiction(scenario.noise, fit.by_pattern)

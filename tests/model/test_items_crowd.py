"""Raters, correlated errors and gold labels."""

import csv
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import special, stats

from noisycoin.model import (
    InputError,
    ItemCounts,
    Noise,
    Prior,
    UncertainRate,
    fit_items,
    load_scenario,
    save_scenario,
)
from noisycoin.model.blocks.items import Items
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.items import evidence
from noisycoin.model.items.crowd import held_out
from noisycoin.model.pages.items import report
from noisycoin.model.progress import Cancelled, ignore_progress

from .crowds import crowd, gibbs, log_loss
from .strategies import noises, priors
from .test_commands import run  # noqa: F401

# ruff: noqa: F811

FLAT = Noise(UncertainRate(), UncertainRate())


@pytest.mark.parametrize(
    "made",
    [
        crowd(400, 12, 5, guess=2, contrary=1),
        crowd(600, 3, 3, skill=(17, 3)),
        crowd(500, 250, 6),
        crowd(800, 20, 5, rate=0.1),
    ],
)
def test_the_fit_with_independent_errors_agrees_with_a_sampler(made):
    p_true, rate, accuracy = gibbs(made)
    fit = fit_items(Prior(), None, made.counts(), correlation=0)
    assert abs(fit.p_true - p_true.mean(axis=0)).mean() < 0.025
    assert fit.rate.mean == approx(rate.mean(), abs=rate.std())
    assert fit.rate.sd == approx(rate.std(), rel=0.3)
    accuracy = accuracy[..., np.array(fit.raters.names, int)]
    for truth, found in enumerate((fit.raters.specificity, fit.raters.sensitivity)):
        mean, sd = accuracy[:, truth].mean(axis=0), accuracy[:, truth].std(axis=0)
        assert abs((found.mean - mean) / sd).mean() < 0.5
        assert np.median(found.sd / sd) == approx(1, abs=0.3)


@pytest.mark.parametrize("shape", [(2000, 50, 5), (1000, 30, 12), (3000, 3, 3), (3000, 4000, 5)])
def test_independent_errors_do_not_make_the_chances_timid(shape):
    crowds = [crowd(*shape, seed=seed) for seed in range(3)]
    fits = [fit_items(Prior(), None, made.counts()).p_true for made in crowds]
    plain = [fit_items(Prior(), None, made.counts(), correlation=0).p_true for made in crowds]
    truths = np.concatenate([made.truth for made in crowds])
    assert log_loss(np.concatenate(fits), truths) < 1.08 * log_loss(np.concatenate(plain), truths)


@pytest.mark.parametrize("raters", [True, False])
def test_correlated_errors_are_allowed_for(raters):
    made = crowd(1500, 40, 12, shared=0.35)
    fit, plain = (
        fit_items(Prior(), None, made.counts(raters), correlation=rho) for rho in (None, 0)
    )
    assert log_loss(fit.p_true, made.truth) < 0.6 * log_loss(plain.p_true, made.truth)
    wrong = ((fit.p_true > 0.5) != made.truth).sum()
    assert np.minimum(fit.p_true, 1 - fit.p_true).sum() == approx(wrong, rel=0.3)
    assert fit.rate.sd > 2 * plain.rate.sd and 0.025 < fit.rate.cdf(0.4) < 0.975


def test_a_stated_correlation_divides_the_evidence():
    fit = fit_items(Prior(), Noise(0.1, 0.2), ItemCounts(["a"], [39], [30]), correlation=0.2)
    ratio = 30 * np.log(0.8 / 0.1) + 9 * np.log(0.2 / 0.9)
    assert special.logit(fit.p_true) == approx([ratio / (1 + 38 * 0.2)])


def test_a_few_long_items_do_not_swamp_each_others_rates():
    fit = fit_items(Prior(), None, ItemCounts(list("abc"), [1000] * 3, [900, 100, 110]))
    assert fit.p_true[0] > 0.75 and fit.p_true[1:].max() < 0.15


def test_careless_and_contrary_raters_stand_out():
    raters = fit_items(Prior(), None, crowd(900, 12, 8, guess=2, contrary=1).counts()).raters
    verdicts = dict(zip(raters.names, raters.verdicts(), strict=True))
    assert [verdicts[name] for name in range(3)] == ["like guessing", "like guessing", "contrary"]
    assert list(verdicts.values()).count("informative") >= 8


@pytest.mark.parametrize(
    "table", [[[1, 1, 1], [0, 0, 0], [1, 1, 0], [0, 0, 0]], [[0, 0, 0]] * 50], ids=["few", "no 1s"]
)
def test_the_default_prior_alone_makes_no_rater_informative(table):
    counts = ItemCounts.from_readings(range(len(table)), table, raters=list("abc"))
    assert fit_items(Prior(), None, counts).raters.verdicts() == ["unclear"] * 3
    assert fit_items(Prior(), None, counts).learned_rates["false_negative"].sd > 0.12
    validated = UncertainRate(tested=100, correct=95)
    raters = fit_items(Prior(), Noise(validated, validated), counts).raters
    assert raters.verdicts() == ["informative"] * 3


def test_good_company_does_not_vouch_for_a_newcomer():
    made = crowd(600, 20, 5, skill=(45, 5))
    raters = np.append(99, made.rater[1:])
    counts = ItemCounts.from_readings(made.item, made.reading, raters=raters)
    assert fit_items(Prior(), None, counts).raters.verdicts() == ["unclear"] + ["informative"] * 20


def test_the_learned_rates_have_the_intervals_of_a_sampler():
    made = crowd(400, 4, 4, skill=(17, 3))
    rates = fit_items(Prior(), None, made.counts(), correlation=0).learned_rates
    errors = 1 - list(gibbs(made))[2].mean(axis=-1)
    for key, draws in zip(("false_positive", "false_negative"), errors.T, strict=True):
        ends = np.quantile(draws, [0.05, 0.95])
        assert rates[key].interval(0.9) == approx(ends, abs=0.6 * draws.std())
    known = fit_items(Prior(), Noise(0.1, UncertainRate()), made.counts()).learned_rates
    assert known["false_positive"].interval() == approx((0.1, 0.1))


@pytest.mark.parametrize(("items", "by_rater"), [(10, True), (10, False), (50, True)])
def test_intervals_cover_rates_drawn_from_the_models_own_prior(items, by_rater):
    random, typical, own = np.random.default_rng(2), [], []
    while len(typical) < 800:
        shapes = random.gamma([2, 1], 2, (2, 2))
        accuracy = random.beta(shapes[:, :1], shapes[:, 1:], (2, 5 if by_rater else 1))
        if accuracy.mean() < 0.5:
            continue
        truth = (random.random(items) < random.random()).astype(int)
        table = truth[:, None] ^ (random.random((items, 5)) > accuracy[truth])
        raters = range(5) if by_rater else None
        fit = fit_items(Prior(), None, ItemCounts.from_readings(range(items), table, raters=raters))
        for rate, right in zip(fit.learned_rates.values(), accuracy, strict=True):
            low, high = rate.interval()
            typical.append(low <= 1 - right.mean() <= high)
        low, high = fit.crowd.raters.sensitivity.interval()
        own.extend((low <= accuracy[1]) & (accuracy[1] <= high))
    assert (np.mean(typical), np.mean(own)) == approx((0.95, 0.95), abs=0.04)


@pytest.mark.parametrize("kind", [int, float])
def test_numbered_items_join_back_to_their_table_and_are_saved_as_text(kind, tmp_path):
    ids = np.array([7, 7, 3, 3, 10], kind)
    counts = ItemCounts.from_readings(ids, [1, 1, 0, 0, 1], raters=[1, 2, 1, 2, 1])
    p_true = dict(
        zip(counts.names, fit_items(Prior(), Noise(0.1, 0.1), counts).p_true, strict=True)
    )
    assert [p_true[each] > 0.5 for each in ids] == [True, True, False, False, True]
    assert counts.raters == (1, 2)
    save_scenario(tmp_path / "a.json", Scenario(items=Items(counts=counts)))
    saved = load_scenario(tmp_path / "a.json").items.counts
    assert (saved.names[0], saved.raters) == (str(kind(7)), ("1", "2"))


def test_a_range_confines_every_rater():
    noise = Noise(UncertainRate(), UncertainRate(low=0.05, high=0.1))
    raters = fit_items(Prior(), noise, crowd(500, 6, 5).counts()).raters
    low, high = raters.sensitivity.interval()
    assert (low >= 0.9).all() and (high <= 0.95).all()


def test_gold_fixes_its_items_and_shows_the_whole_correlation():
    made = crowd(2000, 30, 3, shared=0.7)
    fit, without = (fit_items(Prior(), None, made.counts(gold=gold)) for gold in (600, 0))
    assert (fit.p_true[:600] == made.truth[:600]).all()
    assert fit.correlation > without.correlation + 0.1
    rest = made.truth[600:]
    assert log_loss(fit.p_true[600:], rest) < log_loss(without.p_true[600:], rest)


def test_a_held_out_forecast_does_not_know_its_own_label():
    made = crowd(60, 5, 4)
    forecasts = []
    for _ in range(2):
        made.truth[0] ^= 1
        found = held_out(Prior(), FLAT, made.counts(gold=20), True, (None,), ignore_progress)
        forecasts.append(found[1][0])
    assert forecasts[0][0] == approx(forecasts[1][0], abs=0.01)
    assert abs(forecasts[0] - forecasts[1]).max() > 0.05


def test_gold_with_a_stated_prior_is_the_sum_over_the_other_labellings():
    counts = ItemCounts(list("abcde"), [3, 4, 2, 5, 3], [3, 1, 0, 4, 2], gold="1?0??")
    labels = np.array([row for row in product((0, 1), repeat=5) if row[0] and not row[2]])
    ones, zeros = np.array(counts.successes), np.subtract(counts.readings, counts.successes)
    logs = special.betaln(1 + labels.sum(axis=1), 6 - labels.sum(axis=1))
    logs += (1 - labels) @ stats.binom.logpmf(ones, ones + zeros, 0.1)
    logs += (labels @ np.log(special.binom(ones + zeros, ones))).astype(float)
    shapes = 8 + labels @ ones, 2 + labels @ zeros
    logs += special.betaln(*shapes) + stats.beta.logsf(0.1, *shapes)
    fit = fit_items(Prior(), Noise(0.1, UncertainRate(2, 8)), counts)
    assert fit.p_true == approx(special.softmax(logs) @ labels, abs=1e-6)


def test_gold_that_the_rates_rule_out_names_its_item():
    with pytest.raises(InputError, match="“b” has readings that its gold label"):
        fit_items(Prior(), Noise(0, 0.1), ItemCounts(["a", "b"], [2, 2], [0, 1], gold="?0"))


@given(
    priors,
    st.just(FLAT) | noises,
    st.lists(st.tuples(st.integers(0, 4), st.integers(0, 3), st.sampled_from([0, 1, None]))),
    st.sampled_from(["learn", 0.3, 1]),
    st.booleans(),
)
def test_any_small_crowd_gets_a_coherent_answer(prior, noise, rows, correlation, has_gold):
    items, raters, readings = zip((0, 0, 1), (0, 1, 0), *rows, strict=True)
    gold = [item % 2 if has_gold and item < 3 else None for item in items]
    counts = ItemCounts.from_readings(items, readings, raters=raters, gold=gold)
    fit = fit_items(prior, noise, counts, correlation=correlation)
    assert ((fit.p_true >= 0) & (fit.p_true <= 1)).all() and 0 <= fit.correlation <= 1
    assert 0 <= fit.rate.mean <= 1 and np.isfinite(evidence.gains(noise, fit)).all()
    assert not fit.raters or np.isfinite([row[1:-1] for row in fit.raters.rows()]).all()


def test_what_the_readings_added_makes_up_the_log_odds():
    made = crowd(200, 9, 4, shared=0.4)
    counts = made.counts()
    fit = fit_items(Prior(), FLAT, counts)
    said = evidence.testimony(FLAT, counts, fit, 7)
    given = zip(made.rater[made.item == 7], made.reading[made.item == 7], strict=True)
    assert dict(zip(said.raters, said.values, strict=True)) == dict(given)
    before = special.logit(fit.p_true[7]) - said.added.sum()
    assert before == approx(special.logit(fit.rate.mean), abs=0.1)


def test_another_reading_helps_a_doubtful_item_with_few_readings_most():
    counts, noise = ItemCounts(list("abc"), [30, 2, 3], [15, 1, 3]), Noise(0.2, 0.2)
    fit = fit_items(Prior(), noise, counts, correlation=0.1)
    many, few, sure = evidence.gains(noise, fit)[fit.pattern_of]
    assert few > 4 * many and few > 4 * sure


def test_the_fit_reports_progress_and_can_be_cancelled():
    def stop(share):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        fit_items(Prior(), None, crowd(300, 9, 4).counts(), stop)


def test_raters_and_gold_are_saved_whole(tmp_path):
    items = Items(counts=crowd(50, 6, 3).counts(gold=9), learn_correlation=True)
    save_scenario(tmp_path / "a.json", saved := Scenario(noise=FLAT, items=items))
    assert load_scenario(tmp_path / "a.json") == saved
    values = report(saved)[0].values["items"]
    assert (len(values["raters"]), values["scores"]["count"]) == (6, 9)


def test_the_budgets_sentence_averages_the_items_on_show():
    section = report(Scenario())[0]
    chances = [
        min(each["p_true"], 1 - each["p_true"]) for each in section.values["items"]["patterns"]
    ]
    assert f"wrong with chance {np.mean(chances):.4f}" in section.lines[0]


def written(name):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


def p_true(name="out.csv"):
    return [float(row["p_true"]) for row in written(name)]


def write_wide(made, names):
    table = np.empty((len(made.truth), len(names)), int)
    table[made.item, made.rater] = made.reading
    rows = (f"i{item},{','.join(map(str, row))}" for item, row in enumerate(table))
    Path("wide.csv").write_text("\n".join([f"item,{','.join(names)}", *rows]))


def test_the_command_reads_raters_and_gold(run):
    made = crowd(120, 5, 4)
    rows = (
        f"{item},=w{rater},{reading},{made.truth[item] if item < 30 else ''}"
        for item, rater, reading in zip(made.item, made.rater, made.reading, strict=True)
    )
    Path("long.csv").write_text("\n".join(["item,worker,label,truth", *rows]))
    flags = "--item item --rater worker --gold truth -o out.csv --raters-output raters.csv"
    code, out, err = run(f"denoise long.csv {flags}")
    assert (code, err) == (0, "") and "Gold labels, held out" in out and "sensitivity" in out
    assert p_true() == approx(fit_items(Prior(), None, made.counts(gold=30)).p_true)
    assert {row["rater"] for row in written("raters.csv")} == {f"'=w{n}" for n in range(5)}


def test_a_wide_files_columns_are_raters_unless_the_rates_are_stated(run):
    write_wide(made := crowd(80, 4, 4), ["r1", "r2", "r3", "r4"])
    run("denoise wide.csv --item item -o out.csv")
    assert p_true() == approx(fit_items(Prior(), None, made.counts()).p_true)
    stated = "denoise wide.csv --item item -o out.csv --sensitivity 8/10 --specificity 0.9"
    noise = Noise.from_test(sensitivity=(8, 10), specificity=0.9)
    run(stated)
    assert p_true() == approx(fit_items(Prior(), noise, made.counts(raters=False)).p_true)
    run(f"{stated} --by-rater --correlation 0.1")
    assert p_true() == approx(fit_items(Prior(), noise, made.counts(), correlation=0.1).p_true)


def test_two_tests_without_gold_ask_for_priors(run):
    write_wide(made := crowd(500, 2, 2), ["test 1", "test 2"])
    assert "cannot pin" in run("denoise wide.csv --item item -o out.csv")[1]
    priors = "--sensitivity 8/10 --specificity 8/10 --by-rater"
    assert "cannot pin" not in run(f"denoise wide.csv --item item -o out.csv {priors}")[1]
    vague, known = (fit_items(Prior(), None, made.counts(gold=gold)) for gold in (0, 100))
    assert vague.rate.sd > 2 * known.rate.sd


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--gold truth", "item “a” has gold labels of both 0 and 1"),
        ("--rater who", "row 3: the rater has no name"),
        ("--correlation 2", "--correlation"),
        ("--raters-output r.csv", "needs raters"),
        ("--raters-output out.csv", "also the file of items"),
    ],
)
def test_bad_raters_and_gold_are_refused(run, flags, cause):
    Path("x.csv").write_text("item,who,label,truth\na,p,1,1\na,,1,0\nb,p,0,\nb,q,0,\n")
    code, _, err = run(f"denoise x.csv --item item --column label -o out.csv {flags}")
    assert code == 2 and cause in err and not Path("out.csv").exists()

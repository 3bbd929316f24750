"""The answer key, against exact fractions worked from the numbers that the student reads."""

import math
import re
from fractions import Fraction
from itertools import product

import pytest
from scipy import integrate, stats

from noisycoin.model.errors import InputError
from noisycoin.model.teaching.exercises.judgement import JUDGEMENTS
from noisycoin.model.teaching.exercises.sheets import MAX_SHEETS, make_sheets
from noisycoin.model.teaching.exercises.topics import TOPICS
from noisycoin.model.teaching.lessons.quoting import reported


def beta_moment(alpha, beta, ones, zeros):
    """E[θ^ones (1 − θ)^zeros]."""

    def rising(start, count):
        return math.prod(start + k for k in range(int(count)))

    return Fraction(rising(alpha, ones) * rising(beta, zeros)) / rising(alpha + beta, ones + zeros)


def count_moments(alpha, beta, trials):
    """With one shared coin, by a sum over counts; and with a new coin for each toss."""
    n, mean = int(trials), alpha / (alpha + beta)
    chances = [math.comb(n, s) * beta_moment(alpha, beta, s, n - s) for s in range(n + 1)]
    first, second = (sum(s**power * p for s, p in enumerate(chances)) for power in (1, 2))
    return [first, n * mean * (1 - mean), second - first**2]


def product_rule(rate, fp, fn):
    hit = rate * (1 - fn)
    return [hit + (1 - rate) * fp, hit / (hit + (1 - rate) * fp)]


def updating(alpha, beta, s, n):
    next_one = beta_moment(alpha, beta, s + 1, n - s) / beta_moment(alpha, beta, s, n - s)
    return [s / n, f"Beta({alpha + s}, {beta + n - s})", next_one]


def evidence(null, s, n):
    flat = beta_moment(1, 1, s, n - s)
    return [math.comb(int(n), int(s)) * flat, flat / (null**s * (1 - null) ** (n - s))]


def one_toss(lows, low, highs, high):
    p = (lows * low + highs * high) / (lows + highs)
    return [p, p * (1 - p) ** 2 + (1 - p) * p**2]


def single_bit(alpha, beta, n, s, fp, fn):
    on, off = (1 - fn) ** s * fn ** (n - s), fp**s * (1 - fp) ** (n - s)
    moments = [
        on * beta_moment(alpha, beta, k + 1, 0) + off * beta_moment(alpha, beta, k, 1)
        for k in (0, 1)
    ]
    odds = alpha * on / (beta * off)
    return [odds, odds / (1 + odds), moments[1] / moments[0]]


def prevalence(n, s, fp, fn):
    estimate = (s / n - fp) / (1 - fn - fp)
    return [estimate, max(estimate, 0)]


def two_models(alpha, beta, fp, fn):
    reads_one = (fp, 1 - fn)
    single = sum(beta_moment(alpha, beta, t, 1 - t) * reads_one[t] ** 2 for t in (0, 1))
    fresh = sum(
        beta_moment(alpha, beta, u + v, 2 - u - v) * reads_one[u] * reads_one[v]
        for u, v in product((0, 1), repeat=2)
    )
    return [single, fresh, single / fresh]


SOLVERS = {
    "product_rule": product_rule,
    "updating": updating,
    "evidence": evidence,
    "one_toss": one_toss,
    "many_tosses": count_moments,
    "single_bit": single_bit,
    "prevalence": prevalence,
    "two_models": two_models,
    "spike_and_slab": lambda count, alpha, beta: count_moments(alpha, beta, count)[1:],
}


def numbers_in(story):
    story = re.sub(r"true [01] (reads )?as [01]|T is 1", "", story)
    found = re.findall(r"(\d+(?:\.\d+)?)(%?)", story)
    return [Fraction(digits) / (100 if percent else 1) for digits, percent in found]


@pytest.mark.parametrize("topic", [name for name in TOPICS if name not in JUDGEMENTS])
def test_the_key_is_right_and_no_two_students_share_a_problem(topic):
    problems = [sheet[0] for sheet in make_sheets(100, 7, [topic])]
    assert len({problem.story for problem in problems}) == 100
    assert len(set(product(*TOPICS[topic].ranges))) >= MAX_SHEETS
    for problem in problems[: 25 if topic in ("many_tosses", "spike_and_slab") else None]:
        for part, exact in zip(
            problem.parts, SOLVERS[topic](*numbers_in(problem.story)), strict=True
        ):
            if isinstance(exact, str):
                assert part.answer == exact
            else:
                printed = float(part.answer.replace("−", "-").replace(",", ""))
                assert printed == pytest.approx(float(exact), rel=0.00501, abs=0), problem.story


def test_a_plots_key_is_right_for_every_sheet():
    problems = [sheet[0] for sheet in make_sheets(MAX_SHEETS, 7, ["reading_a_plot"])]
    assert len({problem.scenario for problem in problems}) == MAX_SHEETS
    assert {problem.parts[1].answer for problem in problems} == {"Yes", "No", "Borderline"}
    for problem in problems[:120]:
        prior, data = problem.scenario.prior, problem.scenario.data
        a, b = prior.alpha + data.successes, prior.beta + data.failures
        interval, claim, pull, expected, _ = (part.answer for part in problem.parts)
        low, high = stats.beta.ppf([0.025, 0.975], a, b)
        assert list(map(float, interval.split(" to "))) == pytest.approx([low, high], abs=1e-3)
        said, more = (numbers_in(problem.parts[index].ask)[0] for index in (1, 3))
        assert claim in ("Borderline", "Yes" if low < said < high else "No")
        gap = data.successes / data.trials - (a - 1) / (a + b - 2)
        assert pull == ("Above" if gap > 0 else "Below")
        assert float(expected) == pytest.approx(more * a / (a + b), rel=0.006)


def test_an_interpretation_follows_the_bayes_factor():
    problems = [sheet[0] for sheet in make_sheets(60, 7, ["interpreting"])]
    assert len(set(product(*TOPICS["interpreting"].ranges))) >= MAX_SHEETS
    for problem in problems:
        n, s, e = map(float, numbers_in(problem.story)[:3])
        single = ((1 - e) ** s * e ** (n - s) + e**s * (1 - e) ** (n - s)) / 2
        area = integrate.quad(lambda p, s, f: p**s * (1 - p) ** f, e, 1 - e, (s, n - s), epsabs=0)
        factor = area[0] / (1 - 2 * e) / single
        side = "Fresh bits" if factor > 3 else "One bit" if factor < 1 / 3 else "Neither"
        assert problem.parts[0].answer == side and ((1 - e) / e) ** (2 * s - n) > 20
    assert len({problem.parts[0].answer for problem in problems}) > 1


def test_no_sheet_prints_a_baffling_number():
    problems = [problem for sheet in make_sheets(40, 7, TOPICS) for problem in sheet]
    assert any("P(T = 1) is all but certain," in problem.story for problem in problems)
    for problem in problems:
        assert not re.search(r"\de-?\d", f"{problem.story} {problem.parts}")


def test_a_problem_depends_only_on_the_seed_the_sheet_and_the_topic():
    whole = make_sheets(3, 5, TOPICS)
    assert make_sheets(2, 5, TOPICS) == whole[:2]
    assert make_sheets(3, 5, ["evidence"]) == [(sheet[2],) for sheet in whole]
    assert make_sheets(3, 6, TOPICS) != whole


@pytest.mark.parametrize(("count", "topics"), [(0, TOPICS), (MAX_SHEETS + 1, TOPICS), (1, [])])
def test_limits_are_refused(count, topics):
    with pytest.raises(InputError):
        make_sheets(count, 1, topics)


def test_the_problems_quote_what_the_report_gives(monkeypatch):
    quick = make_sheets(6, 5, TOPICS)
    for module in ("sheets", "judgement"):
        monkeypatch.setattr(f"noisycoin.model.teaching.exercises.{module}.result", reported)
    assert make_sheets(6, 5, TOPICS) == quick

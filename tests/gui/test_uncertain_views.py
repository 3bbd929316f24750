import numpy as np
import pytest

from noisycoin.model.prevalence.noise_analysis import HOW_TO_DOUBT, IMPOSSIBLE

SANTA_CLARA = {
    "noise": {
        "false_positive": {"tested": 401, "correct": 399},
        "false_negative": {"tested": 122, "correct": 103},
    },
    "data": {"trials": 3330, "successes": 50},
}


def mark(user, card, name):
    return next(mark for mark in user.card(card).chart.marks if mark.name == name)


def test_ticking_uncertain_turns_the_what_ifs_into_posteriors(user):
    user.go("denoising", "noise")
    assert HOW_TO_DOUBT in user.card("joint").chart.hint
    medians = mark(user, "false-positive", "φ's median").y
    assert (np.diff(medians) < 0).all()
    assert mark(user, "estimates", "Known noise").x == [pytest.approx(medians[len(medians) // 2])]

    user.click("noise.uncertain")
    assert user.card("false-positive").chart.title == "False-positive rate"
    assert user.colour(user.card("false-positive").plot, "purple") > 300
    assert user.colour(user.card("false-negative").plot, "green") > 300
    assert user.colour(user.card("joint").plot, "fresh") > 300


def test_santa_clara_follows_its_validation_counts(user):
    user.load(**SANTA_CLARA, denoising={"view": "noise"})
    assert "0.0106 (95%: 0.00133 to 0.0189)" in user.sentence
    assert "overconfident" in user.sentence
    assert "Correlation −0.83" in user.card("joint").chart.caption
    assert mark(user, "estimates", "Rogan–Gladen, interval").x[0] < 0

    user.type("noise.false_positive.correct", 380)
    assert "is impossible" in user.sentence


def test_controls_stop_being_the_best_buy_once_there_are_plenty(user):
    user.load(**SANTA_CLARA)
    user.go("denoising", "planning")
    assert "on known negatives" in user.sentence
    floor = mark(user, "widths", "floor").y
    assert floor < min(mark(user, "widths", "uncertain noise").y) < 1.03 * floor
    assert user.colour(user.card("next-tests").plot, "purple") > 3000

    user.type("noise.false_positive.tested", 100_000)
    user.type("noise.false_positive.correct", 99_500)
    assert "on known negatives" not in user.sentence
    assert mark(user, "widths", "floor").y < floor / 3


@pytest.mark.parametrize("view", ["noise", "planning"])
@pytest.mark.parametrize(
    ("rates", "trials", "successes"),
    [
        ((0, 1), 10, 8),
        ((0.3, 0.7), 10**9, 5),
        ((0, 0), 10, 0),
        (({}, {}), 0, 0),
        ((1, {"alpha": 1e-4, "beta": 1e-4}), 7, 7),
        (({"alpha": 1e9, "beta": 1e-4}, {"alpha": 1e-4, "beta": 1e9}), 40, 3),
    ],
)
def test_every_card_has_a_picture_or_a_reason(user, view, rates, trials, successes):
    user.load(
        noise=dict(zip(("false_positive", "false_negative"), rates, strict=True)),
        data={"trials": trials, "successes": successes},
        denoising={"view": view},
    )
    assert (user.sentence == IMPOSSIBLE) == (rates == (0, 1))
    for card in user.view.cards:
        chart = card.chart
        assert chart.marks or chart.message
        assert user.colour(card.plot, "text") + user.colour(card.plot, "muted") > 50
        middle = ((axis.low + axis.high) / 2 for axis in (chart.x, chart.y))
        readout = chart.hover(*middle) if chart.hover else ""
        assert "nan" not in f"{chart.description} {chart.caption} {readout}"

"""What the built-in lessons say in words is true of their numbers."""

from functools import partial

import pytest
from pytest import approx

from noisycoin.model.teaching.lessons.quoting import reported, worded
from noisycoin.model.teaching.lessons.reading import built_in_lessons

QUESTIONS = {
    step.title: step
    for lesson in built_in_lessons()
    for step in lesson.steps
    if step.words.question
}

RULE, PPV = "bayes_rule.product_rule.", "bayes_rule.product_rule.positive_predictive_value"
MEAN, SD = "conjugate.theta.mean", "conjugate.theta.sd"
EVIDENCE, FACTOR = "conjugate.log_evidence", "conjugate.log_bayes_factor"
PREDICTED, MODELS = "bayes_rule.predictions.posterior.", "bayes_rule.priors.models"
SHARE = "prevalence.groups.0.prevalence."
FAMILIES = ("binomial", "mixture", "beta_binomial", "poisson_binomial")
SHARED, LOCAL = "spike_and_slab.shared.spikes_sd", "spike_and_slab.local.spikes_sd"
P_TRUE, PHI, ZERO = "single_bit.p_true", "fresh_bits.phi.", "fresh_bits.p_true_given_negative"
T, HALF = "wrong_model.forecasts.single_bit.", "wrong_model.forecasts.phi_above_half."
DRAW, NEXT = "wrong_model.draw.", "wrong_model.models.{}.next_loss"


def width(state, key):
    low, high = state(key)
    return high - low


def each_family(state, key):
    return [state(f"many_tosses.{family}.{key}") for family in FAMILIES]


# A step's title, how its right choice starts or where its mark belongs,
# and its claims about the states before and after.
CLAIMS = {
    "A rare condition": ("Under 10%", lambda b, a: [a(PPV) < 0.1]),
    "A test that never misses": ("Still under 10%", lambda b, a: [
        b(PPV) < a(PPV) < 0.1,
        a(RULE + "counts.false_positive") == b(RULE + "counts.false_positive"),
    ]),
    "A second opinion": ("Nearly 50%", lambda b, a: [
        0.44 < a(PPV) < 0.5,
        a(RULE + "joint.true_positive") + a(RULE + "joint.false_negative") == approx(b(PPV)),
    ]),
    "The likelihood": ("It stays put, and narrows", lambda b, a: [
        a("conjugate.maximum_likelihood") == approx(b("conjugate.maximum_likelihood"), abs=5e-4),
        a(SD) < b(SD) / 4,
    ]),
    "The price of precision": ("Half", lambda b, a: [a(SD) / b(SD) == approx(0.5, abs=0.01)]),
    "Three in a row": (0.8, lambda b, a: [a(MEAN) == approx(0.8)]),
    "Predicting many tosses": ("About three times", lambda b, a: [
        a(PREDICTED + "predictive_sd") / b(PREDICTED + "predictive_sd") == approx(3, abs=0.1),
    ]),
    "A prior with an opinion": ("Beta(11, 7)", lambda b, a: [a(MEAN) == approx(11 / 18)]),
    "The same opinion, held harder": (17 / 34, lambda b, a: [
        3 / 8 < a(MEAN) < b(MEAN) < 0.8,
    ]),
    "Can data end an argument?": ("All but the fourth", lambda b, a: [
        [model["mean"] for model in a(MODELS)] == approx([0.8, 0.8, 0.8, 0.375], abs=0.011),
    ]),
    "Does the order matter?": ("In exactly the same", lambda b, a: [a(MEAN) == b(MEAN)]),
    "The number under the line": ("Exactly the same", lambda b, a: [
        a(EVIDENCE) == approx(b(EVIDENCE)), a(SD) < b(SD),
    ]),
    "A suspicious euro": ("Over 95%", lambda b, a: [
        b(PREDICTED + "range_probability") == approx(0.5),
        a(PREDICTED + "range_probability") > 0.95,
    ]),
    "Fair against biased": ("The fair coin", lambda b, a: [
        b(MODELS + ".1.posterior_probability") == approx(0.5),
        a(MODELS + ".1.posterior_probability") > 0.5,
        a(MODELS + ".0.log_evidence") - a(MODELS + ".1.log_evidence") == approx(a(FACTOR)),
    ]),
    "A better rival": ("A slight bias, weakly", lambda b, a: [
        b(FACTOR) < 0 < a(FACTOR) < 1, abs(a(MEAN) - b(MEAN)) < 0.02,
    ]),
    "One number says it all": ("It falls", lambda b, a: [
        a("one_toss.coin.variance") < b("one_toss.coin.variance"),
    ]),
    "A die picks the coin": ("It varies exactly as much", lambda b, a: [
        a("one_toss.die.variance") == approx(b("one_toss.die.variance")),
        a("one_toss.die.variance_between") > b("one_toss.die.variance_between"),
    ]),
    "Infinitely many coins": ("No number", lambda b, a: [
        a("one_toss.beta.mean") == approx(b("one_toss.beta.mean")),
    ]),
    "A noisy channel": ("About 12%", lambda b, a: [
        b("one_toss.channel.mean") == approx(0.5), round(a("one_toss.channel.mean"), 2) == 0.12,
    ]),
    "Four ways to toss": ("Only in their means", lambda b, a: [
        each_family(b, "variance") == approx([0.25] * 4),
        each_family(a, "mean") == approx([5] * 4),
        len(set(each_family(a, "variance"))) == 4,
    ]),
    "Does it average out?": ("About one in five", lambda b, a: [
        a("many_tosses.beta_binomial.tail") == approx(0.2, abs=0.005),
        a("many_tosses.binomial.tail") < 1e-50,
    ]),
    "A different coin each time": ("It shrinks", lambda b, a: [
        b("many_tosses.poisson_binomial.variance") == approx(b("many_tosses.binomial.variance")),
        a("many_tosses.poisson_binomial.variance") < b("many_tosses.poisson_binomial.variance"),
    ]),
    "Two priors that look alike": ("Shared", lambda b, a: [
        b(SHARED) == approx(b(LOCAL)), a(SHARED) > a(LOCAL),
    ]),
    "A firmer prior": ("Not at all", lambda b, a: [
        a(LOCAL) == approx(b(LOCAL)), a(SHARED) < b(SHARED),
    ]),
    "Learning how sparse it is": ("Only γ", lambda b, a: [
        a("spike_and_slab.gamma.sd") < b("spike_and_slab.gamma.sd") / 4,
        a("spike_and_slab.lambda.sd") > 0.23,
    ]),
    "Best of five": ("Over 0.95", lambda b, a: [a(P_TRUE) == approx(3**3 / (3**3 + 1))]),
    "A narrow majority": ("Exactly as", lambda b, a: [a(P_TRUE) == approx(b(P_TRUE))]),
    "And the coin behind it?": (2 / 3, lambda b, a: [
        a("single_bit.theta.mean") == approx(2 / 3), a(P_TRUE) == approx(1),
    ]),
    "Two betas, mixed": ("Just as much, the other", lambda b, a: [
        a(P_TRUE) == approx(1 - b(P_TRUE)),
    ]),
    "Spot the difference": ("φ's", lambda b, a: [
        b(PHI + "equal_tailed") == approx(b("single_bit.theta.equal_tailed")),
        a(PHI + "sd") < a("single_bit.theta.sd"),
    ]),
    "Where does φ settle?": (0.7 / 0.8, lambda b, a: [a(PHI + "mean") > 0.85]),
    "Doubting your own eyes": ("More likely a one", lambda b, a: [
        a(ZERO) > 0.5, a(PHI + "mean") > 0.95,
    ]),
    "The data can choose": ("Fresh bits, by a mile", lambda b, a: [
        b("comparison.log_bayes_factor") < 0, a("comparison.log_bayes_factor") > 10,
        a(P_TRUE) == approx(1),
    ]),
    "Everything in between": ("The calls", lambda b, a: [
        a("items.chance_wrong") < b("items.chance_wrong"), a("items.rate.sd") > b("items.rate.sd"),
    ]),
    "A very good test": ("About a third", lambda b, a: [
        a(SHARE + "median") / b(SHARE + "median") == approx(1 / 3, abs=0.03),
    ]),
    "Correcting for the errors": ("A negative", lambda b, a: [
        b("prevalence.groups.0.rogan_gladen") == approx(b(SHARE + "modes.0")),
        a("prevalence.groups.0.rogan_gladen") < 0, a(SHARE + "modes.0") == 0,
    ]),
    "Who tested the test?": ("It stretches", lambda b, a: [
        a(SHARE + "equal_tailed.0") < b(SHARE + "equal_tailed.0") / 5,
        1 - a("prevalence.specificity.equal_tailed.0") > 0.9 * 50 / 3330,
    ]),
    "More people, or a better-known test?": ("Hardly", lambda b, a: [
        0.85 < width(a, SHARE + "equal_tailed") / width(b, SHARE + "equal_tailed") < 1,
    ]),
    "Two towns, one test": ("Over 99%", lambda b, a: [
        a("prevalence.difference.p_positive") > 0.99,
        a(SHARE + "equal_tailed.1") > a("prevalence.groups.1.prevalence.median"),
    ]),
    "One bit, in a world of fresh bits": ("No: it says 0.1 or 0.9", lambda b, a: [
        abs(a(DRAW + "single_bit.next_one") - 0.5) == approx(0.4),
        a(DRAW + "next_one") == b(DRAW + "next_one"),
        a(DRAW + "fresh_bits.next_one") == approx(a(DRAW + "next_one"), abs=0.02),
    ]),
    "Fresh bits, in a world of one bit": (0, lambda b, a: [
        b(DRAW + "fresh_bits.phi_mean") == approx(b(DRAW + "theta"), abs=0.02),
        a(DRAW + "bit") == b(DRAW + "bit") == approx(a(DRAW + "fresh_bits.phi_mean"), abs=0.02),
    ]),
    "Slightly wrong": ("Still the single bit", lambda b, a: [
        b(T + "calibration_error") < 1e-6, a(T + "log_loss") < a(HALF + "log_loss"),
    ]),
    "Badly wrong": ("Fresh bits", lambda b, a: [
        b(T + "log_loss") < b(HALF + "log_loss"), a(T + "log_loss") > a(HALF + "log_loss"),
        a(T + "error_rate") == approx(a(HALF + "error_rate")),
    ]),
    "A different question": ("Fresh bits", lambda b, a: [
        b(NEXT.format("single_bit")) < b(NEXT.format("fresh_bits")),
        a(NEXT.format("single_bit")) > a(NEXT.format("fresh_bits")),
    ]),
    "Not all raters are alike": ("It counts, turned round", lambda b, a: [
        b("items.raters.19.verdict") == a("items.raters.19.verdict") == "contrary",
        a("items.raters.19.sensitivity") + a("items.raters.19.specificity") < 0.8,
    ]),
    "Hard items": ("Over ten times", lambda b, a: [
        b("items.scores.wrong") <= 1,
        a("items.scores.wrong") > 10 * a("items.scores.expected_wrong"),
    ]),
    "What are 39 readings worth?": ("Under 5", lambda b, a: [
        4 < a("items.worth") < 5, a("items.scores.log_loss") < b("items.scores.log_loss") / 2,
        a("items.scores.wrong") == approx(a("items.scores.expected_wrong"), rel=0.35),
    ]),
    "Hire more raters?": ("Hardly more", lambda b, a: [a("items.worth") < 1.1 * b("items.worth")]),
    "Must we always be humble?": ("It finds none", lambda b, a: [
        b("items.correlation") == approx(0.2, abs=0.07), a("items.worth") == 39,
    ]),
}  # fmt: skip


@pytest.mark.parametrize("title", {**QUESTIONS, **CLAIMS})
def test_the_right_choice_is_right(title):
    step, (choice, claims) = QUESTIONS[title], CLAIMS[title]
    if step.drag:
        assert worded(step).truth == approx(choice, abs=0.02)
        assert abs((step.drag.start or 0.5) - choice) > (step.drag.within or 0.05)
    else:
        assert worded(step).choices[step.correct].startswith(choice)
    assert step.after != step.before
    verdicts = claims(partial(reported, step.before), partial(reported, step.after))
    assert all(verdicts), verdicts


def test_no_letter_is_a_safe_guess():
    letters = [step.correct for step in QUESTIONS.values() if not step.drag]
    assert max(map(letters.count, letters)) < 0.45 * len(letters)

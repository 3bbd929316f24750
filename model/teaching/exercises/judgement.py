"""The problems that need no calculator: reading a plot, and saying what a result means."""

import math

from noisycoin.model.blocks.scenario import Scenario

from .results import result
from .topic import Part, Topic, counts_of, data, hundredths, noise, prior

_INTERVAL = "{conjugate.theta.equal_tailed}"
_CLEAR = 3
"""The Bayes factor from which the data count as taking a side."""


def _claim(scenario: Scenario) -> Part:
    low, high = result(scenario, "conjugate.theta.equal_tailed")
    if min(abs(scenario.point_null - end) for end in (low, high)) < 0.025:
        answer, reason = "Borderline", "is too near an end of the interval to tell by eye"
    elif low < scenario.point_null < high:
        answer, reason = "Yes", "lies inside the interval"
    else:
        answer, reason = "No", "lies outside the interval"
    ask = "A friend says that θ is about {point_null}. Is that plausible, and why?"
    return Part(ask, answer, f"{{point_null}} {reason}")


def _pull(scenario: Scenario) -> Part:
    share = scenario.data.successes / scenario.data.trials
    side = "Above" if share > result(scenario, "conjugate.theta.modes.0") else "Below"
    return Part(
        "Was the share of ones in the data above the posterior's peak, or below it?",
        side,
        "the peak lies between the prior's and that share, {data.successes}/{data.trials}",
    )


def _side_taken(scenario: Scenario) -> Part:
    log_factor = result(scenario, "comparison.log_bayes_factor")
    if abs(log_factor) < math.log(_CLEAR):
        answer, reason = "Neither", f"a factor between 1/{_CLEAR} and {_CLEAR} is only a hint"
    elif log_factor > 0:
        answer = "Fresh bits"
        reason = "they predicted these data {comparison.log_bayes_factor:exp} times as well"
    else:
        answer = "One bit"
        reason = "it predicted these data {comparison.log_bayes_factor:exp_minus} times as well"
    return Part(f"Do the data favour either model by {_CLEAR} to 1 or more?", answer, reason)


JUDGEMENTS: dict[str, Topic] = {
    "reading_a_plot": Topic(
        "Reading a posterior",
        (
            # Few plots, since each is slow to draw. What is asked about them varies.
            [(3, 3), (2, 4), (4, 2)],
            [(12, 1), (12, 11), (20, 2), (20, 18), (30, 3), (30, 12), (30, 27)],
            hundredths(30, 75, 5),
            (50, 100, 200),
        ),
        lambda shapes, counts, null, more: {
            **prior(*shapes),
            **data(counts),
            "point_null": null,
            "bayes_rule.next_readings": more,
        },
        "The plot shows a prior for a coin's bias θ, and the posterior after some tosses. "
        "The shaded area is 95% of the posterior. Read it to the nearest 0.05.",
        (
            Part("Give a 95% interval for θ.", _INTERVAL, "the ends of the shaded area"),
            _claim,
            _pull,
            Part(
                "About how many ones do you expect in the next {bayes_rule.next_readings} tosses?",
                "{bayes_rule.predictions.posterior.predictive_mean:number}",
                "{bayes_rule.next_readings} × the curve's balance point, {conjugate.theta.mean}",
            ),
            Part(
                "The curve rises above 1. Why is that no mistake?",
                "A density",
                "probabilities are areas under it, and its whole area is 1",
            ),
        ),
        has_plot=True,
    ),
    "interpreting": Topic(
        "Interpreting a result",
        (counts_of(range(9, 32, 2), 0.6, 0.9), hundredths(10, 25, 2)),
        lambda counts, rate: data(counts) | noise(rate, rate),
        "Of {data.trials} readings, {data.successes} are ones, and each is wrong with probability "
        "{noise.false_positive}. If all are of one hidden bit T, then P(T = 1) is "
        "{single_bit.log_odds:certainty}, and the bias θ of the coin that made T has mean "
        "{single_bit.theta.mean}. The Bayes factor for fresh bits over one bit is "
        "{comparison.log_bayes_factor:exp}.",
        (
            _side_taken,
            Part(
                "“P(T = 1) is high, so the one-bit model fits well.” Does that follow? Explain.",
                "No",
                "it assumes that model, and says only that T = 1 fits better than T = 0",
            ),
            Part(
                "Why is the mean of θ so much lower than P(T = 1)?",
                "One toss",
                "T is one toss, which moves a flat prior's mean to 2/3 at most",
            ),
        ),
    ),
}

"""Raters, correlation and gold labels in sentences, for the window and the commands."""

from collections import Counter

import numpy as np

from noisycoin.model.items.calls import listed_items
from noisycoin.model.items.correlation import worth
from noisycoin.model.items.fit import ItemsFit, is_unpinned
from noisycoin.model.items.gold import Calibration
from noisycoin.model.items.patterns import Patterns
from noisycoin.model.items.raters import Raters
from noisycoin.model.items.result import Moments
from noisycoin.model.text import formatting
from noisycoin.model.text.formatting import counted

from .analysis import CrowdAnalysis, FileAnalysis
from .words import UNPINNED, estimate_text

_MOST_RATERS, _MOST_ITEMS = 10, 5


def one_line(name: str, most: int = 40) -> str:
    """A user's name for something, safe to print and short enough for a label."""
    text = "".join(letter if letter.isprintable() else " " for letter in name)
    return formatting.shortened(text, most)


def typical_readings(patterns: Patterns) -> int:
    """The size of the item that holds the median reading."""
    order = np.argsort(patterns.readings)
    totals = np.cumsum((patterns.readings * patterns.items)[order])
    return int(patterns.readings[order[np.searchsorted(totals, totals[-1] / 2)]])


def correlation_text(file: FileAnalysis) -> str:
    assert file.fit
    rho, readings = file.fit.correlation, typical_readings(file.patterns)
    is_learned = file.scenario.items.learn_correlation
    if readings < 2:
        return "Most readings are their item's only one, so correlation hardly matters."
    if not rho:
        return (
            f"Errors {'look' if is_learned else 'are taken to be'} independent, so an item's "
            f"{readings:,} readings count in full."
        )
    source = f"learned as {rho:.2g}" if is_learned else f"set to {formatting.setting(rho)}"
    return (
        f"With the correlation of errors {source}, an item's {readings:,} readings are worth "
        f"{formatting.number(float(worth(readings, rho)), 2)} independent ones."
    )


def accuracy_text(fit: ItemsFit, mass: float) -> str:
    if not (rates := fit.learned_rates):
        return ""

    def described(rate: Moments) -> str:
        if not rate.sd:
            return estimate_text(rate)
        digits = formatting.digits_for(rate.mean, rate.sd)
        mean, low, high = (
            formatting.probability(value, digits) for value in (rate.mean, *rate.interval(mass))
        )
        return f"{mean} ({formatting.percent(mass)}: about {low} to {high})"

    right = (described(rates[key].complement()) for key in ("false_negative", "false_positive"))
    return "That is a sensitivity of {} and a specificity of {}.".format(*right)


def raters_text(raters: Raters, mass: float) -> str:
    kinds = Counter(raters.verdicts(mass))
    order = ("informative", "like guessing", "contrary", "unclear")
    parts = [f"{kinds[kind]:,} {kind}" for kind in order if kinds[kind]]
    text = f"Of {counted(len(raters.names), 'rater')}: {formatting.listed(parts)}."
    return text + " The data cannot show that any beats chance." * (set(kinds) == {"unclear"})


def raters_verdict(analysis: CrowdAnalysis) -> str:
    file = analysis.file
    assert file.fit and file.fit.raters
    if is_unpinned(file.scenario.noise, file.counts):
        return UNPINNED
    text = raters_text(file.fit.raters, file.scenario.interval.mass)
    return f"{text} Each is judged against the others, by an approximate fit."


def no_raters_text(file: FileAnalysis) -> str:
    """Why the raters have no rates of their own."""
    if not file.counts.raters:
        return "These items have no raters. Open the file again, and choose its column of raters."
    if not file.scenario.noise.is_uncertain:
        return "The error rates are stated, and are everyone's. Learn the noise to compare raters."
    return file.refusal or "Tick “Tell the raters apart” to give each their own rates."


def raters_lines(raters: Raters, mass: float) -> list[str]:
    """All of a few raters, or else the least skilled."""
    worst, verdicts = np.argsort(raters.skill, kind="stable")[:_MOST_RATERS], raters.verdicts(mass)
    rest = " The least skilled follow, and --raters-output saves all."
    lines = [raters_text(raters, mass) + rest * (len(worst) < len(verdicts))]
    for rater in worst:
        rates = (
            f"{formatting.probability(rate.mean[rater])} "
            f"(sd {formatting.number(rate.sd[rater], 2)})"
            for rate in (raters.sensitivity, raters.specificity)
        )
        lines.append(
            f"  {one_line(raters.names[rater])}: sensitivity {next(rates)}, specificity "
            f"{next(rates)}, {counted(raters.readings[rater], 'reading')}, {verdicts[rater]}"
        )
    return lines


def score_text(scored: Calibration) -> str:
    return (
        f"{scored.wrong:,g} wrong of {scored.count:,}, "
        f"{formatting.number(scored.expected_wrong, 2)} expected, "
        f"log loss {formatting.number(scored.log_loss, 2)}"
    )


def next_readings_text(file: FileAnalysis) -> str:
    assert file.fit
    best = listed_items(file.counts, file.fit, file.gains, "gain", descending=True)[:_MOST_ITEMS]
    best = best[file.gains[file.fit.pattern_of[best]] > 1e-6]
    names = [f"“{one_line(file.counts.names[item])}”" for item in best]
    return f"Another reading would help most: {formatting.listed(names)}." if names else ""

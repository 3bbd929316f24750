"""The Items page's numbers in sentences, for the window and the report."""

from noisycoin.model.blocks.items import ItemCounts
from noisycoin.model.blocks.noise import Noise
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.items.budget import Allocation
from noisycoin.model.items.fit import is_unpinned
from noisycoin.model.items.patterns import Patterns, group
from noisycoin.model.items.repeats_check import contradiction
from noisycoin.model.items.result import Moments, PatternFit
from noisycoin.model.pages.summary import mean_text
from noisycoin.model.text import formatting
from noisycoin.model.text.formatting import counted

from .analysis import BudgetAnalysis, FileAnalysis

UNPINNED = (
    "These data cannot pin the error rates: that takes three readings of an item, or gold labels. "
    "The results rest on a vague default, so give priors for the sensitivity and specificity."
)


def shape_text(patterns: Patterns) -> str:
    """Such as "3 items × 3 to 4 readings"."""
    fewest, most = int(patterns.readings.min()), int(patterns.readings.max())
    readings = counted(most, "reading") if fewest == most else f"{fewest:,} to {most:,} readings"
    return f"{counted(patterns.item_count, 'item')} × {readings}"


def contents_text(counts: ItemCounts) -> str:
    patterns, gold = group(counts)[0], len(counts.gold) - counts.gold.count("?")
    return (
        f"{counted(patterns.trials, 'reading')}, {counted(patterns.successes, 'one')}, "
        f"{counts.missing:,} missing"
        + f", {counted(len(counts.raters), 'rater')}" * bool(counts.raters)
        + f", {counted(gold, 'gold label')}" * bool(gold)
    )


def estimate_text(estimate: Moments) -> str:
    if not estimate.sd:
        return f"{formatting.setting(estimate.mean)} (known)"
    digits = formatting.digits_for(estimate.mean, estimate.sd)
    return f"{formatting.probability(estimate.mean, digits)} (sd {formatting.number(estimate.sd)})"


def noise_text(noise: Noise, fit: PatternFit) -> str:
    """The channel, as it was given or as the repeats show it."""
    if not noise.is_uncertain:
        given = Channel.of(noise)
        c0, c1 = map(formatting.setting, (given.c0, given.c1))
        return f"Known noise: c0 = {c0}, c1 = {c1}."
    if not fit.learned:
        return "The noise is uncertain. Learning it takes several items, with repeats."
    c0, c1 = map(estimate_text, fit.learned)
    if not fit.is_exact:
        return (
            f"Learned noise, for a typical reading: c0 = {c0}, c1 = {c1}. The fit is approximate."
        )
    order = ">" if fit.learned[1].mean >= fit.learned[0].mean else "<"
    return f"Learned noise: c0 = {c0}, c1 = {c1}. This assumes that c1 {order} c0."


def chance_wrong_text(allocation: Allocation, noise: Noise) -> str:
    """Many repeats take the chance below the smallest float, but only a perfect test makes it 0."""
    is_perfect = abs(Channel.of(noise).gain) == 1
    if allocation.chance_wrong < 1e-290 and not is_perfect:
        return "< 1e-290"
    return formatting.probability(allocation.chance_wrong)


def _rate_text(fit: PatternFit) -> str:
    return f"{mean_text(fit.rate)} (sd {formatting.number(fit.rate.sd)})"


def _file_verdict(analysis: FileAnalysis) -> str:
    if not (analysis.fit and analysis.tally):
        return analysis.refusal
    if sentence := contradiction(analysis.scenario.noise, analysis.fit.by_pattern):
        return sentence
    if is_unpinned(analysis.scenario.noise, analysis.counts):
        return UNPINNED
    tally = analysis.tally
    return (
        f"The rate is {_rate_text(analysis.fit.by_pattern)}. Of "
        f"{counted(analysis.patterns.item_count, 'item')}: {tally.called_one:,} likelier 1, "
        f"{tally.called_zero:,} likelier 0, {tally.doubtful:,} doubtful. Expected wrong calls: "
        f"{formatting.number(tally.expected_wrong)}."
    )


def _budget_verdict(analysis: BudgetAnalysis) -> str:
    patterns, noise = analysis.patterns, analysis.scenario.noise
    if not analysis.fit:
        return analysis.refusal
    if not patterns.trials:
        return "With no readings to share, the rate keeps its prior."
    ends = {patterns.trials: " (the fresh-bits model)", 1: " (the single-bit model)"}
    opening = f"With {shape_text(patterns)}{ends.get(patterns.item_count, '')}"
    wrong = float(analysis.fit.chance_wrong @ patterns.items) / patterns.item_count
    least = 1e-6 if analysis.fit.learned else 1e-99 * (abs(Channel.of(noise).gain) < 1)
    chance = f"< {formatting.setting(least)}" if wrong < least else formatting.probability(wrong)
    return (
        f"{opening}, the rate is {_rate_text(analysis.fit)}. Given these readings, an item's call "
        f"is wrong with chance {chance}, on average."
    )


def verdict(analysis: FileAnalysis | BudgetAnalysis) -> str:
    if isinstance(analysis, FileAnalysis):
        return _file_verdict(analysis)
    return _budget_verdict(analysis)

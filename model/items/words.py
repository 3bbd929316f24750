"""The Items page's numbers in sentences, for the window and the report."""

from .. import formatting
from ..blocks.noise import Noise
from ..formatting import counted
from ..summary import summary_texts
from .analysis import BudgetAnalysis, FileAnalysis
from .patterns import Patterns
from .result import Estimate, PatternFit


def shape_text(patterns: Patterns) -> str:
    """Such as "3 items × 3 to 4 readings"."""
    fewest, most = int(patterns.readings.min()), int(patterns.readings.max())
    readings = counted(most, "reading") if fewest == most else f"{fewest:,} to {most:,} readings"
    return f"{counted(patterns.item_count, 'item')} × {readings}"


def contents_text(analysis: FileAnalysis) -> str:
    patterns = analysis.patterns
    return (
        f"{counted(patterns.trials, 'reading')}, {counted(patterns.successes, 'one')}, "
        f"{analysis.counts.missing:,} missing"
    )


def _estimate_text(estimate: Estimate) -> str:
    if not estimate.sd:
        return f"{formatting.setting(estimate.mean)} (known)"
    digits = formatting.digits_to_resolve(estimate.mean, 4 * estimate.sd)
    return f"{formatting.probability(estimate.mean, digits)} ± {formatting.number(estimate.sd, 2)}"


def noise_text(noise: Noise, fit: PatternFit) -> str:
    """What the repeats say of uncertain error rates. Empty where the rates are known."""
    if not fit.learned:
        return "Learning the noise takes repeats, and more than one item." * noise.is_uncertain
    c0, c1 = fit.learned
    text = f"Learned noise (mean ± sd): c0 {_estimate_text(c0)}, c1 {_estimate_text(c1)}."
    if c0.sd and c1.sd and fit.patterns.readings.max() < 3:
        text += " It takes three repeats to pin both down."
    return text


def _rate_text(fit: PatternFit) -> str:
    texts = summary_texts(fit.rate)
    return f"{texts['mean']} (sd {texts['sd']})"


def _file_verdict(analysis: FileAnalysis) -> str:
    if not (analysis.fit and analysis.tally):
        return analysis.refusal
    tally = analysis.tally
    return (
        f"The rate is {_rate_text(analysis.fit.by_pattern)}. Of "
        f"{counted(analysis.patterns.item_count, 'item')}: {tally.called_one:,} likelier 1, "
        f"{tally.called_zero:,} likelier 0, {tally.doubtful:,} doubtful. Expected wrong calls: "
        f"{formatting.number(tally.expected_wrong)}."
    )


def _budget_verdict(analysis: BudgetAnalysis, noise: Noise) -> str:
    patterns = analysis.patterns
    if not analysis.fit:
        return analysis.refusal
    if not patterns.trials:
        return "With no readings to share, the rate keeps its prior."
    ends = {patterns.trials: " (the fresh-bits model)", 1: " (the single-bit model)"}
    opening = f"With {shape_text(patterns)}{ends.get(patterns.item_count, '')}"
    # With uncertain noise the chance is only for the prior's mean rates, so it is left to the plot.
    wrong = formatting.probability(analysis.chosen.chance_wrong)
    calls = "" if noise.is_uncertain else f", and an item is called wrongly with chance {wrong}"
    return f"{opening}, the rate is {_rate_text(analysis.fit)}{calls}."


def verdict(analysis: FileAnalysis | BudgetAnalysis, noise: Noise) -> str:
    if isinstance(analysis, FileAnalysis):
        return _file_verdict(analysis)
    return _budget_verdict(analysis, noise)

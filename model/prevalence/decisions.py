"""What a survey says for a decision: a threshold, a single result, and false positives."""

from dataclasses import dataclass

from noisycoin.model.blocks.noise import UncertainRate
from noisycoin.model.denoising.uncertain.marginals import rate_prior

from .fit import PrevalenceFit


@dataclass(frozen=True)
class Decisions:
    threshold: float
    p_under_threshold: float
    positive_predictive_value: float
    negative_predictive_value: float
    break_even_specificity: float | None
    """At this specificity, false positives alone would give the share that was seen.

    None if there are no positives, a gold subset shows that some are true, or pools differ in size.
    """
    p_specificity_that_low: float | None
    """The chance of that or less, from what was known of the test before these results."""


def decide(fit: PrevalenceFit, index: int, threshold: float) -> Decisions:
    group, alarms = fit.groups[index], fit.survey.noise.false_positive
    break_even = chance = None
    own = fit.survey.groups[index]
    if group.positive and not own.gold.true_positive and len(own.pool_sizes) == 1:
        share = group.positive / group.tested
        break_even = 1 - share
        chance = rate_prior(alarms).sf(share) if isinstance(alarms, UncertainRate) else None
    under = group.prevalence.cdf(threshold)
    return Decisions(threshold, under, *fit.predictive_values(index), break_even, chance)

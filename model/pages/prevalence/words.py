"""A survey, its assumptions and its results, in an epidemiologist's words."""

import math

from noisycoin.model.blocks.noise import UncertainRate, complement
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.pages.summary import KIND_NAMES
from noisycoin.model.prevalence.estimates import conflicts
from noisycoin.model.prevalence.next_tests import USES
from noisycoin.model.prevalence.sample_size import MOST_TESTS, SampleSize
from noisycoin.model.prevalence.survey import Group, Survey
from noisycoin.model.text import formatting
from noisycoin.model.text.formatting import beta_name, counted, listed, percent
from noisycoin.model.text.percentages import (
    decimals_for,
    figure,
    likelihood,
    per_cent,
    per_cent_range,
)

from .analysis import Analysis
from .provenance import borrowed_lines

_GRADES = ((100, "decisively"), (10, "strongly"), (3, "moderately"))


def rate_words(error_rate: float | UncertainRate, truth: str) -> str:
    """How often a test is right about those who are truly `truth`, as it was stated."""
    if not isinstance(error_rate, UncertainRate):
        return f"{percent(complement(error_rate))}, taken as exact"
    rate, parts = error_rate, []
    low, high = percent(complement(rate.high)), percent(complement(rate.low))
    if rate.alpha != 1 or rate.beta != 1:
        name = beta_name(rate.beta, rate.alpha)
        parts.append(f"{name} stretched from {low} to {high}" if rate.is_stretched else name)
    elif not rate.is_only_controls:
        parts.append(f"anywhere from {low} to {high}")
    if rate.tested:
        parts.append(f"{rate.correct:,} of {rate.tested:,} {truth} controls")
    if rate.is_only_controls:
        return f"{parts[0]} ({per_cent(rate.correct / rate.tested)})"
    is_plain_range = rate.alpha == rate.beta == 1 and not rate.tested
    return ", and ".join(parts) + f" (mean {per_cent(1 - rate.moments[0])})" * (not is_plain_range)


def prior_words(prior: Prior) -> str:
    return "uniform from 0% to 100%" if prior == Prior() else beta_name(prior.alpha, prior.beta)


def counts_words(group: Group) -> str:
    """Such as "29 of 60 pools of 5"."""
    counts, sizes = f"{group.positive:,} of {group.tested:,}", group.pool_sizes
    if not group.is_pooled:
        return counts
    if sizes[0] == 1:
        return f"{counts} subjects or pools of up to {sizes[-1]}"
    return f"{counts} pools of {sizes[0]}" + f" to {sizes[-1]}" * (len(sizes) > 1)


def data_lines(survey: Survey) -> list[str]:
    whole, gold, count = survey.whole, survey.whole.gold, len(survey.groups)
    share = f" ({per_cent(whole.positive / whole.tested, 2)})" if whole.tested else ""
    name = survey.groups[0].name
    place = f"In {count:,} groups, " if count > 1 else f"{name}: " * (name != "all")
    lines = [f"{place}{counts_words(whole)} tested positive{share}."]
    if gold.tested:
        lines.append(
            f"The truth is known for {gold.tested:,}: {gold.true_positive:,} true positives, "
            f"{gold.false_negative:,} false negatives, {gold.false_positive:,} false positives "
            f"and {gold.true_negative:,} true negatives."
        )
    return lines


def input_lines(survey: Survey) -> list[str]:
    return [
        f"Sensitivity: {rate_words(survey.stated.false_negative, 'positive')}",
        f"Specificity: {rate_words(survey.stated.false_positive, 'negative')}",
        f"Prior for prevalence: {prior_words(survey.prior)}",
    ]


def assumptions(survey: Survey) -> list[str]:
    lines = [
        "Those tested are a random sample of their population, and results are independent.",
        "Sensitivity and specificity are the same for everyone tested, and for any controls.",
        "Doubt about the test is carried into the result."
        if survey.stated.is_uncertain
        else "The test's rates are taken as exact, so the interval leaves out doubt about them.",
    ]
    if len(survey.groups) > 1:
        lines.append("Each group has its own prevalence, and all share one test.")
    if survey.whole.is_pooled:
        lines.append("A pool is positive if any member is, and pooling does not weaken the test.")
    if survey.whole.gold.tested:
        lines.append("The gold subset was not chosen for its truth, and its labels are right.")
    return lines


def methods(survey: Survey, mass: float, kind: str) -> str:
    pools = " For a pool of k, 1 − (1 − prevalence)^k takes the place of prevalence."
    return (
        "True prevalence was estimated with a Bayesian model for an imperfect test (Joseph, "
        "Gyorkos and Coupal 1995). The number of positive results is binomial, with probability "
        "prevalence × sensitivity + (1 − prevalence) × (1 − specificity)."
        f"{pools * survey.whole.is_pooled} The priors are independent and are given under Inputs"
        f"{'; controls update a uniform prior if no other is given' * survey.noise.is_uncertain}"
        ". The posterior was computed by deterministic numerical integration, with no sampling. "
        f"The estimate is its median, with a {percent(mass)} {KIND_NAMES[kind]} credible interval. "
        "The classical estimate is that of Rogan and Gladen (1978)."
    )


def estimate_texts(found: Analysis, index: int) -> tuple[str, str]:
    """A group's median and interval."""
    posterior = found.fit.groups[index].prevalence
    decimals = decimals_for(found.regions[index].width / 4)
    return per_cent(posterior.median, decimals), per_cent_range(
        found.regions[index].pieces, decimals
    )


def subject(found: Analysis) -> str:
    return "Prevalence" + f" in {found.group.name}" * (len(found.fit.groups) > 1)


def heading(found: Analysis) -> str:
    """With the name of the group, or of a study that has only one."""
    is_named = len(found.fit.groups) > 1 or found.group.name != "all"
    prior = found.survey.prior
    given = f", from a {prior_words(prior)} prior" * (prior != Prior())
    return "Prevalence" + f": {found.group.name}" * is_named + given


def answer(found: Analysis) -> str:
    median, interval = estimate_texts(found, found.index)
    if not found.group.tested:
        return f"With no results yet, this is only the prior: {median} ({found.share}: {interval})."
    return (
        f"{counts_words(found.group)} tested positive. {subject(found)} is estimated at {median}, "
        f"with a {found.share} credible interval of {interval}."
    )


def misfit_lines(found: Analysis) -> list[str]:
    """A sentence, if the results contradict the test's rates. It takes the place of any advice."""
    if not found.misfit:
        return []
    rate = "specificity" if found.misfit == "few" else "sensitivity"
    return [
        f"No prevalence would give so {found.misfit} positives with this test. "
        f"Check the counts and the {rate} before you trust any figure here."
    ]


def answer_with_warning(found: Analysis) -> str:
    warnings = misfit_lines(found) or borrowed_lines(found.block) or conflicts(found.estimates)
    return " ".join([answer(found), *warnings[:1]])


def difference_texts(found: Analysis) -> tuple[str, str]:
    """The size of the difference, and the chance that it is positive."""
    difference = found.difference
    assert difference
    first, second = (found.fit.groups[index].name for index in found.pair)
    decimals = decimals_for(difference.sd)
    # Equal groups differ by 0, and not by the quadrature's last digits.
    shares = (round(x, decimals + 2) + 0.0 for x in (difference.median, *found.ends_of(difference)))
    median, low, high = ("+" * (x > 0) + figure(x, decimals) for x in shares)
    return (
        f"{median} percentage points ({found.share}: {low} to {high})",
        f"The chance that {second} is higher than {first} is {likelihood(difference.p_positive)}.",
    )


def common_rate(found: Analysis) -> str:
    log_factor = found.fit.log_bayes_factor_common
    winner = "one common prevalence" if log_factor > 0 else "a prevalence for each group"
    size = (
        "over a million"
        if abs(log_factor) > math.log(1e6)
        else formatting.from_log(abs(log_factor), 2)
    )
    for least, grade in _GRADES:
        if abs(log_factor) >= math.log(least):
            return f"The data {grade} favour {winner} (Bayes factor {size})."
    return f"The data leave open whether the groups differ (Bayes factor {size} for {winner})."


def comparison(found: Analysis) -> str:
    return f"{difference_texts(found)[1]} {common_rate(found)}"


def _false_positives_line(found: Analysis) -> str:
    decided = found.decisions
    if decided.break_even_specificity is not None:
        specificity = per_cent(decided.break_even_specificity)
        line = f"At a specificity of {specificity}, every positive could be false."
    elif found.group.gold.true_positive:
        line = "The gold subset shows that some positives are true."
    elif found.group.positive:
        line = "Pools of mixed sizes have no one specificity that explains every positive."
    else:
        line = "There are no positive results to explain."
    if decided.p_specificity_that_low is not None:
        line += f" The chance of one that low is {likelihood(decided.p_specificity_that_low)}."
    return line


def decision_lines(found: Analysis) -> list[str]:
    """On the threshold, on a single result, and on false positives."""
    decided = found.decisions
    return [
        f"The chance that prevalence is under {percent(decided.threshold)} is "
        f"{likelihood(decided.p_under_threshold)}.",
        f"One subject's positive result is right {per_cent(decided.positive_predictive_value)} of "
        f"the time, and a negative one {per_cent(decided.negative_predictive_value)}.",
        _false_positives_line(found),
    ]


def sample_size_words(size: SampleSize, unit: str) -> str:
    goal = f"{formatting.setting(100 * size.wanted)} point" + "s" * (size.wanted != 0.01)
    if size.together is None:
        return f"A width of {goal} is out of reach, even with {MOST_TESTS:,} tests of each kind."
    if not any(size.together):
        return f"The interval is already within {goal}."
    nouns = [unit, *(name.lower().removesuffix("s") for name in list(USES.values())[1:])]
    needs = listed(
        counted(n, f"more {noun}") for n, noun in zip(size.together, nouns, strict=True) if n
    )
    sentence = f"A width of {goal} takes about {needs}."
    if size.subjects_alone is None:
        return f"{sentence} {unit.capitalize()}s alone would not reach it."
    if any(size.together[1:]):
        return f"{sentence} With no more controls it takes {counted(size.subjects_alone, unit)}."
    return sentence

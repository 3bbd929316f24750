"""The Many tosses page's numbers in sentences, for the window and the report."""

import math

from noisycoin.model.pages.biases import BetaCoins
from noisycoin.model.pages.counts import CountDistribution
from noisycoin.model.text import formatting

from .analysis import FamilyComparison
from .families import FAMILY_NAMES, Family


def _rho_text(rho: float | None) -> str:
    if rho is None:
        return "undefined"
    return formatting.probability(rho) if rho > 0 else formatting.number(rho)


def moment_texts(counts: CountDistribution, tail_start: int) -> dict[str, str]:
    return {
        "mean": counts.mean_text,
        "variance": formatting.number(counts.variance),
        "sd": formatting.number(counts.sd),
        "ρ": _rho_text(counts.rho),
        f"P(S ≥ {tail_start:,})": formatting.chance(counts.log_odds("at_least", tail_start)),
    }


def working(family: Family, counts: CountDistribution) -> str:
    """The variance worked through with the current numbers."""
    number, trials, biases = formatting.number, f"{counts.trials:,}", counts.biases
    terms = f"{trials} × {number(biases.within)}"
    if family == "mixture":
        terms += f" + {trials}² × {number(biases.between)}"
    elif family == "poisson_binomial":
        terms = f"{trials} × a mean term of {number(biases.within)}"
    elif family == "beta_binomial" and counts.rho is not None:
        inflation = f"(1 + {counts.trials - 1:,} × {_rho_text(counts.rho)})"
        terms = f"{trials} × {number(biases.within + biases.between)} × {inflation}"
    return f"{FAMILY_NAMES[family]}: {terms} = {number(counts.variance)}"


def holding_note(comparison: FamilyComparison) -> str:
    """What holding the means equal has done to the beta, whose editor shows it unmoved."""
    block, coins = comparison.block, comparison.counts["beta_binomial"].biases
    if not block.equal_means:
        return "Each is as you set it."
    note = f"Each is moved to a mean of {formatting.compact(block.bias)}."
    if isinstance(coins, BetaCoins):
        moved = formatting.beta_name(coins.alpha, coins.beta, formatting.compact)
        note += f" The beta is then {moved}."
    return note


def sentence(comparison: FamilyComparison) -> str:
    counts, block = comparison.counts, comparison.block
    binomial = counts["binomial"]
    alike = all(
        math.isclose(chance, wanted)
        for other in counts.values()
        for chance, wanted in zip(other.biases.chances, binomial.biases.chances, strict=True)
    )
    if alike and not binomial.variance:
        return f"With a mean bias of {block.bias:g}, all four are certain of the count."
    if block.trials == 1:
        if alike:
            bias = formatting.probability(block.bias)
            return f"At N = 1 all four coincide: each is one coin of bias {bias}."
        return "At N = 1 each is just a coin. Hold the means equal, and all four coincide."
    tosses = f"{block.trials:,} tosses"
    opening = (
        f"All four expect {binomial.mean_text} ones in {tosses}"
        if alike
        else f"The four do not all expect the same number of ones in {tosses}"
    )
    variances = {family: formatting.number(each.variance) for family, each in counts.items()}
    return (
        f"{opening}. The variance is {variances['binomial']} for one "
        f"known coin, {variances['mixture']} or {variances['beta_binomial']} when a die or a beta "
        f"picks it first, and {variances['poisson_binomial']} for a different coin each toss."
    )

"""Spike and slab: a weight shared by all coefficients, against a weight for each."""

from typing import Any

from .. import formatting
from ..biases import chance_texts
from ..blocks.prior import Prior
from ..blocks.spike_and_slab import SpikeAndSlab
from ..scenario import Scenario
from ..summary import Section, summary_lines, summary_texts, summary_values
from ..workings import operand, squared
from .learning import Learning, learn
from .priors import WEIGHTING_NAMES, spike_counts


def weight_text(prior: Prior) -> str:
    """The mean weight of the spike, α / (α + β)."""
    return formatting.chance(prior.log_odds)


def prior_sentence(block: SpikeAndSlab, prior: Prior) -> str:
    opening = f"Under both priors a coefficient is a spike with chance {weight_text(prior)}."
    if block.coefficients == 1:
        return f"{opening} With one coefficient there is nothing to share, so they are the same."
    shared, local = spike_counts(block.coefficients, prior).values()
    return (
        f"{opening} Both expect {local.mean_text} spikes in {block.coefficients}, give or take "
        f"{formatting.number(shared.sd)} with a shared γ and {formatting.number(local.sd)} with "
        "local λ, where the strength α + β changes nothing."
    )


def prior_workings(block: SpikeAndSlab, prior: Prior) -> list[str]:
    """One coefficient's distribution, and the variance of the number of spikes."""
    short, number, count = formatting.compact, formatting.number, block.coefficients
    shared, local = spike_counts(count, prior).values()
    spike, slab = map(operand, chance_texts(shared.biases))
    return [
        f"{spike} × Normal(0, {squared(block.spike_sd)}) + "
        f"{slab} × Normal(0, {squared(block.slab_sd)})",
        f"local {number(local.variance)};  shared {number(local.variance)} × "
        f"(1 + {count - 1} / {short(1 + prior.strength)}) = {number(shared.variance)}",
    ]


def learning_working(learning: Learning) -> str:
    """The selected coefficient's odds of being a spike: the weight's odds times its own data's."""
    k, text = learning.selected, formatting.from_log
    log_ratio = learning.log_ratios[k]
    return "\n".join(
        f"{WEIGHTING_NAMES[weighting]}, k = {k + 1}: odds {text(beliefs.weight_log_odds[k])} × "
        f"{text(log_ratio)}, so P(spike) = {formatting.chance(beliefs.log_odds[k])}"
        for weighting, beliefs in learning.beliefs.items()
    )


def learning_sentence(block: SpikeAndSlab, prior: Prior, learning: Learning) -> str:
    if block.spike_sd == block.slab_sd:
        return "The spike and the slab are equally wide, so no observation can tell them apart."
    gamma = summary_texts(learning.gamma)
    observations = formatting.counted(len(learning.observed), "observation")
    return (
        f"From {observations} the shared γ comes to {gamma['mean']}, give or take {gamma['sd']}. "
        "Each local λ learns from its own observation alone, so the weight for a new "
        f"coefficient stays at {weight_text(prior)}."
    )


def report(scenario: Scenario) -> list[Section]:
    block, prior, mass = scenario.spike_and_slab, scenario.prior, scenario.interval.mass
    learning = learn(block, prior)
    values: dict[str, Any] = {
        "coefficients": block.coefficients,
        "weight": prior.mean,
        "observed": learning.observed,
        "true_spikes": learning.true_spikes,
        "gamma": summary_values(learning.gamma, mass),
        "lambda": summary_values(learning.selected_lambda, mass),
        "log_bayes_factor": learning.log_bayes_factor,
    }
    lines = [
        prior_sentence(block, prior),
        learning_sentence(block, prior, learning),
        *summary_lines("γ", learning.gamma, mass),
        *summary_lines(f"λ of coefficient {learning.selected + 1}", learning.selected_lambda, mass),
        f"Bayes factor, shared over local: {formatting.from_log(learning.log_bayes_factor)}",
    ]
    for weighting, counts in spike_counts(block.coefficients, prior).items():
        beliefs = learning.beliefs[weighting]
        expected = float(beliefs.p_spike.sum())
        values[weighting] = {
            "spikes_mean": counts.mean,
            "spikes_variance": counts.variance,
            "spikes_sd": counts.sd,
            "posterior_spikes_mean": expected,
            "p_spike": beliefs.p_spike,
            "means": beliefs.means,
            "sds": beliefs.sds,
        }
        lines.append(
            f"{WEIGHTING_NAMES[weighting]}: {formatting.number(expected)} spikes expected, "
            "given the observations"
        )
    return [Section("Spike and slab", {"spike_and_slab": values}, lines)]

"""The Spike and slab page's numbers in sentences, for the window and the report."""

from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.spike_and_slab import SpikeAndSlab
from noisycoin.model.pages.biases import chance_texts
from noisycoin.model.pages.summary import summary_texts
from noisycoin.model.text import formatting
from noisycoin.model.text.workings import operand, squared

from .learning import Learning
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
        f"{text(log_ratio)}, so P(spike) is {formatting.certainty(beliefs.log_odds[k])}"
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

"""The Spike and slab page's part of the report."""

from typing import Any

from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.section import Section
from noisycoin.model.pages.summary import summary_lines, summary_values
from noisycoin.model.text import formatting

from .learning import learn
from .priors import WEIGHTING_NAMES, spike_counts
from .words import learning_sentence, prior_sentence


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

"""The Bayes' rule page's inputs, assumptions and methods, in words."""

from noisycoin.gui.pages.notes import (
    EXACT,
    MISSING,
    Notes,
    data_text,
    interval_text,
    noise_text,
    prior_text,
)
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.text.formatting import counted, setting


def notes(scenario: Scenario) -> Notes:
    block = scenario.bayes_rule
    if block.view == "product_rule":
        rule = block.product_rule
        inputs = [
            f"The condition: base rate {setting(rule.base_rate)}, {counted(rule.cases, 'case')}",
            f"The test: {noise_text(scenario)}, result {rule.result}",
        ]
        assumptions = [
            "The case is drawn at random from those that the base rate describes, and tested once.",
            *["An error rate with a beta prior is taken at its mean."]
            * scenario.noise.is_uncertain,
        ]
        return Notes(inputs, assumptions, EXACT)
    prior, data = (
        f"Prior: {prior_text(scenario)}",
        f"Data, taken at face value: {data_text(scenario)}",
    )
    null = f"Point null: θ₀ = {setting(scenario.point_null)}"
    interval = f"Interval: {interval_text(scenario)}"
    ends = f"Range of θ: {setting(block.range.start)} to {setting(block.range.end)}"
    inputs = {
        "updating": [prior, data, null, interval],
        "priors": [data],
        "predictions": [prior, data, ends, f"Further readings: {block.next_readings:,}"],
        "sequential": [prior, data, null, f"Enough evidence: {setting(block.threshold)}", interval],
    }[block.view]
    assumptions = [
        "Readings are free of noise, and independent given the bias θ, which does not change.",
        "Bayes factors and model probabilities compare only the priors that are listed.",
        *[MISSING] * bool(scenario.data.missing),
    ]
    return Notes(inputs, assumptions, EXACT)

"""The Items page's inputs, assumptions and methods, in words."""

from noisycoin.gui.pages.notes import (
    EXACT,
    MISSING,
    Notes,
    data_text,
    interval_text,
    noise_assumptions,
    noise_text,
    prior_text,
)
from noisycoin.model.blocks.items import Items
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.items.fit import is_approximate, tells_raters_apart
from noisycoin.model.items.patterns import group
from noisycoin.model.pages.items.analysis import items_sharing
from noisycoin.model.pages.items.words import contents_text, shape_text
from noisycoin.model.text.formatting import counted, setting

from .source import is_simulated

_ONE_BIT = (
    "Each item is truly 1 or 0, independently, at one rate with a beta prior. An item's "
    "readings are all noisy looks at its one true value."
)
_APPROXIMATE = (
    "The fit is approximate and deterministic: collapsed variational Bayes for the error rates, "
    "with each item's log likelihood ratio divided by 1 + (n − 1) ρ."
)


def _crowd_notes(block: Items, inputs: list[str], data: list[str], by_rater: bool) -> Notes:
    rho = "learned" if block.learn_correlation else setting(block.correlation)
    assumptions = [
        _ONE_BIT,
        "Each rater has their own sensitivity and specificity, and most beat chance."
        if by_rater
        else "All readings share one sensitivity and one specificity.",
        "The errors in an item's readings have correlation ρ.",
        MISSING,
    ]
    return Notes([*inputs, f"Correlation of errors, ρ: {rho}"], assumptions, _APPROXIMATE, data)


def notes(scenario: Scenario) -> Notes:
    block, data = scenario.items, []
    if is_simulated(scenario):
        made = block.simulation
        source = (
            f"Data: simulated, {made.items:,} items by {made.raters} raters, with true ρ "
            f"{setting(made.correlation)} and seed {made.seed}"
        )
        return _crowd_notes(block, [source, f"Interval: {interval_text(scenario)}"], [], True)
    if counts := block.counts:
        ones, items = counted(sum(counts.successes), "one"), counted(len(counts.readings), "item")
        inputs = [
            f"Data: {ones} in {counted(sum(counts.readings), 'reading')} of {items}",
            f"An item is sure at: {setting(block.sure)}",
        ]
        data, missing = [shape_text(group(counts)[0]), contents_text(counts)], counts.missing
    else:
        items = counted(items_sharing(scenario.data, block.split), "item")
        inputs, missing = [f"Data: {data_text(scenario)}, dealt to {items}"], scenario.data.missing
    inputs += [
        f"Noise: {noise_text(scenario)}",
        f"Prior of the rate: {prior_text(scenario)}",
        f"Interval: {interval_text(scenario)}",
    ]
    if counts and is_approximate(scenario.noise, counts, block):
        by_rater = tells_raters_apart(scenario.noise, counts, block.by_rater)
        return _crowd_notes(block, inputs, data, by_rater)
    assumptions = [_ONE_BIT, *noise_assumptions(scenario), *[MISSING] * bool(missing)]
    return Notes(inputs, assumptions, EXACT, data)

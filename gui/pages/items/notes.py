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
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.items.patterns import group
from noisycoin.model.pages.items.analysis import items_sharing
from noisycoin.model.pages.items.words import contents_text, shape_text
from noisycoin.model.text.formatting import counted, setting


def notes(scenario: Scenario) -> Notes:
    block, data = scenario.items, []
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
    assumptions = [
        "Each item is truly 1 or 0, independently, at one rate with a beta prior. An item's "
        "readings are all noisy looks at its one true value.",
        *noise_assumptions(scenario),
        *[MISSING] * bool(missing),
    ]
    return Notes(inputs, assumptions, EXACT, data)

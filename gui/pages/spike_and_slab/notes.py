"""The Spike and slab page's inputs, assumptions and methods, in words."""

from noisycoin.gui.pages.notes import SEEDED, Notes, first_few, interval_text, prior_text
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.text.formatting import compact, setting


def notes(scenario: Scenario) -> Notes:
    block = scenario.spike_and_slab
    drawn = f"K = {block.coefficients:,}, seed {block.seed}"
    inputs = [
        f"The spike's weight, γ or λ: {prior_text(scenario)}",
        f"Spike and slab: spike sd {setting(block.spike_sd)}, slab sd {setting(block.slab_sd)}",
    ]
    if block.view == "learning":
        own = first_few([compact(each.value) for each in block.observations])
        simulated = f"simulated with a true share of {setting(block.true_share)}, {drawn}"
        inputs += [
            f"Observations: noise sd {setting(block.noise_sd)}; {own or simulated}",
            f"Interval: {interval_text(scenario)}",
        ]
    else:
        inputs.append(f"Coefficients: {drawn}")
    assumptions = [
        "Each coefficient is normal around 0, with the spike's sd or the slab's. Their mixing "
        "weight is shared by all coefficients in one model, and local to each in the other.",
        "An observation is its coefficient plus independent normal noise of known sd.",
    ]
    return Notes(inputs, assumptions, SEEDED)

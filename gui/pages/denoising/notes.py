"""The Denoising page's inputs, assumptions and methods, in words."""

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
from noisycoin.model.text.formatting import compact, counted


def notes(scenario: Scenario) -> Notes:
    block, methods = scenario.denoising, EXACT
    noise = f"Noise: {noise_text(scenario)}"
    if block.view == "sweep":
        noise = f"Noise levels: {', '.join(compact(level.noise) for level in block.levels)}"
    inputs = [f"Prior: {prior_text(scenario)}", noise, f"Data: {data_text(scenario)}"]
    if block.view == "sampler":
        inputs.append(f"Sampler: {counted(block.sampler_draws, 'draw')}, seed {block.sampler_seed}")
        methods += " The sampler only checks them."
    elif block.view != "sweep":
        inputs.append(f"Interval: {interval_text(scenario)}")
    assumptions = [
        "Two models share the beta prior. In one, θ gives a single hidden bit that is read N "
        "times. In the other, φ gives an independent hidden bit for each reading.",
        *noise_assumptions(scenario),
        *[MISSING] * bool(scenario.data.missing),
    ]
    return Notes(inputs, assumptions, methods)

"""The One toss page's inputs, assumptions and methods, in words."""

from noisycoin.gui.pages.notes import SEEDED, Notes, coins_text, noise_text, prior_text
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.text.formatting import setting


def notes(scenario: Scenario) -> Notes:
    block = scenario.one_toss
    coin = f"The coin: bias b = {setting(block.bias)}"
    inputs = {
        "coin": [coin],
        "die": [f"The coins and the die: {coins_text(block.coins)}"],
        "beta": [f"The beta: {prior_text(scenario)}"],
        "channel": [coin, f"Noise: {noise_text(scenario)}"],
    }[block.view]
    inputs.append(f"Simulation: tosses {block.tosses:,}, seed {block.seed}")
    assumption = "Each toss first picks its own coin, independently, and then tosses it once."
    return Notes(inputs, [assumption], SEEDED)

"""The Many tosses page's inputs, assumptions and methods, in words."""

from noisycoin.gui.pages.notes import SEEDED, Notes, coins_text, prior_text
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.text.formatting import counted, setting


def notes(scenario: Scenario) -> Notes:
    block, different = scenario.many_tosses, scenario.many_tosses.different_coins
    held = ", with the means held equal" * block.equal_means
    spread = f"spread from {setting(different.first)} to {setting(different.last)}"
    inputs = [
        f"Tosses: N = {block.trials:,}, bias b = {setting(block.bias)}{held}",
        f"Mixture of binomials: {coins_text(block.coins)}",
        f"Beta-binomial: {prior_text(scenario)}",
        f"Poisson-binomial: coins {spread if different.source == 'range' else 'as in the mixture'}",
    ]
    if block.view == "together":
        inputs.append(f"Tail: from {setting(block.tail_share)}")
    if block.view == "draws":
        inputs.append(f"Simulation: {counted(block.draws, 'draw')}, seed {block.seed}")
    assumption = (
        "Tosses are independent given their coins. The mixture and the beta-binomial pick one "
        "coin for all N tosses. The Poisson-binomial tosses N known coins once each."
    )
    return Notes(inputs, [assumption], SEEDED)

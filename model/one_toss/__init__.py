"""One toss: however its coin is chosen, the outcome is Bernoulli."""

from dataclasses import dataclass
from typing import Any, get_args

import numpy as np

from .. import formatting
from ..biases import BetaCoins, Biases, CoinBox, chance_texts, single_coin
from ..blocks.one_toss import Procedure
from ..channel import Channel
from ..scenario import Scenario
from ..summary import Section
from ..workings import product
from .simulation import Simulation, simulate

PROCEDURE_NAMES: dict[Procedure, str] = {
    "coin": "One coin",
    "die": "A loaded die picks the coin",
    "beta": "A beta picks the coin",
    "channel": "A noisy channel",
}


@dataclass(frozen=True)
class Toss:
    procedure: Procedure
    biases: Biases
    simulation: Simulation

    @property
    def mean(self) -> float:
        return self.biases.chances[0]

    @property
    def variance(self) -> float:
        one, zero = self.biases.chances
        return one * zero

    @property
    def mean_text(self) -> str:
        return chance_texts(self.biases)[0]


def biases_of(scenario: Scenario, procedure: Procedure) -> Biases:
    block = scenario.one_toss
    if procedure == "die":
        return CoinBox.of(block.coins)
    if procedure == "beta":
        return BetaCoins(scenario.prior.alpha, scenario.prior.beta)
    if procedure == "channel":
        # The true bit is a two-sided die, which picks a coin of bias c0 or c1.
        true_one = np.array([0.0, 1.0])
        chances = Channel.of(scenario.noise).reading_chances(true_one, 1 - true_one)
        return CoinBox(np.array([1 - block.bias, block.bias]), *chances)
    return single_coin(block.bias)


def analyse(scenario: Scenario, procedure: Procedure) -> Toss:
    biases, block = biases_of(scenario, procedure), scenario.one_toss
    return Toss(procedure, biases, simulate(biases, block.tosses, block.seed))


def sentence(toss: Toss) -> str:
    """What the procedure comes to."""
    coin = f"one coin of bias {toss.mean_text}"
    if toss.procedure == "beta":
        return (
            "Why does nobody talk of a beta-Bernoulli distribution? Because it is just "
            f"{coin}: one toss depends on the beta's mean alone."
        )
    if toss.procedure == "die":
        return f"Rolling the die and tossing the coin that it picks is the same as tossing {coin}."
    if toss.procedure == "channel":
        return f"The true bit picks a coin of bias c0 or c1, so a noisy reading is just {coin}."
    spread = (
        f"and so does the variance, {formatting.number(toss.variance)}"
        if toss.variance
        else "and here the outcome is certain"
    )
    return (
        f"Every distribution on 0 and 1 is a coin. Both chances follow from its mean, "
        f"{toss.mean_text}, {spread}."
    )


def workings(scenario: Scenario, toss: Toss) -> list[str]:
    """The mean and the variance, worked through with the current numbers."""
    biases, short = toss.biases, formatting.compact
    one, zero = chance_texts(biases)
    variance = formatting.number(toss.variance)
    if toss.procedure == "coin":
        return [
            f"P(X = 1) = {one} and P(X = 0) = {zero}",
            f"mean {one}, variance {product(one, zero)} = {variance}",
        ]
    if isinstance(biases, BetaCoins):
        alpha = short(scenario.prior.alpha)
        terms = f"{alpha} / ({alpha} + {short(scenario.prior.beta)})"
    else:
        products = [
            product(formatting.probability(min(weight, 1.0)), short(bias))
            for weight, bias in zip(biases.weights, biases.ones, strict=True)
        ]
        terms = " + ".join(products if len(products) <= 4 else [*products[:2], "…", products[-1]])
    within, between = map(formatting.number, (biases.within, biases.between))
    return [f"{terms} = {one}", f"{within} within the coins + {between} between them = {variance}"]


def _values(toss: Toss) -> dict[str, Any]:
    return {
        "mean": toss.mean,
        "variance": toss.variance,
        "variance_within": toss.biases.within,
        "variance_between": toss.biases.between,
        "simulated_ones": int(toss.simulation.procedure.sum()),
        "one_coin_ones": int(toss.simulation.one_coin.sum()),
    }


def report(scenario: Scenario) -> list[Section]:
    tosses = scenario.one_toss.tosses
    values: dict[str, Any] = {"tosses": tosses}
    lines = []
    for procedure in get_args(Procedure):
        toss = analyse(scenario, procedure)
        numbers = values[procedure] = _values(toss)
        lines += [
            f"{PROCEDURE_NAMES[procedure]}: mean {toss.mean_text}, "
            f"variance {formatting.number(toss.variance)}",
            f"  {sentence(toss)}",
            f"  Simulated ones in {tosses:,}: {numbers['simulated_ones']:,}, "
            f"against {numbers['one_coin_ones']:,} from the equivalent coin",
        ]
    return [Section("One toss", {"one_toss": values}, lines)]

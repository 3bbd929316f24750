"""The coins that each procedure can pick, and its simulated tosses."""

from dataclasses import dataclass

import numpy as np

from noisycoin.model.blocks.one_toss import Procedure
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.pages.biases import BetaCoins, Biases, CoinBox, chance_texts, single_coin

from .simulation import Simulation, simulate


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

"""A two-stage procedure tossed beside the one coin that it equals."""

from dataclasses import dataclass

import numpy as np

from noisycoin.model.blocks.seeds import generators
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.pages.biases import Biases


@dataclass(frozen=True, eq=False)
class Simulation:
    picked: Floats
    """The bias of the coin picked for each toss."""
    procedure: Ints
    one_coin: Ints


def simulate(biases: Biases, tosses: int, seed: int) -> Simulation:
    picking, tossing, other = generators(seed, 3)
    picked = biases.draw(picking, tosses)
    return Simulation(
        picked=picked,
        procedure=(tossing.random(tosses) < picked).astype(np.int64),
        one_coin=(other.random(tosses) < biases.chances[0]).astype(np.int64),
    )


def running_share(outcomes: Ints) -> tuple[Floats, Floats]:
    """Numbers of tosses, evenly spread on a log scale, and the share of ones up to each."""
    tosses = np.unique(np.rint(np.geomspace(1, len(outcomes), 240)))
    return tosses, np.cumsum(outcomes)[tosses.astype(int) - 1] / tosses

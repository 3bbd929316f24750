"""One data set drawn from a world, with both models fitted to it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from noisycoin.model.blocks.data import Data, data_from_readings
from noisycoin.model.blocks.noise import Noise
from noisycoin.model.denoising.fresh_bits import FreshBits, fit_fresh_bits
from noisycoin.model.denoising.predictive import mixed_binomial
from noisycoin.model.denoising.single_bit import SingleBit, fit_single_bit
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.numerics.special import sigmoid

from .study import Setting
from .truth import true_channel

NEXT_READINGS = 20
NEAR = 0.1
"""φ counts as piled up at T within this distance of it."""


@dataclass(frozen=True, eq=False)
class Draw:
    bias_logit: float
    """The logit of the world's θ."""
    bit: int
    chances: Floats
    """The chances that a reading is a zero, and a one, given θ and T."""
    next_counts: Floats
    """The true P(0 … `NEXT_READINGS` ones) in further readings."""
    data: Data
    single_bit: SingleBit | None
    fresh_bits: FreshBits | None

    @property
    def bias(self) -> float:
        return sigmoid(self.bias_logit)

    @property
    def log_odds_near_bit(self) -> float | None:
        """The posterior log odds that φ lies within `NEAR` of T."""
        if self.fresh_bits is None:
            return None
        below = self.fresh_bits.phi.log_odds_below(abs(self.bit - NEAR))
        return -below if self.bit else below


@lru_cache(maxsize=8)
def draw_data_set(setting: Setting, trials: int, seed: int) -> Draw:
    """With the seed held, a larger N adds readings, and a slightly other world changes few."""
    prior, world, assumed = setting.prior, setting.world, setting.assumed
    for_bias, for_bit, *for_readings = np.random.default_rng(seed).random(trials + 2).tolist()
    bias_logit = beta_distribution(prior.alpha, prior.beta).logit_ppf(for_bias)
    bit = int(for_bit < sigmoid(bias_logit))
    one, zero = true_channel(world).reading_chances(
        world.sharing * bit + (1 - world.sharing) * sigmoid(bias_logit),
        world.sharing * (1 - bit) + (1 - world.sharing) * sigmoid(-bias_logit),
    )
    data = data_from_readings("".join("01"[chance < one] for chance in for_readings))
    noise = Noise(assumed.false_positive, assumed.false_negative)
    return Draw(
        bias_logit=bias_logit,
        bit=bit,
        chances=np.array([zero, one]),
        next_counts=mixed_binomial(NEXT_READINGS, np.ones(1), np.array([one]), np.array([zero])),
        data=data,
        single_bit=fit_single_bit(prior, noise, data),
        fresh_bits=fit_fresh_bits(prior, noise, data),
    )

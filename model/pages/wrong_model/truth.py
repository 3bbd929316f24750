"""What really happens in a world: the joint distribution of T, the bias θ and the count S."""

from functools import lru_cache

import numpy as np

from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.wrong_model import World
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.logs import log_of

from .counts import PossibleCounts
from .grid import grid_for
from .logs import log_reading_chances
from .posteriors import after_readings


def true_channel(world: World) -> Channel:
    return Channel(world.false_positive, world.false_negative)


def _log_chances(world: World, log_bias: Floats, log_1mx: Floats) -> Floats:
    """The log chances of reading a one and a zero. The axes are T, the reading, and θ."""
    shared, fresh = log_of([world.sharing, 1 - world.sharing])
    one, zero = fresh + log_bias, fresh + log_1mx
    if world.sharing == 1:
        one, zero = one[:1], zero[:1]  # θ no longer matters once T is given.
    channel = true_channel(world)
    given_bit = np.array(
        [
            log_reading_chances(channel, one, np.logaddexp(shared, zero)),
            log_reading_chances(channel, np.logaddexp(shared, one), zero),
        ]
    )
    return np.repeat(given_bit, len(log_bias) // len(one), axis=-1)


class Truth:
    """A world's exact distribution of T and S. Arrays have an entry for each of `counts`."""

    def __init__(self, prior: Prior, world: World, counts: PossibleCounts) -> None:
        self._counts = counts
        self._grid = grid = grid_for(prior, counts.largest)
        self._log_chances = _log_chances(world, grid.log_x, grid.log_1mx)
        self._log_prior = grid.log_prior + np.array([grid.log_1mx, grid.log_x])
        self.log_joint = counts.log_mixture(self._log_chances, self._log_prior)
        """log P(T, S), with a row for each T."""

    @property
    def log_counts(self) -> Floats:
        """log P(S)."""
        return np.asarray(np.logaddexp(*self.log_joint))

    def log_odds(self) -> Floats:
        """The true log odds of T = 1 after each S: the best forecast that there can be."""
        zero, one = self.log_joint
        possible = np.maximum(zero, one) > -np.inf
        return np.asarray(np.subtract(one, zero, out=np.zeros_like(one), where=possible))

    def log_next(self) -> Floats:
        """log P(S, the next reading is a one), and the same for a zero."""
        weights = self._log_prior[:, None] + self._log_chances
        with_bit = self._counts.log_mixture(self._log_chances[:, None], weights)
        return np.asarray(np.logaddexp(*with_bit))

    def coverage(self, intervals: Floats) -> Floats:
        """How often θ lies in each model's interval, by model and size.

        The axes of `intervals` are model, end and count. They are logits.
        """
        covered = np.zeros_like(intervals[:, 0])
        for bit in (0, 1):
            given = self._log_chances[bit], self._log_prior[bit]
            below = after_readings(self._grid, self._counts, *given).cdf(intervals)
            covered += (below[:, 1] - below[:, 0]) * np.exp(self.log_joint[bit])
        return np.asarray(np.clip(np.add.reduceat(covered, self._counts.starts, axis=1), 0, 1))


truth_of = lru_cache(maxsize=256)(Truth)

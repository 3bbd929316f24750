"""What really happens in a world: the joint distribution of T, the bias θ and the count S."""

from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..blocks.prior import Prior
from ..blocks.wrong_model import World
from ..channel import Channel
from .grid import grid_for
from .rows import Cumulative, joint_rows, log_of, log_reading_chances


def true_channel(world: World) -> Channel:
    return Channel(world.false_positive, world.false_negative)


def _log_chances(world: World, bit: int, log_bias: Floats, log_rest: Floats) -> Floats:
    """Of reading a one and a zero, given T and θ."""
    shared_one, shared_zero, fresh = log_of(
        [world.sharing * bit, world.sharing * (1 - bit), 1 - world.sharing]
    )
    return log_reading_chances(
        true_channel(world),
        np.logaddexp(shared_one, fresh + log_bias),
        np.logaddexp(shared_zero, fresh + log_rest),
    )


class Truth:
    def __init__(self, prior: Prior, world: World, trials: int) -> None:
        self._world = world
        self._grid = grid = grid_for(prior, trials)
        log_joint, self._biases = zip(
            *(
                joint_rows(
                    trials,
                    _log_chances(world, bit, grid.log_x, grid.log_rest),
                    grid.log_prior + log_bit,
                )
                for bit, log_bit in enumerate((grid.log_rest, grid.log_x))
            ),
            strict=True,
        )
        self.log_joint: Floats = np.array(log_joint)
        """log P(T, S), with a row for each T."""
        self.log_counts: Floats = np.logaddexp(*log_joint)
        """log P(S)."""

    @cached_property
    def odds(self) -> Floats:
        """The true log odds of T = 1 after each S: the best forecast that there can be."""
        zero, one = self.log_joint
        possible = self.log_counts > -np.inf
        return np.asarray(np.subtract(one, zero, out=np.zeros_like(one), where=possible))

    @cached_property
    def log_next(self) -> Floats:
        """log P(S, the next reading is a one), and the same for a zero."""
        sides = np.exp([self._grid.log_x, self._grid.log_rest])
        # A reading's chance is linear in θ, so θ's mean given T and S is all that it takes.
        given_bit = (
            self.log_joint[bit] + _log_chances(self._world, bit, *np.log(sides @ rows.T))
            for bit, rows in enumerate(self._biases)
        )
        return np.asarray(np.logaddexp(*given_bit))

    def coverage(self, intervals: Floats) -> Floats:
        """How often θ lies in each model's interval. The axes are model, end and S; in logits."""
        inside = (
            np.diff(Cumulative(self._grid, rows).cdf(intervals), axis=1) for rows in self._biases
        )
        total = sum(
            given[:, 0] @ np.exp(log_joint)
            for given, log_joint in zip(inside, self.log_joint, strict=True)
        )
        return np.asarray(np.clip(total, 0, 1))

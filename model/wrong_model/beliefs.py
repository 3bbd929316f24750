"""What each model believes after each count S, given the error rates that it assumes.

Forecasts are log odds, which stay exact where a probability rounds to 0 or 1. A model that calls
a count impossible has no posterior there, and keeps its prior.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, log_expit

from ..arrays import Floats
from ..blocks.denoising import ModelName
from ..blocks.prior import Prior
from ..channel import Channel
from .grid import Grid, grid_for
from .rows import Cumulative, joint_rows, log_reading_chances

ForecastName = Literal["single_bit", "phi_above_half", "phi_mean"]


@dataclass(frozen=True, eq=False)
class Belief:
    """One model's, with an entry for each S."""

    impossible: NDArray[np.bool_]
    log_next: Floats
    """The log chances that the next reading is a one, and that it is a zero."""
    interval: Floats
    """The logits of the lower ends, and of the upper ends, of the interval for the bias."""


@dataclass(frozen=True, eq=False)
class Beliefs:
    forecasts: dict[ForecastName, Floats]
    """The log odds of T = 1."""
    models: dict[ModelName, Belief]


def _belief(
    channel: Channel, impossible: NDArray[np.bool_], next_bit_odds: Floats, interval: Floats
) -> Belief:
    log_next = log_reading_chances(channel, log_expit(next_bit_odds), log_expit(-next_bit_odds))
    return Belief(impossible, log_next, interval)


def _single_bit_odds(
    prior: Prior, channel: Channel, trials: int
) -> tuple[Floats, NDArray[np.bool_]]:
    ratios = np.array([channel.log_ratio_of(ones, trials - ones) for ones in range(trials + 1)])
    log_chances = log_reading_chances(channel, np.array([-np.inf, 0]), np.array([0, -np.inf]))
    impossible = np.isinf(joint_rows(trials, log_chances, np.zeros(2))[0])
    return math.log(prior.alpha / prior.beta) + np.where(impossible, 0.0, ratios), impossible


def _theta_rows(grid: Grid, odds: Floats) -> Floats:
    """θ's posterior mixes Beta(α, β + 1) and Beta(α + 1, β)."""
    given_bit = np.exp(grid.log_prior + np.array([grid.log_rest, grid.log_x]))
    return np.asarray(expit([-odds, odds]).T @ (given_bit / given_bit.sum(axis=1, keepdims=True)))


def _phi_rows(
    grid: Grid, channel: Channel, trials: int
) -> tuple[Floats, Floats, NDArray[np.bool_]]:
    """φ's posterior, its log odds of lying above ½, and the impossible counts."""
    log_chances = log_reading_chances(channel, grid.log_x, grid.log_rest)
    # Each half is scaled apart, so the lesser keeps its accuracy at any odds.
    (log_below, below), (log_above, above) = (
        joint_rows(trials, log_chances[:, half], grid.log_prior[half])
        for half in (slice(grid.middle), slice(grid.middle, None))
    )
    impossible = np.isinf(log_below)
    odds = np.subtract(log_above, log_below, out=np.zeros(trials + 1), where=~impossible)
    below *= expit(-odds)[:, None]
    above *= expit(odds)[:, None]
    rows = np.hstack([below, above])
    if impossible.any():
        rows[impossible], odds[impossible], _ = _phi_rows(grid, channel, 0)
    return rows, odds, impossible


@lru_cache(maxsize=128)
def beliefs_after(prior: Prior, channel: Channel, trials: int, mass: float) -> Beliefs:
    grid = grid_for(prior, trials)
    bit_odds, bit_impossible = _single_bit_odds(prior, channel, trials)
    theta_interval = Cumulative(grid, _theta_rows(grid, bit_odds)).equal_tailed(mass)
    phi, half_odds, phi_impossible = _phi_rows(grid, channel, trials)
    phi_interval = Cumulative(grid, phi).equal_tailed(mass)
    mean_odds = np.log((phi @ np.exp(grid.log_x)) / (phi @ np.exp(grid.log_rest)))
    return Beliefs(
        forecasts={"single_bit": bit_odds, "phi_above_half": half_odds, "phi_mean": mean_odds},
        models={
            "single_bit": _belief(channel, bit_impossible, bit_odds, theta_interval),
            "fresh_bits": _belief(channel, phi_impossible, mean_odds, phi_interval),
        },
    )

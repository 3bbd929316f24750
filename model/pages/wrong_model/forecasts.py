"""What each model believes after each count S, given the error rates that it assumes.

Forecasts are log odds, which stay exact where a probability rounds to 0 or 1. A model that calls
a count impossible has no posterior there, and keeps its prior.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, log_expit

from noisycoin.model.blocks.denoising import ModelName
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.legendre import ORDER
from noisycoin.model.numerics.logs import log_sum_exp

from .counts import PossibleCounts
from .grid import LogitGrid, grid_for
from .logs import log_reading_chances
from .posteriors import BiasPosteriors, after_readings

ForecastName = Literal["single_bit", "phi_above_half", "phi_mean"]
FORECASTS: tuple[ForecastName, ...] = get_args(ForecastName)
MODELS: tuple[ModelName, ...] = ("single_bit", "fresh_bits")


@dataclass(frozen=True, eq=False)
class Forecasts:
    """Both models' forecasts of T. The last axis of each array runs over the counts."""

    channel: Channel
    log_odds: Floats
    """The log odds of T = 1, by each of `FORECASTS`."""
    impossible: NDArray[np.bool_]
    """Whether each of `MODELS` calls the count impossible."""

    def log_next(self) -> Floats:
        """For each of `MODELS`, the log chances that the next reading is a one, and a zero."""
        single, _, fresh = self.log_odds
        bits = (log_expit([log_odds, -log_odds]) for log_odds in (single, fresh))
        return np.array([log_reading_chances(self.channel, *bit) for bit in bits])


def _single_bit_log_odds(
    prior: Prior, channel: Channel, counts: PossibleCounts
) -> tuple[Floats, NDArray[np.bool_]]:
    has_one, has_zero = counts.ones > 0, counts.zeros > 0
    impossible = (has_one & (channel.c0 == 0)) | (has_zero & (channel.c0 == 1))
    impossible &= (has_one & (channel.c1 == 0)) | (has_zero & (channel.false_negative == 0))
    log_odds = np.full(len(impossible), prior.log_odds)
    for count, ratio in zip((counts.ones, counts.zeros), channel.log_ratios, strict=True):
        log_odds += count * np.where((count > 0) & ~impossible, ratio, 0)
    return log_odds, impossible


def _phi_log_odds(
    grid: LogitGrid, channel: Channel, counts: PossibleCounts
) -> tuple[Floats, NDArray[np.bool_]]:
    """The log odds of P(φ > ½) and of E[φ]. Each side is summed apart, to keep its accuracy."""
    above = np.where(grid.log_x > grid.log_1mx, 0, -np.inf)
    below = np.where(above, 0, -np.inf)
    weights = grid.log_prior + np.array([above, grid.log_x, below, grid.log_1mx])
    sides = counts.log_mixture(log_reading_chances(channel, grid.log_x, grid.log_1mx), weights)
    impossible = np.isinf(sides[0])
    if impossible.any():
        sides[:, impossible] = [[log_sum_exp(row)] for row in weights]
    return sides[:2] - sides[2:], impossible


@lru_cache(maxsize=32)
def forecasts_after(prior: Prior, channel: Channel, counts: PossibleCounts) -> Forecasts:
    """The three forecasts of T after each count, made with this prior and assumed `channel`."""
    single, single_impossible = _single_bit_log_odds(prior, channel, counts)
    fresh, fresh_impossible = _phi_log_odds(grid_for(prior, counts.largest), channel, counts)
    impossible = np.array([single_impossible, fresh_impossible])
    return Forecasts(channel, np.vstack([single, fresh]), impossible)


def _theta(grid: LogitGrid, log_odds: Floats) -> BiasPosteriors:
    """θ's posterior mixes Beta(α, β + 1) and Beta(α + 1, β)."""
    betas = np.exp(grid.log_prior + np.array([grid.log_1mx, grid.log_x])).reshape(2, -1, ORDER)
    weights = expit([-log_odds, log_odds]) / betas.sum(axis=(1, 2))[:, None]

    def at_nodes(panel: Ints) -> Floats:
        if_zero, if_one = (weights[bit, :, None] * betas[bit][panel] for bit in (0, 1))
        return np.asarray(if_zero + if_one)

    return BiasPosteriors(grid, betas.sum(axis=2).T @ weights, at_nodes)


@lru_cache(maxsize=32)
def intervals_after(prior: Prior, channel: Channel, counts: PossibleCounts, mass: float) -> Floats:
    """The equal-tailed intervals for the bias, in logits. The axes are model, end and count."""
    grid = grid_for(prior, counts.largest)
    theta = _theta(grid, forecasts_after(prior, channel, counts).log_odds[0])
    log_chances = log_reading_chances(channel, grid.log_x, grid.log_1mx)
    phi = after_readings(grid, counts, log_chances, grid.log_prior)
    return np.array([theta.equal_tailed(mass), phi.equal_tailed(mass)])

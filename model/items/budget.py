"""A fixed budget of N readings, shared among anything from 1 item to N items."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.special import betainc

from noisycoin.model.blocks.prior import Prior
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.numerics.arrays import Floats, Ints

from .known_noise import log_ratios, rate_posterior
from .patterns import Patterns

_CURVE_POINTS = 14


@lru_cache(maxsize=64)
def allocate(trials: int, successes: int, items: int) -> Patterns:
    """Shares the readings evenly among the items, ones first, so at most one item's are mixed."""
    each, longer = divmod(trials, items)
    allocation: Counter[tuple[int, int]] = Counter()
    ones_left = successes
    for readings, count in ((each + 1, longer), (each, items - longer)):
        full = min(ones_left // readings, count) if readings else 0
        ones_left -= full * readings
        allocation[readings, readings] += full
        if full < count:
            allocation[readings, ones_left] += 1
            allocation[readings, 0] += count - full - 1
            ones_left = 0
    return Patterns(*np.array([(*pattern, count) for pattern, count in (+allocation).items()]).T)


def _at_least(count: Floats, readings: Floats, chance: float) -> Floats:
    """P(Binomial(readings, chance) ≥ count)."""
    inside = betainc(np.maximum(count, 1), np.maximum(readings - count + 1, 1), chance)
    return np.where(count <= 0, 1.0, np.where(count > readings, 0.0, inside))


def chance_of_wrong_call(prior: Prior, channel: Channel, readings: Ints) -> Floats:
    """How often the likelier value is wrong, for an item judged by its own readings alone."""
    true, false = prior.mean, prior.beta / prior.strength
    if channel.gain < 0:
        channel = Channel(1 - channel.false_positive, 1 - channel.false_negative)
    if channel.gain <= 0:
        return np.full(len(readings), min(true, false))
    one, zero = np.clip(channel.log_ratios, -1e30, 1e30)
    n = readings.astype(float)
    tipping = ((-math.log(true / false) - n * zero) / (one - zero)).clip(0, n)
    # The best rule calls 1 from some count upwards. Trying its neighbours too beats rounding.
    least = np.floor(tipping) + np.arange(-1, 3)[:, None]
    missed = _at_least(n - least + 1, n, channel.false_negative)
    return np.asarray((true * missed + false * _at_least(least, n, channel.c0)).min(axis=0))


@dataclass(frozen=True)
class Allocation:
    """The two errors that one way of sharing the budget leaves."""

    items: int
    rate_sd: float | None
    """None where the allocated readings are impossible."""
    chance_wrong: float


@lru_cache(maxsize=256)
def allocation_errors(
    prior: Prior, channel: Channel, trials: int, successes: int, items: int
) -> Allocation:
    """The rate's sd and the chance of a wrong call, with the readings shared among `items`."""
    patterns = allocate(trials, successes, items)
    ratios = log_ratios(channel, patterns)
    sd = None if np.isnan(ratios).any() else rate_posterior(prior, patterns.items, ratios).sd
    wrong = chance_of_wrong_call(prior, channel, patterns.readings) @ patterns.items / items
    return Allocation(items, sd, float(wrong))


def trade_off(
    prior: Prior, channel: Channel, trials: int, successes: int, items: int
) -> list[Allocation]:
    """The errors from 1 item to N items, in even steps of log M, and at `items` itself."""
    most = max(trials, 1)
    steps = np.geomspace(1, most, _CURVE_POINTS) if most > _CURVE_POINTS else range(1, most + 1)
    counts = sorted({items, *(round(step) for step in steps)})
    return [allocation_errors(prior, channel, trials, successes, count) for count in counts]

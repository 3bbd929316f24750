"""What each of an item's readings added, and what one more would."""

from dataclasses import dataclass

import numpy as np
from scipy.special import entr, expit

from noisycoin.model.blocks.items import ItemCounts
from noisycoin.model.blocks.noise import Noise
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.numerics.arrays import Floats, Ints

from .correlation import design_effect, worth
from .fit import ItemsFit


@dataclass(frozen=True, eq=False)
class Testimony:
    """An item's readings in groups: those of one rater, or of anyone, that said the same."""

    raters: list[str]
    values: Ints
    counts: Ints
    added: Floats
    """What each group added to the item's log odds."""


def _channel(noise: Noise, fit: ItemsFit) -> Channel:
    """That of a typical reading."""
    learned = fit.by_pattern.learned
    return Channel(learned[0].mean, 1 - learned[1].mean) if learned else Channel.of(noise)


def testimony(noise: Noise, counts: ItemCounts, fit: ItemsFit, item: int) -> Testimony:
    """With exactly learned rates, a reading is weighed at their posterior means."""
    readings, ones = counts.readings[item], counts.successes[item]
    weights = np.array(_channel(noise, fit).log_ratios[::-1])
    if fit.crowd:
        consensus, row = fit.crowd.consensus, fit.pattern_of[item]
        votes = consensus.votes
        own = slice(*np.searchsorted(votes.row, [row, row + 1]))
        each = np.log(consensus.chances[1, own] / consensus.chances[0, own])
        each /= design_effect(readings, fit.correlation)
        if fit.raters:
            names = [counts.raters[rater] for rater in votes.rater[own]]
            sizes = votes.count[own].astype(int)
            return Testimony(names, votes.value[own], sizes, each * sizes)
        weights[votes.value[own]] = each
    if counts.raters:
        start = sum(counts.readings[:item])
        raters = np.array(counts.rater_of[start : start + readings], int)
        keys, sizes = np.unique(2 * raters + (np.arange(readings) < ones), return_counts=True)
        names, values = [counts.raters[rater] for rater in keys // 2], keys % 2
    else:
        sizes = np.array([readings - ones, ones])
        values, sizes = np.flatnonzero(sizes), sizes[sizes > 0]
        names = [""] * len(values)
    return Testimony(names, values, sizes, weights[values] * sizes)


def _entropy(chance: Floats | float) -> Floats:
    return np.asarray((entr(chance) + entr(1 - chance)) / np.log(2))


def gains(noise: Noise, fit: ItemsFit) -> Floats:
    """For each pattern, the bits that one more typical reading is expected to tell of its truth.

    That is their mutual information, times the share of an independent reading that it adds.
    """
    channel, p_true = _channel(noise, fit), expit(fit.by_pattern.log_odds)
    reads_one = (channel.c0 * (1 - p_true) + channel.c1 * p_true).clip(0, 1)
    noise_bits = _entropy(channel.c0) * (1 - p_true) + _entropy(channel.c1) * p_true
    readings = fit.by_pattern.patterns.readings.astype(float)
    added = worth(readings + 1, fit.correlation) - worth(readings, fit.correlation)
    return np.asarray(((_entropy(reads_one) - noise_bits) * added).clip(0))

"""Whether the repeats contradict the stated error rates, by a posterior predictive check."""

import math

import numpy as np
from scipy.special import betainc, logsumexp

from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.denoising.predictive_check import IMPROBABLE
from noisycoin.model.denoising.uncertain.marginals import rate_prior
from noisycoin.model.numerics.arrays import Floats, Ints

from .result import PatternFit

_BINS, _MOST_SIZES = 100, 50
_TILTS = np.geomspace(1e-3, 100, 40) * np.array([[1], [-1]])


def _bin_chances(starts: Ints, readings: int, chance: float) -> Floats:
    """That a binomial count falls in each bin, from whichever tail keeps its digits."""
    inner = starts[1:]
    above = np.r_[1, betainc(inner, readings - inner + 1, chance), 0]
    below = np.r_[0, betainc(readings - inner + 1, inner, 1 - chance), 1]
    return np.asarray(np.where(above[:-1] < 0.5, -np.diff(above), np.diff(below)).clip(1e-300))


def _log_p_values(fit: PatternFit, c0: float, c1: float) -> Floats:
    """Of so many, and of so few, readings against their item's majority.

    Items that are mostly zeros and mostly ones are checked apart, so that the rate of true items
    hardly matters. Each p-value is a Chernoff bound, which can only overstate it.
    """
    patterns, rate = fit.patterns, fit.rate.mean
    sizes, size_of = np.unique(patterns.readings, return_inverse=True)
    commonest = sizes[np.argsort(-np.bincount(size_of, patterns.items))]
    bounds = np.zeros((2, *_TILTS.shape))
    for size in commonest[commonest > 1][:_MOST_SIZES].tolist():
        starts = np.unique(np.linspace(0, size, _BINS + 1).astype(int))
        chances = (1 - rate) * _bin_chances(starts, size, c0) + rate * _bin_chances(
            starts, size, c1
        )
        these = patterns.readings == size
        bins = np.searchsorted(starts, patterns.ones[these], side="right") - 1
        seen = np.bincount(bins, patterns.items[these], len(starts))
        dissent = np.minimum(starts, size - starts) / math.sqrt(size)
        for side, part in enumerate((2 * starts <= size, 2 * starts > size)):
            log_shares = np.log(chances[part] / chances[part].sum())
            cumulants = logsumexp(log_shares + _TILTS[..., None] * dissent[part], axis=-1)
            bounds[side] += seen[part].sum() * cumulants - _TILTS * (seen[part] @ dissent[part])
    return np.asarray(bounds.min(axis=(0, 2)))


def contradiction(noise: Noise, fit: PatternFit) -> str:
    """The sentence that stands in for a verdict, or "" where the repeats allow the rates."""
    opening, advice = "The repeats contradict the stated error rates", "Check or learn the rates."
    rates, channel = noise.rates, Channel.of(noise)
    c0, c1 = (each.mean for each in fit.learned) if fit.learned else (channel.c0, channel.c1)
    if not fit.is_exact or (noise.is_uncertain and not fit.learned):
        return ""
    for rate, learned in zip(rates, (c0, 1 - c1), strict=True):
        if isinstance(rate, UncertainRate) and rate != UncertainRate():
            below = rate_prior(rate).cdf(learned)
            if min(below, 1 - below) < IMPROBABLE:
                return f"{opening}: they put a rate far outside its prior. {advice}"
    if all(isinstance(rate, UncertainRate) for rate in rates):
        return ""
    logs = _log_p_values(fit, c0, c1)
    if logs.min() > math.log(IMPROBABLE):
        return ""
    how = ("more", "less")[logs.argmin()]
    return f"{opening}: an item's readings disagree far {how} often than they would. {advice}"

"""Items read through a known channel: one linear factor for each pattern."""

import numpy as np
from scipy.special import expit

from noisycoin.model.blocks.prior import Prior
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.linear_factors import update_beta
from noisycoin.model.numerics.posterior import Posterior

from .patterns import Patterns
from .result import PatternFit

# Past this log likelihood ratio an item is as good as seen, whatever the prior.
_DECISIVE = 55.0


def log_ratios(channel: Channel, patterns: Patterns) -> Floats:
    """log(L1 / L0) of each pattern. NaN where neither value of the item can give it."""
    one, zero = channel.log_ratios
    ones, zeros = patterns.ones, patterns.zeros
    with np.errstate(invalid="ignore"):
        ratios = np.where(ones, ones * one, 0.0) + np.where(zeros, zeros * zero, 0.0)
    never_one = channel.false_positive == 0 and channel.false_negative == 1
    never_zero = channel.false_positive == 1 and channel.false_negative == 0
    return np.where((never_one & (ones > 0)) | (never_zero & (zeros > 0)), np.nan, ratios)


def _factors(items: Ints, ratios: Floats) -> tuple[Floats, Floats, Ints]:
    """The distinct ratios, how many items have each, and each pattern's place among them."""
    merged = np.where(abs(ratios) > _DECISIVE, np.copysign(np.inf, ratios), ratios)
    distinct, place = np.unique(merged, return_inverse=True)
    return distinct, np.bincount(place, items).astype(float), place


def rate_posterior(prior: Prior, items: Ints, ratios: Floats) -> Posterior:
    """The rate's posterior, where `items[k]` items have the log likelihood ratio `ratios[k]`."""
    distinct, counts, _ = _factors(items, ratios)
    return update_beta(prior.alpha, prior.beta, counts, distinct).posterior


def _log_odds(rate: Posterior, ratios: Floats) -> Floats:
    z, weights = rate.quadrature()
    one, zero = expit(z), expit(-z)
    shares = weights / (np.exp(ratios)[:, None] * one + zero)
    return np.asarray(np.log(shares @ one) - np.log(shares @ zero))


def unread_log_odds(rate: Posterior) -> float:
    """The log odds of an item with no readings."""
    return float(_log_odds(rate, np.zeros(1))[0])


def fit_known(prior: Prior, patterns: Patterns, ratios: Floats) -> PatternFit:
    """Fits items with known noise, given each pattern's log likelihood ratio in `ratios`.

    An item's odds are its likelihood ratio, times the odds that the other items give it.
    """
    distinct, counts, place = _factors(patterns.items, ratios)
    rate = update_beta(prior.alpha, prior.beta, counts, distinct).posterior
    is_open = np.isfinite(distinct)
    from_others = np.zeros(len(distinct))
    from_others[is_open] = _log_odds(rate, distinct[is_open])
    for decided in np.flatnonzero(~is_open):
        others = counts - (np.arange(len(counts)) == decided)
        without = update_beta(prior.alpha, prior.beta, others, distinct).posterior
        from_others[decided] = unread_log_odds(without)
    return PatternFit(patterns, rate, ratios + from_others[place])

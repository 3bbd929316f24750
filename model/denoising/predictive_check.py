"""Whether the number of ones is very improbable under both models, by predictive p-values."""

import math

import numpy as np
from scipy.special import betainc, expit

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.noise import Noise, UncertainRate, mean_rate
from noisycoin.model.numerics.arrays import Floats

from .channel import Channel
from .fresh_bits import FreshBits
from .single_bit import SingleBit
from .uncertain.marginals import rate_prior

IMPROBABLE = 1e-4
"""A predictive p-value under this replaces a verdict."""


def _tails(ones: int, zeros: int, chances: Floats, weights: Floats) -> Floats:
    """P(this many ones or fewer), and P(this many or more), from a mixture of binomials."""
    fewer = weights @ betainc(zeros, ones + 1, 1 - chances) if zeros else 1.0
    more = weights @ betainc(ones, zeros + 1, chances) if ones else 1.0
    return np.array([fewer, more])


def _error_tails(rate: float | UncertainRate, wrong: int, right: int) -> Floats:
    """The tails of the number of wrong readings of one bit, over the rate's prior."""
    if not isinstance(rate, UncertainRate):
        return _tails(wrong, right, np.array([rate]), np.ones(1))
    logits, weights = rate_prior(rate).quadrature()
    return _tails(wrong, right, expit(logits), weights)


def _verdict(tails: Floats) -> str:
    return ("few", "many")[tails.argmin()] if tails.min() < IMPROBABLE else ""


def _tails_given_bit(noise: Noise, data: Data) -> tuple[Floats, Floats]:
    """Of the number of ones, if every hidden bit is 0, and if every one is 1."""
    if_zero = _error_tails(noise.false_positive, data.successes, data.failures)
    return if_zero, _error_tails(noise.false_negative, data.failures, data.successes)[::-1]


def beyond_rates(noise: Noise, data: Data) -> str:
    """ "few" or "many" if the ones are too extreme whatever the hidden bits are, or else ""."""
    low, high = sorted((mean_rate(noise.false_positive), 1 - mean_rate(noise.false_negative)))
    if low * data.trials <= data.successes <= high * data.trials:
        return ""
    return _verdict(np.maximum(*_tails_given_bit(noise, data)))


def misfit(noise: Noise, data: Data, single: SingleBit | None, fresh: FreshBits) -> str:
    """ "few" or "many" if neither model accounts for the ones, and otherwise "".

    Known rates get a posterior predictive check. Uncertain ones would bend to the data, so the
    count is set against their priors: it must be too extreme whatever the hidden bits are.
    """
    # A tail is at least as probable as the count itself, so most data need no more.
    if max(fit.log_evidence for fit in (single, fresh) if fit) > math.log(IMPROBABLE):
        return ""
    if noise.is_uncertain:
        return beyond_rates(noise, data)
    if_zero, if_one = _tails_given_bit(noise, data)
    chance = single.p_true if single else 0.5
    if (1 - chance) * if_zero.min() + chance * if_one.min() > IMPROBABLE:
        return ""
    logits, weights = fresh.phi.quadrature()
    chances = Channel.of(noise).reading_chances(expit(logits), expit(-logits))[0]
    # A binomial puts at least half its mass beyond a whole count that its mean lies beyond.
    below = weights[chances * data.trials <= data.successes].sum()
    if min(below, 1 - below) > 2 * IMPROBABLE:
        return ""
    return _verdict(_tails(data.successes, data.failures, chances.clip(0, 1), weights))

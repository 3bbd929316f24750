"""The expected scores of a forecast of T, as exact sums over T and S. Lower is better.

Each is held as its log: after 2,000 readings a Brier score can be far below the least float.
"""

from collections.abc import Mapping
from typing import TypeVar

import numpy as np
from scipy.special import expit, log_expit

from noisycoin.model.blocks.wrong_model import ScoreName
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.logs import log_of

from .counts import LOG_ZERO, PossibleCounts

Name = TypeVar("Name")

_BINS = 20
_EVEN_LOG_ODDS = 1e-10
"""Log odds this near 0 are a toss-up, which counts as half an error."""
_SAME_LOG_ODDS = 1e-8
"""A forecast this near the truth, in log odds, differs from it by rounding alone."""
_SAME_SCORE = 1e-6
"""Scores within this share of each other tie."""


def log_expectation(counts: PossibleCounts, log_chances: Floats, log_losses: Floats) -> Floats:
    """The log expected loss, over two outcomes and the counts of each size.

    An infinite loss of probability 0 adds nothing.
    """
    sums = counts.log_sums(log_chances + np.where(log_chances > -np.inf, log_losses, 0))
    return np.asarray(np.logaddexp.reduce(sums, axis=-2))


def _log_miscalibration(counts: PossibleCounts, log_joint: Floats, log_odds: Floats) -> Floats:
    """The mean distance between the forecast and how often T = 1 follows it."""
    # Counts that lead to the same forecast are pooled, as someone who checks it must pool them.
    order = np.lexsort((log_odds, counts.size_index))
    ranked = log_odds[order]
    is_new = np.concatenate([[True], ranked[1:] > ranked[:-1] + _EVEN_LOG_ODDS])
    is_new[counts.starts] = True
    pools = np.flatnonzero(is_new)
    # P(pool) |forecast − frequency| = |P(T=0, pool) forecast − P(T=1, pool) (1 − forecast)|
    sides = np.logaddexp.reduceat(log_joint[..., order], pools, axis=-1)
    sides += log_expit([ranked[pools], -ranked[pools]])
    high = sides.max(axis=-2)
    gaps = sides.min(axis=-2) - np.maximum(high, LOG_ZERO)
    differs = gaps < -_SAME_LOG_ODDS
    terms = np.full((2, *high.shape[:-1], len(log_odds)), -np.inf)
    terms[..., pools] = high + log_of([differs * -np.expm1(gaps), ~differs * _SAME_LOG_ODDS])
    distance, rounding = counts.log_sums(terms)
    # Less than what rounding may hide is not known to be more than 0.
    return np.where(distance > rounding, distance, -np.inf)


def log_scores(
    name: ScoreName, counts: PossibleCounts, log_joint: Floats, log_odds: Floats
) -> Floats:
    """The log of the expected score `name`, by forecast (a row of `log_odds`) and size.

    `log_joint` is log P(T, S), and may have an axis of worlds in front.
    """
    if name == "calibration_error":
        return np.stack([_log_miscalibration(counts, log_joint, row) for row in log_odds], axis=-2)
    against = np.stack(
        [log_odds, -log_odds], axis=1
    )  # the log odds of the wrong value, for T = 0 and 1
    if name == "brier":
        log_losses = 2 * log_expit(against)
    elif name == "log_loss":
        log_losses = np.where(against < -40, against, log_of(-log_expit(-against)))
    else:
        log_losses = log_of(np.where(np.abs(against) < _EVEN_LOG_ODDS, 0.5, against > 0))
    return log_expectation(counts, log_joint[..., None, :, :], log_losses)


def winners(scores: Mapping[Name, float]) -> tuple[Name, ...]:
    """The one with the lowest score, and any that tie with it."""
    best = min(scores.values())
    return tuple(name for name, score in scores.items() if score <= best + _SAME_SCORE)


def reliability(log_joint: Floats, log_odds: Floats) -> tuple[Floats, Floats, Floats]:
    """For each bin in use: the mean forecast, how often T = 1, and the bin's probability."""
    forecasts, chances = expit(log_odds), np.exp(log_joint).sum(axis=0)
    # Rounded, so that a toss-up falls in the same bin whatever its last digit.
    place = np.minimum(np.round(forecasts * _BINS, 9), _BINS - 1).astype(int)
    shares = np.bincount(place, chances).astype(float)
    used = shares > 1e-300
    said, happened = (
        np.bincount(place, weights)[used] / shares[used]
        for weights in (chances * forecasts, np.exp(log_joint[1]))
    )
    return said, np.minimum(happened, 1.0), shares[used]

"""The expected scores of a forecast of T, as exact sums over T and S. Lower is better.

Each is held as its log: after 2,000 readings a Brier score can be far below the least float.
"""

import math
from collections.abc import Mapping
from typing import TypeVar

import numpy as np
from scipy.special import expit, log_expit

from ..arrays import Floats
from ..blocks.wrong_model import ScoreName
from ..special import log_sum_exp
from .rows import log_of
from .truth import Truth

Name = TypeVar("Name")

_EVEN_ODDS = 1e-10
"""Log odds this near 0 are a toss-up, which counts as half an error."""
_SAME_ODDS = 1e-8
"""A forecast this near the truth, in log odds, differs from it by rounding alone."""
_SAME_SCORE = 1e-6
"""Scores within this share of each other tie."""


def log_expectation(log_chances: Floats, log_losses: Floats) -> float:
    """An infinite loss counts if it can happen at all, and only then."""
    possible = log_chances > -np.inf
    return log_sum_exp(log_chances[possible] + log_losses[possible])


def _log_miscalibration(truth: Truth, odds: Floats) -> float:
    """The mean distance between the forecast and how often T = 1 follows it."""
    # Counts that lead to the same forecast are pooled, as someone who checks it must pool them.
    order = np.argsort(odds)
    ranked = odds[order]
    starts = np.flatnonzero(np.concatenate([[True], ranked[1:] > ranked[:-1] + _EVEN_ODDS]))
    forecasts = ranked[starts]
    zero, one = np.logaddexp.reduceat(truth.log_joint[:, order], starts, axis=1)
    # P(group) |forecast − frequency| = |P(T=0, group) forecast − P(T=1, group) (1 − forecast)|
    low, high = np.sort([zero + log_expit(forecasts), one + log_expit(-forecasts)], axis=0)
    differs = high > low + _SAME_ODDS
    if not differs.any():
        return -math.inf
    return log_sum_exp(high[differs] + np.log(-np.expm1(low[differs] - high[differs])))


def log_score(name: ScoreName, truth: Truth, odds: Floats) -> float:
    if name == "calibration_error":
        return _log_miscalibration(truth, odds)
    against = np.array([odds, -odds])  # the log odds given to the wrong value, for T = 0 and 1
    if name == "brier":
        log_losses = 2 * log_expit(against)
    elif name == "log_loss":
        log_losses = np.where(against < -40, against, log_of(-log_expit(-against)))
    else:
        log_losses = log_of(np.where(np.abs(against) < _EVEN_ODDS, 0.5, against > 0))
    return log_expectation(truth.log_joint, log_losses)


def winners(log_scores: Mapping[Name, float]) -> tuple[Name, ...]:
    """The one with the lowest score, and any that tie with it."""
    best = min(log_scores.values())
    return tuple(name for name, score in log_scores.items() if score <= best + _SAME_SCORE)


def reliability(truth: Truth, odds: Floats, bins: int = 20) -> tuple[Floats, Floats, Floats]:
    """For each bin in use: the mean forecast, how often T = 1, and the bin's probability."""
    forecasts, chances = expit(odds), np.exp(truth.log_counts)
    # Rounded, so that a toss-up falls in the same bin whatever its last digit.
    place = np.minimum(np.round(forecasts * bins, 9), bins - 1).astype(int)
    shares = np.bincount(place, chances).astype(float)
    used = shares > 1e-300
    said, happened = (
        np.bincount(place, weights)[used] / shares[used]
        for weights in (chances * forecasts, np.exp(truth.log_joint[1]))
    )
    return said, np.minimum(happened, 1.0), shares[used]

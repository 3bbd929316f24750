"""Gold labels: how they enter the exact fit, and how they score forecasts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from msgspec.structs import force_setattr, replace
from scipy.special import expit, xlog1py, xlogy

from noisycoin.model.blocks.items import ItemCounts
from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.errors import InputError
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.linear_factors import beta_distribution

from .patterns import Patterns, group, truths_of
from .result import Moments, PatternFit

_Block = TypeVar("_Block", Prior, UncertainRate)
_CLIP = 1e-6
_EDGES = np.array([0, 0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 0.98, 1])


def _added(block: _Block, **counts: int) -> _Block:
    """Set afterwards, since gold can take a value past the limit on what a user may give."""
    block = replace(block)
    for name, count in counts.items():
        force_setattr(block, name, getattr(block, name) + int(count))
    return block


def _moments(rate: float | UncertainRate) -> Moments:
    if not isinstance(rate, UncertainRate):
        return Moments(rate, 0.0)
    mean, variance = rate.moments
    return Moments(mean, variance**0.5)


def with_gold(
    prior: Prior,
    noise: Noise,
    counts: ItemCounts,
    fit: Callable[[Prior, Noise, Patterns], PatternFit],
) -> PatternFit:
    """The exact fit. Gold items add to the rate's prior, and are controls for the error rates."""
    patterns, truths = group(counts)[0], truths_of(counts)
    places = np.flatnonzero(~np.isnan(truths))
    is_one, first = truths[places] == 1, len(patterns.items) - len(places)
    gold, rates = patterns[first:], []
    wrong = np.where(is_one, gold.zeros, gold.ones)
    for rate, these in ((noise.false_positive, ~is_one), (noise.false_negative, is_one)):
        right = gold.readings - wrong
        if isinstance(rate, UncertainRate):
            rate = _added(rate, tested=gold.readings @ these, correct=right @ these)
        elif (clash := these & np.isinf(xlogy(wrong, rate) + xlog1py(right, -rate))).any():
            raise InputError(
                f"Item “{counts.names[places[clash.argmax()]]}” has readings that its gold label "
                "and these error rates make impossible."
            )
        rates.append(rate)
    prior = _added(prior, alpha=is_one.sum(), beta=(~is_one).sum())
    known = np.where(is_one, np.inf, -np.inf)
    if not first:
        learned = _moments(rates[0]), _moments(rates[1]).complement()
        rate_of_ones = beta_distribution(prior.alpha, prior.beta)
        return PatternFit(patterns, rate_of_ones, known, learned if noise.is_uncertain else None)
    rest = fit(prior, Noise(*rates), patterns[:first])
    return PatternFit(patterns, rest.rate, np.append(rest.log_odds, known), rest.learned)


@dataclass(frozen=True, eq=False)
class Calibration:
    """Forecasts of items whose truth is known, scored whole and in bins of the forecast."""

    count: int
    wrong: float
    """An even chance counts as half."""
    expected_wrong: float
    log_loss: float
    """With the forecasts kept 1e-6 from certainty."""
    items: Ints
    forecast: Floats
    ones: Floats


def calibration(truths: Floats, log_odds: Floats) -> Calibration:
    of_truth = expit(log_odds * (2 * truths - 1))
    bins = np.searchsorted(_EDGES[1:-1], expit(log_odds))
    items = np.bincount(bins)
    used = items > 0
    return Calibration(
        len(truths),
        float((1 - np.sign(of_truth - 0.5)).sum() / 2),
        float(expit(-abs(log_odds)).sum()),
        float(-np.log(of_truth.clip(_CLIP, 1 - _CLIP)).mean()),
        items[used],
        np.bincount(bins, expit(log_odds))[used] / items[used],
        np.bincount(bins, truths)[used].astype(float),
    )

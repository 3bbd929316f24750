"""What the fit says of the items, taken together and in order."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from noisycoin.model.blocks.items import ItemCounts
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.special import log_odds

from .fit import ItemsFit
from .patterns import cached_by_identity
from .result import PatternFit

SortKey = Literal["name", "readings", "ones", "p_true", "doubt", "gain"]

# Rounding must not call an even chance either way, nor make a doubt of exactly "sure".
_TIE = 1e-5


def calls(fit: PatternFit) -> Ints:
    """For each pattern, +1 if it is likelier 1, −1 if likelier 0, and 0 for an even chance."""
    return (fit.log_odds > _TIE).astype(np.int64) - (fit.log_odds < -_TIE)


def is_doubtful(fit: PatternFit, sure: float) -> NDArray[np.bool_]:
    return abs(fit.log_odds) < log_odds(sure) - _TIE


@dataclass(frozen=True)
class Tally:
    """Numbers of items."""

    called_one: int
    called_zero: int
    doubtful: int
    against_majority: int
    """Called the opposite of what most of their readings say."""
    expected_wrong: float


def tally(fit: PatternFit, sure: float) -> Tally:
    items, called = fit.patterns.items, calls(fit)
    majority = np.sign(fit.patterns.ones - fit.patterns.zeros)
    return Tally(
        called_one=int(items @ (called > 0)),
        called_zero=int(items @ (called < 0)),
        doubtful=int(items @ is_doubtful(fit, sure)),
        against_majority=int(items @ (called * majority < 0)),
        expected_wrong=float(items @ fit.chance_wrong),
    )


def histogram(fit: PatternFit, sure: float, bins: int) -> tuple[Floats, Floats]:
    """How many sure items, and how many doubtful ones, have P(true) in each bin of [0, 1]."""
    place = np.minimum(expit(fit.log_odds) * bins + _TIE, bins - 1).astype(int)
    doubtful = fit.patterns.items * is_doubtful(fit, sure)
    return (
        np.bincount(place, fit.patterns.items - doubtful, bins).astype(float),
        np.bincount(place, doubtful, bins).astype(float),
    )


@cached_by_identity
def _by_name(counts: ItemCounts) -> Ints:
    return name_order(counts.names)


def name_order(names: tuple[str, ...]) -> Ints:
    """Alphabetical in any letter case, with "item 9" before "item 10"."""
    keys = []
    for name in names:
        stem = name.rstrip("0123456789")
        keys.append((stem.casefold(), int(name[len(stem) :] or -1)))
    return np.array(sorted(range(len(keys)), key=keys.__getitem__))


@cached_by_identity
def _matching(counts: ItemCounts, text: str) -> NDArray[np.bool_]:
    return np.array([text in name.casefold() for name in counts.names])


def listed_items(
    counts: ItemCounts,
    fit: ItemsFit,
    gains: Floats,
    key: SortKey,
    *,
    descending: bool,
    search: str = "",
) -> Ints:
    """The indices of the items whose names hold `search`, sorted. Ties keep the file's order."""
    if key == "name":
        order = _by_name(counts)[:: -1 if descending else 1]
    else:
        patterns, logit = fit.by_pattern.patterns, fit.by_pattern.log_odds
        values = {
            "readings": patterns.readings,
            "ones": patterns.ones,
            "p_true": logit,
            "doubt": -abs(logit),
            "gain": gains,
        }[key]
        # Ranks mostly fit in 16 bits, which numpy sorts in linear time.
        ranks = np.unique(-values if descending else values, return_inverse=True)[1]
        order = np.argsort(
            ranks.astype(np.min_scalar_type(len(ranks)))[fit.pattern_of], kind="stable"
        )
    return order[_matching(counts, search.casefold())[order]] if search else order

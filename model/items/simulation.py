"""A made-up crowd, with careless and contrary raters and with items that fool many of them."""

from functools import lru_cache

import numpy as np
from scipy.special import ndtri

from noisycoin.model.blocks.items import ItemCounts, Simulation
from noisycoin.model.blocks.seeds import generators
from noisycoin.model.numerics.arrays import Floats

_RATE = 0.4
_ACCURACY = (12, 4)
_GUESSING, _CONTRARY = 8, 20
"""One rater in this many is of each kind."""


@lru_cache(maxsize=2)
def simulate(settings: Simulation) -> tuple[ItemCounts, Floats]:
    """The readings, and each item's truth, which they do not hold.

    A rater is right when a normal draw falls below their threshold. The draws for one item share
    a part, whose size gives errors a correlation of about ρ, by Sheppard's formula.
    """
    of_truths, of_items, of_raters, of_readings = generators(settings.seed, 4)
    truths = (of_truths.random(settings.items) < _RATE).astype(int)
    place = np.arange(settings.raters)
    is_guessing = place % _GUESSING == _GUESSING - 1
    accuracy = np.where(is_guessing, 0.5, of_raters.beta(*_ACCURACY, (settings.raters, 2)).T)
    shared = np.sin(np.pi / 2 * settings.correlation) * ~is_guessing
    draws = np.sqrt(shared) * of_items.normal(size=(settings.items, 1))
    draws += np.sqrt(1 - shared) * of_readings.normal(size=draws.shape)
    is_right = (draws < ndtri(accuracy)[truths]) ^ (place % _CONTRARY == _CONTRARY - 1)
    is_one = is_right == truths[:, None]
    counts = ItemCounts(
        tuple(f"item {item + 1}" for item in range(settings.items)),
        (settings.raters,) * settings.items,
        tuple(is_one.sum(axis=1).tolist()),
        raters=tuple(f"rater {rater + 1}" for rater in range(settings.raters)),
        rater_of=tuple(np.argsort(~is_one, axis=1, kind="stable").ravel().tolist()),
    )
    return counts, truths.astype(float)

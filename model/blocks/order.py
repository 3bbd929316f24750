"""The order of the readings: the real one where it is known, and else an even spread."""

from functools import lru_cache

import numpy as np

from noisycoin.model.errors import InputError
from noisycoin.model.numerics.arrays import Ints

from .data import Data, as_readings, data_from_readings

MAX_SPLICED = 100_000
"""Each edit of one reading keeps a copy of them all, for undo."""


@lru_cache(maxsize=1)
def _places_of_ones(readings: str) -> Ints:
    return np.flatnonzero(np.frombuffer(readings.encode(), np.uint8) == ord("1"))


def ones_after(data: Data, steps: Ints) -> Ints:
    """The number of ones among the first k readings, for each k in `steps`."""
    if not data.readings:
        return (2 * steps * data.successes + data.trials) // max(2 * data.trials, 1)
    return np.searchsorted(_places_of_ones(data.readings), steps).astype(np.int64)


def first_readings(data: Data, count: int) -> Data:
    """The data as they stood after `count` readings."""
    count = min(count, data.trials)
    if data.readings:
        return data_from_readings(data.readings[:count])
    return Data(count, int(ones_after(data, np.array([count]))[0]))


def readings_between(data: Data, start: int, stop: int) -> str:
    """Readings `start` to `stop`, counted from 0, as 0s and 1s."""
    if data.readings:
        return data.readings[start:stop]
    ones = np.diff(ones_after(data, np.arange(start, min(stop, data.trials) + 1)))
    return as_readings(ones)


def spliced(data: Data, start: int, stop: int, readings: str) -> Data:
    """The data with readings `start` to `stop` replaced."""
    if data.trials > MAX_SPLICED:
        raise InputError(f"Past {MAX_SPLICED:,} readings, change the counts instead.")
    whole = readings_between(data, 0, data.trials)
    return data_from_readings(whole[:start] + readings + whole[stop:], data.missing)

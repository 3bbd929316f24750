"""The order of the readings: the real one where it is known, and else an even spread."""

import numpy as np

from .arrays import Ints
from .blocks.data import Data


def ones_after(data: Data, steps: Ints) -> Ints:
    """The number of ones among the first k readings, for each k in `steps`."""
    if not data.readings:
        return (2 * steps * data.successes + data.trials) // max(2 * data.trials, 1)
    is_one = np.frombuffer(data.readings.encode(), np.uint8) == ord("1")
    return np.searchsorted(np.flatnonzero(is_one), steps).astype(np.int64)


def first_readings(data: Data, count: int) -> Data:
    """The counts of the first readings."""
    count = min(count, data.trials)
    if data.readings:
        return Data(count, data.readings.count("1", 0, count))
    return Data(count, int(ones_after(data, np.array([count]))[0]))


def readings_between(data: Data, start: int, stop: int) -> str:
    """Readings `start` to `stop`, counted from 0, as 0s and 1s."""
    if data.readings:
        return data.readings[start:stop]
    ones = np.diff(ones_after(data, np.arange(start, min(stop, data.trials) + 1)))
    return (ones + ord("0")).astype(np.uint8).tobytes().decode()

"""The probability of a 2 × 2 table of true bits against readings, as a product of look-ups.

If x of the S ones and y of the N − S zeros come from true ones, it is f(x) g(y) h(x + y).
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.progress import Progress, ignore_progress

from .strides import CORE_STRIDE, Strides, ends_and_cores, strided

BLOCK_TERMS = 2**16
_SHORT_SUM = 2**14


def _running_sum(steps: Callable[[Floats], Floats], most: int) -> Floats:
    """0, then the partial sums of `steps` at 0 … `most` − 1.

    Short sums stay in the processor's cache. Their totals are added exactly, and cannot drift.
    """
    sums = np.zeros(most + 1)
    totals: list[float] = []
    for first in range(0, most, _SHORT_SUM):
        some = steps(np.arange(float(first), min(first + _SHORT_SUM, most)))
        np.add(some.cumsum(), math.fsum(totals), out=sums[first + 1 :][: len(some)])
        totals.append(some.sum())
    return sums


def _log_rising_terms(shape: float, strength: float, scale: int, most: int) -> Floats:
    """log(shape⁽ⁿ⁾ tⁿ / n!) for n = 0 … `most`, where shape⁽ⁿ⁾ is the rising factorial.

    The constant t cancels in any probability, and is chosen to keep the logs small.
    """
    tilt = scale / (strength + scale)
    if shape == 1:
        return np.arange(most + 1.0) * math.log(tilt)
    return _running_sum(lambda n: np.log((shape + n) / (n + 1) * tilt), most)


def _log_power_terms(chance: float, scale: int, most: int) -> Floats:
    """The limit of `_log_rising_terms` for a known rate: log((chance × scale)ⁿ / n!)."""
    if chance == 0:
        return np.concatenate([[0.0], np.full(most, -np.inf)])
    return _running_sum(lambda n: math.log(chance) + np.log(scale / (n + 1)), most)


@lru_cache(maxsize=4)  # Both rates, the prior and a flat one. An edit changes one of them.
def _log_count_tables(rate: float | Prior, scale: int, most: tuple[int, int, int]) -> list[Floats]:
    """Tables for which P(i events in i + j tries) = exp(first[i] + second[j] − both[i + j])."""
    if isinstance(rate, Prior):
        prior = rate.shapes if isinstance(rate, UncertainRate) else rate
        shapes = zip((prior.alpha, prior.beta, prior.strength), most, strict=True)
        return [_log_rising_terms(shape, prior.strength, scale, n) for shape, n in shapes]
    return [_log_power_terms(c, scale, n) for c, n in zip((rate, 1 - rate, 1), most, strict=True)]


@dataclass(frozen=True)
class CountGrid:
    """Values of x and y, with log f and log g there. These include the strides' weights."""

    x: Ints
    y: Ints
    log_f: Floats
    log_g: Floats

    @property
    def size(self) -> int:
        return len(self.x) * len(self.y)

    def where(self, rows: Ints | slice, columns: Ints | slice) -> "CountGrid":
        return CountGrid(self.x[rows], self.y[columns], self.log_f[rows], self.log_g[columns])

    def within(self, x: tuple[int, int], y: tuple[int, int]) -> "CountGrid":
        """The part between these bounds, which are included."""
        return self.where(
            slice(*np.searchsorted(self.x, (x[0], x[1] + 1))),
            slice(*np.searchsorted(self.y, (y[0], y[1] + 1))),
        )

    def blocks(self, progress: Progress = ignore_progress) -> Iterator[tuple[slice, Ints, Floats]]:
        """A few rows at a time: which they are, k = x + y, and log f + log g."""
        height = max(BLOCK_TERMS // len(self.y), 1)
        for first in range(0, len(self.x), height):
            progress(first / len(self.x))
            rows = slice(first, first + height)
            yield rows, self.x[rows, None] + self.y, self.log_f[rows, None] + self.log_g


class TableFactors:
    """The factors f, g and h for these readings, and for up to `extra` further ones."""

    def __init__(self, noise: Noise, ones: int, zeros: int, extra: int) -> None:
        self.ones, self.zeros, self.extra = ones, zeros, extra
        self._scale = ones + zeros + 1
        most_ones, most_zeros, most = ones + extra, zeros + extra, ones + zeros + extra
        self._false_ones, self._true_zeros, self._all_zeros = _log_count_tables(
            noise.false_positive, self._scale, (most_ones, most_zeros, most)
        )
        self._false_zeros, self._true_ones, self._all_ones = _log_count_tables(
            noise.false_negative, self._scale, (most_zeros, most_ones, most)
        )

    def log_f(self, x: Ints, ones: int | Ints) -> Floats:
        return np.where(x <= ones, self._true_ones[x] + self._false_ones[ones - x], -np.inf)

    def log_g(self, y: Ints, zeros: int | Ints) -> Floats:
        return np.where(y <= zeros, self._false_zeros[y] + self._true_zeros[zeros - y], -np.inf)

    def log_h(self, prior: Prior, extra: int = 0) -> Floats:
        """log h(k), for every k from 0 to N + `extra`."""
        trials = self.ones + self.zeros + extra
        most = self.ones + self.zeros + self.extra
        of_ones, of_zeros, both = _log_count_tables(prior, self._scale, (most, most, most))
        logs = of_ones[: trials + 1] - self._all_ones[: trials + 1]
        logs += of_zeros[trials::-1]
        logs -= self._all_zeros[trials::-1]
        logs -= both[trials]
        return logs

    def strides(self, extra: int = 0, coarseness: float = 1) -> CountGrid:
        """The values of x and y to visit, with the strides' weights and without f and g."""
        x, log_x_weights = strided(self.ones, extra, coarseness)
        y, log_y_weights = strided(self.zeros, extra, coarseness)
        return CountGrid(x, y, log_x_weights, log_y_weights)

    def _grid(self, x: Strides, y: Strides) -> CountGrid:
        """The possible tables. A known rate of 0 or 1 leaves a single row or column."""
        log_f, log_g = x[1] + self.log_f(x[0], self.ones), y[1] + self.log_g(y[0], self.zeros)
        return CountGrid(x[0], y[0], log_f, log_g).where(
            np.flatnonzero(log_f > -np.inf), np.flatnonzero(log_g > -np.inf)
        )

    def grid(self, coarseness: float = 1) -> CountGrid:
        return self._grid(strided(self.ones, 0, coarseness), strided(self.zeros, 0, coarseness))

    def aligned_grids(self) -> tuple[CountGrid, list[CountGrid]]:
        """The sum of `grid` in parts: its corners, and others where `CORE_STRIDE` divides x + y.

        Few values of k then occur, and so φ is a mixture of few betas.
        """

        def completing(ends: Strides, cores: list[Strides]) -> Iterator[tuple[Strides, Strides]]:
            for remainder, core in enumerate(cores):
                some = (ends[0] + remainder) % CORE_STRIDE == 0
                yield (ends[0][some], ends[1][some]), core

        (x_ends, x_cores), (y_ends, y_cores) = map(ends_and_cores, (self.ones, self.zeros))
        grids = [
            *(self._grid(x, y) for x, y in completing(x_ends, y_cores)),
            *(self._grid(x, y) for y, x in completing(y_ends, x_cores)),
            *(self._grid(x, y) for x, y in zip(x_cores[:1], y_cores, strict=False)),
        ]
        return self._grid(x_ends, y_ends), [grid for grid in grids if grid.size]

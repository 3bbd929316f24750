"""The readings of one population, and their likelihood given its rate φ and the error rates."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from noisycoin.model.numerics.arrays import Booleans, Floats, Ints
from noisycoin.model.numerics.deviance import likelihood_window, log_drop
from noisycoin.model.numerics.jacobi import ORDER, Tilted, tilt

_TINY = 1e-300
LOG_LEFT_OUT = -21.0
"""A bound on the log of the share of mass that a first window may miss."""
_SCOUTS = 24

_Within = Callable[[Ints, Floats | None], Tilted]
"""Integrates over φ for some columns of rates, in these windows or else over the whole range."""


class Pools(NamedTuple):
    """Readings of pools of one size. A single subject is a pool of 1."""

    size: int
    ones: float
    zeros: float


@dataclass(frozen=True)
class Sample:
    """Readings that share one φ, whose prior is Beta(`alpha`, `beta`).

    Methods take `rates`, with four rows: the chances that a true 0 and a true 1 read as one, then
    that they read as zero. Each column is one pair of error rates.
    """

    alpha: float
    beta: float
    pools: tuple[Pools, ...]

    @property
    def tested(self) -> float:
        return sum(ones + zeros for _, ones, zeros in self.pools)

    @cached_property
    def best_log_likelihood(self) -> float:
        """A bound, which is reached where each chance of a one equals its share."""
        pairs = ((ones, zeros) for _, ones, zeros in self.pools)
        return sum(n * math.log(n / sum(pair)) for pair in pairs for n in pair if n)

    def log_likelihood(self, rates: Floats, phi: Floats, rest: Floats) -> Floats:
        """At φ = 1 − `rest`, whose last axis goes with the columns of `rates`."""
        total, sizes = None, [pools.size for pools in self.pools]
        chances = _each_pools_chances(sizes, phi, rest)
        for (_, ones, zeros), (true, false) in zip(self.pools, chances, strict=True):
            for count, of_false, of_true in ((ones, *rates[:2]), (zeros, *rates[2:])):
                if count:
                    logs = (of_false + _TINY) * false
                    logs += (of_true + _TINY) * true
                    np.log(logs, out=logs)
                    logs *= count
                    total = logs if total is None else np.add(total, logs, out=total)
        return np.zeros(np.broadcast(rates[0], phi).shape) if total is None else total

    @cached_property
    def cuts(self) -> list[float]:
        """Where to split an integral over φ. A pool of k saturates past a few times 1 / k."""
        size = max((pools.size for pools in self.pools), default=1)
        places = [1.5 / size, *(4.5 / size * 4.0 ** np.arange(8))] if size > 1 else []
        return [place for place in places if place < 0.8]

    @cached_property
    def commonest(self) -> Pools:
        return max(self.pools, key=lambda pools: pools.ones + pools.zeros)

    def given(self, rates: Floats, order: int = ORDER, times: Floats | None = None) -> Tilted:
        """φ's posterior, and the evidence, for each pair of error rates.

        With `times`, each pair has that many times the sample's readings.
        """

        def within(some: Ints, windows: Floats | None) -> Tilted:
            def log_factor(columns: Ints, phi: Floats, rest: Floats) -> Floats:
                logs = self.log_likelihood(rates[:, some[columns]], phi, rest)
                return logs if times is None else logs * times[some[columns]]

            return tilt(self.alpha, self.beta, log_factor, len(some), order, self.cuts, windows)

        if len(self.pools) > 1:
            return _after_scouts(within, rates.shape[1])
        return self._round_peak(within, rates, 1.0 if times is None else times)

    def _round_peak(self, within: _Within, rates: Floats, times: Floats | float) -> Tilted:
        """With one pool size, it is known where the likelihood is large."""
        size, ones, zeros = self.pools[0]

        def down_to(drops: Floats, some: Ints) -> Tilted:
            p = likelihood_window(ones, zeros, (drops / times)[some])
            ends = phi_windows(p, rates[0, some], rates[1, some], size)
            return within(some, np.where(ends[1] - ends[0] > 1e-9 * ends[1], ends, [[0.0], [1.0]]))

        # The peak may be at φ = 0 or 1.
        nearest = np.clip(ones / (ones + zeros or 1), rates[:2].min(axis=0), rates[:2].max(axis=0))
        drops = times * log_drop(ones, zeros, nearest) + np.log1p(times * self.tested * size)
        drops += 2 - LOG_LEFT_OUT
        found = down_to(drops, np.arange(len(drops)))
        # The prior's mass is 1, so the likelihood at a window's ends bounds what was left out.
        needed = times * self.best_log_likelihood - found.log_total - LOG_LEFT_OUT
        return _mended(found, needed > drops, partial(down_to, needed))

    def scaled(self, factor: float) -> "Sample":
        """The same shares of ones, in `factor` times as many readings."""
        pools = (Pools(size, ones * factor, zeros * factor) for size, ones, zeros in self.pools)
        return Sample(self.alpha, self.beta, tuple(pools))


def _mended(found: Tilted, is_short: Booleans, again: Callable[[Ints], Tilted]) -> Tilted:
    if len(short := np.flatnonzero(is_short)):
        for whole, part in zip(found, again(short), strict=True):
            whole[short] = part
    return found


def _after_scouts(within: _Within, count: int) -> Tilted:
    """A scattered few search the whole range of φ, and the rest start where those found mass."""
    if count <= 2 * _SCOUTS:
        return within(np.arange(count), None)
    scouts = within((np.arange(_SCOUTS) * 0.618034 % 1 * count).astype(int), None)
    low, high = scouts.low.min(), scouts.high.max()
    low, high = low * (low / high) ** 0.3, min(high + 0.3 * (high - low), 1.0)
    found = within(np.arange(count), np.tile([[low], [high]], count))
    is_short = ((low > 0) & (found.low <= low)) | ((high < 1) & (found.high >= high))
    return _mended(found, is_short, lambda some: within(some, None))


def phi_windows(p: Floats, of_false: Floats, of_true: Floats, size: int) -> Floats:
    """The least and the greatest φ, as rows, at which a pool reads one with a chance in `p`.

    `p` has a row of lower ends and a row of upper ones. So may the chances that a true 0 and a true
    1 read as one. An empty window has equal ends.
    """
    # The highest rates must reach the least p, and the lowest must stay under the greatest.
    sides = np.array([[1.0], [-1.0]])
    at_zero, at_one = (sides * (np.atleast_2d(rate)[::-1] - p) for rate in (of_false, of_true))
    with np.errstate(divide="ignore", invalid="ignore"):
        crossing = np.nan_to_num(at_zero / (at_zero - at_one)).clip(0, 1)
        low = np.where(at_zero < 0, np.where(at_one < 0, 1, crossing), 0).max(axis=0)
        high = np.where(at_one < 0, crossing, 1).min(axis=0)
        return np.asarray(-np.expm1(np.log1p(-np.array([low, np.maximum(low, high)])) / size))


def pool_chances(size: int, phi: Floats, rest: Floats) -> tuple[Floats, Floats]:
    """The chances that a pool holds a true 1, and that it holds none."""
    return next(_each_pools_chances([size], phi, rest))


def _each_pools_chances(
    sizes: list[int], phi: Floats, rest: Floats
) -> Iterator[tuple[Floats, Floats]]:
    log_rest = None
    for size in sizes:
        if size == 1:
            yield phi, rest
            continue
        if log_rest is None:
            log_rest = np.log1p(-np.minimum(phi, 1 - 1e-16))
        # Far below the least normal float, exp is slow.
        log_none = np.maximum(size * log_rest, -690)
        none = np.exp(log_none)
        # expm1 is slow too, and is needed only where the difference would lose its digits.
        some, is_rare = 1 - none, log_none > -1e-3
        if is_rare.any():
            some[is_rare] = -np.expm1(log_none[is_rare])
        yield some, none

"""The readings of one population, and their likelihood given its rate φ and the error rates."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.jacobi import ORDER, Tilted, tilt

_TINY = 1e-300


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

    @property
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

    @property
    def cuts(self) -> list[float]:
        """Where to split an integral over φ. A pool of k saturates past a few times 1 / k."""
        size = max((pools.size for pools in self.pools), default=1)
        places = [1.5 / size, *(4.5 / size * 4.0 ** np.arange(8))] if size > 1 else []
        return [place for place in places if place < 0.8]

    def given(self, rates: Floats, order: int = ORDER) -> Tilted:
        """φ's posterior, and the evidence, for each pair of error rates."""
        return tilt(
            self.alpha,
            self.beta,
            lambda some, phi, rest: self.log_likelihood(rates[:, some], phi, rest),
            rates.shape[1],
            order,
            self.cuts,
        )

    def information(self, rates: Floats, phi: Floats) -> Floats:
        """Fisher's information about the false-positive rate, and about the false-negative one."""
        total = np.zeros((2, len(phi)))
        for size, ones, zeros in self.pools:
            true, false = pool_chances(size, phi, 1 - phi)
            one, zero = (rates[i] * false + rates[i + 1] * true + 1e-100 for i in (0, 2))
            # Counts pressed against an end bend the likelihood less than expected.
            least = np.minimum((ones + zeros) / (one * zero), ones / one**2 + zeros / zero**2)
            total += least * np.array([false, true]) ** 2
        return total

    def scaled(self, factor: float) -> "Sample":
        """The same shares of ones, in `factor` times as many readings."""
        pools = (Pools(size, ones * factor, zeros * factor) for size, ones, zeros in self.pools)
        return Sample(self.alpha, self.beta, tuple(pools))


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

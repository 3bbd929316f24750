"""Simulated counts, gathered so that they can be laid over their exact distribution."""

from dataclasses import dataclass

import numpy as np

from noisycoin.model.blocks.many_tosses import Function
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.pages.counts import CountDistribution

_MOST_TOSSED = 5000
_BINS_ACROSS_THE_BULK = 10
_MOST_BINS = 70


@dataclass(frozen=True, eq=False)
class Histogram:
    ones: Floats
    shares: Floats
    width: int
    """How many neighbouring counts make one bin. Empty bins are left out."""


@dataclass(frozen=True, eq=False)
class Draws:
    counts: CountDistribution
    seen: Ints
    """How many of the draws had 0 … N ones."""

    @property
    def mean(self) -> float:
        return float(np.average(np.arange(len(self.seen)), weights=self.seen))

    @property
    def variance(self) -> float:
        return float(np.average((np.arange(len(self.seen)) - self.mean) ** 2, weights=self.seen))

    def tally(self, function: Function) -> Histogram:
        """The share of the draws with exactly, at most or at least s ones."""
        seen, size, pmf = self.seen, self.seen.sum(), self.counts.pmf
        # 1 / Σ p² is how many counts the bulk covers, even where it lies in separate peaks.
        width = max(int(1 / (pmf @ pmf) / _BINS_ACROSS_THE_BULK), 1)
        while True:
            # The last bin takes in a small remainder, which alone would be far noisier.
            starts = np.arange(0, len(seen) - width // 2, width)
            totals = np.add.reduceat(seen, starts)
            if np.count_nonzero(totals) <= _MOST_BINS:
                break
            width *= 2
        ends, used = np.append(starts[1:], len(seen)) - 1, totals > 0
        first, last, totals = starts[used], ends[used], totals[used]
        if function == "at_most":
            return Histogram(last.astype(float), totals.cumsum() / size, width)
        if function == "at_least":
            return Histogram(first.astype(float), totals[::-1].cumsum()[::-1] / size, width)
        return Histogram((first + last) / 2, totals / (last - first + 1) / size, width)


def draw(
    counts: CountDistribution, picking: np.random.Generator, tossing: np.random.Generator, size: int
) -> Draws:
    """Picks coins and tosses them where that is quick, and else draws the whole tally at once."""
    if counts.one_coin_throughout and size <= _MOST_TOSSED:
        ones = tossing.binomial(counts.trials, counts.biases.draw(picking, size))
        return Draws(counts, np.bincount(ones, minlength=counts.trials + 1))
    possible = counts.pmf > 0
    seen = np.zeros(len(possible), np.int64)
    seen[possible] = tossing.multinomial(size, counts.pmf[possible] / counts.pmf.sum())
    return Draws(counts, seen)

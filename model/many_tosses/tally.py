"""Simulated counts, gathered so that they can be laid over their exact distribution."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..blocks.many_tosses import Function
from .counts import Counts

_BINS_ACROSS_THE_BULK = 10
_MOST_BINS = 70


@dataclass(frozen=True, eq=False)
class Tally:
    ones: Floats
    shares: Floats
    width: int
    """How many neighbouring counts make one bin. Empty bins are left out."""


def tally(counts: Counts, draws: Ints, function: Function) -> Tally:
    """The share of the draws with exactly, at most or at least s ones."""
    seen = np.bincount(draws, minlength=counts.trials + 1)
    # 1 / Σ p² is how many counts the bulk covers, even where it lies in separate peaks.
    width = max(int(1 / np.exp(2 * counts.log_pmf).sum() / _BINS_ACROSS_THE_BULK), 1)
    while True:
        starts = np.arange(0, len(seen), width)
        totals = np.add.reduceat(seen, starts)
        if np.count_nonzero(totals) <= _MOST_BINS:
            break
        width *= 2
    first, totals = starts[totals > 0], totals[totals > 0]
    last = np.minimum(first + width - 1, counts.trials)
    if function == "at_most":
        return Tally(last.astype(float), totals.cumsum() / len(draws), width)
    if function == "at_least":
        return Tally(first.astype(float), totals[::-1].cumsum()[::-1] / len(draws), width)
    return Tally((first + last) / 2, totals / (last - first + 1) / len(draws), width)

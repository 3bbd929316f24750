"""Items with equal counts are alike, so all the work is done once for each pattern."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import TypeVar

import numpy as np

from noisycoin.model.blocks.fields import MAX_TRIALS
from noisycoin.model.blocks.items import ItemCounts
from noisycoin.model.numerics.arrays import Ints

_T = TypeVar("_T")


@dataclass(frozen=True, eq=False)
class Patterns:
    """`items[k]` items each have `readings[k]` readings, of which `ones[k]` are ones."""

    readings: Ints
    ones: Ints
    items: Ints

    @property
    def zeros(self) -> Ints:
        return self.readings - self.ones

    @property
    def item_count(self) -> int:
        return int(self.items.sum())

    @property
    def trials(self) -> int:
        return int(self.items @ self.readings)

    @property
    def successes(self) -> int:
        return int(self.items @ self.ones)


def cached_by_identity(function: Callable[..., _T]) -> Callable[..., _T]:
    """For a function of `ItemCounts`. A plain cache would keep comparing copies item by item."""
    cached = lru_cache(maxsize=2)(lambda _, *arguments: function(*arguments))
    return wraps(function)(lambda counts, *others: cached(id(counts), counts, *others))


@cached_by_identity
def group(counts: ItemCounts) -> tuple[Patterns, Ints]:
    """The patterns, and the index of each item's own."""
    keys = np.array(counts.readings) * (MAX_TRIALS + 1) + np.array(counts.successes)
    distinct, pattern_of, items = np.unique(keys, return_inverse=True, return_counts=True)
    return Patterns(*np.divmod(distinct, MAX_TRIALS + 1), items), pattern_of

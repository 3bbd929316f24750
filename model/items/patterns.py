"""Items with equal counts are alike, so all the work is done once for each pattern."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import TypeVar

import numpy as np

from noisycoin.model.blocks.fields import MAX_TRIALS
from noisycoin.model.blocks.items import ItemCounts
from noisycoin.model.numerics.arrays import Floats, Ints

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

    def __getitem__(self, chosen: slice) -> "Patterns":
        return Patterns(self.readings[chosen], self.ones[chosen], self.items[chosen])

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


def truths_of(counts: ItemCounts) -> Floats:
    """Each item's gold label, or NaN."""
    letters = np.frombuffer((counts.gold or "?" * len(counts.names)).encode(), np.uint8)
    return np.where(letters == ord("?"), np.nan, letters - float(ord("0")))


@cached_by_identity
def group(counts: ItemCounts) -> tuple[Patterns, Ints]:
    """The patterns, and the index of each item's own. Each gold item is one alone, at the end."""
    keys = np.array(counts.readings) * (MAX_TRIALS + 1) + np.array(counts.successes)
    is_gold = ~np.isnan(truths_of(counts))
    distinct, places, items = np.unique(keys[~is_gold], return_inverse=True, return_counts=True)
    pattern_of = np.cumsum(is_gold) + (len(distinct) - 1)
    pattern_of[~is_gold] = places
    items = np.append(items, np.ones(is_gold.sum(), int))
    readings, ones = np.divmod(np.append(distinct, keys[is_gold]), MAX_TRIALS + 1)
    return Patterns(readings, ones, items), pattern_of

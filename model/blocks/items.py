"""The Items page's settings, and the counts of a file of items."""

from operator import gt
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta
from msgspec.structs import force_setattr
from numpy.typing import ArrayLike

from .checks import check_counts
from .columns import as_bits, as_counts, as_names
from .fields import MAX_TRIALS, Block, Count, Name, slider

MAX_ITEMS = 500_000
MAX_ITEM_MEGABYTES = 9
"""As JSON. This leaves room in a scenario for the longest `data.readings`."""

_Counts = Annotated[tuple[Count, ...], Meta(max_length=MAX_ITEMS)]


class ItemCounts(Block, frozen=True, cache_hash=True):
    """Each item's name, its number of readings, and how many of those are ones.

    Each of the three may be given as a list, an array or a data-frame column.
    """

    names: Annotated[tuple[Name, ...], Meta(max_length=MAX_ITEMS)] = ()
    readings: _Counts = ()
    successes: _Counts = ()
    missing: Count = 0

    def __post_init__(self) -> None:
        force_setattr(self, "names", as_names("names", self.names))
        for name in ("readings", "successes"):
            force_setattr(self, name, as_counts(name, getattr(self, name)))
        check_counts(self, ("missing",))
        if not len(self.names) == len(self.readings) == len(self.successes):
            raise ValueError("`names`, `readings` and `successes` must be equally long")
        if not 1 <= len(self.names) <= MAX_ITEMS:
            raise ValueError(f"there must be 1 to {MAX_ITEMS:,} items, not {len(self.names):,}")
        if any(map(gt, self.successes, self.readings)):
            name = self.names[list(map(gt, self.successes, self.readings)).index(True)]
            raise ValueError(f"item “{name}” has more `successes` than `readings`")
        if sum(self.readings) > MAX_TRIALS:
            raise ValueError(f"the items can have {MAX_TRIALS:,} readings in all, at most")
        if len(msgspec.json.encode(self)) > MAX_ITEM_MEGABYTES * 10**6:
            raise ValueError(
                f"the items' names and counts take more than the limit of {MAX_ITEM_MEGABYTES} MB"
            )

    def __repr__(self) -> str:
        return (
            f"<ItemCounts: {len(self.names):,} items, {sum(self.readings):,} readings, "
            f"{sum(self.successes):,} ones, {self.missing:,} missing>"
        )

    @classmethod
    def from_readings(cls, items: ArrayLike, readings: ArrayLike) -> "ItemCounts":
        """Counts the readings of each item. Items keep the order in which they first appear.

        `items` names the item of each row. `readings` has one reading in each row, or is a table
        with several. Readings are as for `Data.from_readings`.
        """
        labels, bits = as_names("items", items), as_bits("readings", readings, most_axes=2)
        if len(labels) != len(bits):
            raise ValueError(f"`items` has {len(labels):,} rows, but `readings` has {len(bits):,}")
        table = bits if bits.ndim == 2 else bits[:, None]
        index = {name: place for place, name in enumerate(dict.fromkeys(labels))}
        item_of_row = np.fromiter(map(index.__getitem__, labels), int, len(labels))
        present, ones = (
            tuple(np.bincount(item_of_row, marks.sum(axis=1)).astype(int).tolist())
            for marks in (~np.isnan(table), table == 1)
        )
        return cls(tuple(index), present, ones, table.size - sum(present))


class Items(Block, frozen=True):
    split: Annotated[
        int,
        Meta(
            ge=1,
            le=MAX_TRIALS,
            title="Items",
            description="How many items share the N readings: from one item to N items",
        ),
        slider(1, 1e4, log=True),
    ] = 3
    sure: Annotated[
        float,
        Meta(
            ge=0.5,
            le=1,
            title="Sure at",
            description="An item is doubtful if its likelier value has less probability than this",
        ),
    ] = 0.95
    zoom: Annotated[
        bool, Meta(title="Zoom to fit", description="Fit the plot to the rate's posterior")
    ] = False
    counts: ItemCounts | None = None
    """The items of a file. Without them, the page splits the scenario's N readings."""

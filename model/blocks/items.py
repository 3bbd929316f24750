"""The Items page's settings, and the counts of a file of items."""

from operator import gt
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta
from msgspec.structs import force_setattr, replace
from numpy.typing import ArrayLike, NDArray

from noisycoin.model.numerics.arrays import Floats, Ints

from .checks import check_counts, check_type
from .columns import as_bits, as_counts, as_names
from .fields import MAX_TRIALS, Block, Count, Name, Seed, slider

MAX_ITEMS = 500_000
MAX_ITEM_MEGABYTES = 9
"""As JSON. This leaves room in a scenario for the longest `data.readings`."""
MAX_RATERS, MAX_RATED = 100_000, 1_500_000
"""The most raters, and the most readings whose raters are kept."""

_Counts = Annotated[tuple[Count, ...], Meta(max_length=MAX_ITEMS)]


def _check_rated(raters: int, readings: int) -> None:
    if raters > MAX_RATERS or readings > MAX_RATED:
        raise ValueError(
            f"the limit is {MAX_RATERS:,} raters, with {MAX_RATED:,} readings among them"
        )


def _numbered(labels: tuple[str, ...]) -> tuple[list[str], Ints]:
    """The distinct labels in the order that they appear, and each label's place among them."""
    index = {name: place for place, name in enumerate(dict.fromkeys(labels))}
    return list(index), np.fromiter(map(index.__getitem__, labels), int, len(labels))


def _gold_text(names: list[str], item_of_row: Ints, truths: Floats | NDArray[np.int8]) -> str:
    is_zero, is_one = (np.bincount(item_of_row, truths == bit) > 0 for bit in (0, 1))
    if (both := is_zero & is_one).any():
        raise ValueError(f"item “{names[both.argmax()]}” has gold labels of both 0 and 1")
    letters = np.frombuffer(b"?01", np.uint8)[is_zero + 2 * is_one]
    return letters.tobytes().decode() if (is_zero | is_one).any() else ""


class ItemCounts(Block, frozen=True, cache_hash=True):
    """Each item's name, its number of readings, and how many of those are ones.

    Each of the three may be given as a list, an array or a data-frame column. `from_readings`
    also fills in the raters and the gold labels. Names that are all numbers stay numbers, so that
    results join back to their table. In a scenario they are text.
    """

    names: Annotated[tuple[Name, ...], Meta(max_length=MAX_ITEMS)] = ()
    readings: _Counts = ()
    successes: _Counts = ()
    missing: Count = 0
    raters: Annotated[tuple[Name, ...], Meta(max_length=MAX_RATERS)] = ()
    rater_of: Annotated[tuple[Count, ...], Meta(max_length=MAX_RATED)] = ()
    """Each reading's place in `raters`: item by item, and an item's ones before its zeros."""
    gold: str = ""
    """Each item's truth: 0, 1, or ? where it is not known. Empty if none is."""

    def __post_init__(self) -> None:
        for name in ("names", "raters"):
            force_setattr(self, name, as_names(name, getattr(self, name)))
        for name in ("readings", "successes", "rater_of"):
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
        self._check_raters()
        check_type("gold", self.gold, str)
        if self.gold and (len(self.gold) != len(self.names) or self.gold.strip("01?")):
            raise ValueError("`gold` must have a 0, a 1 or a ? for each item")
        sized = (self.names, self.readings, self.successes, self.raters, self.gold)
        if len(msgspec.json.encode(sized)) > MAX_ITEM_MEGABYTES * 10**6:
            raise ValueError(
                f"the items' names and counts take more than the limit of {MAX_ITEM_MEGABYTES} MB"
            )

    def _check_raters(self) -> None:
        if len(self.rater_of) != sum(self.readings) * bool(self.raters):
            raise ValueError("`raters` and `rater_of` must give a rater for each reading")
        if max(self.rater_of, default=-1) >= len(self.raters):
            raise ValueError("`rater_of` points past the end of `raters`")
        _check_rated(len(self.raters), len(self.rater_of))

    def with_text_names(self) -> "ItemCounts":
        """These counts, with any numbers that name items or raters written as text."""
        if all(isinstance(name, str) for name in self.names[:1] + self.raters[:1]):
            return self
        return replace(self, names=tuple(map(str, self.names)), raters=tuple(map(str, self.raters)))

    def __repr__(self) -> str:
        return (
            f"<ItemCounts: {len(self.names):,} items, {sum(self.readings):,} readings, "
            f"{sum(self.successes):,} ones, {self.missing:,} missing>"
        )

    @classmethod
    def from_readings(
        cls,
        items: ArrayLike,
        readings: ArrayLike,
        *,
        raters: ArrayLike | None = None,
        gold: ArrayLike | None = None,
    ) -> "ItemCounts":
        """Counts the readings of each item. Items keep the order in which they first appear.

        `items` names the item of each row. `readings` has one reading in each row, or is a table
        with several. Readings are as for `Data.from_readings`. `raters` names the rater of each
        row, or of each of a table's columns. `gold` has each row's truth, or is missing there.
        """
        bits = as_bits("readings", readings, most_axes=2)
        table = bits if bits.ndim == 2 else bits[:, None]
        names, item_of_row = _numbered(as_names("items", items))
        truths = None if gold is None else as_bits("gold", gold)
        for name, column in (("items", item_of_row), ("gold", truths)):
            if column is not None and len(column) != len(bits):
                raise ValueError(
                    f"`{name}` has {len(column):,} rows, but `readings` has {len(bits):,}"
                )
        who = None
        if raters is not None:
            known, places = _numbered(as_names("raters", raters))
            if len(places) != bits.shape[-1]:
                each = ("row", "column")[bits.ndim - 1]
                raise ValueError(f"`raters` must name one for each {each} of `readings`")
            who = known, places if bits.ndim == 2 else places[:, None]
        ones, zeros = ((table == bit).view(np.int8) for bit in (1, 0))
        missing = int(np.isnan(table).sum())
        return cls.from_cells(names, item_of_row, ones, zeros, missing, who, truths)

    @classmethod
    def from_cells(
        cls,
        names: list[str],
        item_of_row: Ints,
        ones: NDArray[np.integer],
        zeros: NDArray[np.integer],
        missing: int = 0,
        raters: tuple[list[str], Ints] | None = None,
        truths: Floats | NDArray[np.int8] | None = None,
    ) -> "ItemCounts":
        """From tables of how many ones and zeros each cell holds.

        `raters` has their names, and places among those that broadcast to the cells.
        """
        successes, failures = (
            np.bincount(item_of_row, cells.sum(axis=1)).astype(int) for cells in (ones, zeros)
        )
        rater_of = np.empty(0, int)
        if raters:
            _check_rated(len(raters[0]), successes.sum() + failures.sum())
            cells = np.stack([ones, zeros])
            side, row, column = np.nonzero(cells)
            order = np.argsort(2 * item_of_row[row] + side, kind="stable")
            rater_of = np.broadcast_to(raters[1], ones.shape)[row, column][order]
            rater_of = rater_of.repeat(cells[side, row, column][order])
        return cls(
            tuple(names),
            tuple((successes + failures).tolist()),
            tuple(successes.tolist()),
            missing,
            tuple(raters[0]) if raters else (),
            tuple(rater_of.tolist()),
            "" if truths is None else _gold_text(names, item_of_row, truths),
        )


class Simulation(Block, frozen=True):
    """A made-up crowd in which every rater reads every item, to explore without a file."""

    items: Annotated[
        int,
        Meta(ge=10, le=2000, title="Items", description="How many items the crowd reads"),
        slider(10, 2000, log=True),
    ] = 400
    raters: Annotated[
        int,
        Meta(ge=3, le=100, title="Raters", description="How many raters read each item"),
    ] = 39
    correlation: Annotated[
        float,
        Meta(
            ge=0,
            le=0.9,
            title="True ρ",
            description="How strongly the simulated raters err on the same items",
        ),
    ] = 0.2
    seed: Seed = 1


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
    correlation: Annotated[
        float,
        Meta(
            ge=0,
            le=1,
            title="Assume ρ",
            description="The correlation ρ between the errors in one item's readings",
        ),
    ] = 0.0
    learn_correlation: Annotated[
        bool,
        Meta(
            title="Learn ρ from the data", description="Learn how far an item's errors go together"
        ),
    ] = False
    by_rater: Annotated[
        bool,
        Meta(
            title="Tell the raters apart",
            description="Learn each rater's own value of any rate that is uncertain",
        ),
    ] = True
    view: Literal["items", "raters", "correlation"] = "items"
    simulation: Simulation = Simulation()
    counts: ItemCounts | None = None
    """The items of a file. Without them, the page splits the scenario's N readings."""

    def __post_init__(self) -> None:
        if isinstance(self.counts, ItemCounts):
            force_setattr(self, "counts", self.counts.with_text_names())

"""The readings."""

import reprlib
from typing import Annotated

import numpy as np
from msgspec import Meta
from numpy.typing import ArrayLike, NDArray

from noisycoin.model.numerics.arrays import Ints

from .checks import check_counts, check_type
from .columns import as_bits
from .fields import Block, Count, slider

MAX_ORDERED = 10**7
"""The most readings whose order is kept. Past it, a scenario holds the counts alone."""


class Data(Block, frozen=True):
    """`successes` ones in `trials` readings. `missing` readings are counted, and not used."""

    trials: Annotated[
        Count,
        Meta(title="Readings, N", description="N: the number of readings"),
        slider(0, 1e4, log=True),
    ]
    successes: Annotated[Count, Meta(title="Ones, S", description="S: how many readings are ones")]
    missing: Count = 0
    readings: Annotated[str, Meta(max_length=MAX_ORDERED)] = ""
    """The readings in order, as 0s and 1s. Empty where only the counts are known."""

    def __post_init__(self) -> None:
        check_counts(self, ("trials", "successes", "missing"))
        check_type("readings", self.readings, str)
        if self.successes > self.trials:
            raise ValueError(f"`successes` ({self.successes}) exceeds `trials` ({self.trials})")
        if self.readings and (
            len(self.readings) != self.trials
            or self.readings.count("1") != self.successes
            or self.readings.count("0") != self.failures
        ):
            raise ValueError(
                "`readings` must be 0s and 1s that agree with `trials` and `successes`"
            )

    def __repr__(self) -> str:
        missing = f", missing={self.missing}" if self.missing else ""
        order = f", readings={reprlib.repr(self.readings)}" if self.readings else ""
        return f"Data(trials={self.trials}, successes={self.successes}{missing}{order})"

    @classmethod
    def from_readings(cls, readings: ArrayLike) -> "Data":
        """Counts a list, array or column of 0s and 1s, or booleans. NaN and None are missing."""
        bits = as_bits("readings", readings)
        present = bits[~np.isnan(bits)]
        return data_from_readings(as_readings(present == 1), len(bits) - len(present))

    @property
    def failures(self) -> int:
        return self.trials - self.successes


def data_from_readings(readings: str, missing: int = 0) -> Data:
    """The data of a string of 0s and 1s."""
    kept = readings if len(readings) <= MAX_ORDERED else ""
    return Data(len(readings), readings.count("1"), missing, kept)


def as_readings(bits: Ints | NDArray[np.bool_]) -> str:
    """An array of bits as a string of 0s and 1s."""
    return (bits + ord("0")).astype(np.uint8).tobytes().decode()

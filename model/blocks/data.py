"""The readings."""

from typing import Annotated

from msgspec import Meta

from .fields import Block, Count, slider

MAX_ORDERED = 10**7
"""The most readings whose order is kept. Past it, a scenario holds the counts alone."""


class Data(Block, frozen=True):
    trials: Annotated[
        Count, Meta(title="N", description="N: the number of readings"), slider(0, 1e4, log=True)
    ] = 10
    successes: Annotated[Count, Meta(title="S", description="S: how many readings are ones")] = 8
    missing: Count = 0
    readings: Annotated[str, Meta(max_length=MAX_ORDERED)] = ""
    """The readings in order, as 0s and 1s. Empty where only the counts are known."""

    def __post_init__(self) -> None:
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

    @property
    def failures(self) -> int:
        return self.trials - self.successes


def data_from_readings(readings: str, missing: int = 0) -> Data:
    """The data of a string of 0s and 1s."""
    kept = readings if len(readings) <= MAX_ORDERED else ""
    return Data(len(readings), readings.count("1"), missing, kept)

"""What blocks are made of. `title` is a control's label, and `description` its tooltip."""

from typing import Annotated

from msgspec import Meta, Struct

MIN_SHAPE, MAX_SHAPE = 1e-4, 1e9
MAX_TRIALS = 10**9
MAX_NAME = 200
MAX_SEED = 999_999_999


class Block(Struct, frozen=True, forbid_unknown_fields=True):
    """Part of a scenario. A `ValueError` from `__post_init__` reaches the user with its key."""


def slider(low: float, high: float, *, log: bool = False) -> Meta:
    """The part of a parameter's range that its slider covers. Typing reaches the rest."""
    return Meta(extra={"slider": (low, high), "log": log})


Shape = Annotated[float, Meta(ge=MIN_SHAPE, le=MAX_SHAPE), slider(0.1, 1000, log=True)]
Probability = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=0, le=MAX_TRIALS)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Seed = Annotated[
    int,
    Meta(ge=0, le=MAX_SEED, title="Seed", description="The same seed gives the same draws"),
]

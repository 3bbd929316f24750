"""The beta prior on the coin's bias."""

import math
from typing import Annotated, Any

from msgspec import Meta, StructMeta

from .checks import check_numbers
from .fields import MAX_SHAPE, MIN_SHAPE, Block, Shape


class _BothShapes(StructMeta):
    """Refuses one bare number, which could be meant as a probability. Files do not pass here."""

    def __call__(cls, *shapes: Any, **named: Any) -> Any:
        if len(shapes) == 1 and "beta" not in named:
            raise TypeError(
                f"`{cls.__name__}` needs both shapes of a beta, `alpha` and `beta`: for a mean of "
                f"0.3 that is worth 10 readings, give `{cls.__name__}(3, 7)`"
            )
        return super().__call__(*shapes, **named)


class Prior(Block, frozen=True, metaclass=_BothShapes):
    """Beta(alpha, beta), with shapes from 1e-4 to 1e9. `Prior()` is flat."""

    alpha: Annotated[
        Shape, Meta(title="Shape α", description="A larger α moves the prior towards 1")
    ] = 1.0
    beta: Annotated[
        Shape, Meta(title="Shape β", description="A larger β moves the prior towards 0")
    ] = 1.0

    def __post_init__(self) -> None:
        check_numbers(self, ("alpha", "beta"), MIN_SHAPE, MAX_SHAPE)

    @property
    def strength(self) -> float:
        """α + β: the number of readings that the prior is worth."""
        return self.alpha + self.beta

    @property
    def mean(self) -> float:
        return self.alpha / self.strength

    @property
    def log_odds(self) -> float:
        """The log odds of the mean. They keep their digits where the mean would round to 1."""
        return math.log(self.alpha / self.beta)

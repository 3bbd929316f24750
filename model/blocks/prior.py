"""The beta prior on the coin's bias."""

import math
from typing import Annotated

from msgspec import Meta

from .fields import Block, Shape


class Prior(Block, frozen=True):
    alpha: Annotated[
        Shape, Meta(title="α", description="Shape α of the prior: the ones it counts as seen")
    ] = 1.0
    beta: Annotated[
        Shape, Meta(title="β", description="Shape β of the prior: the zeros it counts as seen")
    ] = 1.0

    @property
    def strength(self) -> float:
        return self.alpha + self.beta

    @property
    def mean(self) -> float:
        return self.alpha / self.strength

    @property
    def log_odds(self) -> float:
        """Of the mean, which a float can round to 1."""
        return math.log(self.alpha / self.beta)

"""Which credible region is shown."""

from typing import Annotated, Literal

from msgspec import Meta

from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.numerics.regions import Region

from .fields import Block, slider


class Interval(Block, frozen=True):
    mass: Annotated[
        float,
        Meta(ge=0.001, le=0.999999, title="Mass", description="The probability in the interval"),
        slider(0.5, 0.999),
    ] = 0.95
    kind: Annotated[
        Literal["equal_tailed", "highest_density"],
        Meta(title="Kind", description="Equal tails on both sides, or the shortest region"),
    ] = "equal_tailed"


def region_of(posterior: Posterior, interval: Interval) -> Region:
    """The credible region of the kind and mass that `interval` asks for."""
    if interval.kind == "highest_density":
        return posterior.highest_density(interval.mass)
    return posterior.equal_tailed(interval.mass)

"""The Many tosses page's settings."""

from typing import Annotated, Literal

from msgspec import Meta

from .fields import Block, Probability, Seed, slider
from .one_toss import Coin, Coins, check_weights

MAX_TOSSES = 10_000

Function = Literal["exactly", "at_most", "at_least"]


class DifferentCoins(Block, frozen=True):
    """The N coins of the Poisson-binomial."""

    source: Annotated[
        Literal["range", "table"],
        Meta(
            title="Coins",
            description="Biases spread evenly over a range, or the mixture's coins in proportion "
            "to their weights",
        ),
    ] = "range"
    first: Annotated[
        Probability, Meta(title="From", description="One end of the range of the coins' biases")
    ] = 0.0
    last: Annotated[
        Probability, Meta(title="To", description="The other end of the range of the coins' biases")
    ] = 1.0


class ManyTosses(Block, frozen=True):
    view: Literal["together", "variance", "draws"] = "together"
    trials: Annotated[
        int,
        Meta(ge=1, le=MAX_TOSSES, title="Tosses, N", description="N: the number of tosses"),
        slider(1, MAX_TOSSES, log=True),
    ] = 10
    bias: Annotated[
        Probability,
        Meta(
            title="Bias, b",
            description="b: the binomial's bias, and every mean bias while the means are equal",
        ),
    ] = 0.5
    equal_means: Annotated[
        bool,
        Meta(
            title="Hold the means equal",
            description="Move the other three's coins so that their mean bias is b too",
        ),
    ] = True
    coins: Coins = (Coin(0.2, 1.0), Coin(0.8, 1.0))
    different_coins: DifferentCoins = DifferentCoins()
    function: Annotated[
        Function,
        Meta(title="Show", description="The chance of exactly, at most or at least s ones"),
    ] = "exactly"
    log_scale: Annotated[
        bool, Meta(title="Log scale", description="Show the far tails, however unlikely")
    ] = False
    zoom: Annotated[
        bool,
        Meta(
            title="Zoom to fit",
            description="Fit each plot to its likely counts, and the joint plot to the binomial's",
        ),
    ] = False
    tail_share: Annotated[
        Probability,
        Meta(title="Tail from", description="The share of ones at which the tabulated tail starts"),
    ] = 0.8
    draws: Annotated[
        int,
        Meta(ge=1, le=100_000, title="Draws", description="How many runs of N tosses to simulate"),
        slider(1, 10_000, log=True),
    ] = 1000
    seed: Seed = 1

    def __post_init__(self) -> None:
        check_weights(self.coins)

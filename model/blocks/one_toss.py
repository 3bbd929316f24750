"""The One toss page's settings, and the coins of a loaded die."""

from typing import Annotated, Literal

from msgspec import Meta

from .fields import Block, Probability, Seed, slider

MAX_COINS = 20
MAX_TOSSES = 100_000

Procedure = Literal["coin", "die", "beta", "channel"]


class Coin(Block, frozen=True):
    bias: Annotated[
        Probability, Meta(title="Bias", description="The chance that this coin shows a one")
    ] = 0.5
    weight: Annotated[
        float,
        Meta(
            ge=0,
            le=1e9,
            title="Weight",
            description="How often the die picks this coin, relative to the others",
        ),
    ] = 1.0


Coins = Annotated[
    tuple[Coin, ...],
    Meta(
        min_length=1,
        max_length=MAX_COINS,
        title="Coins",
        description="The coins that a loaded die picks from",
    ),
]


def check_weights(coins: tuple[Coin, ...]) -> None:
    if not any(coin.weight for coin in coins):
        raise ValueError("At least one of the `coins` needs a weight above 0")


class OneToss(Block, frozen=True):
    view: Procedure = "beta"
    bias: Annotated[
        Probability, Meta(title="Bias, b", description="b: the chance that the coin shows a one")
    ] = 0.3
    coins: Coins = (Coin(0.1, 1.0), Coin(0.5, 2.0), Coin(0.9, 3.0))
    tosses: Annotated[
        int,
        Meta(
            ge=1,
            le=MAX_TOSSES,
            title="Tosses",
            description="How many times the whole procedure is simulated",
        ),
        slider(1, MAX_TOSSES, log=True),
    ] = 10_000
    seed: Seed = 6

    def __post_init__(self) -> None:
        check_weights(self.coins)

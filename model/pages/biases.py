"""Where a coin's bias comes from: a box of coins, or a beta distribution."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from noisycoin.model.blocks.one_toss import Coin
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.text import formatting


@dataclass(frozen=True, eq=False)
class CoinBox:
    """Coins, each picked with its weight. `zeros` is 1 − `ones`, which rounding would lose."""

    weights: Floats
    ones: Floats
    zeros: Floats

    @classmethod
    def of(cls, coins: tuple[Coin, ...]) -> "CoinBox":
        """The coins that can be picked."""
        weights, ones = np.array([(coin.weight, coin.bias) for coin in coins], float).T
        weights = weights / weights.sum()
        used = weights > 0
        return cls(weights[used], ones[used], 1 - ones[used])

    @cached_property
    def chances(self) -> tuple[float, float]:
        """The chances of a one and of a zero."""
        one, zero = float(self.weights @ self.ones), float(self.weights @ self.zeros)
        return one / (one + zero), zero / (one + zero)

    @cached_property
    def within(self) -> float:
        """The mean of the coins' own variances."""
        return float(self.weights @ (self.ones * self.zeros))

    @cached_property
    def between(self) -> float:
        """The variance of the bias. Exactly 0 where the coins are all alike."""
        biases = self.ones if self.ones.min() < 0.5 else self.zeros
        offsets = biases - biases[0]
        return float(self.weights @ (offsets - self.weights @ offsets) ** 2)

    def moved_to(self, mean: float) -> "CoinBox":
        """Every bias pulled towards 0, or towards 1, by the one factor that gives this mean."""
        one, zero = self.chances
        # Taken at the nearer end: `one` can round to 1 while `zero` is still above 0.
        rise = mean - one if one < 0.5 else zero - (1 - mean)
        if rise < 0:
            lowered = self.zeros + self.ones * min(-rise / one, 1.0)
            return CoinBox(self.weights, self.ones * min(mean / one, 1.0), lowered)
        if rise > 0:
            raised = self.ones + self.zeros * min(rise / zero, 1.0)
            kept = min((1 - mean) / zero, 1.0)
            return CoinBox(self.weights, np.minimum(raised, 1.0), self.zeros * kept)
        return self

    def draw(self, generator: np.random.Generator, size: int) -> Floats:
        return np.asarray(generator.choice(self.ones, size, p=self.weights))


@dataclass(frozen=True)
class BetaCoins:
    """A coin for every bias, picked by a beta distribution."""

    alpha: float
    beta: float

    @property
    def chances(self) -> tuple[float, float]:
        return self.alpha / (self.alpha + self.beta), self.beta / (self.alpha + self.beta)

    @property
    def between(self) -> float:
        one, zero = self.chances
        return one * zero / (1 + self.alpha + self.beta)

    @property
    def within(self) -> float:
        return self.between * (self.alpha + self.beta)

    def draw(self, generator: np.random.Generator, size: int) -> Floats:
        return generator.beta(self.alpha, self.beta, size)


Biases = CoinBox | BetaCoins


def single_coin(bias: float) -> CoinBox:
    return CoinBox.of((Coin(bias),))


def chance_texts(biases: Biases) -> tuple[str, str]:
    """The chances of a one and of a zero."""
    one, zero = biases.chances
    return formatting.share_of(one, zero), formatting.share_of(zero, one)

"""The four distributions that a scenario describes. Each is cached on its own settings."""

from functools import lru_cache
from typing import Literal

import numpy as np

from noisycoin.model.blocks.many_tosses import DifferentCoins, ManyTosses
from noisycoin.model.blocks.one_toss import Coin
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.pages.biases import BetaCoins, CoinBox, single_coin
from noisycoin.model.pages.counts import CountDistribution

Family = Literal["binomial", "mixture", "beta_binomial", "poisson_binomial"]

FAMILY_NAMES: dict[Family, str] = {
    "binomial": "Binomial",
    "mixture": "Mixture of binomials",
    "beta_binomial": "Beta-binomial",
    "poisson_binomial": "Poisson-binomial",
}


def _held(box: CoinBox, mean: float | None) -> CoinBox:
    return box if mean is None else box.moved_to(mean)


@lru_cache(maxsize=8)
def _mixture(trials: int, coins: tuple[Coin, ...], mean: float | None) -> CountDistribution:
    return CountDistribution(trials, _held(CoinBox.of(coins), mean))


@lru_cache(maxsize=4)
def _beta_binomial(trials: int, prior: Prior, mean: float | None) -> CountDistribution:
    if mean is None:
        return CountDistribution(trials, BetaCoins(prior.alpha, prior.beta))
    coins = BetaCoins(mean * prior.strength, (1 - mean) * prior.strength)
    if coins.alpha and coins.beta:
        return CountDistribution(trials, coins)
    return CountDistribution(trials, single_coin(mean))


@lru_cache(maxsize=4)
def _poisson_binomial(
    trials: int, source: DifferentCoins | tuple[Coin, ...], mean: float | None
) -> CountDistribution:
    # Each coin stands at the middle of its share, so a range has the same mean at every N.
    places = (np.arange(trials) + 0.5) / trials
    if isinstance(source, DifferentCoins):
        rise = (source.last - source.first) * places
        ones, zeros = source.first + rise, (1 - source.first) - rise
    else:
        table = CoinBox.of(source)
        rows = np.searchsorted(np.cumsum(table.weights), places)
        ones, zeros = table.ones[rows], table.zeros[rows]
    box = CoinBox(np.full(trials, 1 / trials), ones, zeros)
    return CountDistribution(trials, _held(box, mean), one_coin_throughout=False)


def distributions(block: ManyTosses, prior: Prior) -> dict[Family, CountDistribution]:
    mean = block.bias if block.equal_means else None
    different = block.different_coins
    return {
        "binomial": _mixture(block.trials, (Coin(block.bias),), None),
        "mixture": _mixture(block.trials, block.coins, mean),
        "beta_binomial": _beta_binomial(block.trials, prior, mean),
        "poisson_binomial": _poisson_binomial(
            block.trials, block.coins if different.source == "table" else different, mean
        ),
    }

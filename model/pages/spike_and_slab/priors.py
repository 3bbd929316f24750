"""The two priors: one weight γ for all coefficients, or a weight λ for each."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.seeds import generators
from noisycoin.model.blocks.spike_and_slab import SpikeAndSlab
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.logs import LOG_TEN
from noisycoin.model.pages.biases import BetaCoins, CoinBox
from noisycoin.model.pages.counts import CountDistribution

Weighting = Literal["shared", "local"]

WEIGHTING_NAMES: dict[Weighting, str] = {"shared": "Shared γ", "local": "Local λ"}


@dataclass(frozen=True, eq=False)
class Vectors:
    """Draws of whole coefficient vectors, a row a draw."""

    values: Floats
    is_spike: np.typing.NDArray[np.bool_]
    weights: Floats
    """The γ or λ behind each value."""


def log_normal(x: Floats, sd: float) -> Floats:
    return -0.5 * (x / sd) ** 2 - math.log(sd * math.sqrt(math.tau))


def log_components(block: SpikeAndSlab, prior: Prior, x: Floats) -> tuple[Floats, Floats]:
    """The weighted spike and slab, whose sum is any one coefficient's density under both priors."""
    return (
        math.log(prior.alpha / prior.strength) + log_normal(x, block.spike_sd),
        math.log(prior.beta / prior.strength) + log_normal(x, block.slab_sd),
    )


def size_density(block: SpikeAndSlab, prior: Prior, sizes: Floats) -> Floats:
    """The probability per decade of |θ|, on which scale the spike and the slab are equally wide."""
    logs = np.logaddexp(*log_components(block, prior, sizes))
    return np.asarray(2 * LOG_TEN * sizes * np.exp(logs))


@lru_cache(maxsize=4)
def spike_counts(coefficients: int, prior: Prior) -> dict[Weighting, CountDistribution]:
    """How many coefficients come from the spike."""
    weights = BetaCoins(prior.alpha, prior.beta)
    spike, slab = np.array(weights.chances)[:, None]
    return {
        "shared": CountDistribution(coefficients, weights),
        "local": CountDistribution(coefficients, CoinBox(np.ones(1), spike, slab)),
    }


def draw_vectors(
    block: SpikeAndSlab, prior: Prior, draws: int, coefficients: int
) -> dict[Weighting, Vectors]:
    """Each prior followed step by step: weights, then components, then values."""
    streams = iter(generators(block.seed, 6))

    def draw(weights_each: int) -> Vectors:
        # A column at a time, so that raising K keeps the coefficients already drawn.
        weights = next(streams).beta(prior.alpha, prior.beta, (weights_each, draws))
        is_spike = (next(streams).random((coefficients, draws)) < weights).T
        normals = next(streams).standard_normal((coefficients, draws)).T
        values = normals * np.where(is_spike, block.spike_sd, block.slab_sd)
        return Vectors(values, is_spike, np.broadcast_to(weights.T, values.shape))

    return {"shared": draw(1), "local": draw(coefficients)}

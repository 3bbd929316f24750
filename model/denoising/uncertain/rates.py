"""The posterior of an error rate.

Each pair of latent counts gives the rate a beta. There can be millions, so those that are nearly
alike are pooled.
"""

import math

import numpy as np

from noisycoin.model.blocks.noise import uncertain_rates
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.beta_pools import TwoBetaPools
from noisycoin.model.numerics.posterior import Posterior

from .latent_counts import LatentCounts
from .mixture import beta_mixture

_UNPOOLED_TERMS = 2000
_MOST_POOLS = 30_000
_ALLOWED_ERROR = 1e-6
_LIGHT_TERM = 1e-4


def _pooled(latent: LatentCounts, rate: Prior, positive: bool) -> tuple[Floats, Floats, Floats]:
    """Pools by strength, then by arcsin √mean in a fraction of the width at that strength."""
    x, y = (np.array(bound) for bound in latent.bounds)
    a, b = np.broadcast_arrays(*latent.rate_shapes(rate, x[:, None], y, positive=positive))
    corners, weakest = np.arctan(np.sqrt(a / b)), (a + b).min()
    spread, log_range = 2 * np.ptp(corners), math.log((a + b).max() / weakest)

    def widths(fraction: float) -> Floats:
        steps = np.arange(1, 2 + 5 * log_range / fraction) * fraction / 5
        return np.asarray(fraction / np.sqrt(weakest * np.exp(steps) + 1))

    fraction = max(0.1, 0.2 * math.sqrt((spread / widths(0.2)).sum() / _MOST_POOLS))
    width = widths(fraction)
    starts = np.concatenate([[0], np.cumsum((spread / width).astype(int) + 2)])
    parts = []
    pools = TwoBetaPools(starts[-1], centre=math.log(a.mean() / b.mean()))
    for true_ones, false_zeros, weights in latent.terms():
        a, b = latent.rate_shapes(rate, true_ones, false_zeros, positive=positive)
        # Pooling errs by a term's weight times the cube of the fraction, so the heavy stay apart.
        heavy = weights > max(_ALLOWED_ERROR / fraction**3, _LIGHT_TERM)
        if heavy.any():
            parts.append((weights[heavy], a[heavy], b[heavy]))
            weights = np.where(heavy, 0, weights)
        ratio, strength = a / b, a + b
        level = (np.log(strength / weakest) * (5 / fraction)).astype(int)
        place = (2 * (np.arctan(np.sqrt(ratio)) - corners.min()) / width[level]).astype(int)
        place += starts[level]
        pools.add(place, weights, a, b)
    weights, a, b = pools.betas()
    for near, far, least in ((a, b, rate.alpha), (b, a, rate.beta)):
        # Pooling moves a shape slightly, which must not make a finite end 0 or infinite.
        at_least = (near < 1.001 * least) & (least < 2)
        far[at_least] *= least / near[at_least]
        near[at_least] = least
    weights, a, b = np.concatenate([*parts, (weights, a, b)], axis=1)
    return weights / weights.sum(), a, b


def _rate_posterior(latent: LatentCounts, rate: Prior, positive: bool) -> Posterior:
    """The posterior of the false-negative rate if `positive`, and else of the false-positive rate.

    `rate` is its prior, with any controls added.
    """
    if latent.bulk.size > _UNPOOLED_TERMS:
        weights, a, b = _pooled(latent, rate, positive)
    else:
        x, y, weights = (np.concatenate(parts) for parts in zip(*latent.terms(), strict=True))
        a, b = latent.rate_shapes(rate, x, y, positive=positive)
    return beta_mixture(np.log(weights), a, b)


def latent_rate_posteriors(latent: LatentCounts) -> dict[str, Posterior]:
    """The posterior of each uncertain rate, under its name in `Noise`."""
    return {
        name: _rate_posterior(latent, rate, name == "false_negative")
        for name, rate in uncertain_rates(latent.noise).items()
    }

"""How φ's estimate would move if a rate that is said to be known were something else."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.noise import Noise, mean_rate
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.numerics.arrays import Floats

from .estimates import known_noise_phi

_STEPS = 4
_LEAST_REACH = 0.05


@dataclass(frozen=True)
class WhatIf:
    stated: float
    rates: Floats
    lows: Floats
    medians: Floats
    highs: Floats


def what_if(prior: Prior, noise: Noise, data: Data, key: str, mass: float) -> WhatIf:
    """φ's median and equal-tailed interval near the stated rate, with the other at its mean."""
    stated, gain = mean_rate(getattr(noise, key)), Channel.of(noise).gain
    reach = max(min(stated, 1 - stated), _LEAST_REACH)
    # Past a useless channel the estimate jumps to the other end, which would hide the trend.
    reach = min(reach, 0.6 * abs(gain)) if abs(gain) > 1e-6 else reach
    low, high = max(stated - reach, 0.0), min(stated + reach, 1.0)
    rates = np.union1d(np.linspace(low, stated, _STEPS + 1), np.linspace(stated, high, _STEPS + 1))
    fits = (known_noise_phi(prior, replace(noise, **{key: rate}), data) for rate in rates.tolist())
    shares = (1 - mass) / 2, 0.5, (1 + mass) / 2
    return WhatIf(stated, rates, *np.array([[fit.ppf(p) for p in shares] for fit in fits]).T)

"""How the prevalence would move if one of the test's rates were known to be something else."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from msgspec.structs import asdict
from scipy.special import expit

from noisycoin.model.blocks.noise import Noise, mean_rate
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.denoising.uncertain.samples import Sample
from noisycoin.model.numerics.arrays import Floats

from .known_noise import known_noise_quantiles

_STEPS = 6
_LEAST_REACH = 0.05


@dataclass(frozen=True)
class WhatIf:
    stated: float
    rates: Floats
    """Error rates, as is `stated`."""
    lows: Floats
    medians: Floats
    highs: Floats


@lru_cache(maxsize=4)
def what_if(
    sample: Sample, noise: Noise, key: str, mass: float, up_to: float | None = None
) -> WhatIf:
    """φ's median and equal-tailed interval, with the other rate at its mean.

    The error rate `key` runs from 0 `up_to` a value, or else over a stretch round the stated one.
    """
    stated, gain = mean_rate(getattr(noise, key)), Channel.of(noise).gain
    reach = max(min(stated, 1 - stated), _LEAST_REACH)
    # Past a useless channel the estimate jumps to the other end, which would hide the trend.
    reach = min(reach, 0.6 * abs(gain)) if abs(gain) > 1e-6 else reach
    low, high = max(stated - reach, 0.0), min(stated + reach, 1.0)
    rates = np.union1d(np.linspace(low, stated, _STEPS + 1), np.linspace(stated, high, _STEPS + 1))
    if up_to is not None:
        rates = np.linspace(0, up_to, 3 * _STEPS + 1)
    both = {name: mean_rate(rate) for name, rate in asdict(noise).items()} | {key: rates}
    levels = (1 - mass) / 2, 0.5, (1 + mass) / 2
    logits = known_noise_quantiles(sample, both["false_positive"], both["false_negative"], levels)
    return WhatIf(stated, rates, *expit(logits))

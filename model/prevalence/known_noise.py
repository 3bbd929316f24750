"""φ's posterior where both error rates are taken as exact."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from noisycoin.model.denoising.uncertain.rate_grid import reading_chances
from noisycoin.model.denoising.uncertain.samples import Sample
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.panel_batch import batch_quantiles

_TOLERANCE = 1e-5


def known_noise_quantiles(
    sample: Sample,
    alarms: Floats | float,
    misses: Floats | float,
    levels: Sequence[float],
    times: Floats | float = 1.0,
) -> Floats:
    """Logits of φ's quantiles, a row a level, for many error rates or sizes of sample at once.

    `times` scales the sample's counts.
    """
    alarms, misses, times = np.broadcast_arrays(alarms, misses, times)
    rates = reading_chances((alarms, 1 - alarms), (misses, 1 - misses))
    given = sample.given(rates, times=times)

    def log_likelihood(some: Ints, z: Floats) -> Floats:
        logs = sample.log_likelihood(rates.take(some, axis=1), expit(z), expit(-z) + 1e-300)
        return np.asarray(logs * times[some])

    windows, tolerance = np.array([given.low, given.high]), min(_TOLERANCE, levels[0] / 100)
    return batch_quantiles(sample.alpha, sample.beta, log_likelihood, windows, levels, tolerance)[1]

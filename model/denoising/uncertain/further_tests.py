"""Further readings, and the bits behind those seen, from a `RateGrid`."""

import math

import numpy as np

from noisycoin.model.denoising.predictive import mixed_binomial
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.jacobi import ORDER, nodes_in
from noisycoin.model.numerics.logs import exp_of, log_sum_exp

from .rate_grid import RateGrid
from .samples import Sample

_MOST_NODES = 10_000


def joint_nodes(grid: RateGrid, sample: Sample, order: int) -> tuple[Floats, ...]:
    """The joint posterior as weights at values of φ, 1 − φ and the four rows of `rates`."""
    kept = np.flatnonzero(grid.weights > 1e-13)
    given, rates = grid.given[sample], grid.rates[:, kept]
    phi, rest, log_weights, log_prior = nodes_in(
        given.low[kept], given.high[kept], sample.alpha, sample.beta, order * (1 + len(sample.cuts))
    )
    logs = sample.log_likelihood(rates, phi, rest) + log_weights + log_prior
    weights = exp_of(logs - log_sum_exp(logs, axis=0)) * grid.weights[kept]
    row, column = np.nonzero(weights > 1e-15)
    return weights[row, column], phi[row, column], rest[row, column], *rates[:, column]


def further_readings(grid: RateGrid, sample: Sample, readings: int) -> Floats:
    """The posterior predictive of 0 … `readings` ones among further subjects of this sample."""
    order = ORDER + 8 * math.ceil(math.sqrt(readings) / 4 - 1)
    weights, phi, rest, *rates = joint_nodes(grid.thinned(_MOST_NODES), sample, order)
    one, zero = rates[0] * rest + rates[1] * phi, rates[2] * rest + rates[3] * phi
    chances, step = np.zeros(readings + 1), 2**20 // (readings + 1)
    for first in range(0, len(weights), step):
        some = slice(first, first + step)
        chances += mixed_binomial(readings, weights[some], one[some], zero[some])
    return np.asarray(chances / chances.sum())


def imputed_log_odds(grid: RateGrid, sample: Sample) -> tuple[float | None, float | None]:
    """Posterior log odds that the bit is 1 behind a one, and behind a zero, if there is one."""
    weights, phi, rest, *rates = joint_nodes(grid.thinned(4 * _MOST_NODES), sample, ORDER)

    def log_odds(false: Floats, true: Floats) -> float:
        shares = weights / (false + true + 1e-300)
        with np.errstate(divide="ignore"):
            return float(np.log(shares @ true) - np.log(shares @ false))

    _, ones, zeros = sample.pools[0]
    return (
        log_odds(rates[0] * rest, rates[1] * phi) if ones else None,
        log_odds(rates[2] * rest, rates[3] * phi) if zeros else None,
    )

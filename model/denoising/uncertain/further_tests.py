"""What further tests may show, and what each outcome would do to φ's mean, from a `RateGrid`."""

import math

import numpy as np

from noisycoin.model.denoising.predictive import mixed_binomial
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.jacobi import ORDER, nodes_in
from noisycoin.model.numerics.logs import exp_of, log_sum_exp

from .forecast import Forecast
from .rate_grid import RateGrid
from .samples import Sample, pool_chances

_MOST_NODES = 10_000


def _forecast(tests: int, weights: Floats, phi: Floats, one: Floats, zero: Floats) -> Forecast:
    phi = phi - weights @ phi
    chances, moved = np.zeros((2, tests + 1))
    step = 2**20 // (tests + 1)
    for first in range(0, len(weights), step):
        some = slice(first, first + step)
        both = np.stack([weights[some], (weights * phi)[some]], axis=1)
        sums = mixed_binomial(tests, both, one[some], zero[some])
        chances, moved = chances + sums[0], moved + sums[1]
    return Forecast(chances / chances.sum(), moved / np.maximum(chances, 1e-300))


def _atoms(grid: RateGrid, sample: Sample, order: int) -> tuple[Floats, ...]:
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


def further_pools(grid: RateGrid, sample: Sample, tests: int, size: int = 1) -> Forecast:
    """The posterior predictive of 0 … `tests` ones among further pools of this sample."""
    grid = grid.thinned(_MOST_NODES // (1 + len(sample.cuts)))
    order = ORDER + 8 * math.ceil(math.sqrt(tests) / 4 - 1)
    weights, phi, rest, *rates = _atoms(grid, sample, order)
    true, false = pool_chances(size, phi, rest)
    one, zero = rates[0] * false + rates[1] * true, rates[2] * false + rates[3] * true
    return _forecast(tests, weights, phi, one, zero)


def further_controls(grid: RateGrid, sample: Sample, tests: int, *, positive: bool) -> Forecast:
    """The same among further known positives if `positive`, and else known negatives."""
    one, zero = grid.rates[int(positive) :: 2]
    return _forecast(tests, grid.weights, grid.given[sample].mean, one, zero)


def imputed_log_odds(grid: RateGrid, sample: Sample) -> tuple[float | None, float | None]:
    """Posterior log odds that the bit is 1 behind a one, and behind a zero, if there is one."""
    weights, phi, rest, *rates = _atoms(grid.thinned(4 * _MOST_NODES), sample, ORDER)

    def log_odds(false: Floats, true: Floats) -> float:
        shares = weights / (false + true + 1e-300)
        with np.errstate(divide="ignore"):
            return float(np.log(shares @ true) - np.log(shares @ false))

    _, ones, zeros = sample.pools[0]
    return (
        log_odds(rates[0] * rest, rates[1] * phi) if ones else None,
        log_odds(rates[2] * rest, rates[3] * phi) if zeros else None,
    )

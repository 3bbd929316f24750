"""Credible intervals of hundreds of betas at once, for a path. A `Posterior` is only one."""

import numpy as np
from scipy.special import betaincinv, expit

from noisycoin.model.blocks.interval import Interval
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.special import log_beta_kernel


def _quantile(alpha: Floats, beta: Floats, mass: Floats | float) -> Floats:
    # SciPy's answer is many sds out where a shape is exactly 1000 and the other is large.
    alpha, beta = (np.where(shape == 1000, 1000 + 1e-9, shape) for shape in (alpha, beta))
    quantiles = betaincinv(alpha, beta, mass)
    # Where the answer underflows, SciPy gives values near the least float, in no order.
    return np.where(quantiles < 1e-300, 0.0, quantiles)


def _shortest_tail(alpha: Floats, beta: Floats, mass: float) -> Floats:
    """The mass below the shortest interval, for 1 < alpha ≤ beta.

    Newton's method levels the density at the two ends, over the log odds between the two tails.
    """
    spare, log_odds = 1 - mass, np.zeros(len(alpha))
    moving = np.arange(len(alpha))
    for _ in range(40):
        a, b, tail = alpha[moving], beta[moving], spare * expit(log_odds[moving])
        x = _quantile(a, b, np.array([tail, tail + mass]))
        logs = log_beta_kernel(x, 1 - x, a, b) - np.log(x * (1 - x))
        rates = ((a - 1) / x - (b - 1) / (1 - x)) * np.exp(-logs) * tail * (1 - tail / spare)
        step = (logs[0] - logs[1]) / np.maximum(rates[0] - rates[1], 1e-300)
        log_odds[moving] = np.clip(log_odds[moving] - step, -30, 0)
        moving = moving[(np.abs(step) > 1e-3) & (log_odds[moving] > -30) & (log_odds[moving] < 0)]
        if not len(moving):
            break
    return np.asarray(spare * expit(log_odds))


def beta_intervals(alpha: Floats, beta: Floats, interval: Interval) -> Floats:
    """Rows of lower and upper ends. Each beta needs a shape above 1, and so has one peak."""
    # Mirrored to lean towards 0, where floats are dense.
    small, large = np.minimum(alpha, beta), np.maximum(alpha, beta)
    tail = np.full(len(small), (1 - interval.mass) / 2)
    if interval.kind == "highest_density":
        tail[small <= 1] = 0
        skewed = (small > 1) & (small < large)
        tail[skewed] = _shortest_tail(small[skewed], large[skewed], interval.mass)
    ends = _quantile(small, large, np.array([tail, tail + interval.mass]))
    return np.where(alpha > beta, 1 - ends[::-1], ends)

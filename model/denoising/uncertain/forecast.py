"""What further readings may show, from the latent counts.

An outcome j changes f and g but not h, so one pass over the grid serves every outcome.
"""

import numpy as np

from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.logs import log_sum_exp

from .confusion_table import CountGrid, TableFactors
from .latent_counts import LatentCounts


def _sums(grid: CountGrid, log_f: Floats, log_g: Floats, log_h: Floats) -> Floats:
    """log Σ f g h for each outcome (a row of `log_f` and `log_g`)."""
    top_f, top_g = (np.maximum(logs.max(axis=0), -1e300) for logs in (log_f, log_g))
    f, g = np.exp(log_f - top_f).T, np.exp(log_g - top_g).T
    envelope = CountGrid(grid.x, grid.y, grid.log_f + top_f, grid.log_g + top_g)
    tops, over_y = np.empty(len(f)), np.empty((len(f), g.shape[1]))
    for rows, k, logs in envelope.blocks():
        # A k past the end belongs to no outcome: f or g is zero for each.
        logs += log_h[np.minimum(k, len(log_h) - 1, out=k)]
        tops[rows] = logs.max(axis=1)
        logs -= tops[rows, None]
        over_y[rows] = np.exp(np.maximum(logs, -690, out=logs), out=logs) @ g
    f *= np.exp(tops - tops.max())[:, None]
    totals = (f * over_y).sum(axis=0)
    if totals.max() < 1e-250 and len(totals) > 1:
        # The outcomes differ too much to share one scale.
        halves = slice(len(totals) // 2), slice(len(totals) // 2, None)
        return np.concatenate([_sums(grid, log_f[half], log_g[half], log_h) for half in halves])
    return np.asarray(tops.max() + np.log(np.maximum(totals, 1e-300)))


def further_readings(latent: LatentCounts, readings: int) -> Floats:
    """The posterior predictive of 0 … `readings` ones among further subjects."""
    factors = latent.factors
    if readings > factors.extra:
        factors = TableFactors(latent.noise, latent.ones, latent.zeros, readings)
    x, y = ((low, high + readings) for low, high in latent.bounds)
    grid = factors.strides(readings, latent.coarseness).within(x, y)
    ones = np.arange(readings + 1)[:, None]
    # Of the orders that give these totals, the share that starts with the readings so far.
    log_f, log_g = (
        log_factor(true, seen + ones) + _log_ways(seen + 1.0, readings, latent.trials)
        for log_factor, true, seen in (
            (factors.log_f, grid.x, latent.ones),
            (factors.log_g, grid.y, latent.zeros),
        )
    )
    logs = _sums(grid, log_f, log_g[::-1], factors.log_h(latent.prior, readings))
    return np.asarray(np.exp(logs - log_sum_exp(logs)))


def _log_ways(shapes: float | Floats, most: int, strength: float) -> Floats:
    """log(shape⁽ʲ⁾ tʲ / j!), a row for each j to `most`.

    The tilt t cancels between the ones and the zeros, and lets the outcomes share one scale.
    """
    j = np.arange(float(most))[:, None]
    steps = np.log((shapes + j) / (j + 1) * (most / (strength + most)))
    return np.concatenate([np.zeros_like(steps[:1]), np.cumsum(steps, axis=0)])

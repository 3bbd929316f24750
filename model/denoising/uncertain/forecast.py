"""What further tests may show, and what each outcome would do to φ's mean.

An outcome j changes f and g but not h, so one pass over the grid serves every outcome.
"""

from dataclasses import dataclass

import numpy as np

from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.progress import Progress, ignore_progress

from .confusion_table import CountGrid, TableFactors
from .latent_counts import LatentCounts


@dataclass(frozen=True)
class Forecast:
    chances: Floats
    """The probability of each outcome."""
    means: Floats
    """φ's mean after each outcome, up to an additive constant."""


def _sums(
    grid: CountGrid, log_f: Floats, log_g: Floats, log_h: Floats, progress: Progress
) -> tuple[Floats, Floats]:
    """log Σ f g h for each outcome (a row of `log_f` and `log_g`), and the mean of k."""
    top_f, top_g = (np.maximum(logs.max(axis=0), -1e300) for logs in (log_f, log_g))
    f, g = np.exp(log_f - top_f).T, np.exp(log_g - top_g).T
    g = np.hstack([g, g * grid.y[:, None]])
    envelope = CountGrid(grid.x, grid.y, grid.log_f + top_f, grid.log_g + top_g)
    tops, over_y = np.empty(len(f)), np.empty((len(f), g.shape[1]))
    for rows, k, logs in envelope.blocks(progress):
        # A k past the end belongs to no outcome: f or g is zero for each.
        logs += log_h[np.minimum(k, len(log_h) - 1, out=k)]
        tops[rows] = logs.max(axis=1)
        logs -= tops[rows, None]
        over_y[rows] = np.exp(np.maximum(logs, -690, out=logs), out=logs) @ g
    f *= np.exp(tops - tops.max())[:, None]
    plain, times_y = (f * part for part in np.hsplit(over_y, 2))
    totals = plain.sum(axis=0)
    if totals.max() < 1e-250 and len(totals) > 1:
        # The outcomes differ too much to share one scale.
        halves = slice(len(totals) // 2), slice(len(totals) // 2, None)
        parts = [_sums(grid, log_f[half], log_g[half], log_h, progress) for half in halves]
        log_totals, means = np.concatenate(parts, axis=1)
        return log_totals, means
    totals = np.maximum(totals, 1e-300)
    return tops.max() + np.log(totals), (grid.x @ plain + times_y.sum(axis=0)) / totals


def _forecast(log_totals: Floats, true_ones: Floats, strength: float) -> Forecast:
    chances = np.exp(log_totals - log_totals.max())
    return Forecast(chances / chances.sum(), true_ones / strength)


def further_readings(
    latent: LatentCounts, readings: int, progress: Progress = ignore_progress
) -> Forecast:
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
    sums = _sums(grid, log_f, log_g[::-1], factors.log_h(latent.prior, readings), progress)
    return _forecast(*sums, latent.prior.strength + latent.trials + readings)


def _log_ways(shapes: float | Floats, most: int, strength: float) -> Floats:
    """log(shape⁽ʲ⁾ tʲ / j!), a row for each j to `most`.

    The tilt t cancels between the ones and the zeros, and lets the outcomes share one scale.
    """
    j = np.arange(float(most))[:, None]
    steps = np.log((shapes + j) / (j + 1) * (most / (strength + most)))
    return np.concatenate([np.zeros_like(steps[:1]), np.cumsum(steps, axis=0)])

"""What further tests may show, and what each outcome would do to φ's mean.

An outcome j changes f and g but not h, so one pass over the grid serves every outcome.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..blocks.prior import Prior
from ..progress import Progress, ignore_progress
from .cells import Cells, Grid, running_sum
from .split import Split


@dataclass(frozen=True)
class Forecast:
    chances: Floats
    """Of each outcome."""
    shifts: Floats
    """How far each outcome would move φ's mean. Zeros, unless they were asked for."""


def _sums(
    grid: Grid, log_f: Floats, log_g: Floats, by_k: tuple[Floats, Floats | None], progress: Progress
) -> tuple[Floats, Floats]:
    """log Σ f g h for each outcome (a row of `log_f` and `log_g`), and the mean of a shift."""
    log_h, shift = by_k
    top_f, top_g = (np.maximum(logs.max(axis=0), -1e300) for logs in (log_f, log_g))
    f, g = np.exp(log_f - top_f).T, np.exp(log_g - top_g).T
    envelope = Grid(grid.x, grid.y, grid.log_f + top_f, grid.log_g + top_g)
    tops, plain, shifted = np.empty(len(f)), np.empty_like(f), np.zeros_like(f)
    for rows, k, logs in envelope.blocks(progress):
        # A k past the end belongs to no outcome: f or g is zero for each.
        logs += log_h.take(k, mode="clip")
        tops[rows] = logs.max(axis=1)
        logs -= tops[rows, None]
        terms = np.exp(logs, out=np.zeros_like(logs), where=logs > -400)
        plain[rows] = terms @ g
        if shift is not None:
            shifted[rows] = (terms * shift.take(k, mode="clip")) @ g
    f *= np.exp(tops - tops.max())[:, None]
    totals = (f * plain).sum(axis=0)
    if totals.max() < 1e-120 and len(totals) > 1:
        # The outcomes differ too much to share one scale.
        halves = slice(len(totals) // 2), slice(len(totals) // 2, None)
        parts = [_sums(grid, log_f[half], log_g[half], by_k, progress) for half in halves]
        log_totals, means = np.concatenate(parts, axis=1)
        return log_totals, means
    totals = np.maximum(totals, 1e-300)
    return tops.max() + np.log(totals), (f * shifted).sum(axis=0) / totals


def _forecast(log_totals: Floats, shifts: Floats) -> Forecast:
    chances = np.exp(log_totals - log_totals.max())
    return Forecast(chances / chances.sum(), shifts)


def _shift_by_k(split: Split, trials: int) -> Floats:
    means = (split.prior.alpha + np.arange(trials + 1)) / (split.prior.strength + trials)
    return np.asarray(means - split.phi.mean)


def further_readings(
    split: Split, readings: int, *, shifts: bool = False, progress: Progress = ignore_progress
) -> Forecast:
    """For 0 … `readings` ones among further subjects."""
    cells = split.cells
    if readings > cells.extra:
        cells = Cells(split.noise, split.ones, split.zeros, readings)
    x, y = ((low, high + readings) for low, high in split.bounds)
    grid = cells.strides(readings, split.coarseness).within(x, y)
    ones = np.arange(readings + 1)[:, None]
    # Of the orders that give these totals, the share that starts with the readings so far.
    log_f = cells.log_f(grid.x, split.ones + ones) + _log_ways(split.ones + 1.0, readings)
    log_g = cells.log_g(grid.y, split.zeros + ones) + _log_ways(split.zeros + 1.0, readings)
    shift = _shift_by_k(split, split.trials + readings) if shifts else None
    by_k = cells.log_h(split.prior, readings), shift
    return _forecast(*_sums(grid, log_f, log_g[::-1], by_k, progress))


def _log_ways(shapes: float | Floats, most: int) -> Floats:
    """log(shape⁽ʲ⁾ / j!), a row for each j to `most`."""
    j = np.arange(float(most))[:, None]
    steps = np.log((shapes + j) / (j + 1))
    return np.concatenate([np.zeros_like(steps[:1]), np.cumsum(steps, axis=0)])


def further_controls(
    split: Split, rate: Prior, controls: int, *, positive: bool, progress: Progress
) -> Forecast:
    """For 0 … `controls` ones among further known positives or negatives, with this error rate."""
    grid = split.bulk
    wrong, right = split.rate_shapes(rate, grid.x, grid.y, positive=positive)
    ones, zeros = (right, wrong) if positive else (wrong, right)
    # The beta-binomial's denominator, up to a constant, by the number of subjects of this kind.
    steps = np.log1p(controls / (rate.strength + np.arange(split.trials)))
    denominator = running_sum(steps)[:: 1 if positive else -1]
    by_k = split.log_h - denominator, _shift_by_k(split, split.trials)
    log_f, log_g = _log_ways(ones, controls), _log_ways(zeros, controls)[::-1]
    return _forecast(*_sums(grid, log_f, log_g, by_k, progress))

"""The posterior of an error rate, alone and jointly with φ.

Each split gives the rate a beta. There can be millions, so those that are nearly alike are pooled
into one beta with the same mean and variance.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import betainc, betaln

from ..arrays import Floats, Ints
from ..blocks.prior import Prior
from ..engine.posterior import Posterior
from ..progress import Progress
from .mixture import beta_mixture
from .split import Split, stage, updated

_UNPOOLED_TERMS = 10_000
_MOST_POOLS = 100_000
_CELLS = 64


class _Pools:
    """Running moments of the betas put in each pool."""

    def __init__(self, count: int) -> None:
        self._moments = np.zeros((5, count))

    def add(self, pools: Ints, weights: Floats, a: Floats, b: Floats) -> None:
        strength = a + b
        p, q = weights * a / strength, weights * b / strength
        moments = weights, p, q, p * (a + 1) / (strength + 1), q * (b + 1) / (strength + 1)
        for total, moment in zip(self._moments, moments, strict=True):
            np.add.at(total, pools, moment)

    def betas(self) -> tuple[Floats, Floats, Floats]:
        """The weight and the two shapes of each pool in use."""
        used = self._moments.compress(self._moments[0] > 0, axis=1)
        p, q, p_squared, q_squared = used[1:] / used[0]
        strength = p * q / np.where(p < q, p_squared - p * p, q_squared - q * q) - 1
        return used[0] / used[0].sum(), p * strength, q * strength


def _pooled(
    split: Split, rate: Prior, positive: bool, progress: Progress
) -> tuple[Floats, Floats, Floats]:
    """Pools by strength, then by arcsin √mean in a fraction of the width at that strength."""
    x, y = (np.array(bound) for bound in split.bounds)
    a, b = np.broadcast_arrays(*split.rate_shapes(rate, x[:, None], y, positive=positive))
    corners, weakest = np.arctan(np.sqrt(a / b)), (a + b).min()
    spread, log_range = 2 * np.ptp(corners), math.log((a + b).max() / weakest)

    def widths(fraction: float) -> Floats:
        steps = np.arange(1, 2 + 5 * log_range / fraction) * fraction / 5
        return np.asarray(fraction / np.sqrt(weakest * np.exp(steps) + 1))

    fraction = max(0.1, 0.2 * math.sqrt((spread / widths(0.2)).sum() / _MOST_POOLS))
    width = widths(fraction)
    starts = np.concatenate([[0], np.cumsum((spread / width).astype(int) + 2)])
    pools = _Pools(starts[-1])
    for true_ones, false_zeros, weights in split.terms(progress):
        a, b = split.rate_shapes(rate, true_ones, false_zeros, positive=positive)
        level = (np.log((a + b) / weakest) * (5 / fraction)).astype(int)
        place = (2 * (np.arctan(np.sqrt(a / b)) - corners.min()) / width[level]).astype(int)
        pools.add(starts[level] + place, weights, a, b)
    return pools.betas()


def rate_posterior(split: Split, rate: Prior, *, positive: bool, progress: Progress) -> Posterior:
    """Of the false-negative rate if `positive`, and else of the false-positive rate."""
    if split.bulk.size > _UNPOOLED_TERMS:
        weights, a, b = _pooled(split, rate, positive, stage(progress, 0, 0.7))
    else:
        x, y, weights = (
            np.concatenate(parts) for parts in zip(*split.terms(progress), strict=True)
        )
        a, b = split.rate_shapes(rate, x, y, positive=positive)
    return beta_mixture(np.log(weights), a, b, stage(progress, 0.7, 0.7))


@dataclass(frozen=True)
class Joint:
    """The joint posterior of φ and an error rate, on even cells."""

    phi_edges: Floats
    rate_edges: Floats
    masses: Floats
    """The probability of each cell, a row for each cell of φ."""
    correlation: float


def window(posterior: Posterior) -> tuple[float, float]:
    """A range that shows the whole of a posterior."""
    low = min(posterior.ppf(0.001), posterior.mean - 2 * posterior.sd)
    high = max(posterior.ppf(0.999), posterior.mean + 2 * posterior.sd)
    margin = (high - low) / 20
    return max(low - margin, 0.0), min(high + margin, 1.0)


def _cell_masses(edges: Floats, a: Floats, b: Floats) -> Floats:
    """Each beta's probability in each cell, a row a beta, closely enough for a picture."""
    centres, width = (edges[1:] + edges[:-1]) / 2, edges[1] - edges[0]
    logs = np.array([a - 1, b - 1, -betaln(a, b)]).T @ np.array(
        [np.log(centres), np.log1p(-centres), np.ones_like(centres)]
    )
    masses = np.exp(np.maximum(logs, -100)) * width
    mean = a / (a + b)
    thin = np.flatnonzero(mean * (1 - mean) / (a + b + 1) < (0.6 * width) ** 2)
    masses[thin] = np.maximum(1 - np.abs(centres - mean[thin, None]) / width, 0)
    # A density can be infinite at an end, so an end's cell takes its exact share.
    if edges[0] == 0:
        masses[:, 0] = betainc(a, b, width)
    if edges[-1] == 1:
        masses[:, -1] = betainc(b, a, width)
    return np.asarray(masses)


def joint_posterior(
    split: Split, rate: Prior, marginal: Posterior, *, positive: bool, progress: Progress
) -> Joint:
    """Given the split, φ and the rate are independent, so this is a sum of products."""
    marginals = split.phi, marginal
    edges = [np.linspace(*window(posterior), _CELLS + 1) for posterior in marginals]
    side = 3 * _CELLS
    pools = _Pools(side**2), _Pools(side**2)
    covariance = 0.0
    for x, y, weights in split.terms(progress):
        k = x + y
        shapes = (
            updated(split.prior, k, split.trials - k),
            split.rate_shapes(rate, x, y, positive=positive),
        )
        means = [a / (a + b) for a, b in shapes]
        covariance += float(weights @ ((means[0] - split.phi.mean) * (means[1] - marginal.mean)))
        # Two pools to a cell, reaching a quarter of the window past each end.
        row, column = (
            np.clip(((mean - ends[0]) / np.ptp(ends) + 0.25) * 2 * _CELLS, 0, side - 1).astype(int)
            for mean, ends in zip(means, edges, strict=True)
        )
        for pool, (a, b) in zip(pools, shapes, strict=True):
            pool.add(row * side + column, weights, a, b)
    (weights, *of_phi), (_, *of_rate) = (pool.betas() for pool in pools)
    masses = (_cell_masses(edges[0], *of_phi).T * weights) @ _cell_masses(edges[1], *of_rate)
    return Joint(edges[0], edges[1], masses, float(covariance / (split.phi.sd * marginal.sd)))

"""The joint posterior of φ and an error rate, on a grid for drawing."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import betainc, betaln

from ..arrays import Floats, Ints
from ..blocks.prior import Prior
from ..engine.posterior import Posterior
from ..progress import Progress
from .split import Split, updated

_CELLS = 64
_POOLS = 3 * _CELLS


@dataclass(frozen=True)
class Joint:
    """The joint posterior of φ and an error rate, on even cells."""

    phi_edges: Floats
    rate_edges: Floats
    masses: Floats
    """The probability of each cell, a row for each cell of φ."""
    correlation: float

    def level_holding(self, mass: float) -> float:
        """The cells with at least this probability hold `mass` between them."""
        falling = np.sort(self.masses, axis=None)[::-1]
        held = np.cumsum(falling)
        return float(falling[np.searchsorted(held, mass * held[-1])])

    def outline(self, mass: float) -> tuple[Floats, Floats, Floats, Floats]:
        """Segments (φ, rate, φ, rate) round the densest region of this mass: marching squares."""
        excess = np.pad(self.masses, 1, mode="edge") - self.level_holding(mass)
        phi, rate = (
            np.concatenate([edges[:1], (edges[1:] + edges[:-1]) / 2, edges[-1:]])
            for edges in (self.phi_edges, self.rate_edges)
        )
        inside = (excess >= 0).astype(int)
        count = inside[1:, 1:] + inside[1:, :-1] + inside[:-1, 1:] + inside[:-1, :-1]
        row, column = np.nonzero(count % 4)
        rows, columns = row[:, None] + (0, 1, 1, 0, 0), column[:, None] + (0, 0, 1, 1, 0)
        corners = np.array([excess[rows, columns], phi[rows], rate[columns]])
        # Each square is crossed on two or four sides, so the crossings pair up in order.
        crossed = np.diff(corners[0] >= 0)
        start, end = corners[:, :, :-1][:, crossed], corners[:, :, 1:][:, crossed]
        _, x, y = start + (end - start) * start[0] / (start[0] - end[0])
        return x[::2], y[::2], x[1::2], y[1::2]


class _Pools:
    """Each pool of betas becomes the one beta with its mean and variance."""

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


def _window(posterior: Posterior) -> tuple[float, float]:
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
    # One that could fall between the centres is shared out by a quadratic spline.
    cells = np.abs(centres - mean[thin, None]) / width
    masses[thin] = (np.maximum(1.5 - cells, 0) ** 2 - 3 * np.maximum(0.5 - cells, 0) ** 2) / 2
    # A density can be infinite at an end, so an end's cell takes its exact share.
    for end, near, far in ((0, a, b), (-1, b, a)):
        if edges[end] == -end:
            masses[:, end] = betainc(near, far, width)
            inwards = np.abs(mean[thin] + end) < 3 * width
            masses[thin[inwards], end] += 1 - masses[thin[inwards]].sum(axis=1)
    return np.asarray(masses)


def _pool_of(means: Floats, strength: float, edges: Floats) -> Ints:
    """A pool is half of a cell or half of a beta's sd, whichever is wider."""
    step = 0.25 / math.sqrt(strength + 1)
    if step > (edges[1] - edges[0]) / 2:
        angles = (np.floor(np.arcsin(np.sqrt(means)) / step) + 0.5) * step
        means = np.sin(angles) ** 2
    # They reach a quarter of the window past each end.
    places = ((means - edges[0]) / (edges[-1] - edges[0]) + 0.25) * 2 * _CELLS
    return np.asarray(np.clip(places, 0, _POOLS - 1).astype(int))


def joint_posterior(
    split: Split, rate: Prior, marginal: Posterior, *, positive: bool, progress: Progress
) -> Joint:
    """Given the split, φ and the rate are independent, so this is a sum of products."""
    marginals = split.phi, marginal
    edges = [np.linspace(*_window(posterior), _CELLS + 1) for posterior in marginals]
    (x_low, x_high), (y_low, y_high) = split.bounds
    most = x_high + y_high if positive else split.trials - x_low - y_low
    strongest = split.prior.strength + split.trials, rate.strength + most
    pools = _Pools(_POOLS**2), _Pools(_POOLS**2)
    covariance = 0.0
    for x, y, weights in split.terms(progress):
        k = x + y
        shapes = (
            updated(split.prior, k, split.trials - k),
            split.rate_shapes(rate, x, y, positive=positive),
        )
        means = [a / (a + b) for a, b in shapes]
        covariance += float(weights @ ((means[0] - split.phi.mean) * (means[1] - marginal.mean)))
        row, column = map(_pool_of, means, strongest, edges)
        for pool, (a, b) in zip(pools, shapes, strict=True):
            pool.add(row * _POOLS + column, weights, a, b)
    (weights, *of_phi), (_, *of_rate) = (pool.betas() for pool in pools)
    masses = (_cell_masses(edges[0], *of_phi).T * weights) @ _cell_masses(edges[1], *of_rate)
    return Joint(edges[0], edges[1], masses, float(covariance / (split.phi.sd * marginal.sd)))

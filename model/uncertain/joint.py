"""The joint posterior of φ and an error rate, on a grid for drawing."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betainc, betaln

from ..arrays import Floats
from ..blocks.prior import Prior
from ..engine.posterior import Posterior
from ..progress import Progress
from .rates import Pools
from .split import Split, updated

_CELLS = 64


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


def joint_posterior(
    split: Split, rate: Prior, marginal: Posterior, *, positive: bool, progress: Progress
) -> Joint:
    """Given the split, φ and the rate are independent, so this is a sum of products."""
    marginals = split.phi, marginal
    edges = [np.linspace(*_window(posterior), _CELLS + 1) for posterior in marginals]
    side = 3 * _CELLS
    pools = Pools(side**2), Pools(side**2)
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

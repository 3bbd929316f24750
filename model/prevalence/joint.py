"""The joint posterior of φ and an error rate, on a grid for drawing."""

import math
from dataclasses import dataclass

import numpy as np
from contourpy import contour_generator
from scipy.special import betainc

from noisycoin.model.blocks.prior import Prior
from noisycoin.model.denoising.uncertain.latent_counts import LatentCounts, updated
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.beta_pools import OneBetaPools
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.progress import Progress

_CELLS = 64
_NEARLY_NORMAL = 2.5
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
        """Segments (φ, rate, φ, rate) round the densest region of this mass.

        There are none where the density is too flat for one region to be the densest.
        """
        level = self.level_holding(mass)
        is_flat = self.masses[np.abs(self.masses - level) < 0.02 * level].sum() > 0.2
        excess = np.pad(self.masses, 1, mode="edge") - (-1 if is_flat else level)
        phi, rate = (
            np.concatenate([edges[:1], (edges[1:] + edges[:-1]) / 2, edges[-1:]])
            for edges in (self.phi_edges, self.rate_edges)
        )
        lines = contour_generator(phi, rate, excess.T, line_type="Separate").lines(0)
        pairs = [np.hstack([line[:-1], line[1:]]) for line in map(np.asarray, lines)]
        x, y, x2, y2 = np.concatenate([np.empty((0, 4)), *pairs]).T
        return x, y, x2, y2


def _window(posterior: Posterior) -> tuple[float, float]:
    """A range that shows the whole of a posterior."""
    low = min(posterior.ppf(0.0003), posterior.mean - 2 * posterior.sd)
    high = max(posterior.ppf(0.9997), posterior.mean + 2 * posterior.sd)
    margin = (high - low) / 20
    return max(low - margin, 0.0), min(high + margin, 1.0)


def _cell_masses(edges: Floats, a: Floats, b: Floats) -> Floats:
    """Each beta's probability in each cell, a row a beta, closely enough for a picture."""
    # Paulson's cube root makes a beta nearly normal, at a small part of the cost of `betainc`.
    roots = np.outer(np.cbrt(b / a), np.cbrt(edges / np.maximum(1 - edges, 1e-30)))
    of_a, of_b = 1 / (9 * a[:, None]), 1 / (9 * b[:, None])
    z = ((roots * (1 - of_b) - (1 - of_a)) / np.sqrt(roots**2 * of_b + of_a)).astype(np.float32)
    below = np.tanh(z * (0.7988 + 0.03528 * z * z)).astype(float) / 2
    skewed = np.flatnonzero(np.minimum(a, b) < _NEARLY_NORMAL)
    below[skewed] = betainc(a[skewed, None], b[skewed, None], edges) - 0.5
    below[:, edges == 0], below[:, edges == 1] = -0.5, 0.5
    masses: Floats = np.maximum(np.diff(below), 0)
    # A beta thinner than a cell is spread to its neighbours, or a ridge would look like beads.
    variance = a * b / ((a + b) ** 2 * (a + b + 1) * (edges[1] - edges[0]) ** 2)
    thin = np.flatnonzero(variance < 0.5)
    flow = np.diff(masses[thin]) * (0.25 - variance[thin, None] / 2)
    masses[thin, :-1] += flow
    masses[thin, 1:] -= flow
    return masses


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
    latent: LatentCounts, rate: Prior, marginal: Posterior, *, positive: bool, progress: Progress
) -> Joint:
    """The joint posterior of φ and the error rate whose prior is `rate` and posterior `marginal`.

    Given the latent counts the two are independent betas, so this is a sum of products. The rate is
    the false-negative one if `positive`.
    """
    marginals = latent.phi, marginal
    edges = [np.linspace(*_window(posterior), _CELLS + 1) for posterior in marginals]
    (x_low, x_high), (y_low, y_high) = latent.bounds
    most = x_high + y_high if positive else latent.trials - x_low - y_low
    strongest = latent.prior.strength + latent.trials, rate.strength + most
    pools = OneBetaPools(_POOLS**2), OneBetaPools(_POOLS**2)
    covariance = 0.0
    for x, y, weights in latent.terms(progress):
        k = x + y
        shapes = (
            updated(latent.prior, k, latent.trials - k),
            latent.rate_shapes(rate, x, y, positive=positive),
        )
        means = [a / (a + b) for a, b in shapes]
        covariance += float(weights @ ((means[0] - latent.phi.mean) * (means[1] - marginal.mean)))
        row, column = map(_pool_of, means, strongest, edges)
        for pool, (a, b) in zip(pools, shapes, strict=True):
            pool.add(row * _POOLS + column, weights, a, b)
    (weights, *of_phi), (_, *of_rate) = (pool.betas() for pool in pools)
    masses = (_cell_masses(edges[0], *of_phi).T * weights) @ _cell_masses(edges[1], *of_rate)
    return Joint(edges[0], edges[1], masses, float(covariance / (latent.phi.sd * marginal.sd)))

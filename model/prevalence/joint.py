"""The joint posterior of φ and an error rate, on a grid for drawing."""

from dataclasses import dataclass

import numpy as np
from contourpy import contour_generator

from noisycoin.model.denoising.uncertain.rate_grid import RateGrid
from noisycoin.model.denoising.uncertain.samples import Sample
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.interpolation import interpolate
from noisycoin.model.numerics.posterior import Posterior

from .cells import Cells, blocks

_CELLS = 64
_PARTS = 2
"""Each cell is worked out in this many parts."""
_MOST_NODES = 40_000
_FAINT = 1.01e-4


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


def joint_posterior(
    grid: RateGrid, sample: Sample, index: int, phi: Posterior, rate: Posterior
) -> Joint:
    """The joint posterior of a sample's φ and the error rate on the grid's axis `index`.

    φ's distribution at each of that axis's nodes is interpolated to even cells of the rate.
    """
    covariance = (grid.given[sample].mean - phi.mean) * (grid.rates[3 * index] - rate.mean)
    correlation = float(grid.weights @ covariance) / (phi.sd * rate.sd)
    grid, parts = grid.thinned(_MOST_NODES), _CELLS * _PARTS
    phi_edges, rate_edges = (np.linspace(*_window(each), parts + 1) for each in (phi, rate))
    outer = np.linspace(0, phi_edges[0], 16), np.linspace(phi_edges[-1], 1, 16)
    edges = np.unique(np.concatenate([*outer, phi_edges]))
    cells, sums = Cells(grid, sample, edges), np.zeros((len(edges) - 1, grid.shape[index]))
    for nodes in blocks(grid, cells.counts):
        places, masses = cells.masses(nodes)
        places = places * grid.shape[index] + np.unravel_index(nodes, grid.shape)[index]
        masses *= grid.weights[nodes]
        np.add.at(sums.reshape(-1), places.ravel(), masses.ravel())
    totals = sums.sum(axis=0)
    given = (sums[edges.searchsorted(phi_edges[0]) :][:parts] / np.maximum(totals, 1e-300))[
        :, totals > 0
    ]
    given = given.reshape(_CELLS, _PARTS, -1).sum(axis=1)
    known = grid.axes[index].nodes[1, totals > 0]
    middles = ((rate_edges[1:] + rate_edges[:-1]) / 2).clip(known[0], known[-1])
    # Far tails are slow to integrate, and too faint to draw.
    below = rate.cdf(rate_edges.clip(*rate.ppf([_FAINT, 1 - _FAINT])))
    masses = np.maximum(interpolate(known, given, middles)[0], 0) * np.diff(below).clip(0)
    masses = masses.reshape(_CELLS, _CELLS, _PARTS).sum(axis=2)
    return Joint(phi_edges[::_PARTS], rate_edges[::_PARTS], masses, correlation)

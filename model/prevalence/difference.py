"""The difference between two groups' prevalences.

The groups are independent only given the test's rates. So their distributions are convolved at each
node of the rates, on a lattice far finer than the difference's spread, and then averaged.
"""

import math
from dataclasses import dataclass

import numpy as np

from noisycoin.model.denoising.uncertain.rate_grid import RateGrid
from noisycoin.model.denoising.uncertain.samples import Sample
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.posterior import Posterior

from .cells import Cells, blocks

_MOST_NODES = 6000
_MOST_CELLS = 2**20


@dataclass(frozen=True)
class Difference:
    """The posterior of one prevalence less another, on [−1, 1]."""

    mean: float
    sd: float
    p_positive: float
    """The probability that the difference is above 0."""
    edges: Floats
    below: Floats
    """The cdf at `edges`."""

    def __repr__(self) -> str:
        return f"<Difference: mean {self.mean:.4g}, sd {self.sd:.3g}>"

    def cdf(self, x: float) -> float:
        return float(np.interp(x, self.edges, self.below))

    def ppf(self, q: float) -> float:
        return float(np.interp(q, self.below, self.edges))

    @property
    def median(self) -> float:
        return self.ppf(0.5)

    @property
    def curve(self) -> tuple[Floats, Floats]:
        """Points that trace the density."""
        return (self.edges[1:] + self.edges[:-1]) / 2, np.diff(self.below) / np.diff(self.edges)

    def equal_tailed(self, mass: float = 0.95) -> tuple[float, float]:
        return self.ppf((1 - mass) / 2), self.ppf((1 + mass) / 2)

    def shortest(self, mass: float = 0.95) -> tuple[float, float]:
        """The shortest single interval that holds `mass`."""
        tails = np.linspace(0, 1 - mass, 2001)
        lows, highs = (np.interp(tails + more, self.below, self.edges) for more in (0, mass))
        best = int((highs - lows).argmin())
        return float(lows[best]), float(highs[best])


def _p_above(grid: RateGrid, samples: tuple[Sample, Sample], edges: Floats) -> float:
    """P(the second exceeds the first). A tie within a cell counts as a half."""
    first, second = (Cells(grid, sample, edges) for sample in samples)
    total = weight = 0.0
    for nodes in blocks(grid, first.counts + second.counts):
        (cells, masses), (others, other_masses) = first.masses(nodes), second.masses(nodes)
        below = np.pad(masses.cumsum(axis=0) - masses / 2, ((1, 1), (0, 0)), constant_values=(0, 1))
        places = np.clip(others - cells[0] + 1, 0, len(below) - 1)
        chances = (np.take_along_axis(below, places, 0) * other_masses).sum(axis=0)
        total, weight = total + chances @ grid.weights[nodes], weight + grid.weights[nodes].sum()
    return min(float(total / weight), 1.0)


def difference(
    grid: RateGrid, samples: tuple[Sample, Sample], marginals: tuple[Posterior, Posterior]
) -> Difference:
    """The second sample's prevalence less the first's."""
    one, other = (grid.given[sample] for sample in samples)
    mean = float(grid.weights @ (other.mean - one.mean))
    spread = (other.mean - one.mean - mean) ** 2 + one.variance + other.variance
    sd = math.sqrt(grid.weights @ spread)
    grid = grid.thinned(_MOST_NODES)
    fineness = float(np.clip(16_000 / len(grid.weights), 24, 1000))
    heavy = grid.weights > 1e-10
    windows = [(g.low[heavy].min(), g.high[heavy].max()) for g in map(grid.given.get, samples) if g]
    step = max(sd / fineness, max(high - low for low, high in windows) / _MOST_CELLS)
    step = 1 / math.ceil(1 / step)
    spans = [(math.floor(low / step), math.ceil(high / step)) for low, high in windows]
    lattices = [np.unique(np.minimum(np.arange(low, high + 1) * step, 1)) for low, high in spans]
    first, second = map(Cells, (grid, grid), samples, lattices)
    total = np.zeros(len(lattices[0]) + len(lattices[1]) - 3)
    for nodes in blocks(grid, first.counts + second.counts):
        (cells, masses), (others, other_masses) = first.masses(nodes), second.masses(nodes)
        count = len(cells) + len(others) - 1
        size = 64 * math.ceil(count / 64) if count < 1024 else 2 ** math.ceil(math.log2(count))
        spectrum = np.fft.rfft(masses[::-1].T, size) * np.fft.rfft(other_masses.T, size)
        convolved = np.fft.irfft(spectrum, size)[:, :count] * grid.weights[nodes, None]
        places = (others[0] - cells[-1] + len(lattices[0]) - 2)[:, None] + np.arange(count)
        np.add.at(total, places.ravel(), convolved.ravel())
    total = np.maximum(total, 0) / np.maximum(total, 0).sum()
    kept = np.flatnonzero(total > 1e-12)
    total = total[kept[0] : kept[-1] + 1] + 1e-15
    # The lattice is placed by the exact mean, which also undoes the rounding of a narrow group.
    places = np.arange(len(total) + 1.0)
    edges = mean + step * (places - 0.5 - places[:-1] @ total)
    below = np.concatenate([[0], total.cumsum()]) / total.sum()
    inside = np.abs(edges) < 1
    inside[[0, -1]] = True

    # The sign can turn on a scale far finer than the lattice, as when both groups are near 0.
    levels = np.sin(np.linspace(0, math.pi / 2, int(8 * fineness))[1:-1]) ** 2
    fine = np.concatenate([*lattices, *(marginal.ppf(levels) for marginal in marginals)])
    p_positive = _p_above(grid, samples, np.unique(fine[(fine > 1e-300) | (fine == 0)]))
    return Difference(mean, sd, p_positive, edges[inside].clip(-1, 1), below[inside])

"""A group's prevalence given the error rates, as masses in cells, for work on two quantities."""

from collections.abc import Iterator

import numpy as np

from noisycoin.model.denoising.uncertain.rate_grid import RateGrid
from noisycoin.model.denoising.uncertain.samples import Sample
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.logs import log_of

_BLOCK = 2**16
_FARTHEST_SDS = 40
_LIGHT_NODE = 1e-10


class Cells:
    """The cells between increasing `edges`, by the midpoint rule."""

    def __init__(self, grid: RateGrid, sample: Sample, edges: Floats) -> None:
        self._rates, self._sample, given = grid.rates, sample, grid.given[sample]
        self._middles, widths = (edges[1:] + edges[:-1]) / 2, np.diff(edges)
        self._rests = ((1 - edges[1:]) + (1 - edges[:-1])) / 2
        self._log_prior = np.log(widths)
        for shape, middles, ends in (
            (sample.alpha, self._middles, edges),
            (sample.beta, self._rests, 1 - edges),
        ):
            # A small shape's spike is integrated exactly.
            self._log_prior += (
                log_of(np.abs(np.diff(np.expm1(shape * log_of(ends)))) / shape / widths + 1e-300)
                if shape < 1
                else (shape - 1) * np.log(middles)
            )
        reach = _FARTHEST_SDS * np.sqrt(given.variance)
        low, high = (
            np.maximum(given.low, given.mean - reach),
            np.minimum(given.high, given.mean + reach),
        )
        self.first: Ints = edges[1:-1].searchsorted(low)
        self.counts: Ints = edges[1:-1].searchsorted(high) - self.first + 1
        """The run of cells that each node of the grid needs."""

    def masses(self, nodes: Ints) -> tuple[Ints, Floats]:
        """Runs of cells and their masses, which add up to 1, with a column for each node."""
        count = int(self.counts[nodes].max())
        cells = (
            np.minimum(self.first[nodes], len(self._middles) - count) + np.arange(count)[:, None]
        )
        logs = self._sample.log_likelihood(
            self._rates[:, nodes], self._middles[cells], self._rests[cells]
        )
        logs += self._log_prior[cells]
        logs -= logs.max(axis=0)
        masses = np.exp(np.maximum(logs, -60, out=logs), out=logs)
        return cells, masses / masses.sum(axis=0)


def blocks(grid: RateGrid, counts: Ints) -> Iterator[Ints]:
    """The nodes that matter, in blocks that need about the same number of cells."""
    nodes = np.flatnonzero(grid.weights > _LIGHT_NODE)
    nodes = nodes[np.argsort(-counts[nodes])]
    while len(nodes):
        size = max(_BLOCK // int(counts[nodes[0]]), 1)
        yield nodes[:size]
        nodes = nodes[size:]

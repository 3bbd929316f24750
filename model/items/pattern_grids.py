"""Small grids that stand in for thousands of patterns, where what is summed over them is smooth.

Patterns are placed by √n, and by their ones' distance from the overall share in units of √n. A
function of the counts is interpolated there, from its values at Chebyshev points. The finer grids
leave out the most distant patterns, which are then points of their own: where one kind of item is
rare, the function is sharp only among those.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander

from noisycoin.model.numerics.arrays import Floats, Ints

from .patterns import Patterns

_SIZES = ((3, 4), (4, 6), (6, 9), (9, 14), (8, 13), (11, 18), (15, 26), (22, 44))
WHOLE_GRIDS = 4
"""How many of the grids cover every pattern."""
_OUTLYING_SHARE = 0.02
_LEAST_SAVING = 3
_PROBES = 16


@dataclass(frozen=True, eq=False)
class PatternGrid:
    counts: Floats
    """Rows of ones, zeros and 1, with a column for each Chebyshev point and then each outlier."""
    items: Floats
    """The points' weights in a sum over the items. Some are negative."""
    across: Floats
    up: Floats
    """With `across`, each pattern's interpolation weights along one axis. An outlier's are 0."""
    outliers: Ints

    def interpolate(self, values: Floats) -> Floats:
        """From values at the points to values at the patterns."""
        on_grid, own = np.split(values, [len(values) - len(self.outliers)])
        found = ((self.across @ on_grid.reshape(self.across.shape[1], -1)) * self.up).sum(axis=1)
        found[self.outliers] = own
        return np.asarray(found)

    @cached_property
    def probes(self) -> tuple[Ints, Floats]:
        """A few patterns at which to check an interpolation, and their weights, a column each."""
        probes = np.setdiff1d([self.up.argmax(axis=0), self.up.argmin(axis=0)], self.outliers)
        probes = probes[:: 1 + len(probes) // _PROBES]
        weights = np.einsum("pi,pj->ijp", self.across[probes], self.up[probes])
        return probes, np.pad(weights.reshape(-1, len(probes)), [(0, len(self.outliers)), (0, 0)])


def _axis(values: Floats, size: int, outliers: Ints) -> tuple[Floats, Floats]:
    """Chebyshev points over the range of all but the outliers, and each value's weights on them."""
    usual = np.delete(values, outliers)
    middle, half = (usual.max() + usual.min()) / 2, np.ptp(usual) / 2
    size = size if half else 1
    points, places = chebpts1(size), (values - middle) / (half or 1)
    weights = chebvander(places.clip(-1, 1), size - 1) @ np.linalg.inv(chebvander(points, size - 1))
    weights[outliers] = 0
    return middle + half * points, weights


def pattern_grids(patterns: Patterns) -> list[PatternGrid]:
    """From coarse to fine, for as long as they are much smaller than the patterns."""
    share, roots = patterns.successes / patterns.trials, np.sqrt(patterns.readings)
    distances = (patterns.ones - share * patterns.readings) / np.maximum(roots, 1)
    farthest = np.argsort(-abs(distances), kind="stable")[: int(_OUTLYING_SHARE * len(roots))]
    grids = []
    for level, (columns, rows) in enumerate(_SIZES):
        if _LEAST_SAVING * columns * rows > len(roots):
            break
        outliers = farthest[: len(farthest) * (level >= WHOLE_GRIDS)]
        root, across = _axis(roots, columns, outliers)
        distance, up = _axis(distances, rows, outliers)
        readings = (root**2).repeat(len(distance))
        ones = share * readings + np.outer(root, distance).ravel()
        readings = np.append(readings, patterns.readings[outliers])
        ones = np.append(ones, patterns.ones[outliers])
        counts = np.array([ones, readings - ones, np.ones(len(ones))])
        items = np.append((across.T * patterns.items) @ up, patterns.items[outliers])
        grids.append(PatternGrid(counts, items.astype(float), across, up, outliers))
    return grids if len(grids) > 2 else []

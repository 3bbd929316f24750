"""Small grids that stand in for thousands of patterns, where what is summed over them is smooth.

Patterns are placed by √n, and by their ones' distance from the overall share in units of √n. A
function of the counts is interpolated there, from its values at Chebyshev points.
"""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander

from noisycoin.model.numerics.arrays import Floats, Ints

from .patterns import Patterns

_SIZES = ((3, 4), (4, 6), (6, 9), (9, 14), (12, 22), (17, 34), (24, 52))
_LEAST_SAVING = 3


@dataclass(frozen=True, eq=False)
class PatternGrid:
    counts: Floats
    """Rows of ones, zeros and 1, with a column for each point."""
    items: Floats
    """The points' weights in a sum over the items. Some are negative."""
    across: Floats
    up: Floats
    """With `across`, each pattern's interpolation weights along one axis."""

    def interpolate(self, values: Floats, patterns: Ints | slice = slice(None)) -> Floats:
        """From values at the points, along the last axis, to values at some patterns."""
        table = values.reshape(*values.shape[:-1], self.across.shape[1], self.up.shape[1])
        return np.asarray(((self.across[patterns] @ table) * self.up[patterns]).sum(axis=-1))


def _axis(values: Floats, size: int) -> tuple[Floats, Floats]:
    """Chebyshev points over the values' range, and each value's weights on them."""
    middle, half = (values.max() + values.min()) / 2, np.ptp(values) / 2
    size = size if half else 1
    points, places = chebpts1(size), (values - middle) / (half or 1)
    to_series = np.linalg.inv(chebvander(points, size - 1))
    return middle + half * points, chebvander(places, size - 1) @ to_series


def pattern_grids(patterns: Patterns) -> list[PatternGrid]:
    """From coarse to fine, for as long as they are much smaller than the patterns."""
    share, roots = patterns.successes / patterns.trials, np.sqrt(patterns.readings)
    distances = (patterns.ones - share * patterns.readings) / np.maximum(roots, 1)
    grids = []
    for columns, rows in _SIZES:
        if _LEAST_SAVING * columns * rows > len(roots):
            break
        (root, across), (distance, up) = _axis(roots, columns), _axis(distances, rows)
        readings = (root**2).repeat(len(distance))
        ones = share * readings + np.outer(root, distance).ravel()
        counts = np.array([ones, readings - ones, np.ones(len(ones))])
        grids.append(PatternGrid(counts, ((across.T * patterns.items) @ up).ravel(), across, up))
    return grids if len(grids) > 2 else []

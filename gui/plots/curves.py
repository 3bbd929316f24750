"""Cutting and thinning a curve's points."""

import numpy as np

from noisycoin.model.numerics.arrays import Floats


def thinned(x: Floats, y: Floats, x_per_pixel: float, y_per_pixel: float) -> tuple[Floats, Floats]:
    """A curve's points, kept where it bends, so that it strays by about a tenth of a pixel.

    pyqtgraph's own downsampling needs evenly spaced points, and would lose a needle.
    """
    if len(x) < 40:
        return x, y
    across, up = (x[1:] - x[:-1]) / x_per_pixel, (y[1:] - y[:-1]) / y_per_pixel
    lengths, angles = np.sqrt(across * across + up * up), np.arctan2(up, across)
    turns = np.abs(angles[1:] - angles[:-1])
    spans = lengths[1:] + lengths[:-1]
    # A chord's error grows as length × turn. Corners, gaps and long runs each get a point too.
    effort = np.fmin(np.sqrt(turns * spans * 0.5) + 2 * turns + spans / 160, 1).cumsum()
    steps = effort.astype(np.int64)
    keep = np.ones(len(x), bool)
    keep[2:-1] = steps[1:] != steps[:-1]
    return x[keep], y[keep]


def between(x: Floats, y: Floats, low: float, high: float) -> tuple[Floats, Floats]:
    """The part of a curve over rising x from `low` to `high`, with its ends interpolated."""
    low, high = max(low, x[0]), min(high, x[-1])
    start, stop = x.searchsorted(low, "right"), x.searchsorted(high, "left")
    first, last = np.interp((low, high), x, y)
    inside = slice(start, stop)
    return np.concatenate([[low], x[inside], [high]]), np.concatenate([[first], y[inside], [last]])

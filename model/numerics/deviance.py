"""Where a binomial likelihood, p^ones (1 − p)^zeros, is large."""

import numpy as np

from .arrays import Floats

_SIDES = np.array([[-1.0], [1.0]])
_TINY = 1e-300


def log_drop(ones: Floats | float, zeros: Floats | float, p: Floats) -> Floats:
    """How far the log likelihood at p is below its peak: half the deviance."""
    total = ones + zeros + _TINY
    of_ones = ones * (np.log(ones / total + _TINY) - np.log(p + _TINY))
    return np.asarray(of_ones + zeros * (np.log(zeros / total + _TINY) - np.log(1 - p + _TINY)))


def likelihood_window(ones: Floats | float, zeros: Floats | float, drops: Floats) -> Floats:
    """Lower and upper ends, as rows, outside which the log likelihood is over `drops` down.

    By Jensen's inequality the drop at a distance d from the peak is at least n d² / 2v, where v is
    p (1 − p) two thirds of the way there. The drop is convex, so a Newton step stays outside too.
    """
    total = ones + zeros + 1e-9
    share, reach = ones / total, 2 * drops / total
    square, middle = 1 + 4 / 9 * reach, reach * (1 - 2 * share) / 3
    root = np.sqrt(middle**2 + square * reach * share * (1 - share))
    ends = (share + (middle + _SIDES * root) / square).clip(0, 1)
    excess = np.maximum(log_drop(ones, zeros, ends) - drops, 0)
    return np.asarray(ends - excess * ends * (1 - ends) / (total * (ends - share) + _SIDES * _TINY))

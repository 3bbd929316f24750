"""Shrinks a mixture of millions of betas, by moment matching within pools of similar ones.

A pool keeps only weighted sums, so its members can arrive a block at a time.
"""

import numpy as np
from scipy.special import expit

from .arrays import Floats, Ints

_SAME_LOG_ODDS = 1e-7


class _Pools:
    def __init__(self, count: int) -> None:
        self._sums = np.zeros((5, count))

    def _statistics(self, a: Floats, b: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        raise NotImplementedError

    def add(self, pools: Ints, weights: Floats, a: Floats, b: Floats) -> None:
        """Puts each Beta(a, b), with its weight, into the pool with that index."""
        np.add.at(self._sums[0], pools, weights)
        for total, statistic in zip(self._sums[1:], self._statistics(a, b), strict=True):
            np.add.at(total, pools, weights * statistic)

    def _means(self) -> tuple[Floats, Floats]:
        """The weight of each pool in use, and a row of means for each statistic."""
        used = self._sums.compress(self._sums[0] > 0, axis=1)
        return used[0], used[1:] / used[0]


class TwoBetaPools(_Pools):
    """Each pool becomes two betas, which is more accurate but needs members of like strength.

    The two match the mean and variance of log(a / b), the mean of the dispersion 1 / (a + b), and
    the covariance of those. `centre` is a typical log(a / b), which keeps the sums from cancelling.
    """

    def __init__(self, count: int, centre: float) -> None:
        super().__init__(count)
        self._centre = centre

    def _statistics(self, a: Floats, b: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        log_odds, dispersion = np.log(a / b) - self._centre, 1 / (a + b)
        return log_odds, log_odds**2, dispersion, dispersion * log_odds

    def betas(self) -> tuple[Floats, Floats, Floats]:
        """The weights and shapes. A pool whose members share one mean gives a single beta."""
        weights, (log_odds, squares, dispersion, product) = self._means()
        sd = np.sqrt(np.maximum(squares - log_odds**2, 0))
        two = sd > _SAME_LOG_ODDS * (1 + np.abs(log_odds))
        sd *= two
        trend = two * (product - log_odds * dispersion) / np.maximum(sd, _SAME_LOG_ODDS)
        weights = weights / (1 + two)
        z = self._centre + np.concatenate([log_odds - sd, (log_odds + sd)[two]])
        strength = 1 / np.concatenate([dispersion - trend, (dispersion + trend)[two]])
        return np.concatenate([weights, weights[two]]), strength * expit(z), strength * expit(-z)

"""A distribution that is confined to a range inside [0, 1]."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logit

from .arrays import Floats
from .posterior import Posterior
from .regions import Region


class Stretched(Posterior):
    """The distribution of low + (high − low) × `place`, whose own ends may be singular."""

    def __init__(self, place: Posterior, low: float, high: float) -> None:
        self._place, self._low, self._span = place, low, high - low

    def _inwards(self, x: ArrayLike) -> Any:
        return (np.asarray(x) - self._low) / self._span

    def _outwards(self, t: Any) -> Any:
        return self._low + self._span * t

    def logpdf(self, x: ArrayLike) -> Floats:
        return self._place.logpdf(self._inwards(x)) - math.log(self._span)

    def _tail(self, x: ArrayLike, side: int) -> float | Floats:
        return self._place._tail(self._inwards(x), side)

    def log_odds_below(self, x: float) -> float:
        return self._place.log_odds_below(float(self._inwards(x)))

    def ppf(self, q: Any) -> Any:
        return self._outwards(self._place.ppf(q))

    def logit_ppf(self, mass: float) -> float:
        return float(logit(self.ppf(mass)))

    @cached_property
    def _moments(self) -> tuple[float, float]:
        return self._outwards(self._place.mean), self._span * self._place.sd

    @property
    def modes(self) -> list[float]:
        return list(map(self._outwards, self._place.modes))

    def highest_density(self, mass: float = 0.95) -> Region:
        pieces = logit(self._outwards(np.array(self._place.highest_density(mass).pieces)))
        return Region(tuple((low, high) for low, high in pieces.tolist()))

    def quadrature(self, splits: int = 1) -> tuple[Floats, Floats]:
        z, weights = self._place.quadrature(splits)
        return logit(np.clip(self._outwards(expit(z)), 1e-300, 1 - 1e-16)), weights

    @cached_property
    def curve(self) -> tuple[Floats, Floats]:
        t, heights = self._place.curve
        x = self._outwards(t)
        return np.r_[0, x[0], x, x[-1], 1], np.r_[0, 0, heights / self._span, 0, 0]

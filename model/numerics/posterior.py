"""A distribution on [0, 1], with every summary that the product shows."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logit

from .arrays import Floats
from .legendre import WEIGHTS, nodes_between
from .logs import log_sum_exp
from .panels import LogDensity, Panels, log_jacobian
from .regions import ModeFinder, Region
from .special import log_odds, sigmoid

# Stands in for an infinite logit, so that a shape of exactly 1 meets no 0 × ∞.
_END = 1e200
_TAIL_STEPS = np.concatenate([[0.0], 2.0 ** np.arange(-36, 24)])


class Posterior:
    """The distribution on [0, 1] whose density is proportional to exp(log_density(logit x)).

    `edges` are logits that span the mass; see `Panels`. Methods are named as in scipy.stats.
    """

    def __init__(self, log_density: LogDensity, edges: Floats) -> None:
        self._log_density = log_density
        self._panels = Panels(log_density, edges)

    @property
    def log_normaliser(self) -> float:
        """The log of the integral of exp(log_density) over x."""
        return self._panels.log_total

    def logpdf(self, x: ArrayLike) -> Floats:
        inside = np.clip(np.asarray(x, float), 0, 1)
        z = np.clip(logit(inside), -_END, _END)
        logs = self._log_density(z.ravel()).reshape(z.shape) - self.log_normaliser
        return np.where(inside == x, logs, -np.inf)

    def pdf(self, x: ArrayLike) -> Floats:
        with np.errstate(over="ignore"):
            return np.asarray(np.exp(self.logpdf(x)))

    def cdf(self, x: float) -> float:
        return sigmoid(self.log_odds_below(x))

    def sf(self, x: float) -> float:
        return sigmoid(-self.log_odds_below(x))

    def log_odds_below(self, x: float) -> float:
        """log(cdf / sf). A far tail is integrated afresh, to keep its relative accuracy."""
        z = log_odds(x)
        if math.isinf(z):
            return z
        below = self._panels.cdf(z)[0]
        if 1e-4 < below < 1 - 1e-4:
            return log_odds(below)
        outwards = math.copysign(1, below - 0.5)
        edges = z + outwards * _TAIL_STEPS
        nodes = nodes_between(edges[:-1], edges[1:]).ravel()
        weights = np.outer(np.diff(_TAIL_STEPS) / 2, WEIGHTS).ravel()
        logs = self._log_density(nodes) + log_jacobian(nodes) + np.log(weights)
        log_tail = log_sum_exp(logs) - self.log_normaliser
        return outwards * (math.log1p(-math.exp(log_tail)) - log_tail)

    def ppf(self, mass: float) -> float:
        return sigmoid(self.logit_ppf(mass))

    def logit_ppf(self, mass: float) -> float:
        return self._panels.quantile(mass)

    @cached_property
    def _moments(self) -> tuple[float, float]:
        masses, z = self._panels.masses, self._panels.z
        # Measured from the nearer end, where floats are dense.
        mirrored = self._panels.cdf(0.0)[0] < 0.5
        x = expit(-z if mirrored else z)
        mean = float(masses @ x)
        return (1 - mean if mirrored else mean), math.sqrt(masses @ (x - mean) ** 2)

    @property
    def mean(self) -> float:
        return self._moments[0]

    @property
    def sd(self) -> float:
        return self._moments[1]

    @property
    def median(self) -> float:
        return self.ppf(0.5)

    @cached_property
    def _mode_finder(self) -> ModeFinder:
        return ModeFinder(self._panels)

    @property
    def modes(self) -> list[float]:
        """The local maxima of the density, ends included. A flat density has none."""
        return [sigmoid(z) for z in self._mode_finder.peaks()]

    def equal_tailed(self, mass: float = 0.95) -> Region:
        return Region(((self.logit_ppf((1 - mass) / 2), self.logit_ppf((1 + mass) / 2)),))

    def highest_density(self, mass: float = 0.95) -> Region:
        return self._mode_finder.highest_density(mass)

    def quadrature(self, splits: int = 1) -> tuple[Floats, Floats]:
        """Logits and weights for taking means. Split the panels for a sharp integrand."""
        if splits == 1:
            return self._panels.z, self._panels.masses
        coarse = self._panels.edges
        places = np.arange((len(coarse) - 1) * splits + 1) / splits
        fine = Panels(self._log_density, np.interp(places, np.arange(len(coarse)), coarse))
        return fine.z, fine.masses

    @cached_property
    def curve(self) -> tuple[Floats, Floats]:
        """Points from 0 to 1 that trace the density, however thin. Heights stop at 1e30."""
        z, logs = self._panels.sample_log_densities(32)
        x, heights = np.zeros((2, len(z) + 2))
        x[1:-1], x[-1] = expit(z), 1.0
        heights[1:-1] = np.exp(np.minimum(logs, 69.0))
        heights[0], heights[-1] = heights[1], heights[-2]
        return x, heights

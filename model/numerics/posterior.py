"""A distribution on [0, 1], with every summary that the product shows."""

import math
import reprlib
from collections.abc import Sequence
from functools import cached_property
from numbers import Real
from typing import TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logit

from .arrays import Floats
from .legendre import WEIGHTS, nodes_between
from .logs import log_sum_exp
from .panels import TOLERANCE, LogDensity, Panels, log_jacobian
from .regions import ModeFinder, Region, point_text
from .special import log_odds, sigmoid

# Stands in for an infinite logit, so that a shape of exactly 1 meets no 0 × ∞.
_END = 1e200
_FAR_TAIL = 1e-4
_TAIL_STEPS = np.concatenate([[0.0], 2.0 ** np.arange(-36, 24)])

RandomState: TypeAlias = "int | np.random.Generator | np.random.RandomState | None"


def _check_mass(mass: float) -> None:
    if isinstance(mass, bool) or not isinstance(mass, float | Real):
        raise TypeError(f"`mass` must be a number, not {mass!r}")
    if not 0 < mass <= 1:
        raise ValueError(f"`mass` must be above 0 and at most 1, such as 0.95, not {mass}")


def _as_floats(name: str, values: ArrayLike) -> Floats:
    array = np.asarray(values)
    if array.dtype.kind not in "iuf":
        raise TypeError(f"`{name}` must be a number or numbers, not {reprlib.repr(values)}")
    return array.astype(float, copy=False)


class Posterior:
    """A distribution on [0, 1]. Methods are named as in scipy.stats, and take arrays likewise.

    The density is proportional to exp(log_density(logit x)). `edges` are logits that span the
    mass; see `Panels`. `bulk_log_density` is a quicker stand-in that may be wrong in far tails.
    """

    def __init__(
        self,
        log_density: LogDensity,
        edges: Floats,
        bulk_log_density: LogDensity | None = None,
        tolerance: float = TOLERANCE,
    ) -> None:
        self._log_density = log_density
        self._panels = Panels(bulk_log_density or log_density, edges, tolerance)

    def __repr__(self) -> str:
        mean = point_text(log_odds(self.mean), self.sd)
        return f"<Posterior: mean {mean}, sd {self.sd:.3g}, 95% equal-tailed {self.equal_tailed()}>"

    @property
    def log_normaliser(self) -> float:
        """The log of the integral of exp(log_density) over x."""
        return self._panels.log_total

    def logpdf(self, x: ArrayLike) -> Floats:
        """The log density at x, which is −∞ outside [0, 1]."""
        x = _as_floats("x", x)
        inside = np.clip(np.nan_to_num(x), 0, 1)
        z = np.clip(logit(inside), -_END, _END)
        logs = self._log_density(z.ravel()).reshape(z.shape) - self.log_normaliser
        return np.where(np.isnan(x), np.nan, np.where(inside == x, logs, -np.inf))[()]

    def pdf(self, x: ArrayLike) -> Floats:
        """The density at x."""
        with np.errstate(over="ignore"):
            return np.asarray(np.exp(self.logpdf(x)))[()]

    @overload
    def cdf(self, x: float) -> float: ...
    @overload
    def cdf(self, x: Floats | Sequence[float]) -> Floats: ...
    def cdf(self, x: ArrayLike) -> float | Floats:
        """P(X ≤ x). Small values keep their relative accuracy."""
        return self._tail(x, 1)

    @overload
    def sf(self, x: float) -> float: ...
    @overload
    def sf(self, x: Floats | Sequence[float]) -> Floats: ...
    def sf(self, x: ArrayLike) -> float | Floats:
        """P(X > x). Small values keep their relative accuracy."""
        return self._tail(x, -1)

    def _tail(self, x: ArrayLike, side: int) -> float | Floats:
        """The mass below x if `side` is 1, and above x if it is −1."""
        given = _as_floats("x", x)
        points = np.clip(given.ravel(), 0, 1)
        below = self._panels.cdfs(logit(points))
        masses = np.where(np.isnan(points), np.nan, below if side > 0 else 1 - below)
        far = np.flatnonzero(masses < _FAR_TAIL)
        if len(far):
            masses[far] = self._far_tails(points[far], side)
        return masses.reshape(given.shape) if given.ndim else float(masses[0])

    def _far_tails(self, points: Floats, side: int) -> Floats:
        """`_tail`, summed inwards. Only a gap that one panel cannot hold is integrated afresh."""
        inwards = np.argsort(side * points)
        inwards = inwards[(points[inwards] > 0) & (points[inwards] < 1)]
        z = logit(points[inwards])
        nodes, gaps = nodes_between(z[:-1], z[1:]), abs(np.diff(z))
        logs = log_jacobian(nodes) - self.log_normaliser
        if len(gaps):
            logs += self._log_density(nodes.ravel()).reshape(nodes.shape)
        is_smooth = (gaps < 1) & ((np.ptp(logs, axis=1) < 10) | (logs.max(axis=1) < -800))
        between = np.exp(logs) @ WEIGHTS * gaps / 2
        masses = np.zeros(len(points))
        for step, index in enumerate(inwards):
            if step and is_smooth[step - 1]:
                masses[index] = masses[inwards[step - 1]] + between[step - 1]
            else:
                masses[index] = sigmoid(side * self.log_odds_below(float(points[index])))
        return masses

    def log_odds_below(self, x: float) -> float:
        """log(cdf / sf). A far tail is integrated afresh, to keep its relative accuracy."""
        z = log_odds(x)
        if math.isinf(z):
            return z
        below = self._panels.cdf(z)[0]
        if _FAR_TAIL < below < 1 - _FAR_TAIL:
            return log_odds(below)
        outwards = math.copysign(1, below - 0.5)
        edges = z + outwards * _TAIL_STEPS
        nodes = nodes_between(edges[:-1], edges[1:]).ravel()
        weights = np.outer(np.diff(_TAIL_STEPS) / 2, WEIGHTS).ravel()
        logs = self._log_density(nodes) + log_jacobian(nodes) + np.log(weights)
        log_tail = log_sum_exp(logs) - self.log_normaliser
        return outwards * (math.log1p(-math.exp(log_tail)) - log_tail)

    @overload
    def ppf(self, q: float) -> float: ...
    @overload
    def ppf(self, q: Floats | Sequence[float]) -> Floats: ...
    def ppf(self, q: ArrayLike) -> float | Floats:
        """The quantile: the x with probability q below it, to about 1e-9 in q."""
        masses = _as_floats("q", q)
        if not (inside := (masses >= 0) & (masses <= 1)).all():
            raise ValueError(f"`q` must be from 0 to 1, not {masses[~inside][0]:g}")
        if not masses.ndim:
            return sigmoid(self.logit_ppf(float(masses)))
        return np.asarray(expit(self._panels.quantiles(masses.ravel()))).reshape(masses.shape)

    @overload
    def rvs(self, size: None = None, random_state: RandomState = None) -> float: ...
    @overload
    def rvs(self, size: int | tuple[int, ...], random_state: RandomState = None) -> Floats: ...
    def rvs(
        self, size: int | tuple[int, ...] | None = None, random_state: RandomState = None
    ) -> float | Floats:
        """Independent draws, by inverting the cdf. `random_state` is a seed or a generator."""
        if not isinstance(random_state, np.random.RandomState):
            random_state = np.random.default_rng(random_state)
        return self.ppf(np.asarray(random_state.random(size)))

    def logit_ppf(self, mass: float) -> float:
        """The logit of the quantile, which keeps its digits near 1."""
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
        return sigmoid(self.logit_ppf(0.5))

    @cached_property
    def _mode_finder(self) -> ModeFinder:
        return ModeFinder(self._panels)

    @property
    def modes(self) -> list[float]:
        """The local maxima of the density, ends included. A flat density has none."""
        return [sigmoid(z) for z in self._mode_finder.peaks()]

    def equal_tailed(self, mass: float = 0.95) -> Region:
        """The interval that holds `mass`, and leaves equal tails on both sides."""
        _check_mass(mass)
        return Region(((self.logit_ppf((1 - mass) / 2), self.logit_ppf((1 + mass) / 2)),))

    def highest_density(self, mass: float = 0.95) -> Region:
        """The shortest region that holds `mass`. It can be in several pieces."""
        _check_mass(mass)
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

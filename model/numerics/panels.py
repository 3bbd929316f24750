"""A density on [0, 1], held as polynomials on panels of z = logit x.

Over z every beta-like density is bounded and smooth, however sharp or singular it is over x.
"""

import math
from bisect import bisect_right
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.polynomial import legendre

from .arrays import Floats
from .legendre import (
    ORDER,
    TO_POWERS,
    TO_SERIES,
    WEIGHTS,
    cdf_powers,
    horner,
    nodes_between,
    panel_cdf,
    panel_quantile,
)
from .roots import bracketed_newton

LogDensity = Callable[[Floats], Floats]
"""The log density of x, up to a constant, at a flat array of finite z = logit x."""

TOLERANCE = 1e-9
_MAX_ROUNDS = 12
_MAX_PANELS = 2000
_QUANTILES_AT_ONCE = 2**13


def log_jacobian(z: Floats) -> Floats:
    """log dx/dz = log x(1 − x)."""
    distance = np.abs(z)
    return np.asarray(-distance - 2 * np.log1p(np.exp(-distance)))


@cache
def _even_samples(count: int) -> tuple[Floats, Floats]:
    places = np.arange(count) / count
    return places, legendre.legvander(2 * places - 1, ORDER - 1).T.astype(float)


class Panels:
    """Adaptive Gauss–Legendre quadrature of `log_density`, which also gives its cdf.

    The panels between the logits `edges` are halved until each holds the density to `tolerance`.
    The edges must span all the mass, and be close enough that no peak lies between two nodes.
    """

    def __init__(
        self, log_density: LogDensity, edges: Floats, tolerance: float = TOLERANCE
    ) -> None:
        left, right = edges[:-1], edges[1:]
        z = nodes_between(left, right)
        log_densities = log_density(z.ravel()).reshape(z.shape)
        for rounds_left in reversed(range(_MAX_ROUNDS)):
            logs = log_densities + log_jacobian(z)
            top = logs.max()
            values = np.exp(logs - top) * ((right - left) / 2)[:, None]
            series = values @ TO_SERIES
            total = 2 * float(series[:, 0].sum())
            inaccurate = np.abs(series[:, -2:]).sum(axis=1) > tolerance * min(total, 1.0)
            if not (inaccurate.any() and rounds_left and len(left) < _MAX_PANELS):
                break
            edges = np.sort(np.concatenate([edges, (left[inaccurate] + right[inaccurate]) / 2]))
            left, right = edges[:-1], edges[1:]
            z = nodes_between(left, right)
            new = np.repeat(inaccurate, inaccurate + 1)
            log_densities = np.repeat(log_densities, inaccurate + 1, axis=0)
            log_densities[new] = log_density(z[new].ravel()).reshape(-1, ORDER)

        self.edges = edges
        self.log_total = float(top) + math.log(total)
        self.z: Floats = z.ravel()
        self.log_densities: Floats = log_densities.ravel()
        """The log density of x at each node, before division by the total."""
        self.masses: Floats = (values * (WEIGHTS / total)).ravel()
        self._edges: list[float] = edges.tolist()
        self._below: list[float] = [0.0, *(np.cumsum(series[:, 0]) * (2 / total)).tolist()]
        self._cdf_powers = cdf_powers(self.masses.reshape(-1, ORDER))
        self._log_density_series = log_densities @ TO_SERIES
        self._log_density_powers = self._log_density_series @ TO_POWERS

    def _locate(self, z: float) -> tuple[int, float, float]:
        panel = bisect_right(self._edges, z, 1, len(self._edges) - 1) - 1
        scale = 2 / (self._edges[panel + 1] - self._edges[panel])
        return panel, (z - self._edges[panel]) * scale - 1, scale

    def cdf(self, z: float) -> tuple[float, float]:
        """The mass below z, and its slope in z."""
        if not self._edges[0] < z < self._edges[-1]:
            return float(z >= self._edges[-1]), 0.0
        panel, u, scale = self._locate(z)
        mass, slope = horner(self._cdf_powers[panel].tolist(), u)
        return min(max(self._below[panel] + mass, 0.0), 1.0), slope * scale

    def quantile(self, mass: float) -> float:
        """The z with this mass below it. Plain floats are far quicker than arrays of one."""
        if not 0 < mass < 1:
            return math.copysign(math.inf, mass - 0.5)
        panel = bisect_right(self._below, mass, 1, len(self._below) - 1) - 1
        powers = self._cdf_powers[panel].tolist()
        wanted = mass - self._below[panel]
        powers[0] -= wanted
        guess = 2 * wanted / (self._below[panel + 1] - self._below[panel] or 1) - 1
        u = bracketed_newton(lambda u: horner(powers, u), -1, 1, guess, 1e-10)
        return self._edges[panel] + (u + 1) / 2 * (self._edges[panel + 1] - self._edges[panel])

    def cdfs(self, z: Floats) -> Floats:
        """`cdf` at a flat array of z, without the slopes."""
        panel = np.searchsorted(self.edges[1:-1], z, side="right")
        u = np.clip(2 * (z - self.edges[panel]) / np.diff(self.edges)[panel] - 1, -1, 1)
        below = np.take(self._below, panel) + panel_cdf(self._cdf_powers[panel], u)
        return np.where(z < self.edges[-1], np.clip(below, 0, 1), 1.0)

    def quantiles(self, masses: Floats) -> Floats:
        """`quantile` at a flat array of masses."""
        below, z = np.array(self._below), np.empty(len(masses))
        for start in range(0, len(masses), _QUANTILES_AT_ONCE):
            some = slice(start, start + _QUANTILES_AT_ONCE)
            panel = np.searchsorted(below[1:-1], masses[some], side="right")
            u = panel_quantile(self._cdf_powers[panel], masses[some] - below[panel])
            z[some] = self.edges[panel] + (u + 1) / 2 * np.diff(self.edges)[panel]
        return np.where((masses > 0) & (masses < 1), z, np.copysign(np.inf, masses - 0.5))

    def log_density_at(self, z: float) -> tuple[float, float]:
        """The log density of x, as in `log_densities`, and its derivative in z."""
        panel, u, scale = self._locate(z)
        value, slope = horner(self._log_density_powers[panel].tolist(), u)
        return value, slope * scale

    def log_density_slope(self, z: float) -> tuple[float, float]:
        """The first and second derivatives of the log density in z."""
        panel, u, scale = self._locate(z)
        powers = self._log_density_powers[panel].tolist()
        slope, curvature = horner([k * powers[k] for k in range(1, ORDER)], u)
        return slope * scale, curvature * scale * scale

    def sample_log_densities(self, per_panel: int) -> tuple[Floats, Floats]:
        """Evenly spaced z in each panel, and the normalised log density of x there."""
        places, basis = _even_samples(per_panel)
        z = self.edges[:-1, None] + np.diff(self.edges)[:, None] * places
        return z.ravel(), (self._log_density_series @ basis).ravel() - self.log_total

"""The cdf and the quantiles of a bias, given each count S."""

from collections.abc import Callable

import numpy as np
from numpy.polynomial import legendre

from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.logs import log_sum_exp
from noisycoin.model.numerics.panels import NODES, ORDER

from .counts import LOG_ZERO, PossibleCounts
from .grid import LogitGrid

_NEWTON_STEPS = 4

# From a panel's masses to the Legendre series of its density, and of its cdf, over [−1, 1].
_TO_DENSITY = legendre.legvander(NODES, ORDER - 1) * (np.arange(ORDER) + 0.5)
_TO_CDF = legendre.legint(_TO_DENSITY, lbnd=-1, axis=1)
_PLACES = np.linspace(-1, 1, 65)
_TO_CDF_AT_PLACES = _TO_CDF @ legendre.legvander(_PLACES, ORDER).T


def _exp(logs: Floats) -> Floats:
    # Smaller masses change no sum, and would slow the arithmetic as they underflow.
    return np.asarray(np.exp(np.maximum(logs, -200)))


class BiasPosteriors:
    """Distributions on a grid, one for each count. Places are logits.

    `in_panels` has a row for each panel. `at_nodes` gives the masses within one panel for each
    count, so that no others need be computed.
    """

    def __init__(
        self, grid: LogitGrid, in_panels: Floats, at_nodes: Callable[[Ints], Floats]
    ) -> None:
        self._edges, self._at_nodes = grid.edges, at_nodes
        self._below = np.cumsum(in_panels, axis=0) - in_panels

    def _panels(self, panel: Ints) -> tuple[Floats, Floats, Floats, Floats]:
        """Each one's masses, the mass below it, its left edge and half its width."""
        left, right = self._edges[panel], self._edges[panel + 1]
        below = self._below[panel, np.arange(panel.shape[-1])]
        return self._at_nodes(panel), below, left, (right - left) / 2

    def cdf(self, z: Floats) -> Floats:
        """The mass below logits on the grid, whose last axis runs over the counts."""
        masses, below, left, half = self._panels(np.searchsorted(self._edges[1:-1], z))
        basis = legendre.legvander((z - left) / half - 1, ORDER)
        return np.asarray(below + np.einsum("...k,...k", masses @ _TO_CDF, basis))

    def equal_tailed(self, mass: float) -> Floats:
        """The lower ends, then the upper ends."""
        levels = np.array([[(1 - mass) / 2], [(1 + mass) / 2]])
        masses, below, left, half = self._panels((self._below < levels[..., None]).sum(axis=1) - 1)
        wanted = levels - below
        step = (masses @ _TO_CDF_AT_PLACES[:, 1:-1] < wanted[..., None]).sum(axis=2)
        low, high = _PLACES[step], _PLACES[step + 1]
        cdf, density = masses @ _TO_CDF, masses @ _TO_DENSITY
        place = (low + high) / 2
        for _ in range(_NEWTON_STEPS):
            basis = legendre.legvander(place, ORDER)
            slope = np.maximum(np.einsum("...k,...k", density, basis[..., :-1]), 1e-100)
            excess = np.einsum("...k,...k", cdf, basis) - wanted
            place = np.clip(place - excess / slope, low, high)
        return np.asarray(left + (place + 1) * half)


def after_readings(
    grid: LogitGrid, counts: PossibleCounts, log_chances: Floats, log_prior: Floats
) -> BiasPosteriors:
    """The posterior after each count. An impossible count leaves the prior."""
    log_chances = np.maximum(log_chances, LOG_ZERO).reshape(2, -1, ORDER)
    log_prior = (log_prior - log_sum_exp(log_prior)).reshape(-1, ORDER)
    logs = counts.log_mixture(log_chances.swapaxes(0, 1), log_prior) - counts.log_ways
    possible = logs.max(axis=0) > -np.inf
    logs[:, ~possible] = np.log(_exp(log_prior).sum(axis=1))[:, None]
    top = logs.max(axis=0)
    in_panels = _exp(logs - top)
    totals = in_panels.sum(axis=0)
    ones, zeros = (np.where(possible, n, 0.0)[:, None] for n in (counts.ones, counts.zeros))
    log_totals = (top + np.log(totals))[:, None]

    def at_nodes(panel: Ints) -> Floats:
        log_likelihood = ones * log_chances[0][panel] + zeros * log_chances[1][panel]
        return _exp(log_prior[panel] + log_likelihood - log_totals)

    return BiasPosteriors(grid, in_panels / totals, at_nodes)

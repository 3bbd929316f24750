"""The cdf and the quantiles of a bias, given each count S."""

from collections.abc import Callable

import numpy as np

from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.legendre import ORDER, cdf_powers, panel_cdf, panel_quantile
from noisycoin.model.numerics.logs import log_sum_exp

from .counts import LOG_ZERO, PossibleCounts
from .grid import LogitGrid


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
        return below + panel_cdf(cdf_powers(masses), (z - left) / half - 1)

    def equal_tailed(self, mass: float) -> Floats:
        """The lower ends, then the upper ends."""
        levels = np.array([[(1 - mass) / 2], [(1 + mass) / 2]])
        masses, below, left, half = self._panels((self._below < levels[..., None]).sum(axis=1) - 1)
        return left + (panel_quantile(cdf_powers(masses), levels - below) + 1) * half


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

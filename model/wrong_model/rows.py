"""Distributions on a grid, one for each count S: a row of masses at the nodes."""

from functools import lru_cache

import numpy as np
from numpy.polynomial import legendre
from scipy.special import gammaln

from ..arrays import Floats, Ints
from ..channel import Channel
from ..engine.panels import NODES, ORDER
from .grid import Grid

# Stands in for log 0, so that no readings of an impossible kind cost nothing, and not 0 × ∞.
_NEVER = -1e300
# Smaller masses change no sum, and would slow the arithmetic as they underflow.
_FLOOR = -200.0
_NEWTON_STEPS = 4

# From a panel's masses to the Legendre series of its density, and of its cdf, over [−1, 1].
_TO_DENSITY = legendre.legvander(NODES, ORDER - 1) * (np.arange(ORDER) + 0.5)
_TO_CDF = legendre.legint(_TO_DENSITY, lbnd=-1, axis=1)
_PLACES = np.linspace(-1, 1, 65)
_TO_CDF_AT_PLACES = _TO_CDF @ legendre.legvander(_PLACES, ORDER).T


def log_of(chances: Floats | list[float]) -> Floats:
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(chances))


def log_reading_chances(channel: Channel, log_p: Floats, log_q: Floats) -> Floats:
    """`Channel.reading_chances` in logs, where no product underflows: a one's, then a zero's."""
    of_zero = log_of([channel.c0, 1 - channel.c0])[:, None]
    of_one = log_of([channel.c1, channel.false_negative])[:, None]
    return np.asarray(np.logaddexp(of_zero + log_q, of_one + log_p))


@lru_cache(maxsize=128)
def _counts(trials: int) -> Floats:
    ones = np.arange(trials + 1.0)
    log_ways = gammaln(trials + 1) - gammaln(ones + 1) - gammaln(trials - ones + 1)
    return np.stack([ones, trials - ones, np.ones_like(ones), log_ways], axis=1)


def joint_rows(trials: int, log_chances: Floats, log_prior: Floats) -> tuple[Floats, Floats]:
    """For each S, log P(S), and the distribution of the nodes given S.

    An impossible S has a log of −∞, and a row that adds up to 1 but means nothing.
    """
    terms = np.vstack([np.maximum(log_chances, _NEVER), log_prior, np.ones_like(log_prior)])
    rows = _counts(trials) @ terms
    top = rows.max(axis=1)
    rows -= top[:, None]
    np.exp(np.maximum(rows, _FLOOR, out=rows), out=rows)
    totals = rows.sum(axis=1)
    rows /= totals[:, None]
    return np.where(top > _NEVER / 2, top + np.log(totals), -np.inf), rows


def _series_at(series: Floats, places: Floats) -> Floats:
    return np.asarray((series * legendre.legvander(places, series.shape[-1] - 1)).sum(axis=-1))


class Cumulative:
    """The cdf and the quantiles of each row, in logits."""

    def __init__(self, grid: Grid, rows: Floats) -> None:
        self._edges = grid.edges
        self._rows = np.arange(len(rows))
        self._masses = rows.reshape(len(rows), -1, ORDER)
        in_panels = self._masses @ np.ones(ORDER)
        self._below = np.cumsum(in_panels, axis=1) - in_panels

    def _panels(self, panel: Ints) -> tuple[Floats, Floats, Floats, Floats]:
        """Each one's masses, the mass below it, its left edge and half its width."""
        left, right = self._edges[panel], self._edges[panel + 1]
        at = self._rows, panel
        return self._masses[at], self._below[at], left, (right - left) / 2

    def cdf(self, z: Floats) -> Floats:
        """The mass below logits on the grid, whose last axis runs over the rows."""
        masses, below, left, half = self._panels(np.searchsorted(self._edges[1:-1], z))
        return below + _series_at(masses @ _TO_CDF, (z - left) / half - 1)

    def equal_tailed(self, mass: float) -> Floats:
        """Each row's lower ends, then each row's upper ends."""
        levels = np.array([[(1 - mass) / 2], [(1 + mass) / 2]])
        masses, below, left, half = self._panels((self._below < levels[..., None]).sum(axis=2) - 1)
        wanted = levels - below
        step = (masses @ _TO_CDF_AT_PLACES[:, 1:-1] < wanted[..., None]).sum(axis=2)
        low, high = _PLACES[step], _PLACES[step + 1]
        cdf, density = masses @ _TO_CDF, masses @ _TO_DENSITY
        place = (low + high) / 2
        for _ in range(_NEWTON_STEPS):
            basis = legendre.legvander(place, ORDER)
            slope = np.maximum((density * basis[..., :-1]).sum(axis=2), 1e-100)
            place = np.clip(place - ((cdf * basis).sum(axis=2) - wanted) / slope, low, high)
        return np.asarray(left + (place + 1) * half)

"""Modes and highest-density regions, from the stretches on which a density rises or falls."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from .panels import Panels
from .roots import bracketed_newton
from .special import sigmoid

NEGLIGIBLE_MASS = 1e-9
"""A shape below 1 always puts a spike at its end. With less mass than this, it is not reported."""
_RIPPLE = 1e-6
"""A smaller rise of the log density may be the error of an integral, and makes no mode."""


def point_text(logit: float, spread: float) -> str:
    """The point with this logit, with digits enough to resolve `spread`, and never rounded to 1."""
    x, rest = sigmoid(logit), sigmoid(-logit)
    if 0 < rest < 1e-9:
        return f"1 - {rest:.3g}"
    finest = min(spread, rest)
    extra = math.ceil(math.log10(x) - math.log10(finest)) if x and finest > 0 else 0
    return f"{x:.{min(3 + max(extra, 1), 15)}g}"


@dataclass(frozen=True, repr=False)
class Region:
    """One or more intervals. A single one unpacks: `low, high = region`."""

    logits: tuple[tuple[float, float], ...]
    """The ends as logits, which tell 1 − 1e-40 from 1."""

    def __str__(self) -> str:
        return " and ".join(
            " to ".join(point_text(end, high - low) for end in ends)
            for ends, (low, high) in zip(self.logits, self.pieces, strict=True)
        )

    def __repr__(self) -> str:
        return f"<Region: {self}>"

    def __iter__(self) -> Iterator[float]:
        if len(self.logits) != 1:
            raise ValueError(f"the region is in {len(self.logits)} pieces, so use `pieces`")
        return iter(self.pieces[0])

    def __contains__(self, x: float) -> bool:
        return any(low <= x <= high for low, high in self.pieces)

    @property
    def pieces(self) -> list[tuple[float, float]]:
        """The lower and upper end of each interval, from left to right."""
        return [(sigmoid(low), sigmoid(high)) for low, high in self.logits]

    @property
    def width(self) -> float:
        return sum(high - low for low, high in self.pieces)


@dataclass(frozen=True)
class _MonotoneSegment:
    """A stretch from a trough up to a peak. `z` and `heights` run in that order."""

    trough: float
    peak: float
    z: list[float]
    log_densities: list[float]


class ModeFinder:
    """Cuts a density into rising and falling segments, to find its modes and densest regions."""

    def __init__(self, panels: Panels) -> None:
        self._panels = panels
        self._segments: list[_MonotoneSegment] = []
        steps = np.diff(panels.log_densities)
        scale = min(1.0, float(np.abs(steps).sum()))
        moving = np.flatnonzero(np.abs(steps) > max(1e-9 * scale, 1e-12))
        if not len(moving):
            return
        rising = steps[moving] > 0
        z, log_densities = panels.z.tolist(), panels.log_densities.tolist()
        turns = [0]
        for change in np.flatnonzero(rising[1:] != rising[:-1]).tolist():
            node = int(moving[change]) + 1
            after = int(moving[change + 1]) + 1
            z[node] = self._turning_point(z[node - 1], z[node], z[after], bool(rising[change]))
            log_densities[node] = panels.log_density_at(z[node])[0]
            turns.append(node)
        turns.append(len(z) - 1)
        while len(turns) > 2:
            depths = [abs(log_densities[a] - log_densities[b]) for a, b in pairwise(turns)]
            if (depth := min(depths)) > _RIPPLE * scale:
                break
            # A ripple goes with both its turns. At an end it has only one.
            first = depths.index(depth)
            del turns[max(first, 1) : min(first + 2, len(turns) - 1)]
        ends = [-math.inf, *(z[node] for node in turns[1:-1]), math.inf]
        direction = 1 if log_densities[turns[1]] > log_densities[0] else -1
        for (first, last), span in zip(pairwise(turns), pairwise(ends), strict=True):
            stretch = slice(first, last + 1)
            trough, peak = span[::direction]
            self._segments.append(
                _MonotoneSegment(
                    trough, peak, z[stretch][::direction], log_densities[stretch][::direction]
                )
            )
            direction = -direction

    def _turning_point(self, low: float, guess: float, high: float, is_peak: bool) -> float:
        sign = -1 if is_peak else 1

        def gradient(z: float) -> tuple[float, float]:
            slope, curvature = self._panels.log_density_slope(z)
            return sign * slope, sign * curvature

        return bracketed_newton(gradient, low, high, guess, 1e-9 * (high - low))

    def _mass_between(self, one: float, other: float) -> float:
        return abs(self._panels.cdf(one)[0] - self._panels.cdf(other)[0])

    def peaks(self) -> list[float]:
        """The logits of the local maxima."""
        masses: dict[float, float] = {}
        for segment in self._segments:
            mass = self._mass_between(segment.trough, segment.peak)
            masses[segment.peak] = masses.get(segment.peak, 0.0) + mass
        return [peak for peak, mass in masses.items() if mass > NEGLIGIBLE_MASS]

    def _crossing(self, segment: _MonotoneSegment, level: float) -> tuple[float, float]:
        """Where a segment's log density passes `level`, and the size of dz/dlevel there."""
        node = bisect_left(segment.log_densities, level)
        if node == 0:
            return segment.trough, 0.0
        if node == len(segment.log_densities):
            return segment.peak, 0.0
        below, above = segment.z[node - 1 : node + 1]
        low, high = segment.log_densities[node - 1 : node + 1]
        sign = math.copysign(1, above - below)
        steepness = 0.0

        def excess(z: float) -> tuple[float, float]:
            nonlocal steepness
            value, steepness = self._panels.log_density_at(z)
            return sign * (value - level), sign * steepness

        guess = below + (above - below) * (level - low) / (high - low)
        tolerance = 1e-8 * abs(above - below)
        z = bracketed_newton(excess, min(below, above), max(below, above), guess, tolerance)
        return z, 1 / abs(steepness) if steepness else 0.0

    def highest_density(self, mass: float) -> Region:
        """The shortest region with this mass. For a flat density, the central one.

        It is the set where the density exceeds a level, which Newton's method finds.
        """
        quantile = self._panels.quantile
        if not self._segments or mass >= 1:
            return Region(((quantile((1 - mass) / 2), quantile((1 + mass) / 2)),))
        if len(self._segments) == 1:
            if self._segments[0].peak > 0:
                return Region(((quantile(1 - mass), math.inf),))
            return Region(((-math.inf, quantile(mass)),))
        level = self._level_holding(mass)
        pieces: list[tuple[float, float]] = []
        for segment in self._segments:
            low, high = sorted((self._crossing(segment, level)[0], segment.peak))
            if pieces and pieces[-1][1] == low:
                low = pieces.pop()[0]
            pieces.append((low, high))
        least = NEGLIGIBLE_MASS * mass
        return Region(tuple(piece for piece in pieces if self._mass_between(*piece) > least))

    def _level_holding(self, mass: float) -> float:
        panels = self._panels
        at_peaks = [panels.cdf(segment.peak)[0] for segment in self._segments]

        def shortfall(level: float) -> tuple[float, float]:
            missing, rate = mass, 0.0
            for segment, at_peak in zip(self._segments, at_peaks, strict=True):
                z, speed = self._crossing(segment, level)
                below, density = panels.cdf(z)
                missing -= abs(below - at_peak)
                rate += density * speed
            return (missing if abs(missing) > 1e-11 else 0.0), rate

        tallest_first = np.argsort(-panels.log_densities)
        last_in = np.searchsorted(np.cumsum(panels.masses[tallest_first])[:-1], mass)
        guess = float(panels.log_densities[tallest_first[last_in]])
        lowest = min(segment.log_densities[0] for segment in self._segments)
        highest = max(segment.log_densities[-1] for segment in self._segments)
        return bracketed_newton(shortfall, lowest, highest, guess, 0.0)

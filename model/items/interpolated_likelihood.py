"""The posterior of a rate whose likelihood is smooth, but costs an integral at every point.

The log likelihood is interpolated between knots in z = logit θ, and knots are added only where
the posterior needs them. The prior is applied exactly.
"""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from noisycoin.model.blocks.prior import Prior
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.logs import log_changes
from noisycoin.model.numerics.panels import LogDensity, log_jacobian
from noisycoin.model.numerics.posterior import Posterior

# Past ±52 logits, a likelihood that still has mass has stopped changing.
_FIRST_KNOTS = 1.5 * np.sinh(np.linspace(-4.25, 4.25, 13))
_STENCIL = 10
_TOLERANCE = 1e-5
_NEGLIGIBLE_LOG = -22.0
_MAX_ROUNDS = 30


def _log_prior(prior: Prior, z: Floats) -> Floats:
    """The log density of θ, measured from the prior's centre so that shapes of 1e9 cancel."""
    of_x, of_rest = log_changes(z, prior.log_odds)
    return (prior.alpha - 1) * of_x + (prior.beta - 1) * of_rest


def _lagrange(knots: Floats, z: Floats, size: int) -> tuple[Ints, Floats]:
    """For each z, the `size` knots about it, and their weights in the polynomial through them."""
    z = z.clip(knots[0], knots[-1])
    first = (np.searchsorted(knots, z) - size // 2).clip(0, len(knots) - size)
    near = first[:, None] + np.arange(size)
    places, weights = knots[near], np.ones(near.shape)
    for shift in range(1, size):
        others = np.roll(places, shift, axis=1)
        weights *= (z[:, None] - others) / (places - others)
    return near, weights


def _interpolate(knots: Floats, values: Floats, z: Floats, size: int) -> Floats:
    near, weights = _lagrange(knots, z, size)
    base = values[near[:, size // 2]]
    return np.asarray(base + (weights * (values[near] - base[:, None])).sum(axis=1))


def _assess_gaps(prior: Prior, knots: Floats, values: Floats) -> tuple[NDArray[np.bool_], ...]:
    """Which gaps between the knots could hold mass, and which of those need halving."""
    gaps, middles = np.diff(knots), (knots[:-1] + knots[1:]) / 2
    fine = _interpolate(knots, values, middles, _STENCIL)
    error = abs(fine - _interpolate(knots, values, middles, _STENCIL - 2))
    # The weights must suit means of θ itself too, even where the likelihood is flat.
    error += abs(expit(middles) - _interpolate(knots, expit(knots), middles, _STENCIL - 2))
    at_knots = values + _log_prior(prior, knots) + log_jacobian(knots)
    slopes = np.diff(at_knots) / gaps
    # A peak inside a gap stays under the lines through the gaps on either side.
    from_left = at_knots[:-1] + np.append(np.inf, slopes[:-1]).clip(0) * gaps
    from_right = at_knots[1:] - np.append(slopes[1:], -np.inf).clip(None, 0) * gaps
    ends = np.maximum(at_knots[:-1], at_knots[1:])
    between = fine + _log_prior(prior, middles) + log_jacobian(middles)
    highest = np.maximum.reduce([ends, np.minimum(from_left, from_right), between + error])
    # A shape below 1 stretches an end's mass over 1 / shape logits.
    extents = gaps.copy()
    extents[[0, -1]] += 1 / prior.alpha, 1 / prior.beta
    widths = np.minimum(np.append(gaps, np.inf), np.append(np.inf, gaps))
    log_shares = highest + np.log(extents) - (at_knots + np.log(widths)).max()
    has_mass = log_shares > _NEGLIGIBLE_LOG
    curvature = abs(between - (at_knots[:-1] + at_knots[1:]) / 2)
    is_wrong = error * np.exp(np.minimum(log_shares, 0) / 2) > _TOLERANCE
    return has_mass, has_mass & (is_wrong | (curvature > 1) | (highest > ends + 4))


def _log_density(
    prior: Prior, knots: Floats, values: Floats, has_mass: NDArray[np.bool_], z: Floats
) -> Floats:
    smooth = _interpolate(knots, values, z, _STENCIL)
    # Far below the peak the knots are too sparse for a polynomial.
    is_dense = has_mass[np.searchsorted(knots[1:-1], z)]
    return np.where(is_dense, smooth, np.interp(z, knots, values)) + _log_prior(prior, z)


class _Interpolated(Posterior):
    """Its density is exact at the edges, but may ripple between them where it is nearly flat."""

    def __init__(self, log_density: LogDensity, edges: Floats) -> None:
        super().__init__(log_density, edges)
        self._places, self._steps = expit(edges), np.diff(log_density(edges))

    @property
    def modes(self) -> list[float]:
        moving = np.flatnonzero(abs(self._steps) > _TOLERANCE)
        if not len(moving):
            return []
        rising, peaks = self._steps[moving] > 0, super().modes
        modes = [] if rising[0] else [0.0]
        for turn in np.flatnonzero(rising[:-1] & ~rising[1:]):
            low, high = self._places[moving[turn]], self._places[moving[turn + 1] + 1]
            inside = [peak for peak in peaks if low <= peak <= high]
            modes += sorted(inside, key=lambda peak: float(self.logpdf(peak)))[-1:]
        return modes + [1.0] * bool(rising[-1])


def interpolated_posterior(
    prior: Prior, log_likelihood: Callable[[Floats], Floats]
) -> tuple[Posterior, Floats]:
    """The posterior of θ from a beta `prior` and a `log_likelihood` of z = logit θ.

    It also returns weights for the posterior mean of any smooth function of z: one for each z that
    was given to `log_likelihood`, in that order. The interpolation is by local Lagrange
    polynomials.
    """
    points, log_likelihoods, fresh = np.empty(0), np.empty(0), _FIRST_KNOTS
    for _ in range(_MAX_ROUNDS):
        points, log_likelihoods = (
            np.append(points, fresh),
            np.append(log_likelihoods, log_likelihood(fresh)),
        )
        order = np.argsort(points)
        knots, values = points[order], log_likelihoods[order]
        has_mass, needs_knot = _assess_gaps(prior, knots, values)
        fresh = (knots[:-1] + knots[1:])[needs_knot] / 2
        if not len(fresh):
            break
    with_mass = np.flatnonzero(has_mass)
    values = values - values[with_mass[0] : with_mass[-1] + 2].max()

    def tail(shape: float, is_needed: bool) -> Floats:
        return 2.0 ** np.arange(6, 7 + math.log2(max(1 / shape, 1)) if is_needed else 0)

    left, right = tail(prior.alpha, has_mass[0]), tail(prior.beta, has_mass[-1])
    edges = np.concatenate([-left[::-1], knots[with_mass[0] : with_mass[-1] + 2], right])
    posterior = _Interpolated(partial(_log_density, prior, knots, values, has_mass), edges)
    z, masses = posterior.quadrature()
    near, weights = _lagrange(knots, z, _STENCIL)
    shares = np.bincount(order[near].ravel(), (weights * masses[:, None]).ravel(), len(knots))
    return posterior, np.asarray(shares, float)

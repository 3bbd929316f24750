"""One group's prevalence, where it has too many tests for a grid over vague rates to resolve.

So many tests all but fix the chance p of a positive result. Given p and φ, the two error rates lie
on a line, and φ's density is the integral of their priors along it, averaged over p.
"""

import math

import numpy as np
from scipy.special import expit, logit

from noisycoin.model.blocks.noise import UncertainRate
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.denoising.uncertain.marginals import blur_of, phi_posterior
from noisycoin.model.denoising.uncertain.rate_grid import RateGrid
from noisycoin.model.denoising.uncertain.samples import Sample
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.jacobi import nodes_in, tilt
from noisycoin.model.numerics.logs import log_changes, log_sum_exp
from noisycoin.model.numerics.posterior import Posterior

from .survey import as_readings

_FAINT_BLUR = 2.0
_SHARE_NODES, _SHARE_SDS = 16, 5.0
_PANELS = 48
_TAILS = np.array([2.0, 5, 10, 18, 30])
_TINY = 1e-300


def _beta(rate: UncertainRate) -> Prior:
    return rate if rate.is_stretched else rate.shapes


def _log_prior(rate: UncertainRate, x: Floats) -> Floats:
    """Up to a constant, and with the controls."""
    beta, logs = _beta(rate), np.zeros(x.shape)
    for shape, distance in ((beta.alpha, x - rate.low), (beta.beta, rate.high - x)):
        if shape != 1:
            logs += (shape - 1) * np.log(np.maximum(distance, _TINY))
    if rate.is_stretched and rate.tested:
        logs += rate.log_controls(np.maximum(x, _TINY), np.maximum(1 - x, _TINY))
    return logs


def _log_lines(major: UncertainRate, minor: UncertainRate, p: Floats, share: Floats) -> Floats:
    """The log integral along p = (1 − share) × major + share × (1 − minor), for `share` ≤ ½."""
    low = np.maximum(minor.low, 1 - (p - (1 - share) * major.low) / share)
    high = np.minimum(minor.high, 1 - (p - (1 - share) * major.high) / share)
    logs, kept = np.full(len(p), -np.inf), np.flatnonzero(high > low)
    low, length, p, share = low[kept], (high - low)[kept], p[kept], share[kept]

    def log_priors(some: Ints, place: Floats, _: Floats) -> Floats:
        x = low[some] + length[some] * place
        other = (p[some] - share[some] * (1 - x)) / (1 - share[some])
        return _log_prior(minor, x) + _log_prior(major, other)

    logs[kept] = tilt(1, 1, log_priors, len(kept)).log_total + np.log(length / (1 - share))
    return logs


def _along_lines(sample: Sample, alarms: UncertainRate, misses: UncertainRate) -> Posterior:
    _, ones, zeros = sample.pools[0]
    mean = (ones + 1) / (ones + zeros + 2)
    reach = _SHARE_SDS * math.sqrt(mean * (1 - mean) / (ones + zeros + 3))
    window = np.clip([[mean - reach], [mean + reach]], 0, 1)
    p, q, *parts = nodes_in(window[0], window[1], ones + 1, zeros + 1, _SHARE_NODES)
    log_weights = parts[0] + parts[1]

    def log_likelihood(z: Floats) -> Floats:
        logs, least = np.zeros((_SHARE_NODES, len(z))), np.maximum(expit(-np.abs(z)), 1e-30)
        for side, rates, chances in ((z <= 0, (alarms, misses), p), (z > 0, (misses, alarms), q)):
            pairs = (each.ravel() for each in np.broadcast_arrays(chances, least[side]))
            logs[:, side] = _log_lines(*rates, *pairs).reshape(_SHARE_NODES, -1)
        return log_sum_exp(np.maximum(logs, -1e200) + log_weights, axis=0)

    edges = logit(np.sin(np.linspace(0, math.pi / 2, _PANELS + 1)[1:-1]) ** 2)
    edges = np.concatenate([edges[0] - _TAILS[::-1], edges, edges[-1] + _TAILS])
    centre = float(logit(sample.alpha / (sample.alpha + sample.beta)))

    def log_density(z: Floats) -> Floats:
        of_phi, of_rest = log_changes(z, centre)
        return log_likelihood(z) + (sample.alpha - 1) * of_phi + (sample.beta - 1) * of_rest

    # Where no line fits the ranges the density is 0, and a finite log must stand for that.
    floor = log_density(edges).max() - 40
    return Posterior(lambda z: np.logaddexp(log_density(z), floor), edges)


def lone_phi_posterior(grid: RateGrid, sample: Sample) -> Posterior:
    """As `phi_posterior`, but with no blur where the sample is the grid's only one."""
    alarms, misses = (axis.stated for axis in grid.axes)
    if (
        len(grid.samples) == 1
        and as_readings(sample)
        and isinstance(alarms, UncertainRate)
        and isinstance(misses, UncertainRate)
        # A shape under 1 makes a spike, which only the grid's rules allow for.
        and all(min(each.alpha, each.beta) >= 1 for each in (sample, _beta(alarms), _beta(misses)))
        and blur_of(grid, sample) > _FAINT_BLUR
    ):
        return _along_lines(sample, alarms, misses)
    return phi_posterior(grid, sample)

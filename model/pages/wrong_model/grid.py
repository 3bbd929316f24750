"""One quadrature rule in z = logit x that serves every count S at once.

Whatever the channel, a posterior after N readings is a mixture of Beta(α + k, β + N − k) with
positive weights. So panels that resolve each of those betas, and each one's part on either side
of ½, give every S the same relative accuracy, however improbable it is.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.special import expit, log_expit

from noisycoin.model.blocks.prior import Prior
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.legendre import WEIGHTS, nodes_between
from noisycoin.model.numerics.special import log_beta_kernel

_WIDEST_STEP = 1.5
_STRAIGHT_TAIL = 100.0
"""Past this logit, the prior's log density is a straight line."""


@dataclass(frozen=True, eq=False)
class LogitGrid:
    """Gauss–Legendre panels over logit x, with the prior's mass at each node."""

    edges: Floats
    log_x: Floats
    log_1mx: Floats
    """log(1 − x) at each node."""
    log_prior: Floats
    """The log of the prior's mass at each node."""


def _doubling(first: float, last: float) -> Floats:
    return np.asarray(first * 2.0 ** np.arange(math.ceil(math.log2(last / first)) + 1))


def _edges(prior: Prior, trials: int) -> Floats:
    strength = prior.strength + trials
    # Over the angle arcsin √x, each of the betas has an sd of about 1 / (2 √strength).
    unit = 1 / math.sqrt(strength)
    first = math.atan2(math.sqrt(prior.alpha), math.sqrt(prior.beta + trials))
    last = math.atan2(math.sqrt(prior.alpha + trials), math.sqrt(prior.beta))
    angles = np.arange(first - 8 * unit, last + 10 * unit, 2 * unit)
    bulk = 2 * np.log(np.tan(angles[(angles > unit) & (angles < math.pi / 2 - unit)]))
    # A beta that lies far to one side of ½ has its other part squeezed against ½.
    near_half = _doubling(min(16 / strength, _WIDEST_STEP / 2), _WIDEST_STEP / 2)
    steps = np.arange(_WIDEST_STEP, math.log(strength) + 2 * _WIDEST_STEP, _WIDEST_STEP)
    below, above = (
        np.concatenate([near_half, steps, steps[-1] + _doubling(2, 32 / min(shape, 1))])
        for shape in (prior.alpha, prior.beta)
    )
    return np.unique(np.concatenate([-below, [0.0], above, bulk]))


@lru_cache(maxsize=32)
def grid_for(prior: Prior, trials: int) -> LogitGrid:
    """The rule for up to `trials` readings, with room for T and for one further reading."""
    edges = _edges(prior, trials + 2)
    z = nodes_between(edges[:-1], edges[1:]).ravel()
    near = np.clip(z, -_STRAIGHT_TAIL, _STRAIGHT_TAIL)
    log_density = log_beta_kernel(expit(near), expit(-near), prior.alpha, prior.beta)
    log_density -= np.abs(z - near) * np.where(z < 0, prior.alpha, prior.beta)
    log_weights = np.log(np.outer(np.diff(edges) / 2, WEIGHTS)).ravel()
    return LogitGrid(edges, log_expit(z), log_expit(-z), log_density + log_weights)

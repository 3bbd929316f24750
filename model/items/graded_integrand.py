"""A log likelihood for cubature, summed over the patterns only as accurately as each node needs."""

import numpy as np

from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.cubature import AdaptiveCubature
from noisycoin.model.numerics.logs import log_add_exp

from .pattern_tree import PatternTree

_TOLERANCE = 1e-4
"""At the peak. It is a bound, and the errors themselves are some hundreds of times smaller."""
_PER_RULE_ERROR = 50.0
"""It may also be this many times the error of the rule that integrates the subregion."""
_INTERPOLATION_SHARE = 0.4
"""Of that tolerance, for an error that is estimated and not bounded."""
_MOST_BOXES = 100
"""Each box may use the whole tolerance, and a peak that is set too high would loosen all else."""


def graded_logs(
    tree: PatternTree,
    cubature: AdaptiveCubature,
    terms: Floats,
    log_prior: Floats,
    tops: Floats,
    integral: Ints,
) -> Floats:
    """The log posterior at these nodes, which come in whole subregions.

    `tops` has a lower bound on each integral's peak, and is raised here. A node may err more, the
    further it lies below that. A subregion starts from Jensen's lower bound, which takes every item
    to be the average one. What that misses is summed at every other node and interpolated, and is
    then summed wherever the interpolation will not do.
    """
    shape, items = (-1, *cubature.shape), tree.totals[2]
    integral = integral.reshape(shape)[:, 0, 0]
    least = (items * log_add_exp(*(tree.totals / items) @ terms) + log_prior).reshape(shape)
    is_even = ~(np.indices(cubature.shape) % 2).any(axis=0)
    logs, errors = least.copy(), np.zeros(least.shape)
    used = np.full(len(logs), np.inf)
    np.maximum.at(tops, integral, least.max(axis=(1, 2)))
    busy = np.arange(len(logs))
    while True:
        depths = (tops[integral[busy], None, None] - logs[busy]).clip(0)
        own = _TOLERANCE * np.exp(np.minimum(0.7 * depths, 50))
        own += _PER_RULE_ERROR * cubature.relative_errors(logs[busy])[:, None, None]
        allowed = np.minimum(own, 1 + depths / 10)
        # One tolerance serves a whole subregion, so that its integrand stays smooth.
        tolerances = allowed.min(axis=(1, 2))
        is_stale = used[busy] > 2 * tolerances
        is_rough = errors[busy] > _INTERPOLATION_SHARE * allowed
        wanted = np.where(is_stale[:, None, None], is_even, is_rough)
        if not wanted.any():
            return np.asarray(logs.ravel())
        stale = busy[is_stale]
        used[stale] = tolerances[is_stale]
        region, node = np.divmod(np.flatnonzero(wanted), is_even.size)
        some = busy[region] * is_even.size + node
        given = used[busy[region]]
        found = tree.log_likelihood(terms.take(some, axis=2), given) + log_prior[some]
        logs.ravel()[some], errors.ravel()[some] = found, 0
        np.maximum.at(tops, integral[busy[region]], found - _MOST_BOXES * given)
        missed, errors[stale] = cubature.filled_in((logs[stale] - least[stale])[:, ::2, ::2])
        logs[stale] = least[stale] + missed
        busy = busy[wanted.any(axis=(1, 2))]

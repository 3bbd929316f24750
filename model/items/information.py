"""What the curvature of the likelihood says about a `Consensus`.

Its parameters are the logit of the rate, and shifts in the logits of the raters' two error rates.
The busiest raters have their own shifts, and the rest share one pair.
"""

import math
from dataclasses import dataclass

import numpy as np

from noisycoin.model.blocks.prior import Prior
from noisycoin.model.numerics.arrays import Floats

from .dawid_skene import HYPER_SHAPES, Consensus, Stated

_GROUPS = 8
_RESOLUTION, _PER_RATER = 0.002, 0.02
"""The approximate fit can itself leave this much correlation in the residuals, and more in
proportion to the raters a reading."""


@dataclass(frozen=True)
class Information:
    rate_variance: float
    rater_variances: Floats
    """At [truth, rater]: the variance of the logit of that rater's accuracy."""
    typical_variances: Floats
    """For each truth, the same for a typical reading."""
    seen: float
    """The correlation that the readings show, which understates the true one."""
    seen_sd: float


def _correlation_scores(fit: Consensus) -> tuple[Floats, float, float]:
    """Each row's score for ρ at 0, and the weight and information that known truths would give.

    A rater takes part in proportion to their skill, so that a contrary one counts with the right
    sign, and one who guesses does not count.
    """
    votes = fit.votes
    sign = 2.0 * votes.value - 1
    skill = sign * (fit.chances[1] - fit.chances[0])
    skill /= votes.weights @ abs(skill) / votes.weights.sum() + 1e-9

    def over_pairs(values: Floats) -> Floats:
        return (votes.per_row(values) ** 2 - votes.per_row(values**2)) / 2

    scores = np.zeros(len(votes.items))
    for share, chance in zip((1 - fit.p_true, fit.p_true), fit.chances, strict=True):
        scores += share * over_pairs(skill * sign * np.sqrt((1 - chance) / chance))
    pairs, most = (float(votes.items @ over_pairs(abs(skill) ** power)) for power in (1, 2))
    return scores, pairs, most


def _products(residuals: Floats, weights: Floats) -> Floats:
    """The weighted sums of each two rows' products, in parts that stay in the cache."""
    parts = (slice(start, start + 4096) for start in range(0, len(weights), 4096))
    return np.asarray(sum((residuals[:, p] * weights[p]) @ residuals[:, p].T for p in parts))


def _prior_precision(fit: Consensus, stated: list[Stated], diagonal: Floats) -> Floats:
    """Where the raters' shared mean is learned, only its own prior resists a shift of them all."""
    precision, groups = np.diag(diagonal), len(diagonal) // 2
    for truth in np.flatnonzero([not each.shapes for each in stated]):
        own = slice(truth * groups, (truth + 1) * groups)
        worth = HYPER_SHAPES.sum() / fit.shared[truth].sum()
        precision[own, own] -= diagonal[own.start] / (groups + worth)
    return precision


def information(fit: Consensus, prior: Prior, stated: list[Stated]) -> Information:
    """The variances by Louis's (1982) identity, and the correlation by Neyman's C(α) score."""
    votes, p_true, rows = fit.votes, fit.p_true, len(fit.p_true)
    readings = votes.per_rater(1.0)
    groups = min(votes.raters, _GROUPS)
    rank = np.argsort(np.argsort(-readings, kind="stable"))
    group = np.minimum(rank, groups - 1)
    place = group[votes.rater] * rows + votes.row
    # Were the truths known, a shift's score would be its raters' ones less those expected.
    residuals = np.zeros((2 * groups + 1, rows))
    signs = (2 * votes.value - 1) * votes.count
    for truth, chance in enumerate(fit.chances):
        np.add.at(residuals[truth * groups :].ravel(), place, signs * (1 - chance))
    residuals[-1] = 1

    strength, ones = prior.strength + votes.items.sum(), prior.alpha + votes.items @ p_true
    rate = min(max(ones / strength, 1e-12), 1 - 1e-12)
    spreads = fit.shapes.prod(axis=1) / fit.shapes.sum(axis=1) ** 2
    counted = (fit.shapes.sum(axis=1) - fit.shared.sum(axis=1)[:, None]).clip(0) * spreads
    from_prior = (fit.shared.prod(axis=1) / fit.shared.sum(axis=1)).repeat(groups)
    from_prior = np.append(from_prior, prior.strength * rate * (1 - rate))
    from_data = [np.bincount(group, of_truth, groups) for of_truth in counted]
    complete = from_prior + np.append(from_data, votes.items.sum() * rate * (1 - rate))

    scale = np.append(np.repeat([-1.0, 1.0], groups), 1.0) / np.sqrt(complete)
    lost = _products(residuals, votes.items * p_true * (1 - p_true))
    lost *= np.outer(scale, scale)
    beforehand = _prior_precision(fit, stated, from_prior) / np.sqrt(np.outer(complete, complete))
    kept, axes = np.linalg.eigh(np.diag(1 - from_prior / complete) + beforehand - lost)
    # No direction is known less well than the prior knows it.
    kept = np.maximum(kept, (beforehand @ axes * axes).sum(axis=0))
    inflation = axes**2 @ (1 / kept)
    shares = np.bincount(group, readings, groups) / readings.sum()
    together = shares @ (axes / np.sqrt(complete)[:, None])[:-1].reshape(2, groups, -1)
    doubt = (p_true * (1 - p_true))[votes.row]
    own_lost = np.array([votes.per_rater(doubt * (1 - chance) ** 2) for chance in fit.chances])
    own_prior = (fit.shared.prod(axis=1) / fit.shared.sum(axis=1))[:, None]
    own = 1 / (own_prior + (counted - own_lost).clip(0))
    in_common = (inflation / complete)[:-1].reshape(2, groups)[:, group]

    residuals[:groups] *= 1 - p_true
    residuals[groups:-1] *= p_true
    residuals[-1] = p_true - rate
    scores, pairs, most = _correlation_scores(fit)
    seen, seen_sd = 0.0, math.inf
    if most > 1e-9:
        cross = residuals @ (votes.items * scores)
        products = _products(residuals, votes.items) + np.diag(from_prior)
        explained = np.linalg.lstsq(products, cross)[0] @ cross
        left = max(float(votes.items @ scores**2 - explained), 1e-12 * most)
        # The fitted rates absorb some of any correlation, and all of it with three readings.
        shown = min(left / most, 1.0)
        seen = float(votes.items @ scores) / pairs / shown
        resolution = _RESOLUTION + _PER_RATER * votes.raters / readings.sum()
        seen_sd = math.hypot(math.sqrt(left) / pairs, resolution) / shown
    rate_variance = inflation[-1] * rate * (1 - rate) / (strength + 1)
    variances = np.maximum(own, in_common), together**2 @ (1 / kept)
    return Information(float(rate_variance), *variances, float(seen), seen_sd)

"""Learning uncertain error rates from repeats, by nested adaptive quadrature.

At each of a few rates θ, the likelihood is integrated over c0 and c1. These are reached through
logit c = 2 sinh t, so that a short range of t covers the long tails of a small prior shape.
"""

import math
from collections.abc import Iterator

import numpy as np
from scipy.special import betainc, expit, log_expit

from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.cubature import SUBREGION_NODES, AdaptiveCubature, Span
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.numerics.logs import log_add_exp
from noisycoin.model.numerics.special import log_odds
from noisycoin.model.progress import Progress

from .interpolated_likelihood import interpolated_posterior
from .patterns import Patterns
from .result import Moments, PatternFit

_LEAST_CHANCE_OF_ORDER = 1e-3
_TERMS_AT_ONCE = 30_000
_DECIDED = 30.0
"""Past these log odds, the other term adds under 1e-13 to an item's log likelihood."""
_USUAL_NODES = 300_000


def _chance_of_order(noise: Noise) -> float:
    """The prior probability that c1 > c0, which is that the two error rates add up to under 1."""
    rates = (noise.false_positive, noise.false_negative)
    wide, *narrow = sorted(
        (rate.shapes for rate in rates if isinstance(rate, UncertainRate)),
        key=lambda shapes: -beta_distribution(shapes.alpha, shapes.beta).sd,
    )
    if narrow:
        z, masses = beta_distribution(narrow[0].alpha, narrow[0].beta).quadrature()
        return float(masses @ betainc(wide.alpha, wide.beta, expit(-z)))
    known = next(rate for rate in rates if not isinstance(rate, UncertainRate))
    return float(betainc(wide.alpha, wide.beta, 1 - known))


class _RateAxis:
    """c0 or c1, as a function of t. `sign` is 1 if it is the error rate, and −1 if 1 minus it."""

    def __init__(self, rate: float | UncertainRate, sign: int) -> None:
        self.is_known = not isinstance(rate, UncertainRate)
        if isinstance(rate, UncertainRate):
            self._shapes = np.array([rate.shapes.alpha, rate.shapes.beta])[::sign]
            half_range = math.asinh((25 + 25 / min(self._shapes.min(), 1)) / 2)
            self.span = (-half_range, half_range)
        else:
            place = math.asinh(min(max(sign * log_odds(rate), -1e100), 1e100) / 2)
            self.span = (place, place)

    @staticmethod
    def log_chances(t: Floats) -> Floats:
        """log c and log(1 − c), a row for each t."""
        logit = 2 * np.sinh(t)
        shared = np.log1p(np.exp(-abs(logit)))
        return np.stack([np.minimum(logit, 0) - shared, np.minimum(-logit, 0) - shared], axis=1)

    def log_prior(self, t: Floats, log_chances: Floats) -> Floats | float:
        return 0.0 if self.is_known else log_chances @ self._shapes + np.log(np.cosh(t))


def _ordered_spans(lower: _RateAxis, upper: _RateAxis) -> tuple[Span, Span]:
    if lower.is_known:
        return lower.span, (max(lower.span[0], upper.span[0]), upper.span[1])
    if upper.is_known:
        return (lower.span[0], min(lower.span[1], upper.span[1])), upper.span
    both = min(lower.span, upper.span)
    return both, both


class _JointPosterior:
    """The posterior of θ, c0 and c1, with c1 > c0."""

    def __init__(
        self, lower: _RateAxis, upper: _RateAxis, patterns: Patterns, progress: Progress
    ) -> None:
        self._axes = lower, upper
        self._counts = np.array([patterns.ones, patterns.zeros, np.ones(len(patterns.items))])
        self._items = patterns.items.astype(float)
        self._progress = progress
        self._nodes_done = 0
        self._z = np.empty(0)
        is_plane = not (lower.is_known or upper.is_known)
        self._integrals = AdaptiveCubature(
            self._log_integrand, _ordered_spans(lower, upper), is_plane
        )

    def _batches(
        self, integral: Ints, chances: list[Floats]
    ) -> Iterator[tuple[slice, Floats, Floats]]:
        """A row a node. Times `_counts`, they give each pattern's log((1 − θ) L0) and log(θ L1)."""
        zero = np.column_stack([chances[0], log_expit(-self._z)[integral]])
        one = np.column_stack([chances[1], log_expit(self._z)[integral]])
        step = SUBREGION_NODES * (1 + _TERMS_AT_ONCE // (SUBREGION_NODES * len(self._items)))
        for start in range(0, len(integral), step):
            rows = slice(start, start + step)
            self._nodes_done += len(integral[rows])
            # The total is not known beforehand, so the bar slows as it fills.
            self._progress(self._nodes_done / (self._nodes_done + _USUAL_NODES))
            yield rows, zero[rows], one[rows]

    def _blocks(self, patterns: Ints, nodes: int) -> Iterator[tuple[Ints, Floats]]:
        """The patterns and their counts, few enough at a time to stay in the cache."""
        step = 1 + 2 * _TERMS_AT_ONCE // nodes
        for start in range(0, len(patterns), step):
            block = patterns[start : start + step]
            yield block, self._counts[:, block]

    def _log_products(self, zero: Floats, one: Floats) -> Floats:
        """A pattern that is decided at all these nodes adds only a linear term, which is cheap."""
        leads = one - zero
        is_one = leads.min(axis=0) @ self._counts > _DECIDED
        is_zero = leads.max(axis=0) @ self._counts < -_DECIDED
        logs: Floats = one @ (self._counts @ (self._items * is_one))
        logs += zero @ (self._counts @ (self._items * is_zero))
        for block, counts in self._blocks(np.flatnonzero(~(is_one | is_zero)), len(leads)):
            logs += log_add_exp(zero @ counts, one @ counts) @ self._items[block]
        return logs

    def _log_integrand(self, integral: Ints, x: Floats, y: Floats) -> Floats:
        chances = [_RateAxis.log_chances(x), _RateAxis.log_chances(y)]
        logs = np.zeros(len(integral))
        for axis, t, log_chances in zip(self._axes, (x, y), chances, strict=True):
            logs += axis.log_prior(t, log_chances)
        for rows, zero, one in self._batches(integral, chances):
            logs[rows] += self._log_products(zero, one)
        return logs

    def log_likelihood(self, z: Floats) -> Floats:
        """The log likelihood of θ at these logits, with the error rates integrated out."""
        self._z = np.append(self._z, z)
        return self._integrals.add(len(z))

    def means(self, shares: Floats) -> tuple[Floats, list[Moments]]:
        """Each pattern's log odds, and c0 and c1, given the weight of each θ."""
        as_one, as_zero = np.zeros((2, len(self._items)))
        moments, origin = np.zeros((3, 2)), None
        for integral, x, y, weights in self._integrals.weighted_nodes(shares):
            chances = [_RateAxis.log_chances(x), _RateAxis.log_chances(y)]
            for rows, zero, one in self._batches(integral, chances):
                for block, counts in self._blocks(np.arange(len(self._items)), len(one)):
                    odds = np.exp((one @ counts - zero @ counts).clip(-300, 300))
                    chance_of_zero = 1 / (1 + odds)
                    as_zero[block] += weights[rows] @ chance_of_zero
                    as_one[block] += weights[rows] @ (odds * chance_of_zero)
            rates = np.exp([chances[0][:, 0], chances[1][:, 0]])
            # Measured from one of the nodes, so that a needle's variance does not cancel.
            origin = rates[:, abs(weights).argmax()] if origin is None else origin
            moments += (rates - origin[:, None]) ** np.arange(3)[:, None, None] @ weights
        shift, square = moments[1:] / moments[0]
        spreads = np.sqrt(np.maximum(square - shift**2, 0))
        estimates = list(map(Moments, (origin + shift).clip(0, 1).tolist(), spreads.tolist()))
        return np.log(as_one.clip(1e-130)) - np.log(as_zero.clip(1e-130)), estimates


def fit_learned(prior: Prior, noise: Noise, patterns: Patterns, progress: Progress) -> PatternFit:
    """Fits the rate, the items and the uncertain error rates together.

    The labels could otherwise swap, so it imposes c1 > c0, or c1 < c0 where the priors all but rule
    the usual order out.
    """
    is_inverted = _chance_of_order(noise) < _LEAST_CHANCE_OF_ORDER
    # An inverted channel is an ordinary one with its ones and zeros exchanged.
    sign = -1 if is_inverted else 1
    read = Patterns(patterns.readings, patterns.zeros, patterns.items) if is_inverted else patterns
    axes = _RateAxis(noise.false_positive, sign), _RateAxis(noise.false_negative, -sign)
    joint = _JointPosterior(*axes, read, progress)
    rate, shares = interpolated_posterior(prior, joint.log_likelihood)
    logits, estimates = joint.means(shares)
    given = Channel.of(noise)
    c0, c1 = (
        Moments(known, 0.0) if axis.is_known else found.complement() if is_inverted else found
        for axis, known, found in zip(axes, (given.c0, given.c1), estimates, strict=True)
    )
    return PatternFit(patterns, rate, logits, (c0, c1))

"""Learning uncertain error rates from repeats, by nested adaptive quadrature.

At each of a few rates θ, the likelihood is integrated over c0 and c1. It is summed over the
patterns only as accurately as each node of the integral needs.
"""

import numpy as np
from scipy.special import log_expit

from noisycoin.model.blocks.noise import Noise
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.cubature import AdaptiveCubature
from noisycoin.model.progress import Progress

from .error_axes import ErrorAxes, chance_of_order
from .graded_integrand import graded_logs
from .interpolated_likelihood import interpolated_posterior
from .pattern_tree import FEW_PATTERNS, PatternTree
from .patterns import Patterns
from .result import Moments, PatternFit

_LEAST_CHANCE_OF_ORDER = 1e-3
_USUAL_NODES = 300_000
_CHANCE_TOLERANCE = 1e-7
_LIGHT_NODE = 1e-4
"""A node with less weight than this may err more, in proportion."""


class _JointPosterior:
    """The posterior of θ, c0 and c1, with c1 > c0."""

    def __init__(self, axes: ErrorAxes, patterns: Patterns, progress: Progress) -> None:
        self._axes, self._progress, self._nodes_done = axes, progress, 0
        self._size = len(patterns.items)
        counts = np.array([patterns.ones, patterns.zeros, np.ones(self._size)])
        self._tree = PatternTree(counts, patterns.items.astype(float))
        self._z, self._tops = np.empty(0), np.empty(0)
        self._integrals = AdaptiveCubature(self._log_integrand, axes.spans, axes.above_diagonal)

    def _advance(self, nodes: int) -> None:
        """The total is not known beforehand, so the bar slows as it fills."""
        self._nodes_done += nodes
        self._progress(self._nodes_done / (self._nodes_done + _USUAL_NODES))

    def _terms(self, integral: Ints, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """The nodes as a `PatternTree` takes them, and their log prior densities."""
        chances, log_prior = self._axes.at(x, y, self._z[integral] > 0)
        terms = np.empty((2, 3, len(x)))
        terms[0, :2], terms[1, :2] = chances[0].T, chances[1].T
        terms[:, 2] = log_expit([-self._z, self._z]).take(integral, axis=1)
        return terms, log_prior

    def _log_integrand(self, integral: Ints, x: Floats, y: Floats) -> Floats:
        self._advance(len(x))
        terms, log_prior = self._terms(integral, x, y)
        if self._size <= FEW_PATTERNS:
            return self._tree.exact_log_likelihood(*terms) + log_prior
        return graded_logs(self._tree, self._integrals, terms, log_prior, self._tops, integral)

    def log_likelihood(self, z: Floats) -> Floats:
        """The log likelihood of θ at these logits, with the error rates integrated out."""
        self._z = np.append(self._z, z)
        self._tops = np.append(self._tops, np.full(len(z), -np.inf))
        return self._integrals.add(len(z))

    def means(self, shares: Floats) -> tuple[Floats, list[Moments]]:
        """Each pattern's log odds, and c0 and c1, given the weight of each θ."""
        sums, moments, origin = np.zeros((2, self._size)), np.zeros((3, 2)), None
        for integral, x, y, weights in self._integrals.weighted_nodes(shares):
            self._advance(0)
            zero, one = self._terms(integral, x, y)[0]
            tolerances = _CHANCE_TOLERANCE * np.maximum(_LIGHT_NODE / abs(weights), 1)
            sums += self._tree.chances(one - zero, weights, tolerances)
            rates = np.exp([zero[0], one[0]])
            # Measured from one of the nodes, so that a needle's variance does not cancel.
            origin = rates[:, abs(weights).argmax()] if origin is None else origin
            offsets = rates - origin[:, None]
            moments += np.array([np.ones_like(offsets), offsets, offsets**2]) @ weights
        shift, square = moments[1:] / moments[0]
        spreads = np.sqrt(np.maximum(square - shift**2, 0))
        estimates = list(map(Moments, (origin + shift).clip(0, 1).tolist(), spreads.tolist()))
        return np.diff(np.log(sums.clip(1e-130)), axis=0)[0], estimates


def fit_learned(prior: Prior, noise: Noise, patterns: Patterns, progress: Progress) -> PatternFit:
    """Fits the rate, the items and the uncertain error rates together.

    The labels could otherwise swap, so it imposes c1 > c0, or c1 < c0 where the priors all but rule
    the usual order out.
    """
    is_inverted = chance_of_order(noise) < _LEAST_CHANCE_OF_ORDER
    # An inverted channel is an ordinary one with its ones and zeros exchanged.
    sign = -1 if is_inverted else 1
    read = Patterns(patterns.readings, patterns.zeros, patterns.items) if is_inverted else patterns
    axes = ErrorAxes(noise, sign)
    joint = _JointPosterior(axes, read, progress)
    rate, shares = interpolated_posterior(prior, joint.log_likelihood)
    logits, estimates = joint.means(shares)
    given = Channel.of(noise)
    c0, c1 = (
        Moments(known, 0.0) if is_known else found.complement() if is_inverted else found
        for is_known, known, found in zip(
            axes.are_known, (given.c0, given.c1), estimates, strict=True
        )
    )
    return PatternFit(patterns, rate, logits, (c0, c1))

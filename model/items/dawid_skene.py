"""Each rater's own sensitivity and specificity, as if an item's errors were independent.

The model is Dawid and Skene's (1979), with the raters' rates drawn from a shared beta. The fit is
collapsed variational Bayes of order zero: a reading is weighed by its rater's record on all the
other items, so that no reading vouches for itself.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import digamma, expit

from noisycoin.model.blocks.prior import Prior
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.progress import Progress

_TOLERANCE = 2e-5
_WORK = 4e7
"""Readings times sweeps. Past this the fit stops, so that its time is bounded."""
_FEWEST_SWEEPS, _MOST_SWEEPS = 30, 1000
_LONGEST_LEAP = 30.0
_LONG_RUN = 6
"""With this many votes a row, summing runs is faster than counting into bins."""
_NUDGE = 1e-5
"""Of a shape, for a derivative by differences. SciPy's trigamma is slow."""
# Each shape of a shared beta has a gamma prior. The beta's mean is then Beta(2, 1), which says
# only that raters tend to beat chance, and its strength is about 6 until many raters agree.
HYPER_SHAPES, _HYPER_RATE = np.array([2.0, 1.0]), 0.5


@dataclass(frozen=True)
class Stated:
    """What is known beforehand of how often each rater reads one of the truths rightly."""

    shapes: tuple[float, float] | None = None
    """A beta's pseudo-counts of right and of wrong readings. Without them, they are learned."""
    low: float = 0.0
    high: float = 1.0


@dataclass(frozen=True, eq=False)
class Votes:
    """Rater `rater[k]` gave row `row[k]` the reading `value[k]`, `count[k]` times.

    A row stands for `items` items that were read alike. Votes are in the order of their rows.
    """

    row: Ints
    rater: Ints
    value: Ints
    count: Floats
    looks: Floats
    """How many readings, of either value, that rater gave that row."""
    items: Floats
    gold: Floats
    """Each row's truth, or NaN."""
    raters: int

    @cached_property
    def readings(self) -> Floats:
        """Of each row."""
        return self.per_row(1.0)

    @cached_property
    def weights(self) -> Floats:
        """How many readings each vote stands for."""
        return self.count * self.items[self.row]

    @cached_property
    def _runs(self) -> tuple[Ints, Ints]:
        """The rows that have votes, and where those start."""
        starts = np.flatnonzero(np.diff(self.row, prepend=-1))
        return self.row[starts], starts

    def per_row(self, values: Floats | float) -> Floats:
        """The sum of a value over each row's readings."""
        if len(self.row) < _LONG_RUN * len(self.items):
            return np.bincount(self.row, values * self.count, len(self.items)).astype(float)
        sums, (rows, starts) = np.zeros(len(self.items)), self._runs
        sums[rows] = np.add.reduceat(values * self.count, starts)
        return sums

    def per_rater(self, values: Floats | float) -> Floats:
        """The sum of a value over each rater's readings."""
        return np.bincount(self.rater, values * self.weights, self.raters).astype(float, copy=False)


@dataclass(frozen=True, eq=False)
class Consensus:
    """The fit with independent errors."""

    votes: Votes
    p_true: Floats
    """Of each row. Gold rows have their truth."""
    prior_log_odds: Floats
    """What the other items say of each row."""
    chances: Floats
    """At [truth, vote]: the chance of that reading from that rater, judged on the other items."""
    shapes: Floats
    """At [truth, reading, rater]: the rater's expected counts, with the prior's added."""
    shared: Floats
    """At [truth, reading]: the prior's part of those."""

    evidence: Floats
    """Each row's log likelihood ratio."""

    def state(self, p_true: Floats) -> Floats:
        """These chances of the rows, with the shared betas, as a start for more sweeps."""
        accuracy = np.log([self.shared[0], self.shared[1, ::-1]])
        return np.append(p_true, accuracy)


def _improved(shapes: Floats, counts: Floats, gently: bool) -> Floats:
    """A step towards the likeliest shared beta, for right and wrong `counts`.

    It is Newton's, in the logs. `gently`, or where the density is not concave, it is Minka's
    (2000), which is shorter.
    """
    starts = np.array([*shapes, shapes.sum()]) * [[1], [1 + _NUDGE]]
    sums = digamma(np.vstack([counts, counts[0] + counts[1]]) + starts[..., None])
    gains, nudged = (sums - digamma(starts)[..., None]).sum(axis=2)
    bends, cost = (nudged - gains) / (starts[0] * _NUDGE), gains[2] + _HYPER_RATE
    slope = shapes * (gains[:2] - cost) + HYPER_SHAPES
    first, second = HYPER_SHAPES + shapes**2 * (bends[2] - bends[:2])
    cross = shapes[0] * shapes[1] * bends[2]
    if gently or first <= 0 or (determinant := first * second - cross**2) <= 0:
        return np.asarray(shapes + slope / cost)
    step = np.array([[second, -cross], [-cross, first]]) @ slope / determinant
    return np.asarray(shapes * np.exp(step / max(abs(step).max(), 1)))


class Sweeps:
    """The fixed-point map. A state is each row's P(true), then the logs of the shared shapes."""

    def __init__(self, votes: Votes, prior: Prior, stated: list[Stated]) -> None:
        self._votes, self._prior, self._stated = votes, prior, stated
        self._cell = votes.value * votes.raters + votes.rater
        self._totals = np.bincount(self._cell, votes.weights, 2 * votes.raters).reshape(2, -1)
        self._is_open = np.isnan(votes.gold)

    def __call__(self, state: Floats, *, gently: bool = False) -> tuple[Floats, Consensus]:
        votes, prior = self._votes, self._prior
        p_true = np.where(self._is_open, state[:-4].clip(0, 1), votes.gold)
        accuracy = np.exp(state[-4:]).reshape(2, 2)
        of_vote = p_true.take(votes.row)
        ones = np.bincount(self._cell, of_vote * votes.weights, 2 * votes.raters).reshape(2, -1)
        counts = np.array([(self._totals - ones).clip(0), ones])
        for truth, stated in enumerate(self._stated):
            right_first = counts[truth, :: -1 if truth else 1]
            accuracy[truth] = stated.shapes or _improved(accuracy[truth], right_first, gently)
        shared = np.array([accuracy[0], accuracy[1, ::-1]])
        shapes = counts + shared[..., None]
        chances = np.empty((2, len(of_vote)))
        for truth, own in enumerate((1 - of_vote, of_vote)):
            same = shapes[truth].take(self._cell) - own * votes.count
            every = shapes[truth].sum(axis=0).take(votes.rater) - own * votes.looks
            np.divide(same, every, out=chances[truth])
            low, high = self._stated[truth].low, self._stated[truth].high
            if high - low < 1:
                right, wrong = (
                    chances[truth].clip(low, high),
                    chances[truth].clip(1 - high, 1 - low),
                )
                chances[truth] = np.where(votes.value == truth, right, wrong)
        chances.clip(1e-12, 1 - 1e-12, out=chances)
        others = [(votes.items @ p - p).clip(0) for p in (p_true, 1 - p_true)]
        base = np.log((prior.alpha + others[0]) / (prior.beta + others[1]))
        evidence = votes.per_row(np.log(chances[1] / chances[0]))
        p_true = np.where(self._is_open, expit(base + evidence), votes.gold)
        fit = Consensus(votes, p_true, base, chances, shapes, shared, evidence)
        return np.append(p_true, np.log(accuracy)), fit


def fit_consensus(
    votes: Votes,
    prior: Prior,
    stated: list[Stated],
    progress: Progress,
    near: Consensus | None = None,
) -> Consensus:
    """Fits the rows and the raters, starting from the vote, or briefly from a fit that is `near`.

    `stated` holds every rater's prior for the specificity and for the sensitivity. Slow drifts
    are extrapolated by SQUAREM (Varadhan and Roland 2008).
    """
    sweep = Sweeps(votes, prior, stated)
    if near:
        state = near.state(expit(near.prior_log_odds + near.evidence))
    else:
        starts = np.array([each.shapes or HYPER_SHAPES / _HYPER_RATE for each in stated])
        share = (votes.per_row(votes.value.astype(float)) + 0.25) / (votes.readings + 0.5)
        is_contrary = (starts[:, 0] / starts.sum(axis=1)).sum() < 1
        state = np.append(1 - share if is_contrary else share, np.log(starts))
    scale = np.append(votes.items, np.ones(4))
    rounds = int(np.clip(_WORK / (len(votes.row) + 1), _FEWEST_SWEEPS, _MOST_SWEEPS))
    rounds //= 30 if near else 3
    for done in range(rounds):
        progress(done / rounds)
        once = sweep(state)[0]
        twice, fit = sweep(once)
        if abs(twice - once).max() < _TOLERANCE:
            break
        step, bend = once - state, twice - 2 * once + state
        leap = float(np.sqrt((scale @ step**2) / (scale @ bend**2 + 1e-200)))
        leap = min(max(leap, 1.0), 1.5**done, _LONGEST_LEAP)
        guess = state + 2 * leap * step + leap**2 * bend
        guess[-4:] = guess[-4:].clip(twice[-4:] - 1, twice[-4:] + 1)
        state, fit = sweep(guess)
    return fit

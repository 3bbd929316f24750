"""φ's posterior after infinitely many readings, which fix the share p of ones and nothing else.

The 2 × 2 table of true bits against readings then has margins φ and p. Its density is a product
of powers of its four cells, to be integrated over the one cell that is still free. Cells are kept
as logs, since a small shape puts mass closer to an edge than a float can tell.
"""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np
from scipy.special import log_expit

from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.logs import log_add_exp, log_sum_exp
from noisycoin.model.numerics.special import sigmoid
from noisycoin.model.progress import Progress

_HALF_RANGE = 14.0
_ROUNDS = 6
_LEAST_SHARE = 1e-12


def _place_nodes(
    log_density: Callable[[Floats], Floats], rows: int, per_round: int
) -> tuple[Floats, Floats]:
    """Adaptive nodes for each row: logits that are densest near its mass, and the log density."""
    places = np.tile(np.linspace(-_HALF_RANGE, _HALF_RANGE, 2 * per_round), (rows, 1))
    logs = log_density(np.sinh(places))
    row = np.arange(rows)[:, None]
    for turn in range(_ROUNDS):
        heights = logs + np.abs(places)
        higher = np.maximum(heights[:, 1:], heights[:, :-1])
        higher -= higher.max(axis=1, keepdims=True)
        # A tempered density keeps nodes in the tails, and beside a narrow peak.
        demand = (places[:, 1:] - places[:, :-1]) * np.exp(np.maximum(higher / 4, -460))
        cumulative = np.zeros(places.shape)
        demand.cumsum(axis=1, out=cumulative[:, 1:])
        levels = (np.arange(per_round) + (0.5 + 0.382 * turn) % 1) / per_round
        new = np.interp(
            levels + 2 * row, (cumulative / cumulative[:, -1:] + 2 * row).ravel(), places.ravel()
        )
        places = np.concatenate([places, new], axis=1)
        logs = np.concatenate([logs, log_density(np.sinh(new))], axis=1)
        order = places.argsort(axis=1, kind="stable") + row * places.shape[1]
        places, logs = places.take(order), logs.take(order)
    return np.sinh(places), logs


def _log_masses(logits: Floats, logs: Floats) -> Floats:
    """Between nodes the log density is taken as straight, as it is in a small shape's long tail."""
    drop = np.maximum(np.abs(np.diff(logs)), 1e-9)
    widths = np.maximum(np.diff(logits), 1e-300) * -np.expm1(-drop) / drop
    return np.asarray(np.maximum(logs[..., 1:], logs[..., :-1]) + np.log(widths))


def _logit_at(share: float, logits: Floats, logs: Floats) -> float:
    """The place in one cell with this share of the cell's mass below it."""
    rise = float(logs[1] - logs[0])
    if rise > 1e-9:
        return -_logit_at(1 - share, -logits[::-1], logs[::-1])
    if rise < -1e-9:
        share = math.log1p(min(share, 1 - 1e-16) * math.expm1(rise)) / rise
    return float(logits[0] + share * (logits[1] - logits[0]))


def _log(value: float) -> float:
    return math.log(value) if value > 0 else -math.inf


def _log_cell(least: Floats, excess: Floats) -> Floats:
    """The log of a table's cell, from the logs of its least value, often 0, and its excess."""
    return excess if least.max() == -np.inf else log_add_exp(least, excess)


class _Segment:
    """Values of φ between two kinks of its density, as logits of their position between them."""

    def __init__(self, low: float, high: float, logits: Floats) -> None:
        self._low, self._high = low, high
        self._above_low = math.log(high - low) + log_expit(logits)
        self._below_high = math.log(high - low) + log_expit(-logits)
        self.log_jacobian = self._above_low + self._below_high - math.log(high - low)

    def log_past(self, cut: float) -> Floats:
        """log(φ − cut), or −∞ where φ is below the cut."""
        if cut > self._low:
            return np.full_like(self._above_low, -np.inf)
        return np.logaddexp(_log(self._low - cut), self._above_low)

    def log_short_of(self, cut: float) -> Floats:
        if cut < self._high:
            return np.full_like(self._above_low, -np.inf)
        return np.logaddexp(_log(cut - self._high), self._below_high)


def _both_uncertain(
    false_positive: Prior, false_negative: Prior, p: float, phi: _Segment
) -> Floats:
    least = [phi.log_past(1 - p), phi.log_short_of(1 - p), phi.log_short_of(p), phi.log_past(p)]
    true_ones, true_zeros, false_ones, false_zeros = (cell.reshape(-1, 1) for cell in least)
    log_phi, log_rest = phi.log_past(0), phi.log_short_of(1)
    room = np.minimum(np.minimum(log_phi, log_rest), math.log(min(p, 1 - p))).reshape(-1, 1)

    def log_density(logits: Floats) -> Floats:
        middle = room - log_add_exp(np.zeros(1), -np.abs(logits))
        right, wrong = middle + np.minimum(logits, 0), middle - np.maximum(logits, 0)
        return np.asarray(
            (false_negative.beta - 1) * _log_cell(true_ones, right)
            + (false_positive.beta - 1) * _log_cell(true_zeros, right)
            + (false_positive.alpha - 1) * _log_cell(false_ones, wrong)
            + (false_negative.alpha - 1) * _log_cell(false_zeros, wrong)
            + (right + wrong - room)
        )

    total = log_sum_exp(_log_masses(*_place_nodes(log_density, len(room), 12)), axis=1)
    return np.asarray(
        total + (1 - false_negative.strength) * log_phi + (1 - false_positive.strength) * log_rest
    )


def _one_uncertain(c0: float, false_negative: Prior, p: float, phi: _Segment) -> Floats:
    def log_cell(share: float, chance: float) -> Floats | float:
        if chance < 1e-200:  # Nothing beside the share, and dividing by it could overflow.
            return math.log(share)
        return math.log(chance) + phi.log_past(1 - share / chance)

    cells = (false_negative.beta - 1) * log_cell(p, c0) + (false_negative.alpha - 1) * log_cell(
        1 - p, 1 - c0
    )
    return np.asarray(cells + (1 - false_negative.strength) * phi.log_past(0))


def limiting_width(prior: Prior, noise: Noise, p: float, mass: float, progress: Progress) -> float:
    """The width of φ's equal-tailed interval as N grows without limit, to about three figures.

    `p` is the share of ones, and `mass` the interval's probability. The width stays above 0 because
    the readings alone cannot separate φ from uncertain error rates.
    """
    false_positive, false_negative = noise.false_positive, noise.false_negative
    if not isinstance(false_negative, UncertainRate):
        if not isinstance(false_positive, UncertainRate):
            return 0.0
        return limiting_width(
            Prior(prior.beta, prior.alpha),
            Noise(false_negative, false_positive),
            1 - p,
            mass,
            progress,
        )
    p = min(max(p, _LEAST_SHARE), 1 - _LEAST_SHARE)
    if isinstance(false_positive, UncertainRate):
        cuts = sorted({0.0, p, 1 - p, 1.0})
    else:
        # φ must leave room for the readings that the true zeros do not give.
        rooms = [
            1 - share / chance
            for share, chance in ((p, false_positive), (1 - p, 1 - false_positive))
            if chance
        ]
        cuts = [max(*rooms, 0.0), 1.0]
    segments = []
    for index, (low, high) in enumerate(pairwise(cuts)):

        def log_density(logits: Floats, low: float = low, high: float = high) -> Floats:
            phi = _Segment(low, high, logits[0])
            if isinstance(false_positive, UncertainRate):
                logs = _both_uncertain(false_positive.shapes, false_negative.shapes, p, phi)
            else:
                logs = _one_uncertain(false_positive, false_negative.shapes, p, phi)
            logs += (prior.alpha - 1) * phi.log_past(0) + (prior.beta - 1) * phi.log_short_of(1)
            return np.asarray(logs + phi.log_jacobian)[None]

        progress(index / len(cuts))
        segments.append(np.concatenate(_place_nodes(log_density, 1, 24)))
    log_masses = np.array([_log_masses(*nodes) for nodes in segments])
    masses = np.exp(log_masses - log_masses.max()).ravel()
    below = np.cumsum(masses)

    def quantile(level: float) -> tuple[float, float]:
        """Its distances from 0 and from 1, since only the smaller keeps its digits."""
        found = int(below.searchsorted(level * below[-1]))
        index, cell = divmod(found, log_masses.shape[1])
        share = 1 - (below[found] - level * below[-1]) / masses[found]
        logit = _logit_at(float(share), *segments[index][:, cell : cell + 2])
        low, high = cuts[index : index + 2]
        return low + (high - low) * sigmoid(logit), 1 - high + (high - low) * sigmoid(-logit)

    lower, upper = quantile((1 - mass) / 2), quantile((1 + mass) / 2)
    return upper[0] - lower[0] if lower[0] < 0.5 else lower[1] - upper[1]

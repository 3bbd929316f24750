"""The two axes over which uncertain error rates are integrated, with c1 > c0.

A rate is reached through logit c = 2 sinh t, so that a short range of t covers the long tails of a
small prior shape.
"""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.denoising.uncertain.marginals import rate_prior
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.cubature import Span
from noisycoin.model.numerics.logs import log_of
from noisycoin.model.numerics.special import log_odds


def chance_of_order(noise: Noise) -> float:
    """The prior probability that c1 > c0, which is that the two error rates add up to under 1."""
    rates = noise.rates
    priors = (rate_prior(rate) for rate in rates if isinstance(rate, UncertainRate))
    wide, *narrow = sorted(priors, key=lambda prior: -prior.sd)
    if narrow:
        z, masses = narrow[0].quadrature()
        return float(masses @ wide.cdf(expit(-z)))
    return wide.cdf(1 - next(rate for rate in rates if not isinstance(rate, UncertainRate)))


def _log_shares(t: Floats) -> Floats:
    """log s and log(1 − s), where logit s = 2 sinh t. A row for each t."""
    logit = 2 * np.sinh(t)
    shared = np.log1p(np.exp(-abs(logit)))
    return np.stack([np.minimum(logit, 0) - shared, np.minimum(-logit, 0) - shared], axis=1)


class _Axis:
    """c0 or c1. `sign` is 1 if it is the error rate, and −1 if it is 1 minus that."""

    def __init__(self, rate: float | UncertainRate, sign: int) -> None:
        self.is_known = not isinstance(rate, UncertainRate)
        if isinstance(rate, UncertainRate):
            self._shapes = np.array([rate.alpha, rate.beta])[::sign]
            self._controls = np.array([rate.tested - rate.correct, rate.correct])[::sign]
            shapes = self._shapes + self._controls * (not rate.is_stretched)
            half_range = math.asinh((25 + 25 / min(shapes.min(), 1)) / 2)
            self.span, ends = (-half_range, half_range), (rate.low, rate.high)
        else:
            place = math.asinh(min(max(sign * log_odds(rate), -1e100), 1e100) / 2)
            self.span, ends = (place, place), (rate, rate)
        self.low, self.high = ends if sign > 0 else (1 - ends[1], 1 - ends[0])

    def plain(self, t: Floats) -> tuple[Floats, Floats | float]:
        """log c and log(1 − c), and the log prior density of t."""
        logs = _log_shares(t)
        if self.is_known:
            return logs, 0.0
        return logs, logs @ (self._shapes + self._controls) + np.log(np.cosh(t))

    def within(self, t: Floats, low: Floats, high: Floats) -> tuple[Floats, Floats | float]:
        """As `plain`, where t covers only this part of the prior's range."""
        if self.is_known:
            return self.plain(t)
        shares, width = _log_shares(t), np.log(np.maximum(high - low, 1e-300))
        parts = shares + width[:, None]
        logs = np.logaddexp(parts, log_of(np.column_stack([low, 1 - high])))
        inside = np.logaddexp(parts, log_of(np.column_stack([low - self.low, self.high - high])))
        log_prior = inside @ (self._shapes - 1) + logs @ self._controls
        return logs, log_prior + width + shares.sum(axis=1) + np.log(np.cosh(t))


class ErrorAxes:
    """With a `sign` of −1, they are those of the channel whose ones and zeros are exchanged."""

    def __init__(self, noise: Noise, sign: int) -> None:
        lower, upper = _Axis(noise.false_positive, sign), _Axis(noise.false_negative, -sign)
        self._axes, self._is_stretched = (lower, upper), noise.is_stretched
        self.are_known = lower.is_known, upper.is_known
        self.above_diagonal = not (any(self.are_known) or noise.is_stretched)
        self.spans: tuple[Span, Span] = lower.span, upper.span
        if self.above_diagonal:
            self.spans = min(self.spans), min(self.spans)
        elif lower.is_known and not noise.is_stretched:
            self.spans = lower.span, (max(lower.span[0], upper.span[0]), upper.span[1])
        elif not noise.is_stretched:
            self.spans = (lower.span[0], min(lower.span[1], upper.span[1])), upper.span

    def at(
        self, x: Floats, y: Floats, is_mostly_one: NDArray[np.bool_]
    ) -> tuple[list[Floats], Floats]:
        """log c and log(1 − c) for both rates, and the log prior density of x and y."""
        lower, upper = self._axes
        if self._is_stretched:
            # Ranges differ, so the order is no diagonal: one rate covers what the other leaves.
            # The commoner kind's rate goes first. It is pinned, and its ridge then follows an axis.
            low, high = max(lower.low, upper.low), min(lower.high, upper.high)
            c0 = lower.low + (high - lower.low) * expit(2 * np.sinh(x))
            c1 = low + (upper.high - low) * expit(2 * np.sinh(y))
            floor = np.where(is_mostly_one, low, c0.clip(upper.low, upper.high))
            ceiling = np.where(is_mostly_one, c1.clip(lower.low, lower.high), high)
            first = lower.within(x, np.full(len(x), lower.low), ceiling)
            second = upper.within(y, floor, np.full(len(y), upper.high))
        else:
            first, second = lower.plain(x), upper.plain(y)
        return [first[0], second[0]], np.asarray(first[1] + second[1])

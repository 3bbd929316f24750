"""A Gauss–Jacobi rule for one error rate, on a window that holds its mass."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from noisycoin.model.blocks.noise import UncertainRate
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.deviance import likelihood_window
from noisycoin.model.numerics.jacobi import (
    NEGLIGIBLE_LOG,
    TIGHT,
    narrowed,
    nodes_in,
    snapped,
)

SEARCH_ORDER = 14


@dataclass(frozen=True)
class RateAxis:
    """Nodes for one error rate. `window` is on the scale that runs from 0 to 1 over its range."""

    stated: float | UncertainRate
    order: int = SEARCH_ORDER
    window: tuple[float, float] = (0.0, 1.0)
    cuts: tuple[float, ...] = ()
    """Rates at which the rule is split, so that nodes crowd round them."""

    @cached_property
    def nodes(self) -> Floats:
        """Rows: the place in the range, the rate, 1 − the rate, the log weight, the log prior."""
        if not isinstance(rate := self.stated, UncertainRate):
            return np.array([0.0, rate, 1 - rate, 0.0, 0.0])[:, None]
        beta = rate.beta_factor
        (low, high), pieces = self.window, []
        places = ((cut - rate.low) / (rate.high - rate.low) for cut in self.cuts)
        for ends in pairwise([low, *sorted(t for t in places if low < t < high), high]):
            share = max((ends[1] - ends[0]) / (high - low), 0.15)
            order = 2 * math.ceil(share * self.order / 2)
            first, last = np.array(ends)[:, None]
            pieces.append(np.broadcast_arrays(*nodes_in(first, last, beta.alpha, beta.beta, order)))
        t, rest, log_weights, log_prior = np.concatenate(pieces, axis=1)
        wrong, right = rate.stretch(t, rest)
        if rate.is_stretched and rate.tested:
            log_prior = log_prior + rate.log_controls(wrong, right) - rate.tilted().log_total
        return np.array(np.broadcast_arrays(t, wrong, right, log_weights, log_prior))[..., 0]

    @property
    def size(self) -> int:
        return int(self.nodes.shape[1])

    @classmethod
    def round_prior(cls, rate: float | UncertainRate, drop: float) -> "RateAxis":
        """With a window that leaves out about exp(−`drop`) of the prior."""
        if not isinstance(rate, UncertainRate) or rate.is_stretched:
            return cls(rate)
        ends = likelihood_window(rate.shapes.alpha, rate.shapes.beta, np.array([drop]))
        low, high = snapped(*ends)
        return cls(rate, window=(float(low[0]), float(high[0])))

    def cut_at(self, steps: list[tuple[float, float]]) -> "RateAxis":
        """Split at those steps, each a rate and an sd, that would fall between nodes."""
        if not isinstance(rate := self.stated, UncertainRate):
            return self
        spacing = 1.6 * (rate.high - rate.low) * (self.window[1] - self.window[0]) / self.order
        cuts = {*self.cuts, *(place for place, sd in steps if sd < spacing / 1.2)}
        return replace(self, cuts=tuple(sorted(cuts)))

    def narrowed_to(self, log_masses: Floats) -> "RateAxis":
        """With a smaller window, if the masses at the nodes leave much of this one empty."""
        if self.size == 1:
            return self
        ends = np.array(self.window)[:, None]
        matters = log_masses >= log_masses.max() + NEGLIGIBLE_LOG
        low, high = narrowed(ends[0], ends[1], self.nodes[0][:, None], matters[:, None])
        is_settled = high[0] - low[0] >= TIGHT * (self.window[1] - self.window[0])
        return self if is_settled else replace(self, window=(float(low[0]), float(high[0])))

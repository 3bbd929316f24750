"""Every count S of several sizes N, laid end to end, so that one array operation serves all."""

from functools import lru_cache

import numpy as np
from scipy.special import gammaln

from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.logs import log_sum_exp_runs

LOG_ZERO = -1e300
"""A finite stand-in for log 0, so that multiplying it by a count of 0 gives 0 and not NaN."""
# Where the mass lies, a reading's chance is at least 1e-13 of its greatest. So a product of
# `_BLOCK` − 1 chances stays far above `_LEAST_LOG`, which keeps the arithmetic from underflowing.
_BLOCK = 8
_LEAST_LOG = -340.0
_FLOAT_RANGE = 600


def _scaled(logs: Floats) -> tuple[Floats, Floats]:
    """Each row's greatest log, and its values as shares of that. Overwrites `logs`."""
    top = logs.max(axis=-1, keepdims=True)
    logs -= top
    return top, np.exp(np.maximum(logs, _LEAST_LOG, out=logs), out=logs)


class PossibleCounts:
    """Every count of ones, 0 … N, for each N in `sizes`, along one flat axis."""

    def __init__(self, sizes: tuple[int, ...]) -> None:
        self.sizes, self.largest = sizes, max(sizes)
        lengths = np.add(sizes, 1)
        self.starts = np.cumsum(lengths) - lengths
        self.size_index = np.repeat(np.arange(len(sizes)), lengths)
        self.ones = np.arange(lengths.sum()) - self.starts[self.size_index]
        self.zeros = np.repeat(sizes, lengths) - self.ones
        log_factorials = gammaln(np.arange(self.largest + 1) + 1.0)
        self.log_ways: Floats = log_factorials[self.ones + self.zeros] - (
            log_factorials[self.ones] + log_factorials[self.zeros]
        )
        if len(sizes) > 1:
            more_ones = np.arange(self.largest + 1)[:, None] - self.ones
            more_zeros = np.arange(self.largest + 1)[::-1, None] - self.zeros
            logs = log_factorials[self.largest - self.ones - self.zeros] - (
                log_factorials[more_ones] + log_factorials[more_zeros]
            )
            self._continuations = np.exp(logs) * ((more_ones >= 0) & (more_zeros >= 0))

    def of_size(self, index: int) -> slice:
        return slice(self.starts[index], self.starts[index] + self.sizes[index] + 1)

    def log_sums(self, logs: Floats) -> Floats:
        """log Σ exp over the counts of each size, along the last axis."""
        return log_sum_exp_runs(logs, self.starts)

    def log_mixture(self, log_chances: Floats, log_weights: Floats) -> Floats:
        """log Σ weight × Binomial(S | N, chance), for each count, however small.

        The last axis runs over what is mixed. Before it, `log_chances` has a one and a zero.
        """
        logs = self._log_sequences(
            np.maximum(log_chances, LOG_ZERO), np.maximum(log_weights, LOG_ZERO)
        )
        if len(self.sizes) > 1:
            logs = self._shortened(logs)
        return np.where(logs > LOG_ZERO / 2, logs + self.log_ways, -np.inf)

    def _log_sequences(self, log_chances: Floats, log_weights: Floats) -> Floats:
        """The log probability of one particular sequence of the largest size, for each S.

        Each sequence is cut into a long head and a tail of under `_BLOCK` readings. Heads and tails
        are joined by a matrix product, which saves about seven eighths of the exponentials.
        """
        block = min(_BLOCK, self.largest + 1)
        head_length, ones = self.largest + 1 - block, np.arange(self.largest + 1)
        in_head, in_tail = np.minimum(ones[::block], head_length), np.arange(float(block))
        heads = np.array([in_head, head_length - in_head], float).T @ log_chances
        head_tops, heads = _scaled(heads + log_weights[..., None, :])
        tail_tops, tails = _scaled(np.array([in_tail, in_tail[::-1]]).T @ log_chances)
        logs = np.log(heads @ tails.swapaxes(-1, -2)) + head_tops + tail_tops.swapaxes(-1, -2)
        return np.asarray(logs[..., ones // block, ones - in_head[ones // block]])

    def _shortened(self, logs: Floats) -> Floats:
        """The same for the smaller sizes, by summing over each sequence's continuations."""
        top = logs.max(axis=-1, keepdims=True)
        if (logs - top).min() > -_FLOAT_RANGE:
            return np.asarray(top + np.log(np.exp(logs - top) @ self._continuations))
        by_size = {self.largest: logs}
        for size in reversed(range(min(self.sizes), self.largest)):
            by_size[size] = logs = np.logaddexp(logs[..., 1:], logs[..., :-1])
        return np.concatenate([by_size[size] for size in self.sizes], axis=-1)


counts_of = lru_cache(maxsize=32)(PossibleCounts)

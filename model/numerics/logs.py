"""Arithmetic on logs of probabilities, which keeps what a float would lose."""

import math
from typing import overload

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, log_expit

from .arrays import Floats, Ints

LOG_TEN = math.log(10)
_NEGLIGIBLE_LOG = -60.0
"""Smaller terms are raised to this. That changes no sum, and keeps exp off its slow path."""


def log_of(chances: ArrayLike) -> Floats:
    """log, with no warning that 0 gives −∞."""
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(chances))


def exp_of(logs: Floats) -> Floats:
    """exp, without its slow path for the thousands of values that underflow to 0."""
    return np.exp(logs, out=np.zeros(logs.shape), where=logs > -746)


def _relative(logs: Floats, top: Floats) -> Floats:
    """exp(logs − top), where `top` is the largest of the logs and may be infinite."""
    shifted = np.asarray(logs - np.minimum(np.maximum(top, -1e300), 1e300))
    return np.exp(np.maximum(shifted, _NEGLIGIBLE_LOG, out=shifted), out=shifted)


@overload
def log_sum_exp(logs: Floats) -> float: ...
@overload
def log_sum_exp(logs: Floats, axis: int) -> Floats: ...
def log_sum_exp(logs: Floats, axis: int | None = None) -> float | Floats:
    """log Σ exp(logs), over everything or along `axis`. An empty sum gives −∞.

    SciPy's `logsumexp` costs a tenth of a frame in argument handling.
    """
    top = logs.max(axis=axis, keepdims=True, initial=-np.inf)
    sums = np.maximum(_relative(logs, top).sum(axis=axis, keepdims=True), 1.0)
    total = top + np.log(sums)
    return float(total.item()) if axis is None else np.asarray(total.squeeze(axis))


def log_sum_exp_runs(logs: Floats, starts: Ints) -> Floats:
    """`log_sum_exp` over each run of the last axis. The runs begin at the indices `starts`."""
    top = np.maximum.reduceat(logs, starts, axis=-1)
    lengths = np.append(starts[1:], logs.shape[-1]) - starts
    terms = _relative(logs, top.repeat(lengths, axis=-1))
    return np.asarray(top + np.log(np.add.reduceat(terms, starts, axis=-1)))


def log_add_exp(one: Floats, other: Floats) -> Floats:
    """log(exp(one) + exp(other)), where either is finite. NumPy's `logaddexp` is not vectorised."""
    larger = np.maximum(one, other)
    gap = np.maximum(np.minimum(one, other) - larger, _NEGLIGIBLE_LOG)
    return np.asarray(larger + np.log(1 + np.exp(gap)))


def log_changes(z: Floats, centre: float) -> tuple[Floats, Floats]:
    """The changes in log x and log(1 − x), from the logit `centre` to each logit z.

    They keep their digits near the centre, so a shape of 1e9 can multiply them.
    """
    shift = z - centre
    near = np.minimum(np.maximum(shift, -1), 1)
    of_x, of_rest = (
        np.where(
            near == shift,
            -np.log1p(expit(-sign * centre) * np.expm1(-sign * near)),
            log_expit(sign * z) - log_expit(sign * centre),
        )
        for sign in (1, -1)
    )
    return of_x, of_rest

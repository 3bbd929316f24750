"""Arithmetic on logs of probabilities, which keeps what a float would lose."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, log_expit

from .arrays import Floats

LOG_TEN = math.log(10)


def log_of(chances: ArrayLike) -> Floats:
    """log, with no warning that 0 gives −∞."""
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(chances))


def exp_of(logs: Floats) -> Floats:
    """exp, without its slow path for the thousands of values that underflow to 0."""
    return np.exp(logs, out=np.zeros(logs.shape), where=logs > -746)


def log_sum_exp(logs: Floats) -> float:
    """log Σ exp. SciPy's version costs a tenth of a frame in argument handling."""
    top = float(logs.max())
    return top if math.isinf(top) else top + math.log(np.exp(logs - top).sum())


def log_column_sums(logs: Floats) -> Floats:
    """log Σ exp down each column."""
    top = logs.max(axis=0, initial=-np.inf)
    # The floor keeps exp off its slow path for underflow, far below any term that counts.
    terms = np.exp(np.maximum(logs - np.maximum(top, -1e300), -50.0))
    return np.asarray(top + np.log(np.maximum(terms.sum(axis=0), 1.0)))


def log_changes(z: Floats, centre: float) -> tuple[Floats, Floats]:
    """How far log x and log(1 − x) move, from the logit `centre` to each logit z.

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

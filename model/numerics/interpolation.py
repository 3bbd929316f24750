"""Local polynomial interpolation between uneven nodes."""

import numpy as np

from .arrays import Floats

_STENCIL = 8


def interpolate(x: Floats, values: Floats, at: Floats) -> tuple[Floats, Floats]:
    """The polynomial through the eight nodes nearest each point, and its last term as its error.

    `x` must increase, and the last axis of `values` goes with it.
    """
    count = min(len(x), _STENCIL)
    first = np.clip(np.searchsorted(x, at) - count // 2, 0, len(x) - count)
    total = term = values.take(first, axis=-1)
    product = np.ones(len(at))
    # In Newton's form, each column of divided differences serves every stencil.
    for step in range(1, count):
        values = (values[..., 1:] - values[..., :-1]) / np.maximum(x[step:] - x[:-step], 1e-30)
        product *= at - x[first + (step - 1)]
        term = values.take(first, axis=-1) * product
        total = total + term
    return total, np.abs(term)


def interpolate_logs(x: Floats, logs: Floats, at: Floats) -> tuple[Floats, Floats]:
    """`interpolate` for the log of a positive function, through whichever of the two is smoother.

    That is the log at a peak, and the function itself where it falls to 0 as a power.
    """
    top = logs.max()
    both, errors = interpolate(x, np.array([logs - top, np.exp(logs - top)]), at)
    is_plain = errors[1] < np.minimum(errors[0], 0.1) * both[1]
    np.log(both[1], out=both[0], where=is_plain)
    return top + both[0], np.divide(errors[1], both[1], out=errors[0], where=is_plain)

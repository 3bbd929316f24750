"""A small Hamiltonian Monte Carlo sampler."""

import math
from collections.abc import Callable, Iterator
from itertools import count

import numpy as np

from .arrays import Floats

Target = Callable[[Floats], tuple[float, Floats]]
"""The log density, up to a constant, and its gradient."""

WARM_UP = 600
_RESCALE_AT = (150, 300, 450)
_WANTED_ACCEPTANCE = 0.85
_PATH_LENGTH = 2.0
_MOST_LEAPS = 40


def _propose(
    target: Target, place: Floats, momentum: Floats, stride: Floats, leaps: int
) -> tuple[Floats, float]:
    """The end of a leapfrog path, and the chance of accepting it."""
    height, slope = target(place)
    start = height - momentum @ momentum / 2
    for _ in range(leaps):
        momentum = momentum + stride.T @ slope / 2
        place = place + stride @ momentum
        height, slope = target(place)
        momentum = momentum + stride.T @ slope / 2
        if not height > start - 1000:
            return place, 0.0
    return place, math.exp(min(float(height - momentum @ momentum / 2 - start), 0.0))


def chain(
    target: Target, place: Floats, scales: Floats, seed: int
) -> Iterator[tuple[Floats, bool]]:
    """Each state, and whether it was a move. The first `WARM_UP` tune the step and its shape."""
    random = np.random.default_rng(seed)
    shape, step, tuned_for = np.diag(scales), 0.3, 0
    recent: list[Floats] = []
    for index in count():
        leaps = int(random.integers(1, min(math.ceil(_PATH_LENGTH / step), _MOST_LEAPS) + 1))
        stride = shape * step * random.uniform(0.7, 1.3)
        end, chance = _propose(target, place, random.standard_normal(len(place)), stride, leaps)
        has_moved = bool(random.random() < chance)
        place = end if has_moved else place
        if index < WARM_UP:
            tuned_for += 1
            step *= math.exp(3 * (chance - _WANTED_ACCEPTANCE) / (tuned_for + 3) ** 0.7)
            recent.append(place)
        if index in _RESCALE_AT:
            spread = np.atleast_2d(np.cov(np.transpose(recent)))
            floor = np.diag(1e-6 * np.diag(spread) + (1e-3 * step) ** 2 * (shape**2).sum(axis=1))
            shape, recent, tuned_for = np.linalg.cholesky(spread + floor), [], 0
        yield place, has_moved

"""A small Hamiltonian Monte Carlo sampler."""

import math
from collections.abc import Callable, Iterator
from itertools import count
from operator import mul

import numpy as np

from .arrays import Floats

Target = Callable[[list[float]], tuple[float, list[float]]]
"""The log density, up to a constant, and its gradient. So few floats are quicker in lists."""

WARM_UP = 600
_RESCALE_AT = (150, 300, 450)
_TARGET_ACCEPTANCE = 0.85
_PATH_LENGTH = 2.0
_MAX_LEAPFROG_STEPS = 40


def _propose(
    target: Target, position: Floats, momentum: Floats, step_matrix: Floats, n_steps: int
) -> tuple[Floats, float]:
    """The end of a leapfrog path, and the chance of accepting it."""
    place = position.tolist()
    start, first = target(place)
    log_density, gradient, kinetic = start, first, momentum @ momentum / 2
    # The momentum follows from the gradients' sum, so only the move that it makes is kept up.
    pulls = (step_matrix @ step_matrix.T).tolist()
    impulse = [-slope / 2 for slope in first]
    move = (step_matrix @ (momentum + step_matrix.T @ impulse)).tolist()
    for _ in range(n_steps):
        for index, row in enumerate(pulls):
            move[index] += sum(map(mul, row, gradient))
            place[index] += move[index]
            impulse[index] += gradient[index]
        log_density, gradient = target(place)
        if not log_density > start - kinetic - 1000:
            return position, 0.0
    momentum = momentum + step_matrix.T @ (impulse + np.array(gradient) / 2)
    gain = log_density - start + kinetic - momentum @ momentum / 2
    return np.array(place), math.exp(min(float(gain), 0.0))


def chain(
    target: Target, position: Floats, scales: Floats, seed: int
) -> Iterator[tuple[Floats, bool]]:
    """An endless Markov chain on `target`: each state, and whether its proposal was accepted.

    It starts at `position`, with `scales` as a first guess of each coordinate's sd. The first
    `WARM_UP` states tune the step size and a dense mass matrix, and must be discarded. The method
    is that of Neal (2011), "MCMC using Hamiltonian dynamics", with paths of random length.
    """
    random = np.random.default_rng(seed)
    cholesky, step, tuned_for = np.diag(scales), 0.3, 0
    recent: list[Floats] = []
    for index in count():
        n_steps = int(
            random.integers(1, min(math.ceil(_PATH_LENGTH / step), _MAX_LEAPFROG_STEPS) + 1)
        )
        step_matrix = cholesky * step * random.uniform(0.7, 1.3)
        end, acceptance = _propose(
            target, position, random.standard_normal(len(position)), step_matrix, n_steps
        )
        has_moved = bool(random.random() < acceptance)
        position = end if has_moved else position
        if index < WARM_UP:
            tuned_for += 1
            step *= math.exp(3 * (acceptance - _TARGET_ACCEPTANCE) / (tuned_for + 3) ** 0.7)
            recent.append(position)
        if index in _RESCALE_AT:
            covariance = np.atleast_2d(np.cov(np.transpose(recent)))
            jitter = np.diag(
                1e-6 * np.diag(covariance) + (1e-3 * step) ** 2 * (cholesky**2).sum(axis=1)
            )
            cholesky, recent, tuned_for = np.linalg.cholesky(covariance + jitter), [], 0
        yield position, has_moved

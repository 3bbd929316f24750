"""Seeds, and the random streams that they give."""

import numpy as np

from .fields import MAX_SEED


def next_seed(seed: int) -> int:
    return (seed + 1) % (MAX_SEED + 1)


def generators(seed: int, count: int) -> list[np.random.Generator]:
    """Independent streams, so that a longer run starts with the draws of a shorter one."""
    return np.random.default_rng(seed).spawn(count)

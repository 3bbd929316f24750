"""A stand-in for pools of many sizes, for work that takes many fits.

The log likelihood sums a smooth function of the pool's size over the positive results, and another
over the negative ones. A Gauss rule for each sum gives almost the same total from a few sizes.
"""

import math
from typing import cast

import numpy as np

from noisycoin.model.denoising.uncertain.samples import Pools, Sample
from noisycoin.model.numerics.arrays import Floats

_NODES = 12


def _gauss_rule(places: Floats, counts: Floats) -> list[tuple[float, float]]:
    """Nodes and weights with the same first moments as these counts (Golub and Welsch 1969)."""
    places, counts = places[counts > 0], counts[counts > 0]
    if len(places) > _NODES:
        powers = np.vander(places - places.mean(), _NODES, increasing=True)
        basis = np.linalg.qr(np.sqrt(counts)[:, None] * powers).Q
        places, vectors = np.linalg.eigh(basis.T @ (places[:, None] * basis))
        counts = counts.sum() * vectors[0] ** 2
    return list(zip(places.tolist(), counts.tolist(), strict=True))


def with_few_sizes(sample: Sample, phi: float) -> Sample:
    """A sample with nearly the same likelihood near `phi`. Its numbers need not be whole."""
    if len(sample.pools) <= 2 * _NODES:
        return sample
    sizes, ones, zeros = np.array(sample.pools, float).T
    # Past a few times 1 / φ all sizes are alike, so this scale draws them together.
    places = -np.log(1 / sizes + phi / 3)
    pools = [
        Pools(cast(int, 1 / (math.exp(-place) - phi / 3)), count * is_one, count * (not is_one))
        for is_one, counts in ((True, ones), (False, zeros))
        for place, count in _gauss_rule(places, counts)
    ]
    return Sample(sample.alpha, sample.beta, tuple(sorted(pools)) or sample.pools[:1])

"""Which use of the next tests would narrow φ's posterior most."""

import math
from dataclasses import dataclass

import numpy as np

from noisycoin.model.denoising.predictive import mixed_binomial
from noisycoin.model.denoising.uncertain.rate_grid import RateGrid
from noisycoin.model.denoising.uncertain.samples import pool_chances
from noisycoin.model.numerics.arrays import Floats

FURTHER_TESTS = 100
USES = {
    "subjects": "Subjects",
    "negative_controls": "Known negatives",
    "positive_controls": "Known positives",
}
CONTROLS = {"false_positive": "negative_controls", "false_negative": "positive_controls"}
_BINS = 400
_NO_GAIN = 1e-12


def use_names(unit: str) -> dict[str, str]:
    """`USES`, where each test is of a "subject" or of a "pool"."""
    return USES | {"subjects": f"{unit.capitalize()}s"}


@dataclass(frozen=True)
class NextTests:
    sd: float
    """φ's posterior sd now."""
    gains: dict[str, float]
    """The share of φ's variance that each of `USES` is expected to remove."""

    def expected_sd(self, use: str) -> float:
        return self.sd * math.sqrt(1 - self.gains[use])

    def sd_cut(self, use: str) -> float:
        return self.gains[use] / (1 + math.sqrt(1 - self.gains[use]))

    @property
    def best(self) -> str | None:
        use = max(self.gains, key=lambda use: self.gains[use])
        return use if self.gains[use] else None


def _variance_of_mean(weights: Floats, phi: Floats, one: Floats) -> float:
    """Of φ's mean after the further tests, where each node has its own chance of a one.

    Nodes with nearly the same chance are merged, which costs about 1e-4 of the answer.
    """
    angles = np.sqrt(one) - np.sqrt(np.maximum(1 - one, 0))
    bins = ((angles - angles.min()) * (_BINS / max(np.ptp(angles), 1e-300))).astype(int)
    sums = np.array([np.bincount(bins, weights * each) for each in (1, phi - weights @ phi, one)])
    sums = sums.compress(sums[0] > 0, axis=1)
    one = sums[2] / sums[0]
    chances, moved = mixed_binomial(FURTHER_TESTS, sums[:2].T, one, 1 - one)
    return float(moved @ (moved / np.maximum(chances, 1e-300)))


def next_tests(grid: RateGrid, nodes: tuple[Floats, ...], size: int, sd: float) -> NextTests:
    """For the grid's only sample, with its `joint_nodes` and φ's `sd`.

    Further subjects are in pools of `size`. By the law of total variance, the expected fall in φ's
    variance is that of its future mean.
    """
    sample = grid.samples[0]
    weights, phi, rest, *rates = nodes
    true, false = pool_chances(size, phi, rest)
    falls = [_variance_of_mean(weights, phi, rates[0] * false + rates[1] * true)]
    falls += [_variance_of_mean(grid.weights, grid.given[sample].mean, c) for c in grid.rates[:2]]
    gains = (fall / sd**2 for fall in falls)
    gains = (min(gain, 1.0) if gain > _NO_GAIN else 0.0 for gain in gains)
    return NextTests(sd, dict(zip(USES, gains, strict=True)))

"""How many further subjects and controls would bring a group's interval to a wanted width.

Further results are taken to come in the shares seen so far. The delta method shares tests out
among their uses, and the exact posterior says how many are needed.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from noisycoin.model.blocks.noise import MAX_UNCERTAIN_TRIALS, Noise, UncertainRate, mean_rate
from noisycoin.model.denoising.uncertain.marginals import phi_posterior
from noisycoin.model.denoising.uncertain.rate_grid import fit_rates
from noisycoin.model.denoising.uncertain.samples import Sample
from noisycoin.model.progress import Progress

from .survey import with_controls

MOST_TESTS = MAX_UNCERTAIN_TRIALS
ROUGH_NODES = 6000
"""Enough for a width to about three figures."""

Tests = tuple[int, int, int]
"""Further subjects, known negatives and known positives."""


@dataclass(frozen=True)
class SampleSize:
    wanted: float
    subjects_alone: int | None
    """Further subjects, with no more controls. None where `MOST_TESTS` would not do."""
    together: Tests | None


def rough_width(sample: Sample, noise: Noise, mass: float) -> float:
    grid = fit_rates(noise, [sample], most_nodes=ROUGH_NODES)
    return phi_posterior(grid, sample).equal_tailed(mass).width


def _rounded_up(count: float) -> int:
    """To two figures."""
    unit = 10 ** max(math.floor(math.log10(max(count, 1))) - 1, 0)
    return int(unit * math.ceil(count / unit))


def _least(tests_at: Callable[[float], Tests], is_enough: Callable[[Tests], bool]) -> Tests | None:
    """The fewest tests that are enough, by bisection on the log of the scale."""
    low, high = 0.0, math.log(MOST_TESTS)
    if not is_enough(tests_at(MOST_TESTS)):
        return None
    for _ in range(10):
        middle = (low + high) / 2
        low, high = (low, middle) if is_enough(tests_at(math.exp(middle))) else (middle, high)
    return tests_at(math.exp(high))


def sample_size(
    sample: Sample, noise: Noise, phi: float, mass: float, wanted: float, progress: Progress
) -> SampleSize:
    """`phi` is the present estimate. The sample must hold some tests."""
    tested, rates = sample.tested, (noise.false_positive, noise.false_negative)

    @cache
    def is_enough(tests: Tests) -> bool:
        progress(0)
        errors = [round(count * mean_rate(r)) for r, count in zip(rates, tests[1:], strict=True)]
        better = Noise(*map(with_controls, rates, errors, np.subtract(tests[1:], errors).tolist()))
        return rough_width(sample.scaled(1 + tests[0] / tested), better, mass) <= wanted

    if is_enough((0, 0, 0)):
        return SampleSize(wanted, 0, (0, 0, 0))
    # Each use adds (its weight)² / (its tests) to the variance, so tests go as the weights.
    share = (sum(pools.ones for pools in sample.pools) + 0.5) / (tested + 1)
    true = (
        sum((ones + zeros) * (1 - (1 - phi) ** size) for size, ones, zeros in sample.pools) / tested
    )
    weights, held = [math.sqrt(share * (1 - share))], [tested]
    for rate, reach in zip(rates, (1 - true, true), strict=True):
        mean, variance = rate.moments if isinstance(rate, UncertainRate) else (0.0, 1.0)
        weights.append(reach * math.sqrt(mean * (1 - mean)))
        held.append(mean * (1 - mean) / variance)

    def shared_out(scale: float) -> Tests:
        lacks = (
            scale * weight / max(weights) - have for weight, have in zip(weights, held, strict=True)
        )
        subjects, negatives, positives = (_rounded_up(max(lack, 0)) for lack in lacks)
        return subjects, negatives, positives

    alone = _least(lambda scale: (_rounded_up(scale), 0, 0), is_enough)
    together = _least(shared_out, is_enough) if noise.is_uncertain else alone
    if alone and (not together or sum(together) >= alone[0]):
        together = alone
    return SampleSize(wanted, alone[0] if alone else None, together)

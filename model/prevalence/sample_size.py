"""How many further subjects and controls would bring a group's interval to a wanted width.

Further results are taken to come in the shares seen so far. The delta method shares tests out
among their uses, and the exact posterior says how many are needed.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from noisycoin.model.blocks.noise import MAX_UNCERTAIN_TRIALS, Noise, UncertainRate, mean_rate
from noisycoin.model.denoising.uncertain.marginals import phi_posterior
from noisycoin.model.denoising.uncertain.rate_grid import fit_rates
from noisycoin.model.denoising.uncertain.samples import Sample
from noisycoin.model.progress import Progress

from .few_sizes import with_few_sizes
from .survey import with_controls

MOST_TESTS = MAX_UNCERTAIN_TRIALS
_ROUGH_NODES, _FEWEST_NODES = 6000, 900
_MOST_FITS = 12
_CLOSE = 1.02

Tests = tuple[int, int, int]
"""Further subjects, known negatives and known positives."""


@dataclass(frozen=True)
class SampleSize:
    wanted: float
    subjects_alone: int | None
    """Further subjects, with no more controls. None where `MOST_TESTS` would not do."""
    together: Tests | None


def rough_nodes(sample: Sample) -> int:
    """Enough for a width to about three figures. Mixed sizes pin the rates down, and need fewer."""
    return max(_ROUGH_NODES // len(sample.pools), _FEWEST_NODES)


@lru_cache(maxsize=64)
def rough_width(sample: Sample, noise: Noise, mass: float) -> float:
    grid = fit_rates(noise, [sample], most_nodes=rough_nodes(sample))
    return phi_posterior(grid, sample).equal_tailed(mass).width


def _rounded_up(count: float) -> int:
    """To two figures."""
    unit = 10 ** max(math.floor(math.log10(max(count, 1))) - 1, 0)
    return int(unit * math.ceil(count / unit))


def _least(
    tests_at: Callable[[float], Tests], excess: Callable[[Tests], float], held: float
) -> Tests | None:
    """The fewest tests that leave no `excess`, as their number grows from those `held`.

    A squared width is nearly straight in 1 / the total, so false position (in its Illinois form)
    takes few fits.
    """
    ends, values = [0.0, float(MOST_TESTS)], [excess((0, 0, 0)), excess(tests_at(MOST_TESTS))]
    if values[1] > 0:
        return None
    last = None
    for _ in range(_MOST_FITS):
        low, high = ends
        if high <= max(low * _CLOSE**2, low + 1):
            break
        share = values[0] / (values[0] - values[1])
        guess = 1 / ((1 - share) / (held + low) + share / (held + high)) - held
        guess = min(max(guess, low * _CLOSE, low + 0.5), high / _CLOSE, high - 0.5)
        value = excess(tests_at(guess))
        side = int(value <= 0)
        if side == last:
            values[1 - side] /= 2
        ends[side], values[side], last = guess, value, side
    return tests_at(ends[1])


def sample_size(
    sample: Sample, noise: Noise, phi: float, mass: float, wanted: float, progress: Progress
) -> SampleSize:
    """`phi` is the present estimate. The sample must hold some tests."""
    tested, rates = sample.tested, (noise.false_positive, noise.false_negative)
    sample = with_few_sizes(sample, phi)

    @cache
    def excess(tests: Tests) -> float:
        progress(0)
        errors = [round(count * mean_rate(r)) for r, count in zip(rates, tests[1:], strict=True)]
        better = Noise(*map(with_controls, rates, errors, np.subtract(tests[1:], errors).tolist()))
        return rough_width(sample.scaled(1 + tests[0] / tested), better, mass) ** 2 - wanted**2

    if excess((0, 0, 0)) <= 0:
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

    shares = [(weight / max(weights), have) for weight, have in zip(weights, held, strict=True)]
    start = min(have / part for part, have in shares if part)

    def shared_out(more: float) -> Tests:
        lacks = ((start + more) * part - have for part, have in shares)
        subjects, negatives, positives = (_rounded_up(max(lack, 0)) for lack in lacks)
        return subjects, negatives, positives

    alone = _least(lambda more: (_rounded_up(more), 0, 0), excess, tested)
    together = _least(shared_out, excess, start) if noise.is_uncertain else alone
    if alone and (not together or sum(together) >= alone[0]):
        together = alone
    return SampleSize(wanted, alone[0] if alone else None, together)

"""How many further subjects and controls would bring a group's interval to a wanted width.

Further results are taken to come in the shares seen so far. The delta method shares tests out
among their uses, and the exact posterior says how many are needed.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from noisycoin.model.blocks.noise import MAX_UNCERTAIN_TRIALS, Noise, UncertainRate, mean_rate
from noisycoin.model.denoising.uncertain.samples import Sample
from noisycoin.model.progress import Progress, stage

from .few_sizes import with_few_sizes
from .marginal_likelihood import Case
from .survey import with_controls
from .widths import interval_widths

MOST_TESTS = MAX_UNCERTAIN_TRIALS
_CLOSE = 1.025

Tests = tuple[int, int, int]
"""Further subjects, known negatives and known positives."""


@dataclass(frozen=True)
class SampleSize:
    wanted: float
    subjects_alone: int | None
    """Further subjects, with no more controls. None where `MOST_TESTS` would not do."""
    together: Tests | None


def _rounded_up(count: float) -> int:
    """To two figures."""
    unit = 10 ** max(math.floor(math.log10(max(count, 1))) - 1, 0)
    return int(unit * math.ceil(count / unit))


class _Search:
    """For the fewest tests that reach a width, as their number grows from those `held`."""

    def __init__(self, tests_at: Callable[[float], Tests], held: float, excess: float) -> None:
        self.tests_at, self._held = tests_at, held
        self._short, self._enough = (0.0, excess), (math.inf, 0.0)
        self.tries = [more for more in (3 * held, 20 * held) if more < MOST_TESTS] + [MOST_TESTS]

    def learn(self, excesses: list[float]) -> None:
        """Takes the excess of the squared width at each of `tries`, and chooses the next."""
        for more, excess in zip(self.tries, excesses, strict=True):
            if excess <= 0:
                self._enough = more, excess
                break
            self._short = more, excess
        (low, above), (high, below) = self._short, self._enough
        self.tries = []
        if max(low * _CLOSE**2.1, low + 1) < high < math.inf:
            # A squared width is nearly straight in 1 / the total.
            share = above / (above - below)
            guess = 1 / ((1 - share) / (self._held + low) + share / (self._held + high))
            guess -= self._held
            # The middle keeps the bracket shrinking where it is not.
            middle = math.sqrt(max(low, 0.5) * high)
            tries = sorted([guess / _CLOSE, guess * _CLOSE, middle])
            self.tries = [more for more in tries if low < more < high]

    @property
    def fewest(self) -> Tests | None:
        return self.tests_at(self._enough[0]) if self._enough[0] < math.inf else None


def sample_size(
    sample: Sample,
    noise: Noise,
    phi: float,
    widths: tuple[float, float],
    mass: float,
    progress: Progress,
) -> SampleSize:
    """`phi` is the present estimate, and `widths` are the present width and the wanted one.

    The sample must hold some tests.
    """
    (now, wanted), tested, rates = widths, sample.tested, noise.rates
    if now <= wanted:
        return SampleSize(wanted, 0, (0, 0, 0))
    sample, means = with_few_sizes(sample, phi), [mean_rate(rate) for rate in rates]

    def case(tests: Tests) -> Case:
        errors = [round(count * mean) for mean, count in zip(means, tests[1:], strict=True)]
        rights = [count - wrong for count, wrong in zip(tests[1:], errors, strict=True)]
        better = Noise(*map(with_controls, rates, errors, rights))
        return sample.scaled(1 + tests[0] / tested), better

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

    searches = [_Search(lambda more: (_rounded_up(more), 0, 0), tested, now**2 - wanted**2)]
    if noise.is_uncertain:
        searches.append(_Search(shared_out, start, now**2 - wanted**2))
    excesses: dict[Tests, float] = {}
    while any(search.tries for search in searches):
        going = [(search, list(map(search.tests_at, search.tries))) for search in searches]
        if new := sorted({tests for _, tries in going for tests in tries} - excesses.keys()):
            found = interval_widths(list(map(case, new)), mass, stage(progress, 0, 0))
            excesses |= zip(new, (found**2 - wanted**2).tolist(), strict=True)
        for search, tries in going:
            search.learn([excesses[tests] for tests in tries])
    alone, together = searches[0].fewest, searches[-1].fewest
    if alone and (not together or sum(together) >= alone[0]):
        together = alone
    return SampleSize(wanted, alone[0] if alone else None, together)

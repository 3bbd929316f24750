"""How many further subjects and controls would bring a group's interval to a wanted width.

Further results are taken to come as the posterior expects. The delta method shares tests out
among their uses, and the exact posterior says how many are needed.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from noisycoin.model.blocks.noise import MAX_UNCERTAIN_TRIALS, UncertainRate
from noisycoin.model.denoising.uncertain.marginal_likelihood import Case
from noisycoin.model.progress import Progress, stage

from .outlook import Outlook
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

    def __init__(
        self, tests_at: Callable[[float], Tests], held: float, now: float, wanted: float
    ) -> None:
        self.tests_at, self._held, self._wanted = tests_at, held, wanted
        self._short, self._enough = (0.0, now), (math.inf, 0.0)
        # No width falls much faster than 1 / √total.
        hope = held * ((now / wanted) ** 2 - 1)
        self.tries = [more for more in (hope, 4 * hope) if more < MOST_TESTS] + [MOST_TESTS]
        self._rounds = 0

    def learn(self, widths: list[float]) -> None:
        """Takes the width at each of `tries`, and chooses the next."""
        for more, width in zip(self.tries, widths, strict=True):
            if width <= self._wanted:
                self._enough = more, width
                break
            self._short = more, width
        (low, wide), (high, narrow) = self._short, self._enough
        self.tries, self._rounds = [], self._rounds + 1
        if max(low * _CLOSE**2.1, low + 1) < high < math.inf:
            # A squared width is nearly straight in 1 / the total.
            share = (wide**2 - self._wanted**2) / (wide**2 - narrow**2)
            guess = 1 / ((1 - share) / (self._held + low) + share / (self._held + high))
            tries = [(guess - self._held) * factor for factor in (1 / _CLOSE, _CLOSE)]
            if self._rounds > 1:
                # It was not, so the middle keeps the bracket shrinking.
                tries.append(math.sqrt(max(low, 0.5) * high))
            self.tries = sorted(more for more in tries if low < more < high)

    @property
    def fewest(self) -> Tests | None:
        return self.tests_at(self._enough[0]) if self._enough[0] < math.inf else None


def sample_size(outlook: Outlook, wanted: float, progress: Progress) -> SampleSize:
    """The group must have some tests."""
    now, tested, noise = outlook.width, outlook.sample.tested, outlook.noise
    if now <= wanted:
        return SampleSize(wanted, 0, (0, 0, 0))

    def case(tests: Tests) -> Case:
        return outlook.with_more(tests[0]), outlook.with_controls(*tests[1:])

    # Each use adds (its weight)² / (its tests) to the variance, so tests go as the weights.
    counts = [ones + zeros for _, ones, zeros in outlook.sample.pools]
    share, true = np.average(outlook.chances, 0, counts).tolist()
    weights, held = [math.sqrt(share * (1 - share)) + 1e-100], [tested]
    rates = noise.rates, outlook.error_rates, outlook.error_variances, (1 - true, true)
    for rate, mean, variance, reach in zip(*rates, strict=True):
        spread = mean * (1 - mean) * isinstance(rate, UncertainRate)
        weights.append(reach * math.sqrt(spread))
        # What is known of the rate, from every source, counted as so many controls.
        held.append(spread / (variance + 1e-300))

    shares = [(weight / max(weights), have) for weight, have in zip(weights, held, strict=True)]
    start = min(have / part for part, have in shares if part)

    def shared_out(more: float) -> Tests:
        lacks = ((start + more) * part - have for part, have in shares)
        subjects, negatives, positives = (_rounded_up(max(lack, 0)) for lack in lacks)
        return subjects, negatives, positives

    searches = [_Search(lambda more: (_rounded_up(more), 0, 0), tested, now, wanted)]
    if noise.is_uncertain:
        searches.append(_Search(shared_out, start, now, wanted))
    known: dict[Tests, float] = {}
    while any(search.tries for search in searches):
        going = [(search, list(map(search.tests_at, search.tries))) for search in searches]
        if new := sorted({tests for _, tries in going for tests in tries} - known.keys()):
            cases = list(map(case, new))
            found = interval_widths(cases, outlook.mass, outlook.others, stage(progress, 0, 0))
            known |= zip(new, found.tolist(), strict=True)
        for search, tries in going:
            search.learn([known[tests] for tests in tries])
    alone, together = searches[0].fewest, searches[-1].fewest
    if alone and (not together or sum(together) >= alone[0]):
        together = alone
    return SampleSize(wanted, alone[0] if alone else None, together)

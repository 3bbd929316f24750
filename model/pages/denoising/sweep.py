"""P(T = 1) against the number of ones, for several noise levels at once."""

import math
from dataclasses import dataclass

import numpy as np

from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.text import formatting

_EVERY_COUNT_UP_TO = 400


@dataclass(frozen=True)
class SweepLine:
    noise: float
    by_ones: Floats
    """The log odds of T = 1 as S runs over `Sweep.ones`. NaN where the data would be impossible."""
    by_trials: Floats
    """The same as N runs over `Sweep.trials`, with the zeros that the data have."""
    log_odds: float | None
    """The log odds of T = 1 for the data as they are."""

    @property
    def text(self) -> str:
        return "impossible" if self.log_odds is None else formatting.certainty(self.log_odds)


@dataclass(frozen=True)
class Sweep:
    ones: Floats
    trials: Floats
    lines: list[SweepLine]
    sentence: str


def _counts(last: int, turn: float) -> Floats:
    """Every count up to `last`, or if too many, a spread that is dense where the verdict flips."""
    if last <= _EVERY_COUNT_UP_TO:
        return np.arange(last + 1.0)
    steps = np.concatenate([np.arange(30), np.geomspace(30, last, 90)])
    counts = np.concatenate([turn - steps, turn + steps, [0, last]])
    return np.unique(np.clip(counts.round(), 0, last))


def _log_odds(prior_log_odds: float, noise: float, ones: Floats, zeros: Floats) -> Floats:
    ratio = Channel(noise, noise).log_ratios[0]
    if math.isfinite(ratio):
        return prior_log_odds + ratio * (ones - zeros)
    certain = np.where(ones > 0, ratio, np.where(zeros > 0, -ratio, prior_log_odds))
    return np.where((ones > 0) & (zeros > 0), np.nan, certain)


def sweep(scenario: Scenario) -> Sweep:
    data = scenario.data
    prior_log_odds = scenario.prior.log_odds
    ones = _counts(data.trials, data.trials // 2)
    more_ones = _counts(max(data.successes, data.failures) * 3 // 2 + 4, data.failures)
    lines = []
    for level in scenario.denoising.levels:
        cases = (
            (ones, data.trials - ones),
            (more_ones, data.failures),
            (data.successes, data.failures),
        )
        by_ones, by_trials, here = (
            _log_odds(prior_log_odds, level.noise, np.asarray(s, float), np.asarray(f, float))
            for s, f in cases
        )
        log_odds = None if math.isnan(here) else float(here)
        lines.append(SweepLine(level.noise, by_ones, by_trials, log_odds))
    ordered = sorted(lines, key=lambda line: line.noise)
    ends = dict.fromkeys(
        f"{line.text} at an error rate of {formatting.setting(line.noise)}"
        for line in (ordered[0], ordered[-1])
    )
    sentence = (
        f"After {formatting.counted(data.successes, 'one')} in "
        f"{formatting.counted(data.trials, 'reading')}, P(T = 1) is {' and '.join(ends)}. "
        "With equal error rates, only the lead of ones over zeros matters."
    )
    return Sweep(ones, more_ones + data.failures, lines, sentence)

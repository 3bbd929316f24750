"""Many studies: the scores against N, and maps of the winner over N and the world."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeVar

import numpy as np

from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.wrong_model import MAX_STUDY_TRIALS, ScoreName, World
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.progress import Progress, ignore_progress
from noisycoin.model.text import formatting

from .counts import PossibleCounts, counts_of
from .forecasts import FORECASTS, ForecastName, forecasts_after
from .scores import log_scores, winners
from .study import LIVE_TRIALS, Setting, Study
from .truth import truth_of

SomeStudy = TypeVar("SomeStudy", bound=Study)

_CURVE_SIZES = (
    *(1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100),
    *(140, 200, 300, 500, 700, 1000, 1400, 2000),
)
_MAP_SIZES = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500, 1000, 2000)
_SHARINGS = (0.0, 0.1, 0.25, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1.0)


def largest_size_shown(trials: int) -> int:
    """The largest N on show. It moves in a few steps, so that axes stay still under a drag."""
    return next(size for size in (LIVE_TRIALS, 500, MAX_STUDY_TRIALS) if size >= trials)


def _batches(sizes: Iterable[int], trials: int, progress: Progress) -> Iterator[PossibleCounts]:
    """The sizes within reach: the small ones together, then each large one alone."""
    shown = sorted({size for size in sizes if size <= largest_size_shown(trials)})
    small = tuple(size for size in shown if size <= LIVE_TRIALS)
    yield counts_of(small)
    for index in range(len(small), len(shown)):
        progress(sum(shown[:index]) / sum(shown))
        yield counts_of((shown[index],))


def against_trials(
    study: Callable[[Setting, PossibleCounts], list[SomeStudy]],
    setting: Setting,
    trials: int,
    progress: Progress = ignore_progress,
) -> dict[int, SomeStudy]:
    """Studies at sizes from 1 to `largest_size_shown(trials)`, with `trials` itself among them."""
    batches = _batches((*_CURVE_SIZES, trials), trials, progress)
    return {each.trials: each for counts in batches for each in study(setting, counts)}


@dataclass(frozen=True)
class MapCell:
    world: World
    """With its own N."""
    log_scores: dict[ForecastName, float]

    @cached_property
    def winners(self) -> tuple[ForecastName, ...]:
        return winners(self.log_scores)


@dataclass(frozen=True)
class WinnerMap:
    sizes: list[int]
    worlds: tuple[World, ...]
    cells: list[list[MapCell]]
    """A row for each world, and in it a cell for each size."""


def noise_worlds(assumed: Channel, sharing: float) -> tuple[World, ...]:
    """Error rates from a perfect channel, through the assumed one, towards a useless one."""
    rates = np.array([assumed.false_positive, assumed.false_negative])
    perfect = 0.0 if assumed.gain >= 0 else 1.0
    cleaner = [rates + share * (perfect - rates) for share in (1, 3 / 4, 1 / 2, 1 / 4)]
    noisier = [
        rates + share * (0.5 - rates) for share in (1 / 16, 1 / 8, 1 / 4, 3 / 8, 1 / 2, 3 / 4)
    ]
    tidy = [tuple(formatting.rounded(rate, 3) for rate in pair) for pair in (*cleaner, *noisier)]
    tidy.insert(len(cleaner), (assumed.false_positive, assumed.false_negative))
    return tuple(World(pair[0], pair[1], sharing) for pair in dict.fromkeys(tidy))


def sharing_worlds(world: World) -> tuple[World, ...]:
    return tuple(World(world.false_positive, world.false_negative, each) for each in _SHARINGS)


@lru_cache(maxsize=32)
def _cells(
    prior: Prior,
    assumed: Channel,
    worlds: tuple[World, ...],
    counts: PossibleCounts,
    score: ScoreName,
) -> list[list[MapCell]]:
    log_joints = np.array([truth_of(prior, world, counts).log_joint for world in worlds])
    found = log_scores(score, counts, log_joints, forecasts_after(prior, assumed, counts).log_odds)
    return [
        [
            MapCell(
                World(world.false_positive, world.false_negative, world.sharing, size),
                dict(zip(FORECASTS, scores, strict=True)),
            )
            for size, scores in zip(counts.sizes, row.T.tolist(), strict=True)
        ]
        for world, row in zip(worlds, found, strict=True)
    ]


def winner_map(
    setting: Setting,
    worlds: tuple[World, ...],
    trials: int,
    score: ScoreName,
    progress: Progress = ignore_progress,
) -> WinnerMap:
    shown = WinnerMap([], worlds, [[] for _ in worlds])
    for counts in _batches(_MAP_SIZES, trials, progress):
        shown.sizes.extend(counts.sizes)
        found = _cells(setting.prior, setting.assumed, worlds, counts, score)
        for row, more in zip(shown.cells, found, strict=True):
            row += more
    return shown

"""Many studies: the scores against N, and maps of the winner over N and the world."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..blocks.wrong_model import MAX_STUDY_TRIALS, ScoreName, World
from ..channel import Channel
from ..progress import Progress, ignore_progress
from .beliefs import ForecastName
from .scores import log_score, winners
from .study import LIVE_TRIALS, Setting, Study, run_study
from .truth import Truth

_CURVE_SIZES = (
    *(1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100),
    *(140, 200, 300, 500, 700, 1000, 1400, 2000),
)
_MAP_SIZES = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500, 1000, 2000)
_SHARINGS = (0.0, 0.1, 0.25, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1.0)


def reach(trials: int) -> int:
    """The largest N on show. It moves in a few steps, so that axes stay still under a drag."""
    return next(size for size in (LIVE_TRIALS, 500, MAX_STUDY_TRIALS) if size >= trials)


def against_trials(
    setting: Setting, trials: int, progress: Progress = ignore_progress
) -> list[Study]:
    """Studies from one reading up to the reach of `trials`, with `trials` itself among them."""
    sizes = sorted({size for size in (*_CURVE_SIZES, trials) if 0 < size <= reach(trials)})
    studies = []
    for size, done in zip(sizes, np.cumsum(sizes) - sizes, strict=True):
        progress(done / sum(sizes))
        studies.append(run_study(setting, size))
    return studies


@dataclass(frozen=True)
class Cell:
    world: World
    """With its own N."""
    log_scores: dict[ForecastName, float]

    @property
    def winners(self) -> tuple[ForecastName, ...]:
        return winners(self.log_scores)


@dataclass(frozen=True)
class WinnerMap:
    sizes: list[int]
    worlds: list[World]
    cells: list[list[Cell]]
    """A row for each world, and in it a cell for each size."""


def noise_worlds(assumed: Channel, sharing: float) -> list[World]:
    """Error rates from a perfect channel, through the assumed one, towards a useless one."""
    rates = np.array([assumed.false_positive, assumed.false_negative])
    perfect = 0.0 if assumed.gain >= 0 else 1.0
    cleaner = [rates + share * (perfect - rates) for share in (1, 3 / 4, 1 / 2, 1 / 4)]
    noisier = [
        rates + share * (0.5 - rates) for share in (1 / 16, 1 / 8, 1 / 4, 3 / 8, 1 / 2, 3 / 4)
    ]
    tidy = [tuple(float(f"{rate:.3g}") for rate in pair) for pair in (*cleaner, *noisier)]
    tidy.insert(len(cleaner), (assumed.false_positive, assumed.false_negative))
    return [World(pair[0], pair[1], sharing) for pair in dict.fromkeys(tidy)]


def sharing_worlds(world: World) -> list[World]:
    return [World(world.false_positive, world.false_negative, sharing) for sharing in _SHARINGS]


@lru_cache(maxsize=1024)
def _cell(setting: Setting, trials: int, score: ScoreName) -> Cell:
    world = setting.world
    forecasts, truth = setting.beliefs(trials).forecasts, Truth(setting.prior, world, trials)
    return Cell(
        World(world.false_positive, world.false_negative, world.sharing, trials),
        {name: log_score(score, truth, odds) for name, odds in forecasts.items()},
    )


def winner_map(
    setting: Setting,
    worlds: list[World],
    trials: int,
    score: ScoreName,
    progress: Progress = ignore_progress,
) -> WinnerMap:
    sizes = [size for size in _MAP_SIZES if size <= reach(trials)]
    cells: list[list[Cell]] = [[] for _ in worlds]
    for row, world in enumerate(worlds):
        for column, size in enumerate(sizes):
            progress((row + sum(sizes[:column]) / sum(sizes)) / len(worlds))
            cells[row].append(_cell(setting.within(world), size, score))
    return WinnerMap(sizes, worlds, cells)

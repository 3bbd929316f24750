"""A kind of problem. Its words hold a lesson's placeholders."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from noisycoin.model.blocks.paths import Changes
from noisycoin.model.blocks.scenario import Scenario


@dataclass(frozen=True)
class Part:
    ask: str
    answer: str
    working: str


@dataclass(frozen=True)
class Topic:
    title: str
    ranges: tuple[Sequence[Any], ...]
    """Every combination of these is one version of the problem, and no two read alike."""
    settings: Callable[..., Changes]
    story: str
    parts: tuple[Part | Callable[[Scenario], Part], ...]
    """A function where the answer is a judgement of the numbers."""
    has_plot: bool = False
    """Whether the sheet shows the prior and the posterior of θ."""


def hundredths(first: int, last: int, step: int = 1) -> list[float]:
    return [each / 100 for each in range(first, last + 1, step)]


def counts_of(trials: range, least: float, most: float) -> list[tuple[int, int]]:
    return [(n, s) for n in trials for s in range(1, n) if least <= s / n <= most]


def noise(false_positive: float, false_negative: float) -> dict[str, object]:
    return {"noise.false_positive": false_positive, "noise.false_negative": false_negative}


def prior(alpha: int, beta: int) -> dict[str, object]:
    return {"prior.alpha": alpha, "prior.beta": beta}


def data(counts: tuple[int, int]) -> dict[str, object]:
    return {"data.trials": counts[0], "data.successes": counts[1]}

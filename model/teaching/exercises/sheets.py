"""Deals a version of each problem to each student."""

import random
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, partial
from itertools import product, starmap

from noisycoin.model.blocks.paths import edited
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.errors import InputError
from noisycoin.model.progress import Progress, ignore_progress
from noisycoin.model.teaching.lessons.placeholders import filled, placeholders_in
from noisycoin.model.teaching.lessons.quoting import quoted

from .results import result
from .topic import Part, Topic
from .topics import TOPICS

MAX_SHEETS = 500
"""Every topic has at least this many versions, so no two students share a problem."""


@dataclass(frozen=True)
class Problem:
    title: str
    story: str
    parts: tuple[Part, ...]
    scenario: Scenario
    has_plot: bool


ExerciseSheet = tuple[Problem, ...]


@cache
def _template(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The text for the % operator, and its keys and styles. It is parsed once for all sheets."""
    wanted = [(found.key, found.style) for found in placeholders_in(text)]
    return filled(text.replace("%", "%%"), lambda _: "%s"), wanted


def _problem(topic: Topic, version: tuple[object, ...]) -> Problem:
    scenario = edited(Scenario(), topic.settings(*version))
    quote = cache(partial(quoted, scenario, source=result))

    def fill(text: str) -> str:
        template, wanted = _template(text)
        return template % tuple(starmap(quote, wanted))

    chosen = (part if isinstance(part, Part) else part(scenario) for part in topic.parts)
    parts = tuple(Part(fill(part.ask), fill(part.answer), fill(part.working)) for part in chosen)
    return Problem(topic.title, fill(topic.story), parts, scenario, topic.has_plot)


def _shuffled_versions(name: str, seed: int) -> list[tuple[object, ...]]:
    # Only `random()` is promised to give the same numbers in every version of Python.
    draw = random.Random(f"{seed} {name}").random
    return sorted(product(*TOPICS[name].ranges), key=lambda _: draw())


def make_sheets(
    count: int, seed: int, topics: Collection[str], progress: Progress = ignore_progress
) -> list[ExerciseSheet]:
    """A sheet's problems depend on the seed and its number, and not on the other choices."""
    if not 1 <= count <= MAX_SHEETS:
        raise InputError(f"There can be 1 to {MAX_SHEETS} sheets, not {count:,}.")
    decks = {name: _shuffled_versions(name, seed) for name in TOPICS if name in topics}
    if not decks:
        raise InputError("Choose at least one topic.")
    # A topic at a time is a third quicker than a sheet at a time.
    problems: dict[str, list[Problem]] = {name: [] for name in decks}
    for done, (name, index) in enumerate(product(decks, range(count))):
        progress(done / (count * len(decks)))
        problems[name].append(_problem(TOPICS[name], decks[name][index]))
    return list(zip(*problems.values(), strict=True))

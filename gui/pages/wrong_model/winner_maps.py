"""Which forecast wins, over N and over how wrong the models are. A cell loads its world."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from msgspec.structs import replace

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Axis, Chart, explanation
from noisycoin.gui.plots.marks import Boxes, Mark, Points
from noisycoin.gui.plots.series import Style
from noisycoin.gui.plots.table import Series
from noisycoin.gui.theme import ColourRole
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.wrong_model import ScoreName, World
from noisycoin.model.pages.wrong_model import words
from noisycoin.model.pages.wrong_model.forecasts import ForecastName
from noisycoin.model.pages.wrong_model.study import Setting, study_trials
from noisycoin.model.pages.wrong_model.sweeps import (
    MapCell,
    WinnerMap,
    noise_worlds,
    sharing_worlds,
    winner_map,
)
from noisycoin.model.progress import Progress, stage
from noisycoin.model.text import formatting

from .against_trials import WAITING, is_live
from .styles import FORECAST_STYLES

_TIE = Style("muted", "solid", "plus")
_CLEAR_LEAD = math.log(1.1)
_HALF_CELL = 0.47


@dataclass(frozen=True)
class _Maps:
    scenario: Scenario
    by_noise: WinnerMap
    by_sharing: WinnerMap


def _maps(scenario: Scenario, progress: Progress) -> _Maps:
    setting, trials, score = (
        Setting.of(scenario),
        study_trials(scenario),
        scenario.wrong_model.score,
    )

    def half(worlds: tuple[World, ...], done: float) -> WinnerMap:
        return winner_map(setting, worlds, trials, score, stage(progress, done, done + 0.5))

    noises = noise_worlds(setting.assumed, setting.world.sharing)
    return _Maps(scenario, half(noises, 0), half(sharing_worlds(setting.world), 0.5))


def _is_clear(cell: MapCell) -> bool:
    best, second, _ = sorted(cell.log_scores.values())
    return second > best + _CLEAR_LEAD


def _squares(places: list[tuple[int, int]], opacity: float, colour: ColourRole) -> Boxes:
    x, y = np.reshape(places, (-1, 2)).T
    corners = x - _HALF_CELL, y - _HALF_CELL, x + _HALF_CELL, y + _HALF_CELL
    left, bottom, right, top = (each.tolist() for each in corners)
    return Boxes(left, bottom, right, top, opacity, colour=colour)


def _cell_marks(shown: WinnerMap) -> list[Mark]:
    """Most cells keep their winner during a drag. Marks of equal lists are not drawn afresh."""
    cells: dict[tuple[ForecastName | None, bool], list[tuple[int, int]]] = defaultdict(list)
    for y, row in enumerate(shown.cells):
        for x, cell in enumerate(row):
            cells[cell.winners[0] if len(cell.winners) == 1 else None, _is_clear(cell)].append(
                (x, y)
            )
    marks: list[Mark] = []
    for key in (*words.FORECAST_NAMES, None):
        name, style = (words.FORECAST_NAMES[key], FORECAST_STYLES[key]) if key else ("a tie", _TIE)
        clear, narrow = cells[key, True], cells[key, False]
        xs, ys = np.reshape(sorted(clear + narrow), (-1, 2)).T.tolist()
        marks += [
            _squares(clear, 0.32, style.colour),
            _squares(narrow, 0.11, style.colour),
            Points(xs, ys, style.symbol, 10, colour=style.colour, name=name),
        ]
    return marks


def _table(shown: WinnerMap, score: ScoreName) -> Iterator[Series]:
    """A row for each cell, under its winner's name, with its world and every forecast's score."""
    for cell in (cell for row in shown.cells for cell in row):
        world, names = cell.world, words.FORECAST_NAMES
        columns = {
            "readings, N": world.trials,
            "true false-positive rate": world.false_positive,
            "true false-negative rate": world.false_negative,
            "κ": world.sharing,
        }
        for key, name in names.items():
            columns[f"{words.SCORE_NAMES[score]} of {name}"] = math.exp(cell.log_scores[key])
        yield names[cell.winners[0]] if len(cell.winners) == 1 else "a tie", columns


def _chart(
    title: str, shown: WinnerMap, label: str, rows: list[str], here: World, score: ScoreName
) -> Chart:
    marks = _cell_marks(shown)
    for y, row in enumerate(shown.cells):
        for x, cell in enumerate(row):
            if cell.world == here:
                marks.append(Boxes(x - 0.5, y - 0.5, x + 0.5, y + 0.5, 0, outlined=True))

    def cell_at(x: float, y: float) -> MapCell:
        return shown.cells[int(y)][int(x)]

    def read(x: float, y: float) -> str:
        cell = cell_at(x, y)
        scores = (
            f"{words.FORECAST_NAMES[key]}: {formatting.from_log(value)}"
            for key, value in sorted(cell.log_scores.items(), key=lambda pair: pair[1])
        )
        return "\n".join([f"{rows[int(y)]}, N = {cell.world.trials:,}", *scores])

    def axis(label: str, texts: list[str]) -> Axis:
        return Axis(label, -0.5, len(texts) - 0.5, whole=True, ticks=tuple(enumerate(texts)))

    tally = "; ".join(
        f"{sum(cell.winners == (key,) for row in shown.cells for cell in row)} for {name}"
        for key, name in words.FORECAST_NAMES.items()
    )
    tally = f"Wins: {tally}"
    return Chart(
        title,
        f"{title}, by {words.SCORE_NAMES[score]}. {tally}.",
        axis("readings, N", [str(size).replace("000", "k") for size in shown.sizes]),
        axis(label, rows),
        marks,
        caption=f"{tally}\nPale: won by under 10%.",
        hint="Click to load a world.",
        hover=read,
        click=lambda x, y: {"world": cell_at(x, y).world},
        table=partial(_table, shown, score),
    )


class MapView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.by_noise = self.add_card("map-noise", 0, 0, caption_lines=2)
        self.by_sharing = self.add_card("map-sharing", 0, 1, caption_lines=2)
        for card in self.cards:
            card.show_chart(explanation("", WAITING))
        self.stretch(rows=(1,), columns=(1, 1))
        self.follow_slowly(_maps, self.show_result, quick=is_live)

    def show_result(self, maps: _Maps) -> None:
        scenario, setting = maps.scenario, Setting.of(maps.scenario)
        here = replace(setting.world, trials=study_trials(scenario))
        score = scenario.wrong_model.score
        assumed = words.rates_text(setting.assumed)
        self.by_noise.show_chart(
            _chart(
                f"Who wins as the true noise changes, with κ = {formatting.setting(here.sharing)}",
                maps.by_noise,
                f"the true error rates (assumed: {assumed})",
                [words.rates_text(world) for world in maps.by_noise.worlds],
                here,
                score,
            )
        )
        self.by_sharing.show_chart(
            _chart(
                f"Who wins as κ changes, with true rates of {words.rates_text(here)}",
                maps.by_sharing,
                "share of readings of the same bit, κ",
                [formatting.setting(world.sharing) for world in maps.by_sharing.worlds],
                here,
                score,
            )
        )
        verdict = words.map_verdict(maps.by_noise, maps.by_sharing, score)
        self.say(" ".join([verdict, *words.setting_notes(scenario)]))

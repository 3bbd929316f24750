"""Charts of a score against N, and the view that fills them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

import numpy as np

from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Axis, Chart, explanation
from noisycoin.gui.plots.marks import Line, Mark, Points, Rule, Text
from noisycoin.gui.plots.series import Style
from noisycoin.gui.plots.table import as_plotted
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.wrong_model.counts import PossibleCounts
from noisycoin.model.pages.wrong_model.study import LIVE_TRIALS, Setting, study_trials
from noisycoin.model.pages.wrong_model.sweeps import SomeStudy, against_trials
from noisycoin.model.pages.wrong_model.words import setting_notes, study_notes
from noisycoin.model.progress import Progress
from noisycoin.model.text import formatting

WAITING = "Summing over every count…"
_LEAST_SHOWN = 1e-4
_TICKS = tuple((size, f"{size:,}") for size in (1, 3, 10, 30, 100, 300, 1000))


@dataclass(frozen=True)
class Series(Generic[SomeStudy]):
    name: str
    style: Style
    log_value: Callable[[SomeStudy], float]
    text: Callable[[float], str] = formatting.from_log
    """Formats a log value."""


def best_possible(log_value: Callable[[SomeStudy], float]) -> Series[SomeStudy]:
    """What a forecaster who knows the world scores."""
    return Series("ideal", Style("muted", "dotted", "plus"), log_value)


@dataclass(frozen=True)
class Curves(Generic[SomeStudy]):
    scenario: Scenario
    here: SomeStudy
    studies: list[SomeStudy]

    def values(self, series: Series[SomeStudy]) -> list[float]:
        return [math.exp(series.log_value(study)) for study in self.studies]

    def _finite(self, series: Sequence[Series[SomeStudy]]) -> list[float]:
        return [value for each in series for value in self.values(each) if 0 < value < math.inf]

    def from_zero(self, series: Sequence[Series[SomeStudy]], label: str) -> Axis:
        return Axis(label, 0, 1.04 * max(self._finite(series), default=1.0), sticky_range=True)

    def linear(self, series: Sequence[Series[SomeStudy]], label: str) -> Axis:
        values = self._finite(series) or [1.0]
        return Axis(label, 0.95 * min(values), 1.05 * max(values), sticky_range=True)

    def logarithmic(self, series: Sequence[Series[SomeStudy]], label: str) -> Axis:
        """For losses, which range from next to nothing to hundreds. The lowest are cut off."""
        values = self._finite(series) or [1.0]
        high = 1.1 * max(values)
        return Axis(
            label, max(min(values) / 1.1, _LEAST_SHOWN * high), high, sticky_range=True, log=True
        )

    def chart(
        self,
        title: str,
        quantity: str,
        series: Sequence[Series[SomeStudy]],
        height: Axis,
        extra: Sequence[Mark] = (),
    ) -> Chart:
        """`quantity` heads the values in the table of numbers."""
        sizes, here = np.array([study.trials for study in self.studies]), self.here
        marks: list[Mark] = [Rule(here.trials, colour="muted", dash="solid", width=1), *extra]
        endless = []
        for each in series:
            colour, dash, symbol = each.style
            values, now = self.values(each), math.exp(each.log_value(here))
            marks.append(Line(sizes, values, dash, 2.2, colour=colour, name=each.name))
            if colour != "muted":
                marks.append(Points([here.trials], [now], symbol, 9, colour=colour))
            endless += [each.name] * (math.inf in values)
        if endless:
            note = f"Infinite for {'; '.join(endless)}"
            marks.append(Text(1, height.low, note, "above right", 0.92, backed=True))

        def numbers(study: SomeStudy) -> list[str]:
            texts = (f"{each.name}: {each.text(each.log_value(study))}" for each in series)
            return [text.replace(" ", "\N{NO-BREAK SPACE}") for text in texts]

        def read(x: float, _: float) -> str:
            study = self.studies[int(np.abs(np.log(sizes / x)).argmin())]
            return "\n".join([f"N = {study.trials:,}", *numbers(study)])

        return Chart(
            title,
            f"{title} against N. At N = {here.trials:,}: {'; '.join(numbers(here))}.",
            Axis("readings, N", 1, float(sizes[-1]), log=True, ticks=_TICKS),
            height,
            marks,
            caption="    ".join([f"At N = {here.trials:,}", *numbers(here)]),
            hover=read,
            table=as_plotted("readings, N", quantity, marks),
        )


def is_live(scenario: Scenario) -> bool:
    return study_trials(scenario) <= LIVE_TRIALS


class StudyView(View):
    def follow_studies(
        self,
        study: Callable[[Setting, PossibleCounts], list[SomeStudy]],
        show_curves: Callable[[Curves[SomeStudy]], str],
    ) -> None:
        """`show_curves` returns the verdict."""

        def analyse(scenario: Scenario, progress: Progress) -> Curves[SomeStudy]:
            trials = study_trials(scenario)
            found = against_trials(study, Setting.of(scenario), trials, progress)
            return Curves(scenario, found[trials], [each for each in found.values() if each.trials])

        def show(curves: Curves[SomeStudy]) -> None:
            notes = setting_notes(curves.scenario) + study_notes(curves.here)
            self.say(" ".join([show_curves(curves), *notes]))

        for card in self.cards:
            card.show_chart(explanation("", WAITING))
        self.follow_slowly(analyse, show, quick=is_live)

"""Charts of a score against N, and the view that fills them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from model import formatting
from model.progress import Progress
from model.scenario import Scenario
from model.wrong_model.study import LIVE_TRIALS, Setting, Study, run_study, study_trials
from model.wrong_model.sweeps import against_trials
from model.wrong_model.words import setting_notes, study_notes

from ...plots.chart import Axis, Chart, explanation
from ...plots.marks import Line, Mark, Points, Rule, Text
from ...plots.series import Style
from ..view import View

WAITING = "Summing over every count…"
_LEAST_SHOWN = 1e-4
_TICKS = tuple((size, f"{size:,}") for size in (1, 3, 10, 30, 100, 300, 1000))


@dataclass(frozen=True)
class Series:
    name: str
    style: Style
    log_value: Callable[[Study], float]
    text: Callable[[float], str] = formatting.from_log
    """Of the log value."""


def best_possible(log_value: Callable[[Study], float]) -> Series:
    """What a forecaster who knows the world scores."""
    return Series("ideal", Style("muted", "dotted", "plus"), log_value)


@dataclass(frozen=True)
class Curves:
    setting: Setting
    here: Study
    studies: list[Study]

    def values(self, series: Series) -> list[float]:
        return [math.exp(series.log_value(study)) for study in self.studies]

    def _finite(self, series: Sequence[Series]) -> list[float]:
        return [value for each in series for value in self.values(each) if 0 < value < math.inf]

    def from_zero(self, series: Sequence[Series]) -> Axis:
        return Axis("", 0, 1.04 * max(self._finite(series), default=1.0), calm=True)

    def linear(self, series: Sequence[Series], label: str) -> Axis:
        values = self._finite(series) or [1.0]
        return Axis(label, 0.95 * min(values), 1.05 * max(values), calm=True)

    def logarithmic(self, series: Sequence[Series]) -> Axis:
        """For losses, which range from next to nothing to hundreds. The least run off the foot."""
        values = self._finite(series) or [1.0]
        high = 1.1 * max(values)
        return Axis("", max(min(values) / 1.1, _LEAST_SHOWN * high), high, calm=True, log=True)

    def chart(
        self, title: str, series: Sequence[Series], height: Axis, extra: Sequence[Mark] = ()
    ) -> Chart:
        sizes, here = np.array([study.trials for study in self.studies]), self.here
        marks: list[Mark] = [Rule(here.trials, ink="muted", dash="solid", width=1), *extra]
        endless = []
        for each in series:
            ink, dash, symbol = each.style
            values, now = self.values(each), math.exp(each.log_value(here))
            marks.append(Line(sizes, values, dash, 2.2, ink=ink, name=each.name))
            if ink != "muted":
                marks.append(Points([here.trials], [now], symbol, 9, ink=ink))
            endless += [each.name] * (math.inf in values)
        if endless:
            note = f"Infinite for {', '.join(endless)}"
            marks.append(Text(1, height.low, note, "above right", 0.92, backed=True))

        def numbers(study: Study) -> list[str]:
            texts = (f"{each.name} {each.text(each.log_value(study))}" for each in series)
            return [text.replace(" ", "\N{NO-BREAK SPACE}") for text in texts]

        def read(x: float, _: float) -> str:
            study = self.studies[int(np.abs(np.log(sizes / x)).argmin())]
            return "\n".join([f"N = {study.trials:,}", *numbers(study)])

        return Chart(
            title,
            f"{title} against N. At N = {here.trials:,}: {', '.join(numbers(here))}.",
            Axis("N, the readings", 1, float(sizes[-1]), log=True, ticks=_TICKS),
            height,
            marks,
            caption="    ".join(numbers(here)),
            hover=read,
        )


def _study(scenario: Scenario, _: Progress) -> tuple[Scenario, Study]:
    return scenario, run_study(Setting.of(scenario), study_trials(scenario))


def _curves(scenario: Scenario, progress: Progress) -> Curves:
    setting, trials = Setting.of(scenario), study_trials(scenario)
    studies = against_trials(setting, trials, progress)
    return Curves(setting, run_study(setting, trials), studies)


class StudyView(View):
    """The study at this N comes at once, and the curves follow from a worker."""

    def follow_studies(
        self,
        show_study: Callable[[Scenario, Study], str],
        show_curves: Callable[[Curves], None],
    ) -> None:
        """`show_study` returns the verdict."""

        def show(result: tuple[Scenario, Study]) -> None:
            scenario, study = result
            self.say(" ".join([show_study(*result), *setting_notes(scenario), *study_notes(study)]))

        for card in self.cards:
            card.show_chart(explanation("", WAITING))
        self.follow_slowly(_study, show, quick=lambda s: study_trials(s) <= LIVE_TRIALS)
        self.follow_slowly(_curves, show_curves, key=lambda s: (Setting.of(s), study_trials(s)))

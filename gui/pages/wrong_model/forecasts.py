"""The three forecasts of T: how far each can be believed, and one score against N."""

from dataclasses import replace

import numpy as np

from noisycoin.gui.document import Document
from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.gui.plots.marks import Line, Mark, Points, Segments, Text
from noisycoin.gui.widgets.labels import tooltip
from noisycoin.model.blocks.wrong_model import ScoreName
from noisycoin.model.pages.wrong_model.forecasts import ForecastName
from noisycoin.model.pages.wrong_model.study import ForecastStudy, study_forecasts
from noisycoin.model.pages.wrong_model.words import FORECAST_NAMES, SCORE_NAMES, listed, verdict
from noisycoin.model.text import formatting

from .against_trials import Curves, Series, StudyView, best_possible
from .styles import FORECAST_STYLES

_MEANINGS: dict[ScoreName, str] = {
    "brier": "The mean squared distance between the forecast and T",
    "log_loss": "The mean of −ln of the probability given to the true T",
    "error_rate": "How often the forecast favours the wrong value of T",
    "calibration_error": "The mean distance between a forecast and how often T = 1 follows it",
}
_FORECASTS = (
    "Each is a forecast that the hidden bit T is 1. The single-bit model gives its own P(T = 1). "
    "The fresh-bits model has no T, so it offers the chance that φ is above ½, or the mean of φ. "
    "The ideal forecaster knows the true world."
)
_SIZES_FROM_SHARE = ((9, 0.03), (14, 0.2))
_MARGIN = 0.04
_RELIABILITY_COLUMNS = "the forecast of T = 1", "how often T = 1", "share of the data sets"
_TICKS = tuple((step / 4, f"{step / 4:g}") for step in range(5))


def _reliability(study: ForecastStudy) -> Chart:
    bins = study.reliability()
    marks: list[Mark] = [
        Segments(0, 0, 1, 1, "dotted", colour="muted"),
        Text(1.02, 0.25, "less often\nthan forecast", "left", 0.92, colour="muted"),
        Text(-0.02, 0.75, "more often\nthan forecast", "right", 0.92, colour="muted"),
    ]
    for key, (said, happened, shares) in bins.items():
        name, (colour, dash, symbol) = FORECAST_NAMES[key], FORECAST_STYLES[key]
        marks += [
            Line(said, happened, dash, 1.6, colour=colour, name=name),
            Points(said, happened, symbol, 5, colour=colour, name=name),
            *(
                Points(said[shares > least], happened[shares > least], symbol, size, colour=colour)
                for size, least in _SIZES_FROM_SHARE
            ),
        ]

    def read(x: float, _: float) -> str:
        lines = []
        for key, (said, happened, _shares) in bins.items():
            nearest = int(np.abs(said - x).argmin())
            forecast, truth = (_rough(each[nearest]) for each in (said, happened))
            lines.append(f"{FORECAST_NAMES[key]}: says {forecast}, happens {truth}")
        return "\n".join(lines)

    return Chart(
        f"Reliability after {formatting.counted(study.trials, 'reading')}",
        "How often T = 1 follows each forecast. Nearest to the diagonal of perfect calibration: "
        f"{listed(study.winners('calibration_error'))}.",
        Axis("forecast that the hidden bit is 1", -_MARGIN, 1 + _MARGIN, ticks=_TICKS),
        Axis("how often it is 1", -_MARGIN, 1 + _MARGIN, ticks=_TICKS),
        marks,
        caption="On the diagonal, a forecast means what it says. Larger marks occur more often.",
        hover=read,
        table=lambda: [
            (FORECAST_NAMES[key], dict(zip(_RELIABILITY_COLUMNS, columns, strict=True)))
            for key, columns in bins.items()
        ],
    )


def _rough(chance: float) -> str:
    return "over 0.999" if chance > 0.999 else "under 0.001" if chance < 0.001 else f"{chance:.3f}"


def _series(score: ScoreName, key: ForecastName) -> Series[ForecastStudy]:
    return Series(
        FORECAST_NAMES[key], FORECAST_STYLES[key], lambda study: study.log_scores[score][key]
    )


def _score_chart(curves: Curves[ForecastStudy], score: ScoreName) -> Chart:
    series = [_series(score, key) for key in FORECAST_NAMES]
    if score != "calibration_error":
        series.append(best_possible(lambda study: study.log_best_scores[score]))
    name, label = SCORE_NAMES[score], f"{SCORE_NAMES[score]} (lower is better)"
    axis_for = curves.logarithmic if score == "log_loss" else curves.from_zero
    height = axis_for(series, label)
    extra = []
    if all(len(study.winners(score)) == len(FORECAST_NAMES) for study in curves.studies):
        right = curves.studies[-1].trials
        extra.append(
            Text(right, height.high, "all three coincide", "below left", 0.92, backed=True)
        )
    chart = curves.chart(
        f"{name[0].upper()}{name[1:]} of each forecast", name, series, height, extra
    )
    return replace(chart, caption=f"{_MEANINGS[score]}.\n{chart.caption}")


class ForecastsView(StudyView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.reliability = self.add_card("reliability", 0, 0, caption_lines=3)
        self.score = self.add_card(document.scenario.wrong_model.score, 0, 1, caption_lines=3)
        for card in self.cards:
            card.caption.setToolTip(tooltip(_FORECASTS))
        self.stretch(rows=(1,), columns=(4, 5))
        self.follow_studies(study_forecasts, self.show_curves)

    def show_curves(self, curves: Curves[ForecastStudy]) -> str:
        score = curves.scenario.wrong_model.score
        self.reliability.show_chart(_reliability(curves.here))
        self.score.setObjectName(score)  # Lessons and `--plot` call it by the score on show.
        self.score.show_chart(_score_chart(curves, score))
        return verdict(curves.here, score)

"""What correlated readings are worth, and whether the chances that follow come true."""

from functools import partial

import numpy as np
from scipy.special import betaincinv

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import HALVES, Axis, Chart, explanation
from noisycoin.gui.plots.marks import Area, Handle, Line, Mark, Points, Segments, Text
from noisycoin.gui.plots.table import as_plotted
from noisycoin.gui.widgets.formulas import Formulas
from noisycoin.model.blocks.paths import Changes
from noisycoin.model.items.correlation import worth
from noisycoin.model.items.gold import Calibration
from noisycoin.model.pages.items.analysis import (
    CrowdAnalysis,
    FileAnalysis,
    analyse_crowd,
    is_crowd_quick,
)
from noisycoin.model.pages.items.crowd_words import correlation_text, score_text, typical_readings
from noisycoin.model.text.formatting import number

from .charts import spread_chart
from .formulas import CROWD
from .view import inputs_of

_TITLE = "What an item's readings are worth"
_ACROSS, _UP = "readings of one item, n", "worth, in independent readings"
_FORECAST, _OUTCOME = "P(true)", "share that are truly 1"


def worth_chart(file: FileAnalysis) -> Chart:
    if not file.fit:
        return explanation(_TITLE, file.refusal)
    rho, typical = file.fit.correlation, max(typical_readings(file.patterns), 2)
    most, value = 1.15 * max(typical, 5), float(worth(typical, rho))
    readings = np.append(0, np.geomspace(1, most, 60))
    worths = worth(readings, rho)

    def move(_: float, wanted: float) -> Changes:
        solved = (typical / min(max(wanted, 1), typical) - 1) / (typical - 1)
        return {"items.correlation": round(solved, 3), "items.learn_correlation": False}

    lines = [
        Line([0, most], [0, most], "dashed", 1.6, colour="purple", name="if independent"),
        Line(readings, worths, width=2.6, colour="green", name="with correlation ρ"),
    ]
    marks: list[Mark] = [
        Area(readings, worths, colour="green", opacity=0.12),
        *lines,
        Segments(typical, value, typical, typical, "dotted", 1.2, colour="muted"),
        Text(typical, value, f"{typical:,} are worth {number(value, 2)} ", "above left", bold=True),
        Handle(typical, value, "the worth of an item's readings", move, "y", colour="green"),
    ]
    ceiling = f", so no number of readings is worth more than {number(1 / rho, 2)}." if rho else "."
    return Chart(
        _TITLE,
        correlation_text(file),
        Axis(_ACROSS, 0, most, whole=True),
        Axis(_UP, 0, most, whole=True),
        marks,
        f"ρ = {rho:.2g}{ceiling}",
        hint="Drag the dot to set ρ.",
        hover=lambda x, _: f"{round(x):,} are worth {number(float(worth(round(x), rho)), 2)}",
        table=as_plotted(_ACROSS, _UP, lines),
    )


def reliability_chart(scored: Calibration, naive: Calibration, truths: str) -> Chart:
    """Bars are the Jeffreys 95% intervals of the shares."""
    shares = scored.ones / scored.items
    shapes = scored.ones + 0.5, scored.items - scored.ones + 0.5
    low, high = (betaincinv(*shapes, tail) for tail in (0.025, 0.975))
    low, high = np.minimum(low, shares), np.maximum(high, shares)
    points = [Points(scored.forecast, shares, size=10, colour="green", name="with ρ")]
    caption = f"With ρ: {score_text(scored)}"
    if naive.log_loss != scored.log_loss:
        seen = naive.ones / naive.items
        points.insert(
            0, Points(naive.forecast, seen, "square", 8, True, colour="purple", name="without")
        )
        caption += f"\nWithout: {score_text(naive)}"

    def read(x: float, _: float) -> str:
        near = int(abs(scored.forecast - x).argmin())
        return (
            f"P(true) about {number(scored.forecast[near], 2)}\n"
            f"{scored.ones[near]:,.0f} of {scored.items[near]:,} are truly 1"
        )

    return Chart(
        "Do the chances come true?",
        f"A reliability plot, against {truths}. {caption}",
        Axis(_FORECAST, -0.03, 1.03, ticks=HALVES),
        Axis(f"{_OUTCOME}, by {truths}", -0.03, 1.03, ticks=HALVES),
        [
            Line([0, 1], [0, 1], "dashed", 1.2, colour="muted"),
            Segments(scored.forecast, low, scored.forecast, high, colour="green"),
            *points,
        ],
        caption,
        hover=read,
        table=as_plotted(_FORECAST, _OUTCOME, points),
    )


class CorrelationView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.worth = self.add_card("items-worth", 0, 0, colour="green", caption_lines=2)
        self.check = self.add_card("items-reliability", 0, 1, caption_lines=2)
        self.formulas = self.add(Formulas(CROWD), 1, 0, columns=2)
        self.stretch(rows=(1, 0), columns=(3, 2))
        analyse = partial(analyse_crowd, scores=True)
        self.follow_slowly(analyse, self.show_result, key=inputs_of, quick=is_crowd_quick)

    def show_result(self, result: CrowdAnalysis) -> None:
        file, scored, naive = result.file, result.scored, result.scored_as_independent
        self.worth.show_chart(worth_chart(file))
        if scored and naive:
            truths = "the simulation" if result.is_simulated else "held-out gold"
            self.check.show_chart(reliability_chart(scored, naive, truths))
        else:
            self.check.show_chart(spread_chart(file))
        note = "The fit is approximate." * bool(file.fit and file.fit.crowd)
        self.formulas.show_numbers([note + " Gold labels would test it." * (not scored)])
        self.say(correlation_text(file) if file.fit else file.refusal)

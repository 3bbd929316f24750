"""Both models fitted to one data set from the world, against the truth behind it."""

import numpy as np

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Axis, Chart, explanation
from noisycoin.gui.plots.counts import count_axis
from noisycoin.gui.plots.densities import density_axis, density_readout, prior_curve, summary_marks
from noisycoin.gui.plots.marks import Bars, Line, Points, Rule
from noisycoin.gui.plots.table import as_densities
from noisycoin.gui.plots.two_models import AXIS_LABELS, MODEL_STYLES
from noisycoin.gui.theme import ColourRole
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.denoising.comparison import TITLES
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.linear_factors import beta_distribution
from noisycoin.model.pages.denoising.words import hidden_bit_caption
from noisycoin.model.pages.summary import Summary
from noisycoin.model.pages.wrong_model.draw import NEXT_READINGS, Draw, draw_data_set
from noisycoin.model.pages.wrong_model.study import Setting, study_trials
from noisycoin.model.pages.wrong_model.words import draw_verdict, setting_notes
from noisycoin.model.text import formatting

_IMPOSSIBLE = "With the assumed error rates, this model cannot give these data."
_NEXT = f"Ones in the next {NEXT_READINGS} readings"


def _drawn(scenario: Scenario) -> tuple[Scenario, Draw]:
    seed = scenario.wrong_model.seed
    return scenario, draw_data_set(Setting.of(scenario), study_trials(scenario), seed)


def _prediction(draw: Draw, chances: Floats, colour: ColourRole, height: Axis) -> Chart:
    ones, truth = np.arange(NEXT_READINGS + 1), draw.next_counts
    said, true = (formatting.number(float(ones @ each)) for each in (chances, truth))
    caption = f"predicted mean {said}    true mean {true}"

    def read(x: float, _: float) -> str:
        said, true = (
            formatting.relation(each[int(x)]).removeprefix("= ") for each in (chances, truth)
        )
        return f"{formatting.counted(int(x), 'one')}\npredicted {said}\ntrue {true}"

    return Chart(
        _NEXT,
        f"{_NEXT}: {caption}.",
        count_axis("", 0, NEXT_READINGS),
        height,
        [
            Bars(ones, chances, colour=colour, name="predicted"),
            Line(ones, truth, width=1),
            Points(ones, truth, size=7, hollow=True, name="the truth"),
        ],
        caption,
        hover=read,
        table=lambda: [
            ("predicted", {"ones": ones, "probability": chances}),
            ("the truth", {"ones": ones, "probability": truth}),
        ],
    )


class DrawView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.sides = [
            (
                self.add_card(
                    f"drawn-{style.colour}", 0, column, colour=style.colour, caption_lines=1
                ),
                self.add_card(f"drawn-{style.colour}-next", 1, column, caption_lines=1),
                style.colour,
            )
            for column, style in enumerate(MODEL_STYLES.values())
        ]
        self.stretch(rows=(3, 2), columns=(1, 1))
        self.follow(_drawn, self.show_result)

    def show_result(self, result: tuple[Scenario, Draw]) -> None:
        scenario, draw = result
        single, fresh = draw.single_bit, draw.fresh_bits
        prior = beta_distribution(scenario.prior.alpha, scenario.prior.beta)
        fits = [
            (single.theta, single.predictive(NEXT_READINGS)) if single else None,
            (fresh.phi, fresh.predictive(NEXT_READINGS)) if fresh else None,
        ]
        density = density_axis([prior, *(fit[0] for fit in fits if fit)], Axis())
        tallest = max(each.max() for each in (draw.next_counts, *(fit[1] for fit in fits if fit)))
        height = Axis("probability", 0, min(1.05 * float(tallest), 1.0), sticky_range=True)
        world, truths = Setting.of(scenario).world, [Rule(draw.bias, dash="solid", name="true θ")]
        if world.sharing:
            truths.append(Rule(draw.bit, dash="dotted", width=3, colour="green", name="true T"))
        for (top, bottom, colour), fit, title, symbol in zip(
            self.sides, fits, TITLES.values(), "θφ", strict=True
        ):
            if fit is None:
                top.show_chart(explanation(title, _IMPOSSIBLE))
                bottom.show_chart(explanation(_NEXT, _IMPOSSIBLE))
                continue
            posterior, chances = fit
            summary = Summary(posterior, scenario.interval)
            caption = summary.brief()
            if single and symbol == "θ":
                caption += f"    {hidden_bit_caption(single.log_odds)}"
            marks = [prior_curve(prior), *summary_marks(summary, colour, density), *truths]
            top.show_chart(
                Chart(
                    title,
                    f"The posterior of {symbol} on the drawn data: {caption}.",
                    Axis(AXIS_LABELS[symbol]),
                    density,
                    marks,
                    caption,
                    hover=density_readout(posterior, symbol),
                    table=as_densities(AXIS_LABELS[symbol], marks),
                )
            )
            bottom.show_chart(_prediction(draw, chances, colour, height))
        self.say(" ".join([draw_verdict(draw, world), *setting_notes(scenario)]))

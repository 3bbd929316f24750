"""Both models against N: how well they predict the next reading, and cover the bias."""

import math

from noisycoin.gui.document import Document
from noisycoin.gui.plots.chart import Axis
from noisycoin.gui.plots.marks import Rule
from noisycoin.gui.plots.two_models import MODEL_STYLES
from noisycoin.model.blocks.denoising import ModelName
from noisycoin.model.pages.wrong_model.study import ModelStudy, study_models
from noisycoin.model.pages.wrong_model.words import MODEL_NAMES, coverage_text, models_verdict
from noisycoin.model.text import formatting

from .against_trials import Curves, Series, StudyView, best_possible


def _next_loss(model: ModelName) -> Series[ModelStudy]:
    return Series(MODEL_NAMES[model], MODEL_STYLES[model], lambda study: study.log_next_loss[model])


def _coverage(model: ModelName) -> Series[ModelStudy]:
    return Series(
        MODEL_NAMES[model],
        MODEL_STYLES[model],
        lambda study: math.log(max(study.coverage[model], 1e-300)),
        lambda log_value: coverage_text(math.exp(log_value)),
    )


class ModelsView(StudyView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.next_reading = self.add_card("next-reading", 0, 0, caption_lines=2)
        self.coverage = self.add_card("coverage", 0, 1, caption_lines=2)
        self.stretch(rows=(1,), columns=(4, 3))
        self.follow_studies(study_models, self.show_curves)

    def show_curves(self, curves: Curves[ModelStudy]) -> str:
        losses = [*map(_next_loss, MODEL_NAMES), best_possible(lambda s: s.log_best_next_loss)]
        height = curves.linear(losses, "log loss (lower is better)")
        self.next_reading.show_chart(
            curves.chart("Predicting the next reading", "log loss", losses, height)
        )
        mass = curves.scenario.interval.mass
        self.coverage.show_chart(
            curves.chart(
                f"Coverage of the {formatting.percent(mass)} equal-tailed interval",
                "coverage",
                [*map(_coverage, MODEL_NAMES)],
                Axis("how often it holds the true bias θ"),
                [Rule(y=mass, dash="dotted", width=2, colour="muted", name="promised")],
            )
        )
        return models_verdict(curves.here, mass)

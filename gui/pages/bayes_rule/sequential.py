"""Updating reading by reading. The paths stay whole, and playback moves along them."""

import math

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import HALVES, Axis, Chart, explanation
from noisycoin.gui.plots.counts import named_counts_axis
from noisycoin.gui.plots.densities import density_readout, posterior_marks, prior_curve
from noisycoin.gui.plots.marks import Bars
from noisycoin.gui.plots.table import as_densities
from noisycoin.gui.widgets.formulas import Formula, Formulas
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.numerics.special import log_odds, sigmoid
from noisycoin.model.pages.bayes_rule.sequential import Sequential, analyse
from noisycoin.model.pages.bayes_rule.updating import Updating
from noisycoin.model.pages.bayes_rule.words import beta_name
from noisycoin.model.progress import Progress
from noisycoin.model.text import formatting
from noisycoin.model.text.workings import operand, product

from .axes import height_axis, theta_axis
from .paths import estimate_chart, factor_chart

_FORMULA = Formula(
    r"\mathrm{BF}_n = \mathrm{BF}_{n-1} \times P(x_n \mid \text{those before})"
    r" \,/\, P(x_n \mid \theta_0)",
    "Each reading x multiplies the Bayes factor BF by the probability that the beta prior, "
    "updated so far, gave it, over the probability that the point null θ₀ gave it",
)
_QUICK_TRIALS = 100_000


def _one_step(before: Updating, after: Updating, zoom: bool) -> Chart:
    across, step = theta_axis(after.theta, zoom), after.data.trials
    height = height_axis([before.theta, after.theta], across)
    marks = [
        prior_curve(before.theta, "last posterior"),
        *posterior_marks(after.theta, None, "single", height, "new posterior"),
    ]
    reading = after.data.successes - before.data.successes
    title = f"Reading {step:,} is a {('zero', 'one')[reading]}" if step else "No reading yet"
    caption = f"{beta_name(*before.shapes)} → {beta_name(*after.shapes)}"
    hover = density_readout(after.theta, "θ")
    words, table = f"{title}. {caption}", as_densities(across.label, marks)
    return Chart(title, words, across, height, marks, caption, hover=hover, table=table)


def _forecast_odds(before: Updating, after: Updating) -> tuple[float, float]:
    """The log odds that the beta so far, and the point null, gave the reading that came."""
    sign = 1 if after.data.successes > before.data.successes else -1
    alpha, beta = before.shapes
    return sign * math.log(alpha / beta), sign * log_odds(after.point_null)


def _forecast_texts(before: Updating, after: Updating) -> tuple[str, str]:
    """With digits enough to show a small difference, which is all that moves the factor."""
    beta, null = _forecast_odds(before, after)
    gap = abs(sigmoid(beta) - sigmoid(null))
    digits = (
        min(formatting.digits_to_resolve(sigmoid(-abs(beta)), 10 * gap), 6) if gap > 1e-7 else 3
    )
    return formatting.chance(beta, digits), formatting.chance(null, digits)


def _forecasts(before: Updating, after: Updating) -> Chart:
    title, odds = "Who predicted that reading?", _forecast_odds(before, after)
    if not after.data.trials:
        return explanation(title, "Nothing has been read yet.")
    beta, null = _forecast_texts(before, after)
    marks = [
        Bars([0], [sigmoid(odds[0])], 0.6, colour="single", name="the beta so far"),
        Bars([1], [sigmoid(odds[1])], 0.6, colour="muted", name="θ₀"),
    ]
    across = named_counts_axis(*(mark.name for mark in marks))
    caption = f"{beta} against {null}"
    return Chart(
        title,
        f"{title}: {caption}.",
        across,
        Axis("chance given", ticks=HALVES),
        marks,
        caption,
        legend=False,
        table=lambda: [(mark.name, {"probability": mark.y}) for mark in marks],
    )


def _working(before: Updating, after: Updating) -> str:
    if not after.data.trials:
        return "1 before any reading"
    if math.isinf(before.log_bayes_factor):
        return "∞, since an earlier reading ruled θ₀ out"
    if math.isinf(after.log_bayes_factor):
        return "∞, since this reading rules θ₀ out"
    now, then = (formatting.from_log(each.log_bayes_factor) for each in (after, before))
    beta, null = _forecast_texts(before, after)
    return f"{now} = {product(then, beta)} / {operand(null)}"


class SequentialView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.estimate = self.add_card("estimate-path", 0, 0, caption_lines=1)
        self.factor = self.add_card("factor-path", 1, 0, caption_lines=1)
        self.step = self.add_card("one-step", 0, 1, caption_lines=1)
        self.forecasts = self.add_card("forecasts", 1, 1, caption_lines=1)
        self.formulas = self.add(Formulas(_FORMULA), 2, 0, columns=2)
        self.stretch(rows=(4, 3, 0), columns=(2, 1))
        self._last: Sequential | None = None
        self.follow_slowly(
            self._analyse,
            self.show_result,
            key=lambda _: (document.scenario, document.playhead),
            quick=lambda _: document.scenario.data.trials <= _QUICK_TRIALS,
        )

    def _analyse(self, _: Scenario, progress: Progress) -> Sequential:
        """Of all the readings, wherever the playhead is."""
        scenario, last = self.document.scenario, self._last
        return last if last and last.scenario is scenario else analyse(scenario, progress)

    def show_result(self, result: Sequential) -> None:
        self._last = result
        trials, playhead = result.scenario.data.trials, self.document.playhead
        step = trials if playhead is None else min(playhead, trials)
        before, after = result.update_after(max(step - 1, 0)), result.update_after(step)
        if trials:
            paths = result.paths()
            self.estimate.show_chart(estimate_chart(result, paths, step))
            self.factor.show_chart(factor_chart(result, paths, step))
        else:
            self.estimate.show_chart(explanation("The estimate", result.sentence()))
            self.factor.show_chart(explanation("The Bayes factor", "It starts at 1."))
        self.step.show_chart(_one_step(before, after, result.scenario.bayes_rule.zoom))
        self.forecasts.show_chart(_forecasts(before, after))
        self.formulas.show_numbers([_working(before, after)])
        self.say(result.sentence())

"""Prior, likelihood and posterior on one plot, with the evidence and the pseudo-counts."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Axis, Chart, bare
from noisycoin.gui.plots.densities import (
    area_under,
    curve,
    density_readout,
    prior_curve,
    scaled,
    summary_marks,
)
from noisycoin.gui.plots.marks import Boxes, Handle, Line, Mark, Points, Rule, Text
from noisycoin.gui.plots.table import Series, as_densities, density_curve, smooth_curve
from noisycoin.gui.widgets.formulas import Formula, Formulas
from noisycoin.gui.widgets.labels import tooltip
from noisycoin.model.blocks.bayes_rule import Curves
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.logs import LOG_TEN
from noisycoin.model.numerics.special import log_binomial
from noisycoin.model.pages.bayes_rule.updating import Updating, analyse, log_evidence_of
from noisycoin.model.pages.bayes_rule.words import beta_name, evidence_text, shape_text
from noisycoin.model.pages.denoising.tosses import is_plain, revealed_run
from noisycoin.model.pages.summary import Summary
from noisycoin.model.text import formatting

from .axes import THETA, height_axis, theta_axis

_FORMULAS = (
    Formula(
        r"P(S \mid \theta) = \tbinom{N}{S}\, \theta^{S} (1-\theta)^{N-S}",
        "The likelihood: the probability of S ones in N readings, if each is a one with chance θ",
    ),
    Formula(
        r"P(S) = \textstyle\int P(S \mid \theta)\, p(\theta)\, d\theta",
        "The evidence, or marginal likelihood: the likelihood averaged over the prior p(θ). "
        "It does not depend on θ, and only makes the posterior's area 1",
    ),
    Formula(
        r"p(\theta \mid S) = P(S \mid \theta)\, p(\theta) \,/\, P(S)"
        r" \propto \theta^{\alpha+S-1} (1-\theta)^{\beta+N-S-1}",
        "Bayes' rule: the posterior is likelihood times prior, over the evidence. "
        "A beta prior with shapes α and β gives a beta posterior with shapes α + S and β + N − S",
    ),
)
_WIDE = 5.0
"""A flat prior puts another curve exactly on the likelihood, which must show from behind it."""
_FACTOR = (
    "The point null says that θ is exactly θ₀. The Bayes factor is the ratio of these two numbers: "
    "how many times better one side predicted the data than the other"
)


def _peak_marks(update: Updating, across: Axis, height: Axis) -> list[Mark]:
    if update.estimate is None or not across.low <= update.estimate <= across.high:
        return []
    at, top = update.estimate, float(update.likelihood.pdf(update.estimate))
    label = Text(at, top, f" S/N = {update.estimate_text} ", "above right", 0.92, colour="gold")
    place = (at - across.low) / (across.high - across.low)
    if place > 0.82 or (place > 0.18 and at < update.theta.mean):
        label.side = "above left"
    if top <= height.high:
        return [Points(at, top, "diamond", 10, colour="gold", name="maximum"), label]
    label.y, label.backed = 0.75 * height.high, True
    return [Rule(x=at, colour="gold", name="maximum"), label]


def _three_curves(update: Updating, curves: Curves, across: Axis) -> Chart:
    wanted = curves.prior, curves.likelihood, curves.posterior
    densities = update.before, update.likelihood, update.theta
    height = height_axis([each for each, on in zip(densities, wanted, strict=True) if on], across)
    summary = Summary(update.theta, update.interval)
    marks: list[Mark] = [prior_curve(update.before)] * curves.prior
    is_flat = update.is_prior_flat and curves.likelihood and curves.posterior
    if curves.likelihood:
        width = _WIDE if is_flat else 2.6
        marks.append(curve(update.likelihood, "likelihood, scaled", "gold", "dotted", width))
    if curves.posterior:
        marks += summary_marks(summary, "single", height)
    if curves.likelihood:
        marks += _peak_marks(update, across, height)
    return Chart(
        f"Posterior ∝ likelihood × {'flat ' * is_flat}prior",
        update.sentence(),
        across,
        height,
        marks,
        f"posterior {summary.caption()}" if curves.posterior else "",
        message="" if marks else "Choose a curve to show.",
        hover=density_readout(update.theta, "θ") if curves.posterior else None,
        table=as_densities(THETA, marks),
    )


def _evidence(update: Updating, across: Axis) -> Chart:
    data, null = update.data, update.point_null
    # Heights are in units of a power of ten, since an evidence can be far below any float.
    tallest = height_axis([update.theta], across).high
    power = math.floor(update.log_evidence / LOG_TEN + math.log10(tallest))
    power = power if power < -3 else 0
    log_unit = power * LOG_TEN
    evidence = math.exp(update.log_evidence - log_unit)
    x, density = update.theta.curve
    places = np.sort(np.concatenate([x[::2], update.likelihood.curve[0][::2], [null, 1.0]]))

    def likelihood_at(theta: Floats) -> Floats:
        logs = log_binomial(data.successes, data.trials, theta, 1 - theta) - log_unit
        return np.where(logs < 690, np.exp(np.minimum(logs, 690)), np.nan)

    likelihood = likelihood_at(places)
    top = evidence * tallest
    top = max(top, min(1.05 * float(np.nan_to_num(likelihood, nan=1e299).max()), 2.5 * top))
    height = Axis(f"height, × 1e{power}" if power else "height", 0, top, sticky_range=True)
    at_null = math.exp(min(update.log_null_evidence - log_unit, 690))
    label = f"θ₀ = {formatting.setting(null)}"
    width = _WIDE if update.is_prior_flat else 2.2
    marks = [
        Line(
            places, likelihood, "dotted", width, colour="gold", name="likelihood", pdf=likelihood_at
        ),
        scaled(area_under(update.theta, 0, 1, "green", name="likelihood × prior"), evidence),
        scaled(curve(update.theta, "likelihood × prior", "green", width=2), evidence),
        Rule(y=evidence, colour="text", name="evidence"),
        Rule(x=null, text="θ₀", dash="solid", width=1, colour="muted"),
        Handle(null, at_null, label, lambda x, _: {"point_null": x}),
    ]
    area = evidence_text(update.log_evidence)

    def table() -> Iterator[Series]:
        up = "height" + f", in units of 1e{power}" * bool(power)
        product = density_curve(THETA, x, up, density)
        yield "likelihood", smooth_curve(THETA, places, up, likelihood)
        yield "likelihood × prior", product | {up: evidence * product[up]}
        yield "evidence", {up: evidence}

    return Chart(
        "The evidence is an area",
        f"The area under likelihood × prior is {area}. {update.verdict()}",
        across,
        height,
        marks,
        f"area: {area}    likelihood at θ₀: {evidence_text(update.log_null_evidence)}\n"
        f"{update.verdict()}",
        table=table,
    )


def _pseudo_counts(update: Updating) -> Chart:
    prior, data = update.prior, update.data
    before, after, rows = (prior.alpha, prior.beta), update.shapes, np.array([1, 0])
    sums = [
        f"{shape_text(shape)} + {count:,}"
        for shape, count in zip(before, (data.successes, data.failures), strict=True)
    ]
    low, high = rows - 0.4, rows + 0.4
    reach = max(after) * (1.5 if max(map(len, sums)) < 14 else 2.6)
    marks: list[Mark] = [
        Boxes(0, low, before, high, 0.1, True, True, colour="muted", name="prior"),
        Boxes(before, low, after, high, 0.4, True, colour="gold", name="data"),
    ]
    marks += [Text(reach, 1 - row, text, "left", backed=True) for row, text in enumerate(sums)]
    caption = "Hatched: the prior, so far alone."
    if data.trials:
        share = formatting.chance(math.log(prior.strength / data.trials), 2)
        caption = f"Hatched: the prior, {share} of all."
    return Chart(
        "The prior as past readings",
        f"The prior counts as {shape_text(prior.alpha)} ones and {shape_text(prior.beta)} zeros. "
        f"{caption}",
        bare(0, reach),
        Axis("", -0.5, 1.5, ticks=((0, "zeros"), (1, "ones"))),
        marks,
        caption,
        legend=False,
        table=lambda: [
            ("prior", {"outcome": ("ones", "zeros"), "count": before}),
            ("data", {"outcome": ("ones", "zeros"), "count": (data.successes, data.failures)}),
        ],
    )


def _workings(update: Updating) -> list[str]:
    data, prior = update.data, update.prior
    start, peak = beta_name(prior.alpha, prior.beta), "1 for every θ, with no readings"
    if update.estimate is not None:
        best = evidence_text(log_evidence_of(update.estimate, data))
        peak = f"greatest, {best}, at θ = {data.successes:,} / {data.trials:,}"
    return [
        f"Likelihood: {peak}",
        f"Evidence: {evidence_text(update.log_evidence)} under {start}",
        f"Posterior: Beta({shape_text(prior.alpha)} + {data.successes}, "
        f"{shape_text(prior.beta)} + {data.failures}) = {beta_name(*update.shapes)}",
    ]


class UpdatingView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.curves = self.add_card("curves", 0, 0, rows=2, caption_lines=2)
        self.evidence = self.add_card("evidence", 0, 1, caption_lines=2)
        self.counts = self.add_card("pseudo-counts", 1, 1, caption_lines=1)
        self.evidence.caption.setToolTip(tooltip(_FACTOR))
        self.formulas = self.add(Formulas(*_FORMULAS), 2, 0, columns=2)
        self.stretch(rows=(3, 1, 0), columns=(3, 2))
        self.follow(analyse, self.show_result)

    def show_result(self, update: Updating) -> None:
        settings = self.document.scenario.bayes_rule
        across = theta_axis(update.theta, settings.zoom)
        curves = _three_curves(update, settings.curves, across)
        if (run := revealed_run(self.document.scenario)) and is_plain(run):
            truth = f"true θ = {formatting.probability(run.bias)}"
            curves = replace(
                curves, marks=[*curves.marks, Rule(run.bias, text=truth, dash="solid")]
            )
        self.curves.show_chart(curves)
        self.evidence.show_chart(_evidence(update, across))
        self.counts.show_chart(_pseudo_counts(update))
        self.formulas.show_numbers(_workings(update))
        self.say(update.sentence())

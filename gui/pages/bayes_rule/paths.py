"""The paths of the estimate and the Bayes factor, as the readings arrive."""

import math
from dataclasses import replace

import numpy as np

from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.gui.plots.counts import nearest_count
from noisycoin.gui.plots.marks import Area, Handle, Line, Mark, Points, Rule, Text
from noisycoin.gui.plots.table import as_plotted
from noisycoin.model.blocks.interval import region_of
from noisycoin.model.blocks.paths import Changes, parameter
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.logs import LOG_TEN
from noisycoin.model.pages.bayes_rule.sequential import PATH_POINTS, Paths, Sequential
from noisycoin.model.pages.summary import Summary
from noisycoin.model.text import formatting

_FEW = 40
"""Up to this many readings, each has its own dot."""


def _readings_axis(result: Sequential) -> Axis:
    trials = result.scenario.data.trials
    label = "readings so far" + ", in a made-up even order" * (not result.is_real_order)
    if trials > PATH_POINTS:
        return Axis(label, 1, trials, log=True)
    return Axis(label, 0, trials, sticky_range=True, whole=True)


def _step_at(result: Sequential, x: float) -> int:
    return nearest_count(x, result.scenario.data.trials)


def _estimate_text(result: Sequential, step: int) -> str:
    update = result.update_after(step)
    return f"after {step:,}: {Summary(update.theta, update.interval).brief()}"


def _cursor(result: Sequential, step: int) -> list[Mark]:
    return [Rule(x=step, dash="solid", colour="muted")] * (step < result.scenario.data.trials)


def estimate_chart(result: Sequential, paths: Paths, step: int) -> Chart:
    scenario, across, up = result.scenario, _readings_axis(result), Axis("bias, θ")
    steps, means, band = paths.steps, paths.means, np.array([paths.steps, paths.highs, paths.lows])
    if not across.log:
        # The path starts from the prior, though no band can show a region of two pieces.
        steps, means = np.append(0, steps), np.append(scenario.prior.mean, means)
        (low, high), *others = region_of(result.update_after(0).theta, scenario.interval).pieces
        band = band if others else np.insert(band, 0, (0, high, low), axis=1)
    share, width = formatting.percent(scenario.interval.mass), 2 if len(steps) < 100 else 1.4
    marks = [
        Area(band[0], band[1], band[2], colour="single", name=share),
        Rule(y=scenario.point_null, colour="muted", name="θ₀"),
        Line(paths.steps, paths.estimates, "dotted", width, colour="gold", name="share of ones"),
        Line(steps, means, width=width, colour="single", name="posterior mean"),
        *_cursor(result, step),
    ]
    if len(steps) <= _FEW:
        marks.append(Points(paths.steps, paths.estimates, "diamond", 6, colour="gold"))
        marks.append(Points(steps, means, size=6, colour="single"))
    if scenario.bayes_rule.zoom:
        late = slice(len(paths.steps) * 2 // 3, None)
        across = replace(across, low=float(paths.steps[late][0]) - 1, sticky_range=False)
        up = Axis(
            up.label,
            float(paths.lows[late].min()),
            float(paths.highs[late].max()),
            sticky_range=True,
        )
    caption = _estimate_text(result, step)
    return Chart(
        "The estimate and its interval",
        f"The path of the posterior; {caption}.",
        across,
        up,
        marks,
        caption,
        hover=lambda x, _: _estimate_text(result, _step_at(result, x)).replace("    ", "\n"),
        table=as_plotted(across.label, "θ", marks),
    )


def _factor_axis(powers: Floats, level: float) -> Axis:
    """In powers of ten. A runaway path leaves the plot, rather than flatten the thresholds."""
    least, most = math.ceil(level + 0.05), max(math.ceil(2 * level), 6)
    low, high = (
        sign * math.ceil(min(max(float((sign * powers).max()), least), most)) for sign in (-1, 1)
    )
    step = math.ceil((high - low) / 6)
    ticks = tuple(
        (power, "1/" * (power < 0) + (f"{10**size:,}" if size < 5 else f"1e{size}"))
        for power in range(low, high + 1)
        if not (size := abs(power)) % step
    )
    return Axis("Bayes factor", low, high, ticks=ticks)


def _new_threshold(_: float, power: float) -> Changes:
    declared = parameter("bayes_rule.threshold")
    threshold = formatting.rounded(10**power, 3)
    return {"bayes_rule.threshold": min(max(threshold, declared.low), declared.high)}


def factor_chart(result: Sequential, paths: Paths, step: int) -> Chart:
    threshold, across = result.scenario.bayes_rule.threshold, _readings_axis(result)
    level, text = math.log10(threshold), formatting.setting(threshold)
    steps, powers = paths.steps, paths.log_bayes_factors / LOG_TEN
    if not across.log:
        steps, powers = np.append(0, steps), np.append(0.0, powers)
    up = _factor_axis(powers, level)
    marks = [
        Rule(y=level, colour="single", name="enough for the beta prior"),
        Rule(y=-level, dash="dash-dot", colour="muted", name="enough for θ₀"),
        Line(
            steps,
            powers,
            width=2 if len(steps) < 100 else 1.4,
            colour="green",
            name="Bayes factor",
        ),
        *_cursor(result, step),
        Handle(across.low, level, f"threshold {text}", _new_threshold, "y"),
    ]
    if len(steps) <= _FEW:
        marks.append(Points(steps, powers, size=6, colour="green"))
    for crossing in (result.rise, result.fall):
        if crossing:
            at = min(max(float(powers[steps.searchsorted(crossing)]), up.low), up.high)
            label = Text(crossing, at, f" first at {crossing:,} ", size=0.92, bold=True)
            is_late = across.to_linear(crossing) > 0.8 * across.to_linear(across.high)
            # The path heads outwards, so the label goes between the thresholds.
            if crossing == result.rise:
                label.side = "below left" if is_late else "below right"
            else:
                label.side = "above left" if is_late else "above right"
            marks = [label, *marks, Points(crossing, at, "diamond", 12, True)]

    def read(x: float, _: float) -> str:
        at = _step_at(result, x)
        return f"after {at:,}: {result.update_after(at).verdict()}"

    return Chart(
        "The Bayes factor against the point null",
        result.sentence(),
        across,
        up,
        marks,
        read(step, 0),
        hover=read,
        # Logarithms, since a factor can pass any float.
        table=as_plotted(across.label, "log₁₀ Bayes factor", marks),
    )

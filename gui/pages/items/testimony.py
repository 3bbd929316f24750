"""Who said what about one item, and what each reading added."""

import math

import numpy as np

from noisycoin.gui.plots.chart import Axis, Chart, bare
from noisycoin.gui.plots.marks import Boxes, Mark, Rule, Text
from noisycoin.model.items.evidence import Testimony, testimony
from noisycoin.model.numerics.arrays import Ints
from noisycoin.model.pages.items.analysis import FileAnalysis
from noisycoin.model.pages.items.crowd_words import one_line
from noisycoin.model.text.formatting import chance, counted, number

_MOST_ROWS, _FEWEST_ROWS = 20, 8


def _label(said: Testimony, group: int) -> str:
    name, count, value = said.raters[group], int(said.counts[group]), said.values[group]
    if not name:
        return counted(count, "one" if value else "zero")
    return f"{one_line(name, 18)} said {value}" + f" × {count:,}" * (count > 1)


def _bars(said: Testimony, groups: Ints) -> list[tuple[str, float]]:
    """The strongest first. Those past the last row share it."""
    groups = groups[np.argsort(-abs(said.added[groups]), kind="stable")]
    shown = groups if len(groups) <= _MOST_ROWS else groups[: _MOST_ROWS - 1]
    bars = [(_label(said, group), float(said.added[group])) for group in shown]
    if len(rest := groups[len(shown) :]):
        bars.append((f"{said.counts[rest].sum():,} more, in all", float(said.added[rest].sum())))
    return bars


def testimony_chart(result: FileAnalysis, item: int) -> Chart:
    assert result.fit, "only a fit has rows to select"
    counts, fit = result.counts, result.fit
    said = testimony(result.scenario.noise, counts, fit, item)
    sides = [_bars(said, np.flatnonzero(these)) for these in (said.added < 0, said.added >= 0)]
    lengths = [abs(added) for side in sides for _, added in side]
    reach = 1.1 * (max(filter(math.isfinite, lengths), default=0) or 1)
    rows = max(*map(len, sides), _FEWEST_ROWS)
    marks: list[Mark] = [Rule(0, colour="muted", dash="solid", width=1)]
    for bars, is_for in zip(sides, (False, True), strict=True):
        y, ends = rows - 0.5 - np.arange(len(bars)), np.clip([b for _, b in bars], -reach, reach)
        if bars:
            marks.append(
                Boxes(0 * y, y - 0.42, ends, y + 0.42, 0.3, colour="green" if is_for else "purple")
            )
        for (label, _), height in zip(bars, y, strict=True):
            marks.append(Text(0, height, label, "right" if is_for else "left", size=0.9))
    log_odds = float(fit.by_pattern.log_odds[fit.pattern_of[item]])
    total, truth = float(said.added.sum()), counts.gold[item : item + 1]
    if truth.isdigit():
        outcome = f"Its gold label fixes it at {truth}."
    else:
        before = f"{chance(log_odds - total)} from the other items, " * math.isfinite(total)
        outcome = f"P(true): {before}{fit.by_pattern.chance_text(log_odds)} with these."
    caption = f"Its {counted(counts.readings[item], 'reading')} add {number(total)}.\n{outcome}"
    name = one_line(counts.names[item])

    def read(x: float, y: float) -> str:
        bars, row = sides[x >= 0], int(rows - y)
        return f"{bars[row][0]}\nadds {number(bars[row][1])}" if 0 <= row < len(bars) else ""

    columns = {"rater": said.raters, "said": said.values, "times": said.counts}
    return Chart(
        f"Who said what about “{name}”",
        f"What each reading adds to the log odds of “{name}”. {caption}",
        Axis("← towards 0     added to the log odds     towards 1 →", -reach, reach),
        bare(0, rows),
        marks,
        caption,
        hover=read,
        table=lambda: [("readings", {**columns, "added to the log odds": said.added})],
    )

"""Every group's prevalence as a forest plot, and the difference between two of them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from noisycoin.gui.document import Document
from noisycoin.gui.pages.view import View
from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.gui.plots.curves import between
from noisycoin.gui.plots.marks import Area, Line, Mark, Points, Rule, Segments, Text
from noisycoin.gui.plots.table import Series, smooth_curve
from noisycoin.model.blocks.paths import Changes
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.prevalence import words
from noisycoin.model.pages.prevalence.analysis import Analysis, analyse, is_quick
from noisycoin.model.progress import Progress
from noisycoin.model.text.formatting import shortened
from noisycoin.model.text.percentages import likelihood

from .axes import per_cent_axis
from .estimate import inputs, posterior_chart

_MOST_NAMED, _MOST_WORDED = 26, 8
_LONGEST_NAME = 18
_ONE_GROUP = "To compare sites or arms, add a group, or paste or import a table."


def _forest(found: Analysis) -> Chart:
    """A few groups stand in their own order, and many in the order of their estimates."""
    groups, count = found.survey.groups, len(found.survey.groups)
    medians = np.array([group.prevalence.median for group in found.fit.groups])
    order = np.arange(count) if count <= _MOST_NAMED else np.argsort(-medians)
    rows = count - 1.0 - order.argsort()
    owners = np.array([i for i, region in enumerate(found.regions) for _ in region.pieces])
    lows, highs = np.array([piece for region in found.regions for piece in region.pieces]).T
    raw = np.array(
        [g.positive / g.tested if g.tested and not g.is_pooled else np.nan for g in groups]
    )
    has_raw, size = ~np.isnan(raw), float(np.clip(300 / count, 2.5, 11))
    name = f"{found.share} interval"
    marks: list[Mark] = [
        Segments(
            lows,
            rows[owners],
            highs,
            rows[owners],
            width=max(size / 4, 1),
            colour="single",
            name=name,
        ),
        Points(medians, rows, size=size, colour="single" if size > 4 else "text", name="estimate"),
    ]
    if has_raw.any() and count <= 100:
        marks.append(
            Points(
                raw[has_raw],
                rows[has_raw],
                "square",
                0.7 * size,
                True,
                colour="muted",
                name="raw share",
            )
        )
    if count > 2:
        pair = list(found.pair)
        marks.append(
            Points(medians[pair], rows[pair], "diamond", 17, colour="fresh", name="compared")
        )

    def line(index: int) -> str:
        return "{} ({})".format(*words.estimate_texts(found, index))

    if count <= _MOST_WORDED:
        lift = 0.022 * (count + 0.4)
        marks += [
            Text(medians[i], rows[i] + lift, line(i), "above", backed=True) for i in range(count)
        ]

    def at(y: float) -> int:
        return int(np.abs(rows - y).argmin())

    def read(_: float, y: float) -> str:
        group = groups[at(y)]
        return f"{group.name}: {words.counts_words(group)}\n{line(at(y))}"

    def choose(_: float, y: float) -> Changes:
        if at(y) == found.pair[1]:
            return {}
        return {"prevalence.group": found.pair[1], "prevalence.versus": at(y)}

    def table() -> Iterator[Series]:
        for index, group in enumerate(groups):
            counts = {
                "tested": group.tested,
                "positive": group.positive,
                "prevalence": medians[index],
            }
            yield (
                group.name,
                {**counts, "from": lows[owners == index], "to": highs[owners == index]},
            )

    ends = np.concatenate([lows, highs, raw[has_raw]])
    names = tuple(
        (row, shortened(g.name, _LONGEST_NAME))
        for row, g in zip(rows.tolist(), groups, strict=True)
    )
    up = Axis("", -0.6, count - 0.2, ticks=names[::-1])
    if count > _MOST_NAMED:
        up = Axis(
            f"{count:,} groups, in order of prevalence", -0.02 * count, 1.02 * count, ticks=()
        )
    described = "; ".join(f"{groups[i].name}: {line(i)}" for i in range(min(count, _MOST_NAMED)))
    return Chart(
        "Prevalence in each group",
        f"Prevalence by group. {described}.",
        per_cent_axis("prevalence", ends.min(), ends.max()),
        up,
        marks,
        hint="Click two groups to compare them." * (count > 2),
        hover=read,
        click=choose if count > 2 else None,
        table=table,
    )


def _difference_chart(found: Analysis) -> Chart:
    difference = found.difference
    if difference is None:
        return replace(posterior_chart(found), hint=_ONE_GROUP)
    first, second = (shortened(found.fit.groups[index].name, _LONGEST_NAME) for index in found.pair)
    x, y = 100 * difference.curve[0], difference.curve[1] / 100
    low, high = (100 * end for end in found.ends_of(difference))
    name = f"{found.share} interval"
    marks = [
        Area(*between(x, y, low, high), colour="fresh", name=name),
        Segments(low, 0, high, 0, width=4, colour="fresh", name=name),
        Line(x, y, width=2.4, colour="fresh", name="posterior"),
        Rule(0, colour="muted", width=1.6, name="no difference"),
    ]
    start, stop = (100 * difference.ppf(share) for share in (0.0005, 0.9995))
    if max(start, -stop) < stop - start:
        start, stop = min(start, -0.05 * stop), max(stop, -0.05 * start)
    across = Axis("difference, percentage points", start, stop, sticky_range=True)

    def read(x: float, _: float) -> str:
        return f"chance of over {x:.3g} points: {likelihood(1 - difference.cdf(x / 100))}"

    size, chance = words.difference_texts(found)
    series: list[Series] = [
        ("posterior", smooth_curve(across.label, x, "density", y)),
        (name, {"from": low, "to": high}),
    ]
    title, height = f"{second} less {first}", Axis("", 0, 1.1 * y.max(), ticks=())
    described = f"{title}: {size}. {chance}"
    return Chart(title, described, across, height, marks, size, hover=read, table=lambda: series)


def _analyse(scenario: Scenario, progress: Progress) -> tuple[Chart, Chart, str]:
    found = analyse(scenario, progress)
    sentence = words.answer(found)
    if found.difference:
        sentence = words.comparison(found)
    return _forest(found), _difference_chart(found), sentence


class GroupsView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.forest = self.add_card("forest", 0, 0, caption_lines=1)
        self.difference = self.add_card("difference", 0, 1, caption_lines=1)
        self.stretch(rows=(1,), columns=(3, 2))
        self.follow_slowly(_analyse, self.show_result, key=inputs, quick=is_quick)

    def show_result(self, shown: tuple[Chart, Chart, str]) -> None:
        self.forest.show_chart(shown[0])
        self.difference.show_chart(shown[1])
        self.say(shown[2])

"""A chart in a scenario's own words for the two outcomes."""

from collections.abc import Iterator
from dataclasses import replace

from noisycoin.model.blocks.wording import Wording, unchanged

from .chart import Axis, Chart
from .marks import Mark, Rule, Text
from .table import Series


def _axis(axis: Axis, reword: Wording) -> Axis:
    ticks = axis.ticks and tuple((place, reword(text)) for place, text in axis.ticks)
    return replace(axis, label=reword(axis.label), ticks=ticks)


def _mark(mark: Mark, reword: Wording) -> Mark:
    if isinstance(mark, Rule | Text):
        return replace(mark, name=reword(mark.name), text=reword(mark.text))
    return replace(mark, name=reword(mark.name)) if mark.name else mark


def reworded(chart: Chart, reword: Wording) -> Chart:
    """The chart with all its text translated. Its table keeps its column names, for scripts."""
    if reword is unchanged:
        return chart
    hover, table = chart.hover, chart.table

    def series() -> Iterator[Series]:
        for name, columns in table() if table else ():
            yield reword(name), columns

    return replace(
        chart,
        title=reword(chart.title),
        description=reword(chart.description),
        caption=reword(chart.caption),
        hint=reword(chart.hint),
        message=reword(chart.message),
        x=_axis(chart.x, reword),
        y=_axis(chart.y, reword),
        marks=[_mark(mark, reword) for mark in chart.marks],
        hover=hover and (lambda x, y: reword(hover(x, y))),
        table=table and series,
    )

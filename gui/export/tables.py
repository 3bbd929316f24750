"""Plots and summaries as tidy tables of numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from model.arrays import Floats
from model.report import report_values
from model.summary import Section
from model.tables.writing import csv_bytes

from ..plots.chart import Axis, Chart
from ..plots.marks import Area, Bars, Boxes, Heatmap, Line, Mark, Points, Rule, Segments, Text

CURVE_POINTS = 100
"""About the most rows that a smooth curve gets. Counts and draws are never thinned."""
_MAP_CELLS = 40
_CAPPED = 1e29
_MOST_SHAPES = 10
_COLUMNS = ("x", "y", "x2", "y2", "shade, 0 to 1", "count", "label")

_Columns = dict[str, Any]


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    def csv(self) -> bytes:
        return csv_bytes(self.header, self.rows)


def _shares(values: Floats, axis: Axis) -> Floats:
    """How far along the axis each value lies, kept near the plot."""
    low, high = axis.to_linear(axis.low), axis.to_linear(axis.high)
    places = np.log10(np.maximum(values, 5e-324)) if axis.log else values
    reach = high - low
    return np.nan_to_num((np.clip(places, low - reach, high + reach) - low) / reach)


def _telling_points(x: Floats, y: Floats, chart: Chart) -> Any:
    """Which of a curve's own points to keep: its ends, its peak, and even steps along it.

    Steps are measured against the curve's height too, so that a needle keeps its shape.
    """
    if len(x) <= CURVE_POINTS or chart.x.whole or np.all(x == np.rint(x)):
        return slice(None)
    finite = np.where(np.isfinite(y), y, 0.0)
    moves = np.abs(np.diff([_shares(x, chart.x), _shares(y, chart.y), finite]))
    along = (moves / np.maximum(moves.sum(axis=1, keepdims=True), 1e-300)).sum(axis=0).cumsum()
    steps = np.linspace(0, along[-1], CURVE_POINTS - 2, endpoint=False)[1:]
    return np.unique([0, *(along.searchsorted(steps) + 1), finite.argmax(), len(x) - 1])


def _computed_points(x: Floats, y: Floats) -> Any:
    """A density's curve is drawn out to 0 and 1 at the last height that was computed.

    Those two points are kept only where the density has levelled off, so that they are true.
    """
    is_true = np.ones(len(x), bool)
    if len(x) > CURVE_POINTS and (x[0], x[-1], y[0], y[-1]) == (0, 1, y[1], y[-2]):
        is_true = (x > 1 / _CAPPED) & (x < 1 - 1e-12)
        for end, near, further in ((0, 1, 2), (-1, -2, -3)):
            is_near = abs(x[near] - x[end]) < 1e-6 and y[near] < _CAPPED
            is_true[end] = is_near and np.isclose(y[near], y[further], 1e-6, 0)
    return is_true


def _is_under_a_line(area: Area, chart: Chart) -> bool:
    """A tint under a listed curve adds only its two ends."""
    inner_x, inner_y = np.asarray(area.x)[1:-1], np.asarray(area.y)[1:-1]
    return area.base is None and any(
        np.isin(inner_x, mark.x).all() and np.isin(inner_y, mark.y).all()
        for mark in chart.marks
        if isinstance(mark, Line) and mark.name
    )


def _curve(mark: Line | Area, chart: Chart) -> _Columns:
    x, y = np.asarray(mark.x, float), np.asarray(mark.y, float)
    if isinstance(mark, Area) and len(x) and _is_under_a_line(mark, chart):
        return {"x": x[0], "x2": x[-1]}
    kept = _computed_points(x, y).nonzero()[0]
    kept = kept[_telling_points(x[kept], y[kept], chart)]
    if isinstance(mark, Area) and mark.base is not None:
        return {"x": x[kept], "y": np.broadcast_to(mark.base, x.shape)[kept], "y2": y[kept]}
    return {"x": x[kept], "y": y[kept]}


def _cells(mark: Heatmap) -> _Columns:
    values = np.asarray(mark.values, float)
    rows, columns = (np.arange(0, size, -(-size // _MAP_CELLS)) for size in values.shape)
    return {
        "x": mark.x + (columns + 0.5) * (mark.x2 - mark.x) / values.shape[1],
        "y": mark.y + (rows[:, None] + 0.5) * (mark.y2 - mark.y) / values.shape[0],
        "shade, 0 to 1": values[np.ix_(rows, columns)],
    }


def _is_diagram(chart: Chart) -> bool:
    return chart.x.ticks == chart.y.ticks == () and not (chart.x.label or chart.y.label)


def _columns(mark: Mark, chart: Chart) -> _Columns:
    match mark:
        case Boxes() | Points() if _is_diagram(chart) and np.size(mark.x) > _MOST_SHAPES:
            return {"count": np.size(mark.x)}
        case Line() | Area():
            return _curve(mark, chart)
        case Bars() | Points():
            return {"x": mark.x, "y": mark.y}
        case Segments() | Boxes():
            return {"x": mark.x, "y": mark.y, "x2": mark.x2, "y2": mark.y2}
        case Rule():
            return {"x": mark.x} if mark.x is not None else {"y": mark.y or 0.0}
        case Text():
            return {"x": mark.x, "y": mark.y, "label": mark.text}
        case Heatmap():
            return _cells(mark)
    return {}


def _categorised(columns: _Columns, key: str, axis: Axis) -> _Columns:
    """Where a mark sits wholly on an axis's own ticks, such as "T = 1", it takes their labels."""
    labels, far = dict(axis.ticks or ()), f"{key}2"
    if key not in columns or all(text == f"{place:,g}" for place, text in labels.items()):
        return columns
    middles = np.round(np.add(columns[key], columns[far if far in columns else key]) / 2, 9)
    if not all(labels.get(middle) for middle in middles.ravel().tolist()):
        return columns
    named = np.vectorize(labels.get, otypes=[object])(middles)
    return {each: value for each, value in columns.items() if each != far} | {key: named}


def _tidy(cell: Any) -> object:
    """Whole numbers lose their point, and the rest the noise of their last digits."""
    if not isinstance(cell, float):
        return cell
    if cell != cell:
        return ""
    short = float(f"{cell:.15g}")
    return int(cell) if cell.is_integer() and abs(cell) < 1e15 else cell if short == 1 else short


def _rows(chart: Chart) -> Iterator[_Columns]:
    for mark in chart.marks:
        columns = _columns(mark, chart) if mark.name else {}
        columns = _categorised(_categorised(columns, "x", chart.x), "y", chart.y)
        if "y2" in columns and np.array_equal(columns["y"], columns["y2"]):
            del columns["y2"]
        arrays = [array.ravel().tolist() for array in np.broadcast_arrays(*columns.values())]
        for cells in zip(*arrays, strict=True):
            yield dict(zip(columns, cells, strict=True), series=mark.name)
    if _is_diagram(chart):
        # A diagram's numbers are in its words.
        texts = [mark for mark in chart.marks if isinstance(mark, Text) and not mark.name]
        for text in sorted(texts, key=lambda each: (-each.y, each.x)):
            yield {"series": "text", "label": text.text}


def _table(rows: list[_Columns], always: tuple[str, ...], names: dict[str, str]) -> Table:
    used = [key for key in _COLUMNS if any(row.get(key, "") != "" for row in rows)]
    keys = [*always, *used]
    cells = [[_tidy(row.get(key, "")) for key in keys] for row in rows]
    return Table([names.get(key, key) for key in keys], cells)


def plot_table(chart: Chart) -> Table:
    """A row for each point of each named mark. Ranges also give their far ends."""
    x, y = chart.x.label or "x", chart.y.label or "y"
    names = {"x": x, "y": y, "x2": "x to", "y2": "y to"}
    return _table(list(_rows(chart)), ("series",), names)


def page_table(charts: Sequence[Chart]) -> Table:
    """All of a page's plots, one under another."""
    rows = [
        row | {"plot": name, "x axis": chart.x.label, "y axis": chart.y.label}
        for name, chart in zip(distinct_titles(charts), charts, strict=True)
        for row in _rows(chart)
    ]
    return _table(rows, ("plot", "x axis", "y axis", "series"), {"x2": "x to", "y2": "y to"})


def distinct_titles(charts: Sequence[Chart]) -> list[str]:
    """Plots that share a title are numbered, in reading order."""
    titles = [chart.title for chart in charts]
    return [
        f"{title} ({titles[: place + 1].count(title)})" if titles.count(title) > 1 else title
        for place, title in enumerate(titles)
    ]


def _leaves(value: Any, path: str) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict | list | tuple):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(inner, f"{path}.{key}" if path else str(key))
    else:
        yield path, _tidy(value) if value is not None else ""


def summary_table(sections: list[Section]) -> Table:
    """The JSON report, a row a value, under keys such as `fresh_bits.phi.mean`."""
    return Table(("quantity", "value"), list(_leaves(report_values(sections), "")))

"""The numbers behind a chart's marks, without the places that only serve the drawing."""

from typing import Any

import numpy as np

from noisycoin.gui.plots.chart import Axis, Chart
from noisycoin.gui.plots.marks import (
    Area,
    Bars,
    Boxes,
    Heatmap,
    Line,
    Mark,
    Points,
    Rule,
    Segments,
    Text,
)
from noisycoin.model.numerics.arrays import Floats

CURVE_POINTS = 100
"""About the most rows that a smooth curve gets. Counts and draws are never thinned."""
_MAP_CELLS = 40
_CAPPED = 1e29
_MOST_BOXES = 4
COLUMNS = ("x", "y", "x2", "y2", "shade, 0 to 1", "count", "length", "area", "label")

Columns = dict[str, Any]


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
    if np.allclose(y, y[0], 1e-12, 0):
        return [0, -1]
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


def _curve(mark: Line | Area, chart: Chart) -> Columns:
    x, y = np.asarray(mark.x, float), np.asarray(mark.y, float)
    if isinstance(mark, Area) and len(x) and _is_under_a_line(mark, chart):
        return {"x": x[0], "x2": x[-1]}
    kept = _computed_points(x, y).nonzero()[0]
    kept = kept[_telling_points(x[kept], y[kept], chart)]
    if isinstance(mark, Area) and mark.base is not None:
        return {"x": x[kept], "y": np.broadcast_to(mark.base, x.shape)[kept], "y2": y[kept]}
    return {"x": x[kept], "y": y[kept]}


def _cells(mark: Heatmap) -> Columns:
    values = np.asarray(mark.values, float)
    rows, columns = (np.arange(0, size, -(-size // _MAP_CELLS)) for size in values.shape)
    return {
        "x": mark.x + (columns + 0.5) * (mark.x2 - mark.x) / values.shape[1],
        "y": mark.y + (rows[:, None] + 0.5) * (mark.y2 - mark.y) / values.shape[0],
        "shade, 0 to 1": values[np.ix_(rows, columns)],
    }


def _is_bare(axis: Axis) -> bool:
    return axis.ticks == () and not axis.label


def _shapes(mark: Boxes | Points, chart: Chart) -> Columns:
    """A diagram's icons are counted, and its other boxes measured."""
    sizes = [np.size(each.x) for each in chart.marks if isinstance(each, Boxes) and each.name]
    if isinstance(mark, Points) or max(sizes) > _MOST_BOXES or mark.shape != "square":
        return {"count": np.size(mark.x)}
    return {"area": np.abs(np.subtract(mark.x2, mark.x) * np.subtract(mark.y2, mark.y))}


def _columns(mark: Mark, chart: Chart) -> Columns:
    match mark:
        case Boxes() | Points() if _is_bare(chart.x) and _is_bare(chart.y):
            return _shapes(mark, chart)
        case Boxes() if _is_bare(chart.x):
            return {"y": mark.y, "y2": mark.y2, "length": np.subtract(mark.x2, mark.x)}
        case Points() if chart.y.label == "density":
            return {"x": mark.x}  # A place on a density, at whatever height suits the drawing.
        case Line() | Area():
            return _curve(mark, chart)
        case Bars() | Points():
            return {"x": _unshifted(mark, chart.x), "y": mark.y}
        case Segments(arrow=True) if np.array_equal(mark.x, mark.x2):
            return {"x": mark.x}  # A point mass, whose height means nothing.
        case Segments() | Boxes():
            return {"x": mark.x, "y": mark.y, "x2": mark.x2, "y2": mark.y2}
        case Rule():
            return {"x": mark.x} if mark.x is not None else {"y": mark.y or 0.0}
        case Text():
            return {"x": mark.x, "y": mark.y, "label": mark.text.strip()}
        case Heatmap():
            return _cells(mark)
    return {}


def _unshifted(mark: Bars | Points, axis: Axis) -> Floats:
    """Series that share whole numbers or categories are drawn a little to either side."""
    x = np.asarray(mark.x, float)
    is_discrete = axis.whole or (isinstance(mark, Bars) and bool(axis.ticks))
    is_shifted = is_discrete and x.size > 1 and np.ptp(x - np.rint(x)) < 1e-9
    return np.rint(x) if is_shifted else x


def _along(columns: Columns, key: str, axis: Axis, mark: Mark) -> Columns:
    """Places on a bare axis are dropped. Those on ticks such as "T = 1" take their labels."""
    labels, far = dict(axis.ticks or ()), f"{key}2"
    others = {each: value for each, value in columns.items() if each not in (key, far)}
    if _is_bare(axis):
        return others
    is_numeric = all(text == f"{place:,g}" for place, text in labels.items())
    if key not in columns or is_numeric or isinstance(mark, Line | Area | Rule):
        return columns
    middles = np.round(np.add(columns[key], columns[far if far in columns else key]) / 2, 9)
    if not all(labels.get(middle) for middle in middles.ravel().tolist()):
        return columns
    return others | {key: np.vectorize(labels.get, otypes=[object])(middles)}


def _mark_rows(mark: Mark, chart: Chart) -> list[Columns]:
    columns = _along(_along(_columns(mark, chart), "x", chart.x, mark), "y", chart.y, mark)
    if "y2" in columns and np.array_equal(columns["y"], columns["y2"]):
        del columns["y2"]
    arrays = [array.ravel().tolist() for array in np.broadcast_arrays(*columns.values())]
    rows = zip(*arrays, strict=True)
    return [dict(zip(columns, cells, strict=True), series=mark.name) for cells in rows]


def chart_rows(chart: Chart) -> list[Columns]:
    """A row for each point of each named mark, by the keys of `COLUMNS` and "series"."""
    parts: list[list[Columns]] = []
    # Results come before the grey and black marks that they are compared with.
    for mark in sorted(chart.marks, key=lambda each: each.colour in ("muted", "text")):
        # A line and its symbols are one series.
        if mark.name and (rows := _mark_rows(mark, chart)) not in parts:
            parts.append(rows)
    has_words = any(isinstance(mark, Text) and mark.name for mark in chart.marks)
    if _is_bare(chart.x) and _is_bare(chart.y) and not has_words:
        # A diagram's numbers are in its words.
        texts = [mark for mark in chart.marks if isinstance(mark, Text)]
        texts.sort(key=lambda each: (-each.y, each.x))
        parts.append([{"series": "text", "label": each.text.strip()} for each in texts])
    return [row for part in parts for row in part]

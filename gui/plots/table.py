"""How a chart declares its numbers: as series, each with named columns."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from noisycoin.model.numerics.arrays import Floats

from .marks import Area, Bars, Line, Mark, Points, Rule

Series = tuple[str, Mapping[str, Any]]
"""A name, and its values by column. A single value repeats down its column."""
Tabulate = Callable[[], Iterable[Series]]
"""Called only for a table, since charts are rebuilt on every frame of a drag."""

CURVE_POINTS = 100
"""The most rows that a smooth curve gets. Counts and draws are never thinned."""
_CAPPED = 1e29


def smooth_curve(across: str, x: Floats, up: str, y: Floats) -> dict[str, Floats]:
    """A curve's ends, its peak, and even steps along it, so that a needle keeps its shape."""
    kept: Any = slice(None)
    if len(x) > CURVE_POINTS and np.allclose(y, y[0], 1e-12, 0):
        kept = [0, -1]
    elif len(x) > CURVE_POINTS:
        finite = np.where(np.isfinite(y), y, 0.0)
        moves = np.abs(np.diff([x, finite, np.arange(len(x))]))
        along = (moves / np.maximum(moves.sum(axis=1, keepdims=True), 1e-300)).sum(axis=0).cumsum()
        steps = np.linspace(0, along[-1], CURVE_POINTS - 2, endpoint=False)[1:]
        kept = np.unique([0, *(along.searchsorted(steps) + 1), finite.argmax(), len(x) - 1])
    return {across: x[kept], up: y[kept]}


def density_curve(across: str, x: Floats, up: str, y: Floats) -> dict[str, Floats]:
    """As `smooth_curve`, for a density, which is drawn out to 0 and 1 at its last computed height.

    Those two points are kept only where the density has levelled off, so that they are true.
    """
    is_true = np.ones(len(x), bool)
    if len(x) > CURVE_POINTS and (x[0], x[-1], y[0], y[-1]) == (0, 1, y[1], y[-2]):
        is_true = (x > 1 / _CAPPED) & (x < 1 - 1e-12)
        for end, near, further in ((0, 1, 2), (-1, -2, -3)):
            is_near = abs(x[near] - x[end]) < 1e-6 and y[near] < _CAPPED
            is_true[end] = is_near and np.isclose(y[near], y[further], 1e-6, 0)
    return smooth_curve(across, x[is_true], up, y[is_true])


def _plotted(across: str, up: str, marks: Sequence[Mark]) -> Iterator[Series]:
    lines = {mark.name for mark in marks if isinstance(mark, Line)}
    for mark in marks:
        match mark:
            case Mark(name=""):
                pass
            case Points() if mark.name in lines:
                pass  # A line and its symbols are one series.
            case Line() | Points() | Bars():
                yield mark.name, {across: mark.x, up: mark.y}
            case Area():
                yield mark.name, {across: mark.x, "from": mark.base, "to": mark.y}
            case Rule():
                yield mark.name, {across: mark.x} if mark.y is None else {up: mark.y}
            case _:
                raise TypeError(f"{mark.name} is not drawn at its values: declare its series")


def as_plotted(across: str, up: str, marks: Sequence[Mark]) -> Tabulate:
    """The table of named marks that are drawn at their values, under these two headings."""
    return partial(_plotted, across, up, marks)


def _densities(across: str, marks: Sequence[Mark]) -> Iterator[Series]:
    for mark in marks:
        if isinstance(mark, Line) and mark.name:
            x, y = np.asarray(mark.x, float), np.asarray(mark.y, float)
            yield mark.name, density_curve(across, x, "density", y)
        elif isinstance(mark, Area) and mark.name:
            x = np.asarray(mark.x, float)
            yield mark.name, {"from": x[:1], "to": x[-1:]}
        elif isinstance(mark, Points | Rule) and mark.name:
            yield mark.name, {across: mark.x}


def as_densities(across: str, marks: Sequence[Mark]) -> Tabulate:
    """The table of densities on [0, 1]. Named tints are intervals; points and rules are places."""
    return partial(_densities, across, marks)

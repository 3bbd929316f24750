"""Splits a layout that lacks room into parts that each fit, to be shown one at a time."""

from PySide6.QtCore import QPoint, QRect, QSize

from noisycoin.gui.theme import current_theme
from noisycoin.gui.widgets.card import Card
from noisycoin.gui.widgets.panel import Panel

from .layout import Layout

GAP = 8
_LEAST_WIDTH, _LEAST_HEIGHT = 165, 50
_AXIS_HEIGHT = 40
"""Of a plot, at normal zoom. One with an axis below it needs that much more."""


def _least_size(panel: Panel, width: int) -> QSize:
    if not isinstance(panel, Card):
        return panel.minimumSizeHint()
    theme, has_axis = current_theme(), panel.chart.x.ticks != ()
    plot = theme.px(max(_LEAST_HEIGHT + _AXIS_HEIGHT * has_axis, panel.chart.least_height))
    height = max(plot, panel.plot.minimumHeight()) + panel.height_around_plot(width)
    return QSize(theme.px(_LEAST_WIDTH), height)


def _part(layout: Layout, panels: list[Panel]) -> Layout:
    """Some of the panels, where they were. Lines that none of them covers get no room."""
    if len(panels) == 1:
        return Layout.alone(panels[0])
    places = {panel: layout.places[panel] for panel in panels}

    def shares(given: tuple[int, ...], spans: list[tuple[int, int]]) -> tuple[int, ...]:
        used = {line for first, count in spans for line in range(first, first + count)}
        return tuple(share * (line in used) for line, share in enumerate(given))

    rows = shares(layout.rows, [(each.row, each.rows) for each in places.values()])
    columns = shares(layout.columns, [(each.column, each.columns) for each in places.values()])
    return Layout(places, rows, columns)


def least_sizes(layout: Layout, room: QSize) -> dict[Panel, QSize]:
    """What each panel needs, with its words wrapped at the width that it would get."""
    cells = layout.cells({}, QRect(QPoint(), room + QSize(GAP, GAP)))
    return {panel: _least_size(panel, round(cell.width()) - GAP) for panel, cell in cells.items()}


def _fits(layout: Layout, room: QSize) -> bool:
    least, whole = least_sizes(layout, room), QRect(QPoint(), room + QSize(GAP, GAP))
    cells = layout.cells({panel: size.height() + GAP for panel, size in least.items()}, whole)
    return all(
        cell.width() - GAP >= least[panel].width() and cell.bottom() <= whole.height()
        for panel, cell in cells.items()
    )


def _has_no_hole(layout: Layout) -> bool:
    places = layout.places.values()
    rows = {row for each in places for row in range(each.row, each.row + each.rows)}
    columns = {at for each in places for at in range(each.column, each.column + each.columns)}
    return len(rows) * len(columns) == sum(each.rows * each.columns for each in places)


def screenfuls(layout: Layout, room: QSize) -> list[Layout]:
    """In reading order, each with as many panels as fit and leave no hole between them."""
    if len(layout.places) < 2 or _fits(layout, room):
        return [layout]
    waiting, parts = sorted(layout.places, key=layout.places.__getitem__), []
    while waiting:
        longest_first = (_part(layout, waiting[:count]) for count in range(len(waiting), 1, -1))
        fitting = (part for part in longest_first if _has_no_hole(part) and _fits(part, room))
        parts.append(next(fitting, Layout.alone(waiting[0])))
        waiting = waiting[len(parts[-1].places) :]
    return parts

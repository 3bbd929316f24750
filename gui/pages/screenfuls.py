"""Splits a layout that lacks room into parts that each fit, to be shown one at a time."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QSpacerItem

from noisycoin.gui.theme import current_theme
from noisycoin.gui.widgets.card import Card
from noisycoin.gui.widgets.panel import Panel

from .layout import Layout, Place

GAP = 8
_LEAST_PLOT = QSize(165, 100)
_LEAST_MAIN_PLOT = QSize(205, 120)
"""For the first row, which holds the plots that a view is about. Both are at normal zoom."""


def _least_size(panel: Panel, place: Place) -> QSize:
    if not isinstance(panel, Card):
        return panel.minimumSizeHint()
    least = (_LEAST_PLOT if place.row else _LEAST_MAIN_PLOT) * current_theme().scale
    return least + QSize(0, panel.height_around_plot)


def _size_needed(layout: Layout) -> QSize:
    grid, at_least = QGridLayout(), QSizePolicy.Policy.Minimum
    grid.setContentsMargins(0, 0, 0, 0)
    for panel, place in layout.places.items():
        size = _least_size(panel, place) + QSize(GAP, GAP)
        grid.addItem(QSpacerItem(size.width(), size.height(), at_least, at_least), *place)
    return grid.minimumSize() - QSize(GAP, GAP)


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


def _fits(layout: Layout, room: QSize) -> bool:
    needed = _size_needed(layout)
    return needed.width() <= room.width() and needed.height() <= room.height()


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

"""Turns a view's widgets into pieces, leaving out every control."""

from dataclasses import replace
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QGridLayout,
    QLayout,
    QSizePolicy,
    QTableView,
    QWidget,
)

from ..editors.controls import Editor
from ..look import Look, current_look
from ..plots.canvas import Canvas
from ..plots.chart import Chart
from ..widgets.card import Card
from ..widgets.formulas import Typeset
from ..widgets.labels import Label, LiveLabel
from ..widgets.layouts import contents_of
from ..widgets.panel import Panel
from .grid import Cell, Grid, Sheet, column_of, row_of
from .pieces import FirstRows, Maths, Picture, Piece, Words

_MOST_ROWS = 50


def is_put_away(widget: QWidget) -> bool:
    """Hidden on purpose, as against never shown, which goes for everything without a display."""
    return widget.isHidden() and widget.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)


def place_in(grid: QGridLayout, index: int) -> tuple[int, ...]:
    """An item's row and column, and how many of each it spans."""
    return cast("tuple[int, ...]", grid.getItemPosition(index))


def chart_of(canvas: Canvas) -> Chart:
    """With the axes of a first showing, which owe nothing to earlier edits."""
    chart = canvas.given
    return replace(chart, x=chart.x.settled(None), y=chart.y.settled(None))


def _picture(canvas: Canvas, look: Look) -> Picture:
    size, policy = canvas.sizeHint() / current_look().scale, canvas.sizePolicy()
    fixed = QSizePolicy.Policy.Fixed
    width = size.width() if policy.horizontalPolicy() == fixed else None
    height = size.height() if policy.verticalPolicy() == fixed else None
    return Picture(chart_of(canvas), look, width, height)


def _first_rows(table: QTableView, look: Look) -> FirstRows:
    model, direction = table.model(), Qt.Orientation
    columns = [each for each in range(model.columnCount()) if not table.isColumnHidden(each)]
    has_names = not is_put_away(table.verticalHeader())
    rows = [[""] * has_names + [model.headerData(each, direction.Horizontal) for each in columns]]
    for row in range(min(model.rowCount(), _MOST_ROWS)):
        name = [model.headerData(row, direction.Vertical)] * has_names
        rows.append(name + [model.index(row, column).data() for column in columns])
    texts = [[" ".join(str("" if cell is None else cell).split()) for cell in row] for row in rows]
    return FirstRows(texts, model.rowCount(), look)


def _held(held: QWidget | QLayout | None, look: Look, skip: tuple[QWidget, ...]) -> Piece | None:
    if isinstance(held, QLayout):
        return traced_layout(held, look, skip)
    return None if held is None or held in skip else _widget(held, look)


def traced_layout(layout: QLayout, look: Look, skip: tuple[QWidget, ...] = ()) -> Piece | None:
    traced = {index: _held(held, look, skip) for index, held in enumerate(contents_of(layout))}
    pieces = {index: piece for index, piece in traced.items() if piece}
    if not pieces:
        return None
    has_sheets = any(isinstance(piece, Sheet) for piece in pieces.values())
    gaps = (look.px(8), look.px(8)) if has_sheets else (look.px(3), look.px(14))
    if isinstance(layout, QGridLayout):
        cells = []
        for index, piece in pieces.items():
            row, column, rows, columns = place_in(layout, index)
            cells.append(Cell(piece, range(row, row + rows), range(column, column + columns)))
        row_shares = [layout.rowStretch(row) for row in range(layout.rowCount())]
        column_shares = [layout.columnStretch(column) for column in range(layout.columnCount())]
        return Grid(cells, gaps, row_shares, column_shares)
    box = layout if isinstance(layout, QBoxLayout) else None
    shares = [box.stretch(index) for index in pieces] if box else []
    if box and box.direction() == QBoxLayout.Direction.LeftToRight:
        return row_of(list(pieces.values()), gaps[1], shares)
    return column_of(list(pieces.values()), gaps[0], shares)


def _widget(widget: QWidget, look: Look) -> Piece | None:
    if is_put_away(widget):
        return None
    if isinstance(widget, Editor):
        return _first_rows(table, look) if (table := widget.findChild(QTableView)) else None
    if isinstance(widget, Canvas):
        return _picture(widget, look)
    if isinstance(widget, Typeset):
        return Maths(widget, look)
    if isinstance(widget, QTableView):
        return _first_rows(widget, look)
    if isinstance(widget, Label | LiveLabel):
        label = widget.label if isinstance(widget, LiveLabel) else widget
        return Words(label.text(), look, label.ink, label.text_size, label.is_bold)
    if isinstance(widget, Card):
        body = traced_layout(widget.column, look, skip=(widget.caption,))
        return Sheet(body or Piece(), Words(widget.chart.caption, look), look)
    body = traced_layout(layout, look) if (layout := widget.layout()) else None
    return Sheet(body, Piece(), look) if body and isinstance(widget, Panel) else body

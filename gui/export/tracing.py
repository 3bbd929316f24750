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

from noisycoin.gui.editors.controls import Editor
from noisycoin.gui.plots.canvas import Canvas
from noisycoin.gui.plots.chart import Chart
from noisycoin.gui.theme import Theme, current_theme
from noisycoin.gui.widgets.card import Card
from noisycoin.gui.widgets.formulas import Typeset
from noisycoin.gui.widgets.labels import Label, LiveLabel
from noisycoin.gui.widgets.layouts import contents_of
from noisycoin.gui.widgets.panel import Panel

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


def _picture(canvas: Canvas, theme: Theme) -> Picture:
    size, policy = canvas.sizeHint() / current_theme().scale, canvas.sizePolicy()
    fixed = QSizePolicy.Policy.Fixed
    width = size.width() if policy.horizontalPolicy() == fixed else None
    height = size.height() if policy.verticalPolicy() == fixed else None
    return Picture(chart_of(canvas), theme, width, height)


def _first_rows(table: QTableView, theme: Theme) -> FirstRows:
    model, direction = table.model(), Qt.Orientation
    columns = [each for each in range(model.columnCount()) if not table.isColumnHidden(each)]
    has_names = not is_put_away(table.verticalHeader())
    rows = [[""] * has_names + [model.headerData(each, direction.Horizontal) for each in columns]]
    for row in range(min(model.rowCount(), _MOST_ROWS)):
        name = [model.headerData(row, direction.Vertical)] * has_names
        rows.append(name + [model.index(row, column).data() for column in columns])
    texts = [[" ".join(str("" if cell is None else cell).split()) for cell in row] for row in rows]
    return FirstRows(texts, model.rowCount(), theme)


def _held(held: QWidget | QLayout | None, theme: Theme, skip: tuple[QWidget, ...]) -> Piece | None:
    if isinstance(held, QLayout):
        return traced_layout(held, theme, skip)
    return None if held is None or held in skip else _widget(held, theme)


def traced_layout(layout: QLayout, theme: Theme, skip: tuple[QWidget, ...] = ()) -> Piece | None:
    traced = {index: _held(held, theme, skip) for index, held in enumerate(contents_of(layout))}
    pieces = {index: piece for index, piece in traced.items() if piece}
    if not pieces:
        return None
    has_sheets = any(isinstance(piece, Sheet) for piece in pieces.values())
    gaps = (theme.px(8), theme.px(8)) if has_sheets else (theme.px(3), theme.px(14))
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


def _widget(widget: QWidget, theme: Theme) -> Piece | None:
    if is_put_away(widget):
        return None
    if isinstance(widget, Editor):
        return _first_rows(table, theme) if (table := widget.findChild(QTableView)) else None
    if isinstance(widget, Canvas):
        return _picture(widget, theme)
    if isinstance(widget, Typeset):
        return Maths(widget, theme)
    if isinstance(widget, QTableView):
        return _first_rows(widget, theme)
    if isinstance(widget, Label | LiveLabel):
        label = widget.label if isinstance(widget, LiveLabel) else widget
        return Words(label.text(), theme, label.colour, label.text_size, label.is_bold)
    if isinstance(widget, Card):
        body = traced_layout(widget.column, theme, skip=(widget.caption,))
        return Sheet(body or Piece(), Words(widget.chart.caption, theme), theme)
    body = traced_layout(layout, theme) if (layout := widget.layout()) else None
    return Sheet(body, Piece(), theme) if body and isinstance(widget, Panel) else body

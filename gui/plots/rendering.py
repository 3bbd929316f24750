"""Renders a chart's scene with any QPainter: into a PNG, an SVG or a PDF."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import pyqtgraph as pg
import shiboken6
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem

from noisycoin.gui.theme import Theme

from .chart import Chart
from .chart_item import ChartItem
from .items import ScatterItem

_in_use: list[tuple[pg.GraphicsView, ChartItem]] = []


@contextmanager
def shared_scene() -> Iterator[tuple[pg.GraphicsView, ChartItem]]:
    """All charts drawn meanwhile share one scene, which takes longer to build than to draw."""
    if _in_use:
        yield _in_use[0]
        return
    view = pg.GraphicsView(background=None)  # pyqtgraph's items measure themselves through one.
    plot = ChartItem()
    view.addItem(plot)
    _in_use.append((view, plot))
    try:
        yield view, plot
    finally:
        _in_use.clear()
        shiboken6.delete(view)


def _option_for(item: QGraphicsItem) -> QStyleOptionGraphicsItem:
    option = QStyleOptionGraphicsItem()
    option.exposedRect = item.boundingRect()
    return option


def draw_chart(painter: QPainter, bounds: QRectF, chart: Chart, theme: Theme) -> None:
    """A whole chart as vectors, without its title, caption, handles or hidden curves."""
    chart = replace(chart.settled(chart.x, chart.y), marks=chart.shown_marks)
    with shared_scene() as (view, plot):
        view.resize(bounds.size().toSize())
        plot.show_chart(chart, bounds.size(), theme, None)
        _paint(painter, bounds, view)


def _paint(painter: QPainter, bounds: QRectF, view: pg.GraphicsView) -> None:
    painter.save()
    painter.translate(bounds.topLeft())
    painter.setBrush(Qt.BrushStyle.NoBrush)  # A curve would be filled with the caller's.
    corner = painter.worldTransform()
    # One by one, since Qt's SVG generator muddles the nested clips of `QGraphicsScene.render`.
    for item in view.scene().items(Qt.SortOrder.AscendingOrder):
        if item.isVisible() and not item.flags() & item.GraphicsItemFlag.ItemHasNoContents:
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if item.isClipped():
                painter.setClipRect(item.parentItem().sceneBoundingRect())
            if isinstance(item, ScatterItem):
                item.setExportMode(True, {"resolutionScale": corner.m11()})
            painter.setWorldTransform(item.sceneTransform(), True)
            item.paint(painter, _option_for(item), None)
            painter.restore()
    painter.restore()

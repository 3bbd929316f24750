"""A pyqtgraph `PlotItem` that shows a `Chart`, on screen or in an export."""

from typing import Any

import pyqtgraph as pg
import shiboken6
from PySide6.QtCore import QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QGraphicsItem, QWidgetAction

from noisycoin.gui.theme import Theme

from .axis_item import TEXT_SIZE, LabelledAxis
from .chart import Axis, Chart
from .layers import Layers
from .legend_item import WrappingLegend, legend_key
from .mark_items import Projection
from .marks import Text
from .scale import Scale
from .text_item import PlainTextItem
from .ticks import MOST_TICKS, Ticks, ticks_of

_LEAST_AREA = 8


def _widest(ticks: Ticks, metrics: QFontMetricsF) -> float:
    return max((metrics.horizontalAdvance(label) for _, label in ticks), default=0.0)


def _square_margins(room: QSizeF, x: Axis, y: Axis) -> QMarginsF:
    unit = min(room.width() / (x.high - x.low), room.height() / (y.high - y.low))
    across, up = room.width() - unit * (x.high - x.low), room.height() - unit * (y.high - y.low)
    return QMarginsF(across, up, across, up) / 2


class ChartItem(pg.PlotItem):
    projection: Projection
    ctrlMenu: Any
    titleLabel: Any

    def __init__(self, view_box: pg.ViewBox | None = None) -> None:
        self._left, self._bottom = LabelledAxis("left"), LabelledAxis("bottom")
        axes = {"left": self._left, "bottom": self._bottom}
        super().__init__(viewBox=view_box, axisItems=axes, enableMenu=False)
        self._delete_unused_parts()
        self.hideButtons()
        self.vb.disableAutoRange()
        self.vb.borderRect.hide()
        self.legend = WrappingLegend()
        self.legend.setParentItem(self)
        self._left.setZValue(self.vb.zValue() - 2)  # Its grid lies under everything.
        self._bottom.setZValue(self.vb.zValue() - 1)
        for item in (self, self.vb, self.vb.childGroup):
            item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
        self._layers = Layers(self)
        self._message: PlainTextItem | None = None
        self._theme: Theme | None = None
        self._legend_key: object = None
        self._axes_key: object = None
        self._placed: object = None

    def _delete_unused_parts(self) -> None:
        """A `PlotItem` builds its menu, title and four axes regardless, at 0.4 MB a plot."""
        spare_axes = [self.axes.pop(side)["item"] for side in ("top", "right")]
        for axis in spare_axes:
            axis.unlinkFromView()
        for part in (
            self.ctrlMenu,
            *self.findChildren(QWidgetAction),
            self.titleLabel,
            *spare_axes,
        ):
            shiboken6.delete(part)
        self.ctrlMenu = self.ctrl = self.stateGroup = self.titleLabel = None

    def set_on_screen(self, is_on_screen: bool) -> None:
        """On screen, the axes and the legend are kept as pictures. Off it, no items are kept."""
        modes = QGraphicsItem.CacheMode
        axes = self._left, self._bottom, self._left.label, self._bottom.label
        parts: list[Any] = [self.legend, *self.legend.all_swatches, *axes]
        for part in parts:
            part.setCacheMode(modes.DeviceCoordinateCache if is_on_screen else modes.NoCache)
        if not is_on_screen:
            self._layers.clear()

    def show_chart(self, chart: Chart, size: QSizeF, theme: Theme, ratio: float | None) -> None:
        """`ratio` is the screen's pixel ratio, or None for an export."""
        if theme != self._theme:
            self._theme = theme
            self._left.restyle(theme)
            self._bottom.restyle(theme)
        if (key := (legend_key(chart), size.width(), theme)) != self._legend_key:
            self._legend_key, gap = key, theme.px(4)
            self.legend.setPos(gap, 0)
            self._legend_height = self.legend.show_marks(
                chart.marks if chart.legend else (), chart.hidden, size.width() - 2 * gap, theme
            )
        axes_key = chart.x, chart.y, chart.square, self._legend_height, size, theme, ratio
        if axes_key != self._axes_key:
            self._axes_key = axes_key
            self._lay_out(chart, size, theme, ratio)
        self.restore_range()
        self._layers.show(chart.shown_marks, self.projection)
        self._show_message(chart.message)

    def _lay_out(self, chart: Chart, size: QSizeF, theme: Theme, ratio: float | None) -> None:
        metrics, x, y = QFontMetricsF(theme.font(TEXT_SIZE)), chart.x, chart.y
        line, gap = metrics.height(), theme.px(4)
        top = round(self._legend_height + (line * 0.6 if y.ticks != () else gap / 2))
        below = round((line + 1.5 * gap if x.ticks != () else gap / 2) + (line if x.label else 0))
        y_ticks = ticks_of(
            y, min(int((size.height() - top - below) / (2.4 * line)) + 1, MOST_TICKS)
        )
        widest = _widest(y_ticks, metrics)
        # A least width keeps the plot still while its labels change.
        beside = max(widest, 2.2 * line * (y.ticks is None)) + 1.5 * gap if widest else 0
        side = round(line * 0.7 if x.ticks != () else gap / 2)
        beside = round(max(beside + (line + 1.5 * gap if y.label else 0), side))
        room = QSizeF(size.width() - beside - side, size.height() - top - below)
        room = room.expandedTo(QSizeF(_LEAST_AREA, _LEAST_AREA))
        spare = _square_margins(room, x, y) if chart.square else QMarginsF()
        area = QRectF(beside, top, room.width(), room.height()) - spare

        if (area, size) != self._placed:
            self._placed = area, size
            self._left.setWidth(beside)
            self._bottom.setHeight(below)
            self.layout.setContentsMargins(
                spare.left(), area.top(), side + spare.right(), spare.bottom()
            )
            self.resize(room + QSizeF(beside + side, top + below))
            self.layout.activate()

        across = Scale.of(x, area.width(), in_pixels=ratio is None)
        up = Scale.of(y, area.height(), in_pixels=ratio is None)
        bounds = QRectF(0, 0, size.width(), size.height())
        self.projection = on = Projection(across, up, area, bounds, theme, ratio)
        spacing = max(_widest(ticks_of(x, MOST_TICKS), metrics) + 1.5 * line, 3.4 * line)
        self._left.show_ticks(y_ticks, on)
        self._bottom.show_ticks(ticks_of(x, min(int(area.width() / spacing), MOST_TICKS)), on)

    def restore_range(self) -> None:
        """Puts the view box on the chart's axes, from wherever a gesture has left it."""
        x, y = self.projection.x, self.projection.y
        if self.vb.state["targetRange"] != [[x.low, x.high], [y.low, y.high]]:
            self.vb.setRange(xRange=(x.low, x.high), yRange=(y.low, y.high), padding=0)
        self.vb.updateMatrix()

    def _show_message(self, message: str) -> None:
        if message and self._message is None:
            self._message = PlainTextItem()
            self._message.setParentItem(self)
        if self._message is not None:
            on = self.projection
            margin = min(on.theme.px(24), on.bounds.width() / 20)
            room = on.bounds.adjusted(margin, 0, -margin, 0)
            self._message.set_data(Text(0, 0, message), room.center(), room, on.theme)

"""The pyqtgraph widget that shows a chart."""

from typing import Any
from weakref import WeakSet

import pyqtgraph as pg
import shiboken6
from PySide6.QtCore import QEvent, QPointF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter, QPalette, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QSizePolicy

from noisycoin.gui.theme import Theme, current_theme

from .chart import Chart
from .chart_item import ChartItem

# Its limit would drop the last move of a quick drag.
pg.setConfigOptions(mouseRateLimit=0)

_on_screen: "WeakSet[Canvas]" = WeakSet()


class Canvas(pg.PlotWidget):
    """A still picture, such as a diagram. `Plot` adds the mouse and the keys."""

    def __init__(
        self, height: int | None = None, width: int = 40, view_box: pg.ViewBox | None = None
    ) -> None:
        """Sizes are in pixels at normal zoom. With no `height`, it takes what room there is."""
        self.plotItem: Any = None  # pyqtgraph looks every unknown name up in it.
        self._size = QSize(width, height or 30)
        self.chart = self.given = Chart("", "")
        """As drawn, and as given."""
        self._is_built = False
        super().__init__(background=None, plotItem=ChartItem(view_box))
        self._is_built = True
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setBackgroundBrush(Qt.BrushStyle.NoBrush)
        self.viewport().setBackgroundRole(QPalette.ColorRole.Base)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        # Working out which part has changed costs more than painting it all.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        for widget in (self, self.viewport()):
            widget.setAcceptDrops(False)
            # The scene would swallow a right click, whose menu is the card's.
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setInteractive(view_box is not None)
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Expanding, policy.Fixed if height else policy.Expanding)

    def sizeHint(self) -> QSize:
        return self._size * current_theme().scale

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_chart(self, chart: Chart) -> None:
        self.given = chart
        self._display(chart.settled(self.chart.x, self.chart.y))

    def _display(self, chart: Chart) -> None:
        before, self.chart = self.chart, chart
        if chart.title != before.title:
            self.setAccessibleName(chart.title)
        if chart.description != before.description:
            self.setAccessibleDescription(chart.description)
        if self.isVisible():
            self._update_scene()

    def _update_scene(self) -> None:
        size, ratio = QSizeF(self.size()), self.devicePixelRatioF()
        self.plotItem.show_chart(self.chart, size, current_theme(), ratio)

    def point(self, x: float, y: float) -> QPointF:
        """Where these values lie in the widget."""
        point: QPointF = self.plotItem.projection.point(x, y)
        return point

    def restyle(self, theme: Theme) -> None:
        self._display(self.chart)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._is_built:
            self._update_scene()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # Hidden plots are emptied here, since a hide event also comes to one that is half deleted.
        for other in list(_on_screen):
            if not shiboken6.isValid(other):
                _on_screen.remove(other)
            elif not other.isVisible():
                _on_screen.remove(other)
                other.plotItem.set_on_screen(False)
        _on_screen.add(self)
        self.plotItem.set_on_screen(True)
        self._update_scene()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._display(self.chart)

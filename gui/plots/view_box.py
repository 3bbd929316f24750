"""pyqtgraph's view box, which says what a gesture asks for and leaves the chart to answer."""

from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal

_SNAP_PIXELS = 14


class GestureViewBox(pg.ViewBox):
    clicked = Signal(QPointF)

    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.state["wheelScaleFactor"] = -1 / 5
        self.setFlag(self.GraphicsItemFlag.ItemIsFocusable, False)
        self.usual_axis: int | None = None
        """The one axis that a gesture inside the plot moves, or None for both."""
        self.peaks: Sequence[float] = ()
        """Places to zoom about when the pointer is near, since no hand can hit a needle."""

    def wheelEvent(self, event: Any, axis: int | None = None) -> None:
        super().wheelEvent(event, self.usual_axis if axis is None else axis)

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        if event.button() != Qt.MouseButton.RightButton:
            super().mouseDragEvent(event, self.usual_axis if axis is None else axis)

    def mouseClickEvent(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            event.accept()
            self.clicked.emit(event.scenePos())

    def scaleBy(self, s: Any = None, center: Any = None, x: Any = None, y: Any = None) -> None:
        if center is not None and self.peaks:
            nearest = min(self.peaks, key=lambda peak: abs(peak - center.x()))
            if abs(nearest - center.x()) < _SNAP_PIXELS * self.viewRect().width() / self.width():
                center = QPointF(nearest, center.y())
        super().scaleBy(s, center, x, y)

"""The widget that shows a chart."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from ..look import current_look
from .chart import Chart
from .frame import Frame
from .legend import legend_key
from .painting import draw_marks


class Canvas(QWidget):
    """Keeps a picture of the axes and legend, and redraws only the marks while those hold still."""

    def __init__(self, height: int | None = None, width: int = 40) -> None:
        """Sizes are in pixels at normal zoom. With no `height`, it takes what room there is."""
        super().__init__()
        self.chart = self.given = Chart("", "")
        """As drawn, and as given before its calm axes settled."""
        self.neighbours: Sequence[Canvas] = ()
        """Those that are given the same height as this one are drawn with the same."""
        self._size = QSize(width, height or 30)
        self._still: tuple[object, Frame, QPixmap] | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Expanding, policy.Fixed if height else policy.Expanding)

    def sizeHint(self) -> QSize:
        return self._size * current_look().scale

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_chart(self, chart: Chart) -> None:
        before, self.given, last_height = self.chart, chart, self.chart.y
        for other in self.neighbours if chart.y.calm else ():
            if other is not self and other.given.y == chart.y:
                last_height = other.chart.y
        self.chart = replace(chart, x=chart.x.settled(before.x), y=chart.y.settled(last_height))
        if chart.title != before.title:
            self.setAccessibleName(chart.title)
        if chart.description != before.description:
            self.setAccessibleDescription(chart.description)
        self.update()

    def _frame_and_picture(self) -> tuple[Frame, QPixmap]:
        chart, look, ratio = self.chart, current_look(), self.devicePixelRatioF()
        key = (chart.x, chart.y, chart.square, legend_key(chart), self.size(), look, ratio)
        if self._still is None or self._still[0] != key:
            frame = Frame(chart, QRectF(self.rect()), look)
            picture = QPixmap(self.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(look.colour("paper"))
            with QPainter(picture) as painter:
                frame.draw(painter)
            self._still = (key, frame, picture)
        return self._still[1:]

    @property
    def frame(self) -> Frame:
        """Where things are: `frame.point(x, y)` is a place in this widget."""
        return self._frame_and_picture()[0]

    def hideEvent(self, event: object) -> None:
        # Hidden pages would otherwise each hold a window's worth of pixels.
        self._still = None

    def paintEvent(self, event: QPaintEvent) -> None:
        frame, picture = self._frame_and_picture()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, picture)
            draw_marks(painter, frame, self.chart)
            self.draw_controls(painter, frame)

    def draw_controls(self, painter: QPainter, frame: Frame) -> None:
        """What belongs on the screen but not in an export."""

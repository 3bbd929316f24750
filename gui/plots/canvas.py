"""The widget that shows a chart."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from noisycoin.gui.theme import current_theme

from .chart import Chart
from .frame import Frame
from .legend import legend_key
from .marks import Line, Mark
from .rendering import draw_marks, draw_message

_STYLE = attrgetter("name", "colour", "dash", "width")


def _unmoved_lines(before: Sequence[Mark], after: Sequence[Mark]) -> dict[int, Mark]:
    """Among the lines at the back of both charts, the earlier ones that have not changed."""
    unmoved: dict[int, Mark] = {}
    for index, (old, new) in enumerate(zip(before, after, strict=False)):
        if not (isinstance(old, Line) and isinstance(new, Line)):
            break
        if old.x is new.x and old.y is new.y and _STYLE(old) == _STYLE(new):
            unmoved[index] = old
    return unmoved


class Canvas(QWidget):
    """Keeps a picture of what holds still (axes, legend, a prior), and redraws only the rest."""

    def __init__(self, height: int | None = None, width: int = 40) -> None:
        """Sizes are in pixels at normal zoom. With no `height`, it takes what room there is."""
        super().__init__()
        self.chart = self.given = Chart("", "")
        """As drawn, and as given before its calm axes settled."""
        self.neighbours: Sequence[Canvas] = ()
        """Those that are given the same height as this one are drawn with the same."""
        self._size = QSize(width, height or 30)
        self._unmoved: list[Mark] = []
        self._still: tuple[object, Frame, QPixmap] | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Expanding, policy.Fixed if height else policy.Expanding)

    def sizeHint(self) -> QSize:
        return self._size * current_theme().scale

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_chart(self, chart: Chart) -> None:
        before, self.given, last_height = self.chart, chart, self.chart.y
        for other in self.neighbours if chart.y.sticky_range else ():
            if other is not self and other.given.y == chart.y:
                last_height = other.chart.y
        unmoved = _unmoved_lines(before.marks, chart.marks)
        self._unmoved = list(unmoved.values())
        marks = [unmoved.get(index, mark) for index, mark in enumerate(chart.marks)]
        x, y = chart.x.settled(before.x), chart.y.settled(last_height)
        self.chart = replace(chart, x=x, y=y, marks=marks)
        if chart.title != before.title:
            self.setAccessibleName(chart.title)
        if chart.description != before.description:
            self.setAccessibleDescription(chart.description)
        self.update()

    def _frame_and_picture(self) -> tuple[Frame, QPixmap]:
        chart, theme, ratio = self.chart, current_theme(), self.devicePixelRatioF()
        contents = chart.x, chart.y, chart.square, legend_key(chart), self._unmoved
        key = (contents, self.size(), theme, ratio)
        if self._still is None or self._still[0] != key:
            frame = Frame(chart, QRectF(self.rect()), theme)
            picture = QPixmap(self.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(theme.colour("paper"))
            with QPainter(picture) as painter:
                frame.draw(painter)
                draw_marks(painter, frame, self._unmoved)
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
            moved = [mark for mark in self.chart.marks if mark not in self._unmoved]
            draw_marks(painter, frame, moved)
            draw_message(painter, frame, self.chart.message)
            self.draw_controls(painter, frame)

    def draw_controls(self, painter: QPainter, frame: Frame) -> None:
        """What belongs on the screen but not in an export."""

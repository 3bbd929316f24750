"""A view's declared layout at a figure's size, whatever the size of the window."""

from collections.abc import Collection

from PySide6.QtCore import QMarginsF, QRect, QRectF
from PySide6.QtGui import QPainter, QPen

from noisycoin.gui.pages.layout import Layout
from noisycoin.gui.theme import Theme
from noisycoin.gui.widgets.panel import Panel

from .panels import PlotContents, contents_of


class Arrangement:
    """A layout's panels at a width. A plot on its own gets no frame."""

    def __init__(self, layout: Layout, theme: Theme, width: float) -> None:
        self._layout, self._theme, self._has_frames = layout, theme, len(layout.places) > 1
        scale = theme.scale * self._has_frames
        self._half_gap = QMarginsF(4, 4, 4, 4) * scale
        self._padding = QMarginsF(10, 7, 10, 7) * scale
        margins, room = self._half_gap + self._padding, self._room(QRectF(0, 0, width, 0))
        self._contents = {
            panel: contents_of(panel, theme, (cell - margins).width())
            for panel, cell in layout.cells({}, room).items()
        }
        self._heights = {
            panel: contents.least_height + 2 * margins.top()
            for panel, contents in self._contents.items()
        }
        self.least_height = max(c.bottom() for c in layout.cells(self._heights, room).values())
        self._line_up_captions()

    def _room(self, bounds: QRectF) -> QRect:
        return (bounds + self._half_gap).toRect()

    def _line_up_captions(self) -> None:
        by_rows: dict[tuple[int, int], list[PlotContents]] = {}
        for panel, place in self._layout.places.items():
            if isinstance(plot := self._contents[panel], PlotContents) and plot.caption_room:
                by_rows.setdefault((place.row, place.rows), []).append(plot)
        for plots in by_rows.values():
            for plot in plots:
                plot.caption_room = max(each.caption_room for each in plots)

    def frames(self, bounds: QRectF) -> dict[Panel, QRectF]:
        """Where each panel's frame of paper lies."""
        cells = self._layout.cells(self._heights, self._room(bounds))
        return {panel: cell - self._half_gap for panel, cell in cells.items()}

    def draw(self, painter: QPainter, bounds: QRectF, blank: Collection[Panel] = ()) -> None:
        theme = self._theme
        for panel, frame in self.frames(bounds).items():
            if self._has_frames:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(theme.colour("edge"), 1))
                painter.setBrush(theme.colour("paper"))
                painter.drawRoundedRect(frame, theme.px(7), theme.px(7))
            if panel not in blank:
                self._contents[panel].draw(painter, frame - self._padding)

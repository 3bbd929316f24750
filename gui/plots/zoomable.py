"""A canvas that a user can get inside: zoom, pan, hide a curve, and keep an earlier one."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from noisycoin.gui.document import Document

from .canvas import Canvas
from .chart import Chart
from .framing import Framing
from .ghosts import ghost_of, pin_of
from .view_box import GestureViewBox
from .zoom import limited, peaks_of, zooms_sideways

_Key = Qt.Key
ARROWS: dict[int, tuple[int, int]] = {
    _Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0), _Key.Key_Up: (0, 1), _Key.Key_Down: (0, -1),
}  # fmt: skip
_ZOOMS: dict[int, float] = {_Key.Key_Plus: 0.5, _Key.Key_Equal: 0.5, _Key.Key_Minus: 2.0}
_PAN = 0.2


class ZoomablePlot(Canvas):
    """+ and − zoom (with Alt, y alone), Ctrl and an arrow pan, 0 fits, and 1 to 9 hide curves."""

    chart_shown = Signal()

    def __init__(self, document: Document, height: int | None = None) -> None:
        """One of a fixed `height` is part of a control, and leaves the wheel to its panel."""
        self._box = GestureViewBox()
        super().__init__(height, view_box=self._box)
        self._document, self._may_zoom = document, height is None
        self.framing = Framing()
        self.neighbours: Sequence[ZoomablePlot] = ()
        """The view's plots. Those with the same x axis move together."""
        self._box.sigRangeChangedManually.connect(self._follow_view_box)
        self.plotItem.legend.sigSampleClicked.connect(self.toggle_curve)
        document.drag_began.connect(self._keep_drag_ghost)
        document.drag_ended.connect(self._drop_drag_ghost)
        document.restarted.connect(self._start_afresh)

    @property
    def _framings(self) -> list[Framing]:
        return [plot.framing for plot in self.neighbours]

    def show_chart(self, chart: Chart) -> None:
        self.given = chart
        self.framing.give(chart, self._framings)
        # Zoomed, paired plots take one height from what both have in view.
        paired = (each for each in self.neighbours if self.framing.shares_y(each.framing))
        self._reframe({self, *(paired if self.framing.is_zoomed else ())})

    def _reframe(self, plots: Iterable["ZoomablePlot"]) -> None:
        for plot in plots:
            plot._display(plot.framing.framed(self._framings))
            plot.chart_shown.emit()

    def _prepare_gesture(self) -> None:
        chart, box = self.chart, self._box
        box.state["mouseEnabled"] = [
            self._may_zoom and each.ticks != () for each in (chart.x, chart.y)
        ]
        box.usual_axis = 0 if zooms_sideways(chart) and not self.framing.y_span else None
        box.peaks = [self.plotItem.projection.x.place(peak) for peak in peaks_of(chart)]

    def wheelEvent(self, event: object) -> None:
        self._prepare_gesture()
        super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._prepare_gesture()
        super().mousePressEvent(event)

    def _follow_view_box(self) -> None:
        on, framing = self.plotItem.projection, self.framing
        spans = [framing.x_span, framing.y_span]
        scales, homes = (on.x, on.y), (framing.home.x, framing.home.y)
        for index, (low, high) in enumerate(self._box.viewRange()):
            scale = scales[index]
            if max(abs(low - scale.low), abs(high - scale.high)) > 1e-3 * scale.per_pixel:
                spans[index] = limited((scale.value(low), scale.value(high)), homes[index])
        self.zoom_to(*spans)

    def zoom_to(self, x: tuple[float, float] | None, y: tuple[float, float] | None = None) -> None:
        """None fits that axis again."""
        paired = {self, *(each for each in self.neighbours if self.framing.shares_x(each.framing))}
        for plot in paired:
            plot.framing.x_span = x
            if x is y is None or self.framing.shares_y(plot.framing):
                plot.framing.y_span = y
        self._reframe(paired)

    def toggle_curve(self, name: str) -> None:
        self.framing.hidden ^= {name}
        self.show_chart(self.given)

    def keep_ghost(self, name: str) -> None:
        """The curves on show stay behind later ones under this name, until the next scenario."""
        self.framing.ghosts[name] = ghost_of(self.given, name)

    def _keep_drag_ghost(self) -> None:
        if self.isVisible() and self._may_zoom:
            self.keep_ghost("")

    def _drop_drag_ghost(self) -> None:
        if (ghost := self.framing.ghosts.pop("", None)) and ghost.curves:
            self.show_chart(self.given)

    def set_pinned(self, is_pinned: bool) -> None:
        """Keeps the view's posteriors, or lets them go: in the scenario, if the chart can."""
        if self.given.pin:
            self._document.edit(self.given.pin(is_pinned))
            return
        for plot in self.neighbours or (self,):
            plot.framing.ghosts.pop("pinned", None)
            if is_pinned:
                plot.framing.ghosts["pinned"] = pin_of(plot.given)
            plot.show_chart(plot.given)

    def _start_afresh(self) -> None:
        self.framing = Framing()
        self.framing.given = (
            self.given
        )  # Or it would take up a neighbour's zoom, as a new plot does.
        self.show_chart(self.given)
        self.framing.refits = True

    def zoom_centre(self) -> QPointF:
        """What the keys zoom about, in the view box's coordinates."""
        centre: QPointF = self._box.viewRect().center()
        in_view = (x for x in self._box.peaks if self._box.viewRect().contains(x, centre.y()))
        return QPointF(next(in_view, centre.x()), centre.y())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._prepare_gesture()
        key, box, swatches = event.key(), self._box, self.plotItem.legend.swatches
        moves_x, moves_y = box.state["mouseEnabled"]
        if event.modifiers() & Qt.KeyboardModifier.AltModifier:
            moves_x = False
        elif box.usual_axis == 0:
            moves_y = False
        if key in _ZOOMS:
            factors = [_ZOOMS[key] if moves else None for moves in (moves_x, moves_y)]
            box.scaleBy(factors, self.zoom_centre())
            self._follow_view_box()
        elif key in ARROWS:
            (across, up), view = ARROWS[key], box.viewRect()
            across, up = across * view.width() * moves_x, up * view.height() * moves_y
            box.translateBy((_PAN * across, _PAN * up))
            self._follow_view_box()
        elif key == _Key.Key_0:
            self.zoom_to(None)
        elif 0 <= key - _Key.Key_1 < min(len(swatches), 9):
            self.toggle_curve(swatches[key - _Key.Key_1].name)
        else:
            event.ignore()

"""A plot that edits the scenario by handles and clicks, and reads off its values."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QEvent, QLineF, QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from noisycoin.gui.document import Document
from noisycoin.model.blocks.paths import Changes
from noisycoin.model.errors import InputError

from .mark_items import Projection
from .marks import Handle
from .overlay import GRIP, Overlay, handle_point
from .zoomable import ARROWS, ZoomablePlot

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier


class Plot(ZoomablePlot):
    """Tab visits each handle, and the arrows move it, or else the read-out. Enter clicks."""

    def __init__(self, document: Document, height: int | None = None) -> None:
        super().__init__(document, height)
        self._cursor: tuple[float, float] | None = None
        self._chosen = 0
        self._is_held = self._shows_focus = self._click_edited = False
        self._overlay = Overlay(self.plotItem)
        self._overlay.dragged.connect(self._drag_handle)
        self._box.clicked.connect(self._click)
        self.scene().setMoveDistance(2)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def _on(self) -> Projection:
        projection: Projection = self.plotItem.projection
        return projection

    @property
    def handles(self) -> list[Handle]:
        return [mark for mark in self.chart.marks if isinstance(mark, Handle)]

    @property
    def _handle(self) -> Handle | None:
        return next(iter(self.handles[self._chosen :]), None)

    @property
    def readout(self) -> str:
        """What is read off at the cursor. A ghost's wider axis adds nothing to read."""
        if not (self._cursor and self.chart.hover):
            return ""
        across, (x, y) = self.given.x, self._cursor
        is_beyond = across.whole and across.clamp(x) != x
        return "" if is_beyond else self.chart.hover(x, y)

    def _update_scene(self) -> None:
        super()._update_scene()
        if self._cursor:
            # A chart can be read off only within its axes, which may have shrunk under the cursor.
            x, y = self._cursor
            y = y if self.chart.y.clamp(y) == y else self._on.y.value_at(self._on.y.pixel(y))
            self._cursor = (x, y) if self.chart.x.clamp(x) == x else None
        self._update_overlay()

    def _update_overlay(self) -> None:
        on, chart, is_active = self._on, self.chart, self._is_held or self._shows_focus
        self._overlay.show_handles(self.handles, self._chosen if is_active else None, on)
        at = on.point(*self._cursor) if self._cursor and (chart.hover or chart.click) else None
        self._overlay.show_readout(at, self.readout, chart.click is not None, on)
        self._overlay.show_focus(on.bounds if self._shows_focus else None, on.theme)

    def _edit(self, changes: Callable[[float, float], Changes], x: float, y: float) -> None:
        # A handle that is pulled past a limit just stops there.
        with suppress(InputError):
            self._document.edit(changes(x, y))

    def _handle_gaps(self, place: QPointF) -> list[float]:
        return [QLineF(place, handle_point(each, self._on)).length() for each in self.handles]

    def _move(self, handle: Handle, x: float, y: float) -> None:
        along = handle.along
        self._edit(handle.move, x if "x" in along else handle.x, y if "y" in along else handle.y)

    def _point_at(self, cursor: tuple[float, float] | None) -> None:
        if cursor != self._cursor:
            self._cursor = cursor
            self._update_overlay()

    def _click(self, place: QPointF) -> None:
        if self.chart.click:
            before = self._document.history.index()
            self._edit(self.chart.click, *self._on.values_at(place))
            self._click_edited = self._document.history.index() > before

    def _drag_handle(self, event: Any) -> None:
        if event.isStart() and (gaps := self._handle_gaps(event.buttonDownScenePos())):
            # Handles can overlap, and the nearest is the one that was meant.
            self._chosen, self._is_held, self._cursor = gaps.index(min(gaps)), True, None
            self._document.begin_drag()
            self._update_overlay()
        if self._is_held and self._handle and not event.isFinish():
            self._move(self._handle, *self._on.values_at(event.scenePos()))

    def _is_on_legend(self, place: QPointF) -> bool:
        return any(
            each.sceneBoundingRect().contains(place) for each in self.plotItem.legend.swatches
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        place, shape = event.position(), Qt.CursorShape
        if self._is_held:
            return
        is_near = min(self._handle_gaps(place), default=1e9) <= self._on.theme.px(GRIP)
        is_inside = self._on.area.contains(place) and not is_near
        is_clickable = (is_inside and self.chart.click) or self._is_on_legend(place)
        resting = shape.PointingHandCursor if is_clickable else shape.ArrowCursor
        self.viewport().setCursor(shape.OpenHandCursor if is_near else resting)
        self._point_at(self._on.values_at(place) if is_inside else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._click_edited = False
        super().mousePressEvent(event)
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._let_go()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Left to the card, except on the legend, where it is a second click."""
        if self._is_on_legend(event.position()):
            super().mouseDoubleClickEvent(event)
        elif self._click_edited:
            self._click_edited = False
            self._document.history.undo()  # Its first click was not meant as one.
        event.setAccepted(self._is_on_legend(event.position()))

    def hideEvent(self, event: object) -> None:
        self._let_go()

    def _let_go(self) -> None:
        if self._is_held:
            self._is_held = False
            self._document.end_drag()
            self._update_overlay()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._point_at(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        reason = Qt.FocusReason
        self._shows_focus = event.reason() in (reason.TabFocusReason, reason.BacktabFocusReason)
        if self._shows_focus:
            is_backwards = event.reason() == reason.BacktabFocusReason
            self._chosen = max(len(self.handles) - 1, 0) * is_backwards
            self._update_scene()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._shows_focus, self._cursor = False, None
        self._display(self.chart)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        chosen = self._chosen + (1 if forwards else -1)
        if not 0 <= chosen < len(self.handles):
            return bool(super().focusNextPrevChild(forwards))
        self._chosen, self._shows_focus = chosen, True
        self._update_overlay()
        return True

    def zoom_centre(self) -> QPointF:
        if (
            self._cursor and self._shows_focus
        ):  # Put there by the arrows, and not left by the mouse.
            return QPointF(self._on.x.place(self._cursor[0]), self._on.y.place(self._cursor[1]))
        return super().zoom_centre()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        on, chart = self._on, self.chart
        cursor = self._cursor or on.values_at(on.area.center())
        if event.key() in ARROWS and not event.modifiers() & _Modifier.ControlModifier:
            size = 10 if event.modifiers() & _Modifier.ShiftModifier else 1
            across, up = (size * step for step in ARROWS[event.key()])
            handle, self._shows_focus = self._handle, True
            x, y = (handle.x, handle.y) if handle else cursor
            place = on.x.stepped(x, across), on.y.stepped(y, up)
            if handle:
                self._move(handle, *place)
            else:
                self._cursor = place
            self._update_overlay()
        elif event.key() in (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Space) and chart.click:
            self._edit(chart.click, *cursor)
        else:
            super().keyPressEvent(event)

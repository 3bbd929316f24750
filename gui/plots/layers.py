"""Keeps a plot's items, and updates them in place."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem

from .items import PlainTextItem, ScatterItem
from .mark_items import Projection, items_of
from .marks import Mark

_FLAG = QGraphicsItem.GraphicsItemFlag
_SYMBOL_REACH = 12


def _is_same(old: Mark, new: Mark) -> bool:
    """Whether two marks look alike. Arrays count as alike only if they are one array."""
    if old is new or type(old) is not type(new):
        return old is new
    for key in old.__dataclass_fields__:
        one, other = getattr(old, key), getattr(new, key)
        if one is other or callable(one):
            continue
        if isinstance(one, np.ndarray) or isinstance(other, np.ndarray) or one != other:
            return False
    return True


class Layers:
    """Shapes are cut off at the axes. Symbols lie above them and text above all, both whole."""

    def __init__(self, plot: pg.PlotItem) -> None:
        box = plot.getViewBox()
        box.setFlag(_FLAG.ItemClipsChildrenToShape, False)
        self._clip = QGraphicsRectItem(box.childGroup)
        self._clip.setFlags(_FLAG.ItemClipsChildrenToShape | _FLAG.ItemHasNoContents)
        self._clip.setPen(Qt.PenStyle.NoPen)
        self._clip.setZValue(-1)
        self._parents: dict[type, Any] = {ScatterItem: box.childGroup, PlainTextItem: plot}
        self._shown: list[tuple[Mark, list[Any]]] = []
        self._spare: dict[type, list[Any]] = defaultdict(list)
        self._projection: Projection | None = None

    def _take(self, kind: type) -> Any:
        if self._spare[kind]:
            return self._spare[kind].pop(0)
        item = kind()
        item.setEnabled(False)  # So that clicks and drags pass through to the view box.
        item.setParentItem(self._parents.get(kind, self._clip))
        return item

    def show(self, marks: Sequence[Mark], on: Projection) -> None:
        before = self._shown
        kept = {
            place: before[place]
            for place, mark in enumerate(marks[: len(before)] if on == self._projection else ())
            if _is_same(before[place][0], mark)
        }
        freed = [
            item for place, (_, items) in enumerate(before) if place not in kept for item in items
        ]
        for item in reversed(freed):
            self._spare[type(item)].insert(0, item)
        if on != self._projection:
            self._projection, self._extent = on, on.view_rect(on.theme.px(_SYMBOL_REACH))
            self._clip.setRect(on.view_rect(on.theme.line_width(1.5)))
        self._shown = [
            kept.get(z) or (mark, self._items(mark, z, on)) for z, mark in enumerate(marks)
        ]
        for item in freed:
            if item in self._spare[type(item)]:
                item.hide()

    def _items(self, mark: Mark, depth: int, on: Projection) -> list[Any]:
        items = []
        for part, (kind, data) in enumerate(items_of(mark, on)):
            item = self._take(kind)
            item.extent = self._extent
            item.set_data(**data)
            if item.zValue() != (z := 1 + depth + part / 4):  # Setting it calls back into Python.
                item.setZValue(z)
            item.show()
            items.append(item)
        return items

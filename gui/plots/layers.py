"""Keeps a plot's items, and updates them in place."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyqtgraph as pg
import shiboken6
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem

from .items import ScatterItem, ShapeItem
from .mark_items import Projection, items_of
from .marks import Mark
from .text_item import PlainTextItem

_FLAG = QGraphicsItem.GraphicsItemFlag
_SYMBOL_REACH = 12
_FRAMES_BEFORE_CACHING = 3
_MOST_CACHED_PIXELS = 400_000
"""Copying a larger picture takes as long as painting a curve afresh."""


def _is_same(old: Mark, new: Mark) -> bool:
    """Whether two marks look alike."""
    if old is new or type(old) is not type(new):
        return old is new
    for key in old.__dataclass_fields__:
        one, other = getattr(old, key), getattr(new, key)
        if one is other or callable(one):
            continue
        if isinstance(one, np.ndarray) and isinstance(other, np.ndarray):
            if (one.shape, one.dtype) != (other.shape, other.dtype):
                return False
            one, other = one.tobytes(), other.tobytes()
        if isinstance(one, np.ndarray) or isinstance(other, np.ndarray) or one != other:
            return False
    return True


@dataclass(slots=True)
class _Layer:
    mark: Mark
    items: list[Any]
    age: int = 0
    """For how many frames it has stood still while others changed."""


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
        self._shown: list[_Layer] = []
        self._spare: dict[type, list[Any]] = defaultdict(list)
        self._projection: Projection | None = None

    def _take(self, kind: type) -> Any:
        if self._spare[kind]:
            return self._spare[kind].pop(0)
        item = kind()
        item.setEnabled(False)  # So that clicks and drags pass through to the view box.
        item.setParentItem(self._parents.get(kind, self._clip))
        return item

    def clear(self) -> None:
        """Deletes the items, and the pictures that are kept of them."""
        for items in (*self._spare.values(), *(layer.items for layer in self._shown)):
            for item in items:
                shiboken6.delete(item)
        self._shown, self._spare = [], defaultdict(list)

    def show(self, marks: Sequence[Mark], on: Projection) -> None:
        before, has_moved = self._shown, on is not self._projection and on != self._projection
        kept = {
            place: layer
            for place, (layer, mark) in enumerate(zip(before, marks, strict=False))
            if not has_moved and _is_same(layer.mark, mark)
        }
        freed = [
            item for place, layer in enumerate(before) if place not in kept for item in layer.items
        ]
        for item in reversed(freed):
            self._spare[type(item)].insert(0, item)
        if has_moved:
            self._projection, self._extent = on, on.view_rect(on.theme.px(_SYMBOL_REACH))
            self._clip.setRect(on.view_rect(on.theme.line_width(1.5)))
        self._shown = [kept.get(z) or self._layer(mark, z, on) for z, mark in enumerate(marks)]
        for item in freed:
            if item in self._spare[type(item)]:
                item.hide()
        pixels = on.area.width() * on.area.height() * (on.pixel_ratio or math.inf) ** 2
        for layer in kept.values() if freed and pixels < _MOST_CACHED_PIXELS else ():
            layer.age += 1
            for item in layer.items if layer.age == _FRAMES_BEFORE_CACHING else ():
                if isinstance(item, ShapeItem):
                    item.set_cached(True)

    def _layer(self, mark: Mark, depth: int, on: Projection) -> _Layer:
        items = []
        for part, (kind, data) in enumerate(items_of(mark, on)):
            item = self._take(kind)
            if isinstance(item, ShapeItem):
                item.extent = self._extent
                item.set_cached(False)
            item.set_data(**data)
            if item.zValue() != (z := 1 + depth + part / 4):  # Setting it calls back into Python.
                item.setZValue(z)
            item.show()
            items.append(item)
        return _Layer(mark, items)

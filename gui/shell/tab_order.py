"""Tab follows the layout, however late a control was built."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

from noisycoin.gui.widgets.layouts import contents_of


def _widgets_in(layout: QLayout) -> Iterator[QWidget]:
    for held in filter(None, contents_of(layout)):
        yield from _widgets_in(held) if isinstance(held, QLayout) else [held]


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.isHidden():
        return
    if isinstance(widget, QScrollArea) and (content := widget.widget()):
        yield from tab_stops(content)
    elif widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value:
        yield widget
    elif layout := widget.layout():
        for child in _widgets_in(layout):
            yield from tab_stops(child)


def order_tabs(root: QWidget) -> None:
    for one, following in pairwise(tab_stops(root)):
        QWidget.setTabOrder(one, following)

"""Looking inside layouts, safely."""

from PySide6.QtWidgets import QLayout, QWidget
from shiboken6 import Shiboken


def contents_of(layout: QLayout) -> list[QWidget | QLayout | None]:
    """A layout's widgets and layouts, with None for a spacer. Never call `itemAt` elsewhere."""
    contents: list[QWidget | QLayout | None] = []
    for item in map(layout.itemAt, range(layout.count())):
        contents.append(item if isinstance(item, QLayout) else item.widget() if item else None)
        if item and not isinstance(item, QLayout):
            # PySide never hears when Qt deletes an item. It would take the next object at that
            # address for this one, and corrupt the heap.
            Shiboken.invalidate(item)
    return contents

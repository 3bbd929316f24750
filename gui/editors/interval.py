"""The editor of which credible region is shown."""

from PySide6.QtWidgets import QWidget

from model.summary import KIND_NAMES

from ..document import Document
from ..widgets.panel import stacked
from .controls import Choice, NumberRow


def interval_editor(document: Document) -> QWidget:
    return stacked(
        NumberRow(document, "interval.mass"), Choice(document, "interval.kind", KIND_NAMES)
    )

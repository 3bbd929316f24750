"""The editor of which credible region is shown."""

from PySide6.QtWidgets import QWidget

from noisycoin.gui.document import Document
from noisycoin.gui.widgets.panel import stacked
from noisycoin.model.pages.summary import KIND_NAMES

from .controls import Choice, NumberRow


def interval_editor(document: Document) -> QWidget:
    return stacked(
        NumberRow(document, "interval.mass"), Choice(document, "interval.kind", KIND_NAMES)
    )

"""A view's layout as plain data. The screen and the exports both follow it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QSpacerItem

from noisycoin.gui.widgets.card import Card
from noisycoin.gui.widgets.panel import Panel


class Place(NamedTuple):
    """A panel's first row and column, and how many of each it spans."""

    row: int
    column: int
    rows: int = 1
    columns: int = 1


@dataclass(frozen=True)
class Layout:
    """Panels in a grid, and the shares of the room that its lines get. 0 is just enough."""

    places: Mapping[Panel, Place]
    rows: tuple[int, ...] = (1,)
    columns: tuple[int, ...] = (1,)

    @classmethod
    def alone(cls, panel: Panel) -> "Layout":
        return cls({panel: Place(0, 0)})

    def share_out(self, grid: QGridLayout) -> None:
        """Gives a grid these shares. It never forgets a line, so those out of use get 0."""
        for count, shares, set_share in (
            (grid.rowCount(), self.rows, grid.setRowStretch),
            (grid.columnCount(), self.columns, grid.setColumnStretch),
        ):
            for line, share in enumerate(shares + (0,) * (count - len(shares))):
                set_share(line, share)

    def cells(self, heights: Mapping[Panel, float], room: QRect) -> dict[Panel, QRectF]:
        """Where Qt's grid puts panels of these least heights. They overflow a short `room`."""
        grid, policy = QGridLayout(), QSizePolicy.Policy
        grid.setSpacing(0)
        grid.setContentsMargins(0, 0, 0, 0)
        self.share_out(grid)
        spacers = {}
        for panel, place in self.places.items():
            height = math.ceil(heights.get(panel, 0))
            spacers[panel] = QSpacerItem(0, height, policy.Minimum, policy.Minimum)
            grid.addItem(spacers[panel], *place)
        grid.setGeometry(QRect(room.topLeft(), room.size().expandedTo(grid.minimumSize())))
        return {panel: QRectF(spacer.geometry()) for panel, spacer in spacers.items()}

    @property
    def cards(self) -> list[Card]:
        """The plots, in reading order."""
        in_order = sorted(self.places, key=self.places.__getitem__)
        return [panel for panel in in_order if isinstance(panel, Card)]

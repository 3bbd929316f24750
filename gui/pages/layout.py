"""A view's layout as plain data. The screen and the exports both follow it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout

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

    @property
    def cards(self) -> list[Card]:
        """The plots, in reading order."""
        in_order = sorted(self.places, key=self.places.__getitem__)
        return [panel for panel in in_order if isinstance(panel, Card)]

"""A plot on its panel, with its title above and its numbers below."""

from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QHBoxLayout

from noisycoin.gui.document import Document
from noisycoin.gui.plots.chart import Chart
from noisycoin.gui.plots.plot import Plot
from noisycoin.gui.theme import ColourRole

from .labels import LiveLabel
from .panel import Panel


class Card(Panel):
    def __init__(
        self, document: Document, name: str, colour: ColourRole, caption_lines: int
    ) -> None:
        super().__init__()
        self.setObjectName(name)
        self.title = LiveLabel(colour=colour, bold=True)
        self.plot = Plot(document)
        self.caption = LiveLabel(caption_lines)
        self.header = QHBoxLayout()
        """The title's row, which has room for a small diagram."""
        self.header.addWidget(self.title, 1)
        self.column.addLayout(self.header)
        self.column.addWidget(self.plot, 1)
        self.column.addWidget(self.caption)

    @property
    def chart(self) -> Chart:
        return self.plot.chart

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        from noisycoin.gui.export.actions import plot_menu  # Off the start-up path.

        plot_menu(self, event.globalPos())

    def show_chart(self, chart: Chart) -> None:
        self.title.setText(chart.title)
        self.plot.show_chart(chart)
        self.caption.setText(
            f"{chart.caption}  {chart.hint}".strip() if chart.hint else chart.caption
        )

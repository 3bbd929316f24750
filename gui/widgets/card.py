"""A plot on its panel, with its title above and its numbers below."""

from PySide6.QtCore import QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QToolButton

from noisycoin.gui.document import Document
from noisycoin.gui.plots.buttons import PlotButtons
from noisycoin.gui.plots.canvas import Canvas
from noisycoin.gui.plots.chart import Chart
from noisycoin.gui.plots.legend_item import legend_height
from noisycoin.gui.plots.plot import Plot
from noisycoin.gui.plots.reworded import reworded
from noisycoin.gui.theme import ColourRole, current_theme
from noisycoin.model.blocks.wording import wording

from .labels import LiveLabel, tooltip
from .panel import Panel

DIAGRAM_SIZE = QSize(140, 38)
"""Of a diagram beside a title, in pixels at normal zoom."""
_BUTTONS_WIDTH = 60
_ROOM_FOR_A_DIAGRAM = 440
"""In a narrower card it would crowd the title out."""


class _EnlargeButton(QToolButton):
    """Four corners, which turn inwards while the plot is enlarged. No font has them for sure."""

    def __init__(self) -> None:
        super().__init__(autoRaise=True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.show_enlarged(False)

    def show_enlarged(self, is_enlarged: bool) -> None:
        self._is_enlarged = is_enlarged
        name = "Back to all the plots" if is_enlarged else "Enlarge this plot"
        self.setAccessibleName(name)
        self.setToolTip(tooltip(f"{name} ({'Esc' if is_enlarged else 'or double-click it'})"))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(18, 17) * current_theme().scale

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        theme = current_theme()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("single" if self.hasFocus() else "muted"), 1.3))
            painter.translate(self.width() / 2, self.height() / 2)
            painter.scale(theme.scale, theme.scale)
            corner = 1.8 if self._is_enlarged else 5
            for _ in range(4):
                painter.drawPolyline([QPointF(1.8, 5), QPointF(corner, corner), QPointF(5, 1.8)])
                painter.rotate(90)


class Card(Panel):
    menu_requested = Signal(QPoint)
    """With the place on the screen."""
    size_toggled = Signal()
    """The user wants it to fill the page, or to stop doing so."""

    def __init__(
        self, document: Document, name: str, colour: ColourRole, caption_lines: int
    ) -> None:
        super().__init__()
        self.setObjectName(name)
        self._document, self.colour = document, colour
        self.title = LiveLabel(colour=colour, bold=True)
        self.plot = Plot(document)
        self.caption = LiveLabel(caption_lines)
        self.diagram: Chart | None = None
        self.enlarge_button = _EnlargeButton()
        self.enlarge_button.clicked.connect(self.size_toggled)
        self.header = QHBoxLayout()
        """The title's row."""
        self.header.addWidget(self.title, 1)
        self.header.addWidget(PlotButtons(self.plot))
        self.header.addWidget(self.enlarge_button)
        self.column.addLayout(self.header)
        self.column.addWidget(self.plot, 1)
        self.column.addWidget(self.caption)

    @property
    def chart(self) -> Chart:
        return self.plot.chart

    def height_around_plot(self, width: int) -> int:
        """What the title, the legend and the caption would take, were the card this wide."""
        margins, theme = self.column.contentsMargins(), current_theme()
        width -= margins.left() + margins.right()
        title = self.title.height_at(width - theme.px(_BUTTONS_WIDTH))
        legend = legend_height(self.chart, width, theme)
        return title + legend + self.caption.height_at(width) + margins.top() + margins.bottom()

    def add_diagram(self, diagram: Chart) -> None:
        """Puts a small diagram beside the title."""
        self.diagram = diagram
        self._diagram_canvas = canvas = Canvas(
            height=DIAGRAM_SIZE.height(), width=DIAGRAM_SIZE.width()
        )
        canvas.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        canvas.show_chart(diagram)
        canvas.setToolTip(tooltip(diagram.description))
        self.header.insertWidget(1, canvas)

    def show_chart(self, chart: Chart) -> None:
        chart = reworded(chart, wording(self._document.scenario))
        self.title.setText(chart.title)
        self.plot.show_chart(chart)
        self.caption.setText(
            f"{chart.caption}  {chart.hint}".strip() if chart.hint else chart.caption
        )

    def show_enlarged(self, is_enlarged: bool) -> None:
        self.enlarge_button.show_enlarged(is_enlarged)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.diagram:
            self._diagram_canvas.setVisible(self.width() >= current_theme().px(_ROOM_FOR_A_DIAGRAM))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_requested.emit(event.globalPos())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.size_toggled.emit()

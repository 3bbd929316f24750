"""A plot's own buttons, each on show only while it would do something."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QToolButton, QWidget

from noisycoin.gui.theme import Theme, current_theme

from .marks import Line
from .zoomable import ZoomablePlot


class PlotButtons(QWidget):
    def __init__(self, plot: ZoomablePlot) -> None:
        super().__init__()
        self._plot, self._row = plot, QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(3)
        # So that the plot below holds still when a button appears.
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self._buttons = (
            self._add(
                "fit",
                "Fit",
                "Undo the zoom, and fit the plot again (0)",
                lambda: plot.zoom_to(None),
            ),
            self._add(
                "pinned:clear",
                "Unpin",
                "Remove the pinned posteriors",
                lambda: plot.set_pinned(False),
            ),
            self._add(
                "pinned:add",
                "Pin",
                "Keep this posterior in view, to compare with later ones",
                lambda: plot.set_pinned(True),
            ),
        )
        self._shown = (False, False, False)
        plot.chart_shown.connect(self._show_those_that_apply)
        self.restyle(current_theme())

    def restyle(self, theme: Theme) -> None:
        self.setMaximumHeight(theme.px(22))

    def _add(self, name: str, text: str, purpose: str, act: Callable[[], None]) -> QToolButton:
        button = QToolButton()
        button.setText(text)
        button.setObjectName(name)
        button.setToolTip(purpose)
        button.setAccessibleName(purpose)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        button.clicked.connect(act)
        button.hide()
        self._row.addWidget(button)
        return button

    def _show_those_that_apply(self) -> None:
        roles = {mark.role for mark in self._plot.chart.marks if isinstance(mark, Line)}
        shown = self._plot.framing.is_zoomed, "pinned" in roles, "posterior" in roles
        if shown != self._shown:
            self._shown = shown
            for button, applies in zip(self._buttons, shown, strict=True):
                if button.hasFocus() and not applies:
                    self._plot.setFocus()
                button.setVisible(applies)

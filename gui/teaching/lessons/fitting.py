"""Shares a small screen between the lesson's words, the page's controls and the plots."""

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from noisycoin.gui.editors.controls import button
from noisycoin.gui.pages.window import PageWindow
from noisycoin.gui.theme import current_theme

from .guide import Guide
from .sidebar_host import SidebarHost
from .views import StepView

_WIDTH, _WIDTH_WITH_CONTROLS, _MAX_SHARE = 312, 334, 0.26
_MIN_WIDTH_FOR_THREE_COLUMNS = 1340
"""The least width for controls, plots and a lesson side by side, at the normal size of text."""


class PanelFitter(QObject):
    settled = Signal()
    """Everything has its room, and so can be scrolled to."""

    def __init__(self, panel: QWidget, window: PageWindow, guide: Guide, sheet: StepView) -> None:
        super().__init__(panel)
        self._panel, self._window, self._guide, self._sheet = panel, window, guide, sheet
        self.sidebar_host = SidebarHost()
        self.controls_button = button(
            "Show the controls",
            "They made way for the question",
            self._bring_controls_back,
            "lesson:controls",
        )
        self._are_controls_wanted = False
        self._after_layout = QTimer(self, singleShot=True, interval=20)
        self._after_layout.timeout.connect(self._make_room)
        window.page_shown.connect(self.refit)
        window.installEventFilter(self)

    @property
    def is_busy(self) -> bool:
        return self._after_layout.isActive()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.refit()
        return False

    def fit_new_stop(self) -> None:
        self._are_controls_wanted = False
        self.refit()

    def refit(self) -> None:
        theme, width = current_theme(), self._window.width()
        is_narrow = self._panel.isVisible() and width < theme.px(_MIN_WIDTH_FOR_THREE_COLUMNS)
        self.sidebar_host.host_sidebar_of(self._window.page if is_narrow else None)
        self.sidebar_host.setVisible(is_narrow and self._guide.is_teaching)
        self.controls_button.hide()
        # With large type, the list of lessons gives way to the plots.
        usual = min(theme.px(_WIDTH), max(round(width * _MAX_SHARE), _WIDTH))
        self._panel.setFixedWidth(theme.px(_WIDTH_WITH_CONTROLS) if is_narrow else usual)
        self.check_soon()

    def check_soon(self) -> None:
        self._after_layout.start()

    def _make_room(self) -> None:
        if self._guide.is_teaching and (self._sheet.make_room() or self._put_controls_away()):
            self.check_soon()
        else:
            self.settled.emit()

    def _put_controls_away(self) -> bool:
        """A class must see the choices and the answer. True if the controls made way for them."""
        is_crowded = self._sheet.question.isVisible() and self._sheet.overflows
        if not is_crowded or self._are_controls_wanted or self.sidebar_host.isHidden():
            return False
        self.sidebar_host.hide()
        self.controls_button.show()
        return True

    def _bring_controls_back(self) -> None:
        self._are_controls_wanted = True
        self.refit()

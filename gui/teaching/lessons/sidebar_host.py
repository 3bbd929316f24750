"""Where three columns would crush the plots, the page's controls move in below the lesson."""

from typing import cast

from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from noisycoin.gui.pages.page import Page
from noisycoin.gui.theme import Theme, current_theme

_LEAST_HEIGHT = 112


class SidebarHost(QWidget):
    """It takes whatever height the lesson's words leave."""

    def __init__(self) -> None:
        super().__init__()
        self.page: Page | None = None
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 8, 0, 4)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.restyle(current_theme())
        self.hide()

    def hold_controls_of(self, page: Page | None) -> None:
        """Any other page gets its controls back."""
        if page is self.page:
            return
        if self.page is not None:
            cast(QBoxLayout, self.page.layout()).insertWidget(0, self.page.sidebar)
            self.page.sidebar.show()
        self.page = page
        self.setVisible(page is not None)
        if page is not None:
            self._column.addWidget(page.sidebar)
            page.sidebar.show()

    def restyle(self, theme: Theme) -> None:
        self.setMinimumHeight(theme.px(_LEAST_HEIGHT))

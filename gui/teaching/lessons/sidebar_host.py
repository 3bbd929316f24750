"""Where three columns would crush the plots, the page's controls move in below the lesson."""

from typing import cast

from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from noisycoin.gui.pages.page import Page
from noisycoin.gui.theme import Theme, current_theme

_MIN_HEIGHT = 112


class SidebarHost(QWidget):
    """Holds a page's sidebar, in whatever height the lesson's text leaves."""

    def __init__(self) -> None:
        super().__init__()
        self.page: Page | None = None
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 8, 0, 4)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.restyle(current_theme())
        self.hide()

    def host_sidebar_of(self, page: Page | None) -> None:
        """Takes this page's sidebar, after returning the one that it held to its own page."""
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
        self.setMinimumHeight(theme.px(_MIN_HEIGHT))

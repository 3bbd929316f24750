"""Charts: what they are, and how they are drawn. Only this package imports pyqtgraph."""

import PySide6  # noqa: F401  (pyqtgraph binds to whichever Qt is imported first)

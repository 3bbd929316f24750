"""Charts as plain data, and their drawing by pyqtgraph, which no other package imports."""

import PySide6  # noqa: F401  (pyqtgraph binds to whichever Qt is imported first)

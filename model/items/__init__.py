"""The Items page: many items, each read a few times."""

from .fit import ITEM_COLUMNS, ItemsFit, fit_items, item_rows
from .reporting import report

__all__ = ["ITEM_COLUMNS", "ItemsFit", "fit_items", "item_rows", "report"]

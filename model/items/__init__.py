"""Many items, each with its own hidden bit and read a few times."""

from .fit import ITEM_COLUMNS, ItemsFit, fit_items, item_rows

__all__ = ["ITEM_COLUMNS", "ItemsFit", "fit_items", "item_rows"]

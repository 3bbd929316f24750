"""The Items page: many items, each read a few times."""

from .reporting import report

__all__ = ["report"]

"""Which model is better when both are wrong? Exact sums over S, in a world that the user sets."""

from .section import report

__all__ = ["report"]

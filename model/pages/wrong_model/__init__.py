"""Which model is better when both are wrong? Exact sums over S, in a world that the user sets."""

from .reporting import report

__all__ = ["report"]

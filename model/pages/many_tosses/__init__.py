"""Many tosses: four distributions of the number of ones, alike at N = 1 and unlike after."""

from .analysis import analyse
from .reporting import report

__all__ = ["analyse", "report"]

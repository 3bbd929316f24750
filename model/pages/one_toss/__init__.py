"""One toss: however its coin is chosen, the outcome is Bernoulli."""

from .analysis import analyse
from .reporting import report

__all__ = ["analyse", "report"]

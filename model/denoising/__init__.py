"""The two denoising models, side by side."""

from .comparison import compare
from .reporting import report

__all__ = ["compare", "report"]

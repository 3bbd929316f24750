"""The Denoising page: both models side by side."""

from .reporting import report

__all__ = ["report"]

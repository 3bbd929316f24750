"""The Prevalence page's analyses, words and report."""

from .reporting import report

__all__ = ["report"]

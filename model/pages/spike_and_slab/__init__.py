"""Spike and slab: a weight shared by all coefficients, against a weight for each."""

from .reporting import report

__all__ = ["report"]

"""Error rates with beta priors, without a sampler."""

from .reporting import report
from .split import is_quick

__all__ = ["is_quick", "report"]

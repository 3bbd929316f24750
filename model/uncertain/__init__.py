"""Error rates with beta priors, without a sampler."""

from .sections import report
from .split import is_quick

__all__ = ["is_quick", "report"]

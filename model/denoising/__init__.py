"""The two denoising models, and `compare`, which fits both."""

from .comparison import compare

__all__ = ["compare"]

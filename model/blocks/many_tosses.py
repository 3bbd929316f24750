"""The Many tosses page's settings."""

from .fields import Block


class ManyTosses(Block, frozen=True):
    pass

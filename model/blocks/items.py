"""The Items page's settings."""

from .fields import Block


class Items(Block, frozen=True):
    pass

"""The Wrong model page's settings."""

from .fields import Block


class WrongModel(Block, frozen=True):
    pass


class World(Block, frozen=True):
    pass

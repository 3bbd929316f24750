"""The One toss page's settings."""

from .fields import Block


class OneToss(Block, frozen=True):
    pass

"""The Spike and slab page's settings."""

from .fields import Block


class SpikeAndSlab(Block, frozen=True):
    pass

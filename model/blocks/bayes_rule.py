"""The Bayes' rule page's settings."""

from .fields import Block


class BayesRule(Block, frozen=True):
    pass

"""Bringing what earlier releases saved up to the present format."""

from collections.abc import Callable
from typing import Any

from noisycoin.model.blocks.scenario import FORMAT

Content = dict[str, Any]
"""A scenario as dicts and lists. It is not yet validated, so any value may be of any type."""

_STEPS: dict[int, tuple[Callable[[Content], Content], ...]] = {1: ()}
"""What takes each format to the next."""


def migrated(content: object) -> object:
    """A scenario's content in the present format. One that states no format is of format 1."""
    if not isinstance(content, dict):
        return content
    version = content.get("format", 1)
    if type(version) is not int or version not in _STEPS:
        return content
    for old in range(version, FORMAT):
        for step in _STEPS[old]:
            content = step(content)
    return content | {"format": FORMAT}

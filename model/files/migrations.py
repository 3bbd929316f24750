"""Bringing what earlier releases saved up to the present format."""

from collections.abc import Callable
from typing import Any

from noisycoin.model.blocks.scenario import FORMAT

Content = dict[str, Any]
"""A scenario as dicts and lists. It is not yet validated, so any value may be of any type."""

MOVED_VIEWS = ("noise", "planning")
"""Format 1 had these views on the Denoising page. They are now on the Prevalence page."""


def moved_view(page: object, view: object) -> dict[str, object]:
    """The changes, by path, that follow one of Denoising's `MOVED_VIEWS`. For others, none."""
    if view not in MOVED_VIEWS:
        return {}
    return {
        "page": "prevalence" if page == "denoising" else page,
        "denoising.view": "models",
        "prevalence.view": view,
        "prevalence.source": "shared",
    }


def _move_views(content: Content) -> Content:
    old = content.get("denoising")
    if not isinstance(old, dict) or "prevalence" in content:
        return content
    content = dict(content)
    for path, value in moved_view(content.get("page", "denoising"), old.get("view")).items():
        block, _, key = path.partition(".")
        content[block] = content.get(block, {}) | {key: value} if key else value
    return content


def migrated_settings(settings: dict[str, object], earlier: dict[str, object]) -> dict[str, object]:
    """A lesson's settings by path, in the present format. `earlier` ones were applied before."""
    now = {"page": "denoising"} | earlier | settings
    moved = moved_view(now["page"], now.get("denoising.view"))
    has_left = not moved and earlier.get("denoising.view") in MOVED_VIEWS
    return settings | ({"page": now["page"]} if has_left else moved)


_STEPS: dict[int, tuple[Callable[[Content], Content], ...]] = {1: (_move_views,)}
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

"""The scenarios of the Examples menu."""

import tomllib

import msgspec

from noisycoin.model.blocks.fields import Block
from noisycoin.model.blocks.scenario import Scenario

from .disk import RESOURCES


class Example(Block, frozen=True):
    group: str
    title: str
    note: str
    """What it shows, and where it comes from. It becomes the scenario's story."""
    scenario: Scenario


def examples() -> list[Example]:
    listed = tomllib.loads((RESOURCES / "examples.toml").read_text(encoding="utf-8"))
    for example in listed["example"]:
        example["scenario"] |= {"title": example["title"], "story": example["note"]}
    return msgspec.convert(listed["example"], list[Example])

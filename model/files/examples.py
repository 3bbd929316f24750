"""The scenarios of the Examples menu."""

import tomllib

import msgspec

from noisycoin.model.blocks.fields import Block
from noisycoin.model.blocks.outcomes import Outcomes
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


def forget_example(scenario: Scenario) -> dict[str, object]:
    """The changes that remove an example's title, story and names, for when new data come in.

    They would mislabel those data. Whatever the user wrote stays.
    """
    for example in examples() if scenario.title or scenario.story else ():
        if example.title == scenario.title or example.note == scenario.story:
            blank = {"title": "", "story": "", "outcomes": Outcomes()}
            return {
                key: value
                for key, value in blank.items()
                if getattr(scenario, key) == getattr(example.scenario, key)
            }
    return {}

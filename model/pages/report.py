"""A scenario's numbers, as text and as JSON. Each page gives its own sections."""

from dataclasses import replace
from importlib import import_module
from typing import Any

import msgspec

from noisycoin.model.blocks.scenario import PAGE_TITLES, Scenario
from noisycoin.model.blocks.wording import wording
from noisycoin.model.errors import InputError

from .section import Section

_ALWAYS_SHOWN = ("denoising", "bayes-rule")


def page_sections(scenario: Scenario, page: str) -> list[Section]:
    """A page's part of the report, from `report()` in the model module of the same name."""
    module = import_module(f".{page.replace('-', '_')}", __package__)
    reword = wording(scenario)
    return [
        replace(section, title=reword(section.title), lines=list(map(reword, section.lines)))
        for section in module.report(scenario)
    ]


def story_sections(scenario: Scenario) -> list[Section]:
    """The scenario's title, story and names for the outcomes, if it has any."""
    told = {key: getattr(scenario, key) for key in ("title", "story", "outcomes")}
    given = {key: value for key, value in told.items() if value != getattr(Scenario(), key)}
    lines = [" ".join(text.split()) for text in (scenario.title, scenario.story) if text]
    return [Section("Scenario", given, lines)] if given else []


def pages_in_use(scenario: Scenario) -> list[str]:
    """The pages on the data, and those others whose settings are not the defaults."""

    # Having data of its own sets a scenario's source, and is no use of the Prevalence page.
    survey = msgspec.structs.replace(scenario.prevalence, source="survey")
    scenario = msgspec.structs.replace(scenario, prevalence=survey)

    def is_used(page: str) -> bool:
        block = page.replace("-", "_")
        has_world = page == "wrong-model" and scenario.world is not None
        is_set = getattr(scenario, block) != getattr(Scenario(), block)
        return page in (*_ALWAYS_SHOWN, scenario.page) or has_world or is_set

    return [page for page in PAGE_TITLES if is_used(page)]


def report_sections(scenario: Scenario, *, every_page: bool = False) -> list[Section]:
    """A page that is not in use, and cannot take these settings, says why and spoils no other."""
    sections, in_use = story_sections(scenario), pages_in_use(scenario)
    for page in PAGE_TITLES if every_page else in_use:
        try:
            sections += page_sections(scenario, page)
        except InputError as error:
            if page in in_use:
                raise
            sections.append(Section(PAGE_TITLES[page], {}, [str(error)]))
    return sections


def report_values(sections: list[Section]) -> dict[str, Any]:
    """The report as dicts, lists and plain numbers."""
    values = {key: value for section in sections for key, value in section.values.items()}
    plain: dict[str, Any] = msgspec.to_builtins(values, enc_hook=lambda array: array.tolist())
    return plain


def report_text(sections: list[Section]) -> str:
    return "\n\n".join(
        "\n".join([section.title, *(f"  {line}" for line in section.lines)])
        for section in sections
        if section.lines
    )

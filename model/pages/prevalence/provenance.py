"""What a survey still owes to an example, once the user has entered other counts."""

from functools import cache

from msgspec.structs import asdict, replace

from noisycoin.model.blocks.noise import UncertainRate
from noisycoin.model.blocks.paths import Changes, edited
from noisycoin.model.blocks.prevalence import Prevalence
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.files.examples import examples, forget_example
from noisycoin.model.prevalence.noise_analysis import RATE_NAMES
from noisycoin.model.text.formatting import listed


@cache
def _surveys() -> dict[str, Prevalence]:
    """The examples' surveys, by title. The page opens on one of them."""
    return {
        example.title: example.scenario.prevalence
        for example in examples()
        if example.scenario.page == "prevalence" and example.scenario.prevalence.source == "survey"
    }


def example_on_show(block: Prevalence) -> str:
    """The title of the example whose counts these are, or ""."""
    return next((title for title, each in _surveys().items() if each.rows == block.rows), "")


def rates_of_example(block: Prevalence, title: str) -> list[str]:
    """The rates that are as this example states them, by their names in `Noise`."""
    if not title or block.source != "survey" or title not in _surveys():
        return []
    own, theirs = asdict(block.noise), asdict(_surveys()[title].noise)
    return [key for key in reversed(own) if own[key] == theirs[key] != UncertainRate()]


def borrowed_rates(block: Prevalence) -> list[str]:
    return rates_of_example(block, block.rates_from)


def borrowed_lines(block: Prevalence) -> list[str]:
    """A sentence, if the user's counts are being read with an example's rates."""
    if not (names := [RATE_NAMES[key].lower() for key in borrowed_rates(block)]):
        return []
    return [f"This uses the {listed(names)} of the example “{block.rates_from}”."]


def leaving_example(scenario: Scenario, changes: Changes) -> Changes:
    """The changes, and what must go with them if they alter an example's counts.

    Its title, story and place name would mislabel other counts, so they go. Its rates stay, so
    that the counts can be explored, and are credited to it wherever they are shown.
    """
    block = scenario.prevalence
    title = example_on_show(block)
    if not (title or block.rates_from):
        return changes
    rows, more = edited(scenario, changes).prevalence.rows, dict[str, object]()
    if title and rows != block.rows:
        more = {"prevalence.rates_from": title, **forget_example(scenario)}
    theirs = _surveys().get(title or block.rates_from, Prevalence()).rows
    # The example's own row may be altered long after other groups have joined it.
    is_altered = rows[0] != block.rows[0] and rows[0].name == block.rows[0].name
    if is_altered and theirs == block.rows[:1]:
        name = "all" if len(rows) == 1 else "Group 1"
        if all(row.name != name for row in rows):
            more["prevalence.rows"] = [replace(rows[0], name=name), *rows[1:]]
    return {**changes, **more}

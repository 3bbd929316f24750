"""What in a scenario counts as the user's work."""

from msgspec.structs import asdict, replace

from .scenario import Scenario

WITH_VIEWS = [key for key, block in asdict(Scenario()).items() if hasattr(block, "view")]
"""The blocks that name the view on show."""


def same_work(one: Scenario, other: Scenario) -> bool:
    """Whether two scenarios differ in nothing but the page and views on show."""
    for key in Scenario.__struct_fields__:
        mine, theirs = getattr(one, key), getattr(other, key)
        if key in WITH_VIEWS:
            mine = replace(mine, view=theirs.view)
        if key != "page" and mine != theirs:
            return False
    return True


def has_own_readings(scenario: Scenario) -> bool:
    """Whether the readings were typed, pasted or imported, so that no seed can make them again."""
    readings, run = scenario.data.readings, scenario.denoising.tosses.run
    return bool(readings) and not (run and run.readings.startswith(readings))

"""Which of the two models' views holds a plot."""

from collections.abc import Iterable

from noisycoin.model.blocks.paths import edited
from noisycoin.model.blocks.scenario import Scenario

_DETAILS = {"single-hidden", "fresh-hidden", "single-next", "fresh-next"}


def showing(scenario: Scenario, plots: Iterable[str]) -> Scenario:
    """The scenario, turned from the two models to their details if only those have these plots."""
    if (scenario.page, scenario.denoising.view) == ("denoising", "models") and _DETAILS & {*plots}:
        return edited(scenario, {"denoising.view": "details"})
    return scenario

"""The Denoising page: both models side by side."""

from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.section import Section


def report(scenario: Scenario) -> list[Section]:
    from . import reporting  # The window opens on this page, and must not wait for its report.

    return reporting.report(scenario)

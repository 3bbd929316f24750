"""The Prevalence page's data, inputs, assumptions and methods, in words."""

from noisycoin.gui.pages.notes import Notes
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.prevalence import words
from noisycoin.model.pages.prevalence.provenance import borrowed_lines
from noisycoin.model.prevalence.survey import Survey


def notes(scenario: Scenario) -> Notes:
    survey, interval = Survey.of(scenario), scenario.interval
    return Notes(
        words.input_lines(survey) + borrowed_lines(scenario.prevalence),
        words.assumptions(survey),
        words.methods(survey, interval.mass, interval.kind),
        words.data_lines(survey),
    )

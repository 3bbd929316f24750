"""The Wrong model page's inputs, assumptions and methods, in words."""

from noisycoin.gui.pages.notes import Notes, noise_text, prior_text
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.pages.wrong_model.study import Setting, study_trials
from noisycoin.model.pages.wrong_model.words import SCORE_NAMES
from noisycoin.model.text.formatting import percent, setting


def notes(scenario: Scenario) -> Notes:
    block, world = scenario.wrong_model, Setting.of(scenario).world
    verdict = f"Score: {SCORE_NAMES[block.score]}"
    inputs = [
        f"The true world: false positives {setting(world.false_positive)}, "
        f"false negatives {setting(world.false_negative)}, κ = {setting(world.sharing)}, "
        f"N = {study_trials(scenario):,}",
        f"The noise the models assume: {noise_text(scenario)}",
        f"Prior: {prior_text(scenario)}",
        {
            "forecasts": verdict,
            "map": verdict,
            "models": f"Interval: {percent(scenario.interval.mass)} equal-tailed",
            "draw": f"Seed: {block.seed}",
        }[block.view],
    ]
    assumptions = [
        "The world draws its bias from the prior, and has its own error rates and sharing. "
        "Both models assume the stated noise instead.",
        *["An error rate with a beta prior is taken at its mean."] * scenario.noise.is_uncertain,
    ]
    methods = "Scores are exact averages over every data set that this world can make."
    return Notes(inputs, assumptions, methods)

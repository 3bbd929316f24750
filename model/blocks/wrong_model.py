"""The world that makes the readings, and what the Wrong model page shows of it."""

from typing import Annotated, Literal

from msgspec import Meta

from .fields import Block, Probability, Seed, slider

MAX_STUDY_TRIALS = 2000

ScoreName = Literal["brier", "log_loss", "error_rate", "calibration_error"]


class World(Block, frozen=True):
    """θ from the prior and T from θ. A reading's true bit is T, or else a fresh toss of θ."""

    false_positive: Annotated[
        Probability,
        Meta(title="False pos.", description="How often a true 0 really reads as 1"),
    ] = 0.2
    false_negative: Annotated[
        Probability,
        Meta(title="False neg.", description="How often a true 1 really reads as 0"),
    ] = 0.2
    sharing: Annotated[
        Probability,
        Meta(
            title="Same bit, κ",
            description="κ: the chance that a reading is of the shared bit T, and not of a fresh "
            "toss. 1 is the single-bit world, and 0 the fresh-bits world",
        ),
    ] = 1.0
    trials: Annotated[
        Annotated[int, Meta(ge=0, le=MAX_STUDY_TRIALS)] | None,
        Meta(
            title="Readings, N",
            description="N: the readings in each data set that this world makes",
        ),
        slider(1, MAX_STUDY_TRIALS, log=True),
    ] = None
    """None follows `data.trials`."""


class WrongModel(Block, frozen=True):
    view: Literal["forecasts", "models", "map", "draw"] = "forecasts"
    score: Annotated[
        ScoreName, Meta(title="Judge by", description="The score to show, and to pick winners by")
    ] = "log_loss"
    seed: Seed = 1

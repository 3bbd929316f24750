"""What the Denoising page shows, and the coin that it tosses."""

from typing import Annotated, Literal

from msgspec import Meta

from .fields import Block, Probability, Seed, slider

ModelName = Literal["single_bit", "fresh_bits"]


class Overlays(Block, frozen=True):
    likelihood: Annotated[
        bool, Meta(title="Likelihood", description="The likelihood, scaled to an area of 1")
    ] = True
    components: Annotated[
        bool,
        Meta(title="θ's two components", description="The two weighted betas that add up to θ"),
    ] = False
    seen: Annotated[
        bool,
        Meta(title="θ had T been seen", description="θ's posterior after seeing T with no noise"),
    ] = False
    noiseless: Annotated[
        bool,
        Meta(title="Ignoring the noise", description="The posterior if every reading were right"),
    ] = False
    rogan_gladen: Annotated[
        bool,
        Meta(
            title="Rogan–Gladen estimate",
            description="The classical correction for noise, which can fall outside 0 to 1",
        ),
    ] = False


MAX_TOSSES = 100_000
MAX_LEVELS = 6

_Bits = Annotated[str, Meta(max_length=MAX_TOSSES, pattern=r"\A[01]*\Z")]


class Run(Block, frozen=True):
    """Tossed readings, and the truth behind them."""

    model: ModelName = "fresh_bits"
    seed: Seed = 1
    bias: Probability = 0.5
    hidden: _Bits = ""
    readings: _Bits = ""

    def __post_init__(self) -> None:
        if len(self.hidden) != len(self.readings):
            raise ValueError("`hidden` and `readings` must be equally long")


class Tosses(Block, frozen=True):
    model: Annotated[
        ModelName, Meta(title="From", description="The model that makes the tossed readings")
    ] = "fresh_bits"
    seed: Seed = 1
    revealed: Annotated[
        bool, Meta(title="Reveal the truth", description="Show what was hidden behind the tosses")
    ] = False
    run: Run | None = None


class Level(Block, frozen=True):
    noise: Annotated[
        Probability, Meta(title="Both error rates", description="How often a reading is wrong")
    ] = 0.1


class Denoising(Block, frozen=True):
    view: Literal["models", "details", "sweep", "sampler"] = "models"
    linked_rates: Annotated[
        bool, Meta(title="Equal rates", description="Keep the two error rates equal")
    ] = False
    next_readings: Annotated[
        int,
        Meta(ge=1, le=100, title="Predict", description="How many further readings to predict"),
        slider(1, 100),
    ] = 10
    zoom: Annotated[
        bool, Meta(title="Zoom to fit", description="Fit each plot to its own posterior")
    ] = False
    overlays: Overlays = Overlays()
    tosses: Tosses = Tosses()
    levels: Annotated[
        tuple[Level, ...],
        Meta(min_length=1, max_length=MAX_LEVELS, title="noise levels"),
        Meta(description="The noise levels to compare"),
    ] = (Level(0.01), Level(0.1), Level(0.25), Level(0.45))
    sampler_seed: Seed = 1
    sampler_draws: Annotated[
        int,
        Meta(ge=100, le=20_000, title="Draws", description="How many draws the sampler keeps"),
        slider(100, 20_000, log=True),
    ] = 4000

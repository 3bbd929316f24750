"""What the Denoising page shows, and the coin that it tosses."""

from typing import Annotated, Literal

from msgspec import Meta

from .fields import Block, Seed, slider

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


class Tosses(Block, frozen=True):
    model: Annotated[
        ModelName, Meta(title="From", description="The model that makes the tossed readings")
    ] = "fresh_bits"
    seed: Seed = 1
    revealed: Annotated[
        bool, Meta(title="Reveal the truth", description="Show what was hidden behind the tosses")
    ] = False
    bias: Annotated[float, Meta(ge=0, le=1)] | None = None
    """The hidden bias, drawn from the prior at the first toss."""
    hidden: Annotated[str, Meta(max_length=100_000, pattern="^[01]*$")] = ""
    """The true bit behind each reading. Empty unless the readings were tossed."""


class Denoising(Block, frozen=True):
    view: Literal["models", "sweep", "sampler", "noise", "planning"] = "models"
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
    sampler_seed: Seed = 1

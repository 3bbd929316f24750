"""The Spike and slab page's settings."""

from typing import Annotated, Literal

from msgspec import Meta

from .fields import Block, Probability, Seed, slider

MAX_COEFFICIENTS = 200

_Scale = Annotated[float, Meta(ge=1e-6, le=1e6)]


class Observation(Block, frozen=True):
    value: Annotated[
        float,
        Meta(ge=-1e9, le=1e9, title="Observed", description="A coefficient plus normal noise"),
    ] = 0.0


class SpikeAndSlab(Block, frozen=True):
    view: Literal["prior", "draws", "learning"] = "prior"
    coefficients: Annotated[
        int,
        Meta(
            ge=1,
            le=MAX_COEFFICIENTS,
            title="How many, K",
            description="K: the number of coefficients",
        ),
        slider(1, MAX_COEFFICIENTS, log=True),
    ] = 20
    spike_sd: Annotated[
        _Scale,
        Meta(
            title="Spike sd",
            description="The standard deviation of the spike, which holds a coefficient near 0",
        ),
        slider(0.001, 1, log=True),
    ] = 0.01
    slab_sd: Annotated[
        _Scale,
        Meta(
            title="Slab sd",
            description="The standard deviation of the slab, which leaves a coefficient free",
        ),
        slider(1, 100, log=True),
    ] = 10.0
    noise_sd: Annotated[
        _Scale,
        Meta(
            title="Noise sd",
            description="The standard deviation of the normal noise on each observation",
        ),
        slider(0.01, 100, log=True),
    ] = 2.0
    true_share: Annotated[
        Probability,
        Meta(title="True share", description="The share of spikes behind the simulated data"),
    ] = 0.9
    observations: Annotated[
        tuple[Observation, ...],
        Meta(
            max_length=MAX_COEFFICIENTS,
            title="Observations",
            description="Your own observations, one for each coefficient",
        ),
    ] = ()
    """Where there are none, K are simulated."""
    selected: Annotated[
        int,
        Meta(
            ge=1,
            le=MAX_COEFFICIENTS,
            title="Inspect no.",
            description="k: the coefficient whose own weight λ is drawn",
        ),
    ] = 1
    seed: Seed = 1

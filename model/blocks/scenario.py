"""A scenario: everything that a user can set, frozen and validated."""

from typing import Annotated, Literal

from msgspec import Meta

from .bayes_rule import BayesRule
from .data import Data
from .denoising import Denoising
from .fields import Block, Probability
from .interval import Interval
from .items import Items
from .many_tosses import ManyTosses
from .noise import MAX_UNCERTAIN_TRIALS, Noise
from .one_toss import OneToss
from .prior import Prior
from .spike_and_slab import SpikeAndSlab
from .wrong_model import World, WrongModel

FORMAT = 1
MAX_PINNED = 3

PageName = Literal[
    "denoising", "bayes-rule", "one-toss", "many-tosses", "wrong-model", "items", "spike-and-slab"
]


def _check_size(noise: Noise, data: Data) -> None:
    if noise.is_uncertain and data.trials > MAX_UNCERTAIN_TRIALS:
        raise ValueError(
            f"With uncertain noise, `data.trials` can be {MAX_UNCERTAIN_TRIALS:,} at most"
        )


class Pinned(Block, frozen=True):
    """An earlier state, drawn behind the present one."""

    prior: Prior = Prior()
    noise: Noise = Noise()
    data: Data = Data()

    def __post_init__(self) -> None:
        _check_size(self.noise, self.data)


class Scenario(Block, frozen=True):
    format: Literal[1] = 1
    page: PageName = "denoising"
    """The page that it opens on."""
    prior: Prior = Prior()
    noise: Noise = Noise()
    data: Data = Data()
    point_null: Annotated[
        Probability, Meta(title="θ₀", description="θ₀: the one value that the point null allows")
    ] = 0.5
    interval: Interval = Interval()
    pinned: Annotated[tuple[Pinned, ...], Meta(max_length=MAX_PINNED)] = ()
    world: World | None = None
    denoising: Denoising = Denoising()
    bayes_rule: BayesRule = BayesRule()
    one_toss: OneToss = OneToss()
    many_tosses: ManyTosses = ManyTosses()
    wrong_model: WrongModel = WrongModel()
    items: Items = Items()
    spike_and_slab: SpikeAndSlab = SpikeAndSlab()

    def __post_init__(self) -> None:
        _check_size(self.noise, self.data)

"""A scenario: everything that a user can set, frozen and validated."""

from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias, get_args, get_type_hints

from msgspec import Meta, convert
from msgspec.structs import asdict

from .bayes_rule import BayesRule
from .checks import check_numbers, check_type
from .data import Data
from .denoising import Denoising
from .fields import Block, Probability
from .interval import Interval
from .items import Items
from .many_tosses import ManyTosses
from .noise import MAX_UNCERTAIN_TRIALS, Noise
from .one_toss import OneToss
from .outcomes import Outcomes
from .prevalence import Prevalence
from .prior import Prior
from .spike_and_slab import SpikeAndSlab
from .wrong_model import World, WrongModel

FORMAT = 2
MAX_PINNED = 3
MAX_TITLE, MAX_STORY = 100, 600
DEFAULT_NOISE = Noise(0.1, 0.1)
DEFAULT_DATA = Data(10, 8)


class Pages(Block, frozen=True, kw_only=True):
    """Each page's own settings, in the order of the tabs. A field here is what registers a page.

    Its name is also that of the page's packages in model/pages and gui/pages.
    """

    denoising: Annotated[Denoising, Meta(title="Denoising")] = Denoising()
    bayes_rule: Annotated[BayesRule, Meta(title="Bayes' rule")] = BayesRule()
    one_toss: Annotated[OneToss, Meta(title="One toss")] = OneToss()
    many_tosses: Annotated[ManyTosses, Meta(title="Many tosses")] = ManyTosses()
    wrong_model: Annotated[WrongModel, Meta(title="Wrong model")] = WrongModel()
    prevalence: Annotated[Prevalence, Meta(title="Prevalence")] = Prevalence()
    items: Annotated[Items, Meta(title="Items")] = Items()
    spike_and_slab: Annotated[SpikeAndSlab, Meta(title="Spike and slab")] = SpikeAndSlab()


PAGE_TITLES: dict[str, str] = {
    key.replace("_", "-"): get_args(hint)[1].title
    for key, hint in get_type_hints(Pages, include_extras=True).items()
}
if TYPE_CHECKING:
    PageName: TypeAlias = str  # A type checker cannot follow a computed Literal.
else:
    PageName = Literal[tuple(PAGE_TITLES)]


def check_inputs(prior: Prior, noise: Noise, data: Data) -> None:
    """Raises an error unless the three are what they should be, and within the limits together."""
    check_type("prior", prior, Prior)
    check_type("noise", noise, Noise)
    check_type("data", data, Data)
    if noise.is_uncertain and data.trials > MAX_UNCERTAIN_TRIALS:
        raise ValueError(
            f"With uncertain noise, `data.trials` can be {MAX_UNCERTAIN_TRIALS:,} at most"
        )


class Pinned(Block, frozen=True):
    """An earlier state, drawn behind the present one."""

    prior: Prior = Prior()
    noise: Noise = DEFAULT_NOISE
    data: Data = DEFAULT_DATA

    def __post_init__(self) -> None:
        check_inputs(self.prior, self.noise, self.data)


class Scenario(Pages, frozen=True):
    """Everything that can be set, on every page. What is left out has the window's default."""

    format: Literal[2] = 2
    page: PageName = "denoising"
    """The page that it opens on."""
    title: Annotated[str, Meta(max_length=MAX_TITLE)] = ""
    story: Annotated[str, Meta(max_length=MAX_STORY)] = ""
    outcomes: Outcomes = Outcomes()
    prior: Prior = Prior()
    noise: Noise = DEFAULT_NOISE
    data: Data = DEFAULT_DATA
    point_null: Annotated[
        Probability,
        Meta(title="Bias, θ₀", description="θ₀: the one exact bias to test the prior against"),
    ] = 0.5
    interval: Interval = Interval()
    pinned: Annotated[tuple[Pinned, ...], Meta(max_length=MAX_PINNED)] = ()
    world: World | None = None

    def __post_init__(self) -> None:
        check_inputs(self.prior, self.noise, self.data)
        check_numbers(self, ("point_null",), 0, 1)


def _with_defaults(content: object) -> object:
    if not isinstance(content, dict):
        return content
    filled = dict(content)
    for key, default in (("noise", DEFAULT_NOISE), ("data", DEFAULT_DATA)):
        if isinstance(content.get(key), dict):
            filled[key] = asdict(default) | content[key]
    if isinstance(content.get("pinned"), list | tuple):
        filled["pinned"] = [_with_defaults(state) for state in content["pinned"]]
    return filled


def convert_scenario(content: object) -> Scenario:
    """Validates a scenario that is given as dicts and lists, or raises `msgspec.ValidationError`.

    A file may leave out any key, though `Noise` and `Data` assume nothing when built in Python.
    """
    return convert(_with_defaults(content), Scenario)


def make_scenario(prior: Prior, noise: Noise, data: Data) -> Scenario:
    """A scenario to save for the window. All three are needed, so that none is assumed."""
    return Scenario(prior=prior, noise=noise, data=data)

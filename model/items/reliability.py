"""The error rates for a user's own data: stated, learned from repeats, or none. Never assumed."""

from dataclasses import dataclass
from typing import Literal

from noisycoin.model.blocks.items import ItemCounts
from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.rate_text import ErrorRate, rate_text
from noisycoin.model.errors import InputError

from .fit import can_learn_noise

Source = Literal["stated", "learned", "face value"]
StatedRates = dict[str, ErrorRate]
"""The error rates that the user gave, by their field of `Noise`."""

RATE_NAMES = {"false_negative": "sensitivity", "false_positive": "specificity"}


class RateNeeded(InputError):
    """One rate is stated, and the other cannot be learned."""

    def __init__(self, name: str) -> None:
        super().__init__(f"the {name} is not stated, and there are no repeats to learn it from")
        self.name = name


@dataclass(frozen=True)
class Reliability:
    noise: Noise
    sources: dict[str, Source]
    """Where the "sensitivity" and the "specificity" each come from."""
    teacher: str = "the repeats"
    """What a rate that is not stated is learned from."""

    @property
    def is_face_value(self) -> bool:
        return "face value" in self.sources.values()

    def item_settings(self, *, by_rater: bool) -> dict[str, object]:
        """Stated rates keep their exact answers, unless the user asks to tell raters apart."""
        learns = "learned" in self.sources.values() or (by_rater and self.noise.is_uncertain)
        return {
            "items.learn_correlation": learns,
            "items.correlation": 0.0,
            "items.by_rater": learns,
        }

    @property
    def sentence(self) -> str:
        if self.is_face_value:
            return "No error rates were stated, so the readings are taken at face value."
        if "stated" not in self.sources.values():
            return f"No error rates were stated, so they are learned from {self.teacher}."
        first, second = (
            f"{name} is stated as {rate_text(getattr(self.noise, key))}"
            if self.sources[name] == "stated"
            else f"{name} is learned from {self.teacher}"
            for key, name in RATE_NAMES.items()
        )
        return f"The {first}, and the {second}."


def reliability_of(stated: StatedRates, items: ItemCounts | None) -> Reliability:
    unstated = [name for key, name in RATE_NAMES.items() if key not in stated]
    can_learn = bool(unstated and items and can_learn_noise(items))
    if len(unstated) == 1 and not can_learn:
        raise RateNeeded(unstated[0])
    source: Source = "learned" if can_learn else "face value"
    rates = dict.fromkeys(RATE_NAMES, UncertainRate() if can_learn else 0.0) | stated
    sources: dict[str, Source] = dict.fromkeys(RATE_NAMES.values(), "stated")
    teacher = "the readings and the gold labels" if items and items.gold else "the repeats"
    return Reliability(Noise(**rates), sources | dict.fromkeys(unstated, source), teacher)

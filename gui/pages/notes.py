"""What a page says of its inputs, assumptions and methods, and the words that pages share."""

from collections.abc import Sequence
from dataclasses import dataclass

from noisycoin.model.blocks.noise import UncertainRate
from noisycoin.model.blocks.one_toss import Coin
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.blocks.stated_rates import stated_text
from noisycoin.model.blocks.wording import Wording
from noisycoin.model.pages.summary import KIND_NAMES
from noisycoin.model.text.formatting import beta_name, compact, counted, percent

EXACT = "Results come from formulas and quadrature, not from sampling."
SEEDED = "The distributions are exact. Simulated draws follow from the seed."
MISSING = "Missing readings are left out, as if their absence said nothing about their value."
_MOST_LISTED = 6


@dataclass(frozen=True)
class Notes:
    """For the view on show. A figure has the inputs, and a report has them all."""

    inputs: Sequence[str]
    """Such as "Prior: Beta(1, 1)"."""
    assumptions: Sequence[str]
    methods: str
    data: Sequence[str] = ()
    """Where the data came from and what they hold, if a line of the inputs cannot say it."""

    def reworded(self, reword: Wording) -> "Notes":
        inputs, assumptions, data = (
            list(map(reword, lines)) for lines in (self.inputs, self.assumptions, self.data)
        )
        return Notes(inputs, assumptions, reword(self.methods), data)


def prior_text(scenario: Scenario) -> str:
    return beta_name(scenario.prior.alpha, scenario.prior.beta)


def _rate_text(rate: float | UncertainRate) -> str:
    if isinstance(rate, UncertainRate) and rate.tested:
        return f"{stated_text(rate)} ({rate.correct:,} of {rate.tested:,} controls correct)"
    return stated_text(rate)


def noise_text(scenario: Scenario) -> str:
    alarms, misses = scenario.noise.false_positive, scenario.noise.false_negative
    return f"false positives {_rate_text(alarms)}, false negatives {_rate_text(misses)}"


def data_text(scenario: Scenario) -> str:
    data = scenario.data
    missing = f", {data.missing:,} missing" if data.missing else ""
    return f"{counted(data.successes, 'one')} in {counted(data.trials, 'reading')}{missing}"


def interval_text(scenario: Scenario) -> str:
    return f"{percent(scenario.interval.mass)} {KIND_NAMES[scenario.interval.kind]}"


def first_few(texts: Sequence[str]) -> str:
    """A list, cut short so that it stays on a line."""
    more = len(texts) - _MOST_LISTED
    return ", ".join(texts[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def coins_text(coins: Sequence[Coin]) -> str:
    pairs = [f"({compact(coin.bias)}, {compact(coin.weight)})" for coin in coins]
    return f"(bias, weight) = {first_few(pairs)}"


def noise_assumptions(scenario: Scenario) -> list[str]:
    return [
        "A true 0 reads as 1 at the false-positive rate, and a true 1 as 0 at the false-negative "
        "rate. The rates are the same for every reading, and errors are independent.",
        "An error rate with a beta prior is averaged over, independently of the bias."
        if scenario.noise.is_uncertain
        else "The error rates are taken as known exactly.",
    ]

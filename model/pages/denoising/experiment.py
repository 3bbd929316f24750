"""The latest readings, with as much of what lies behind them as is really known."""

from dataclasses import dataclass

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.denoising import ModelName
from noisycoin.model.blocks.order import readings_between
from noisycoin.model.blocks.outcomes import UNNAMED
from noisycoin.model.blocks.scenario import Scenario

from .tosses import revealed_run, source_run

MOST_SHOWN = 10

TITLES: dict[ModelName, str] = {
    "single_bit": "One toss, many looks",
    "fresh_bits": "A new toss each time",
}
_PROCESSES: dict[ModelName, str] = {
    "single_bit": "A coin is tossed once, and the one hidden bit is read through noise many times.",
    "fresh_bits": "A coin is tossed many times, and each hidden bit is read through noise once.",
}
_LIKENESSES: dict[ModelName, str] = {
    "single_bit": "Like testing one patient many times.",
    "fresh_bits": "Like testing many patients once each.",
}


@dataclass(frozen=True)
class Truth:
    bias: float
    hidden: str
    """The bits behind the readings on show."""
    misread: int
    """Among all the readings so far."""


@dataclass(frozen=True)
class Experiment:
    """One model's account of the readings."""

    model: ModelName
    count: int
    """How many readings there are so far. For a sample, only that there are more than it shows."""
    readings: str
    """The last of them, or a sample where they have no order."""
    names: tuple[str, ...]
    """What the scenario calls a 0 and a 1, if it names them."""
    is_ordered: bool
    is_noisy: bool
    is_truth_wanted: bool
    source: ModelName | None
    """The process that made the readings. None if they were not tossed here."""
    truth: Truth | None
    """Only when revealed, and only for the process that made the readings."""

    @property
    def first(self) -> int:
        """How many readings come before those on show."""
        return self.count - len(self.readings)

    @property
    def is_sample(self) -> bool:
        """Whether those on show stand for more readings, of which only the counts are known."""
        return self.first > 0 and not self.is_ordered

    @property
    def caption(self) -> str:
        if not self.count:
            return "No readings yet. Toss the coin."
        if self.truth and self.truth.misread:
            return f"The noise flipped {self.truth.misread:,} of {self.count:,}, marked in red."
        if self.truth:
            return "The noise flipped no reading."
        if self.source == self.model:
            return "These readings really were made this way."
        if self.source:
            return "The same readings, as this model imagines them."
        if self.is_truth_wanted:
            return "Not tossed here, so there is no truth to reveal."
        return _LIKENESSES[self.model]

    @property
    def description(self) -> str:
        which = "The last readings" if self.is_ordered else "Some of the readings"
        readings = f" {which} are {' '.join(self.readings)}." * bool(self.readings)
        hidden = f" Behind them lie {' '.join(self.truth.hidden)}." if self.truth else ""
        return f"{_PROCESSES[self.model]}{readings}{hidden} {self.caption}"


def experiment(scenario: Scenario, model: ModelName, count: int) -> Experiment:
    """The experiment as it stood after `count` of the scenario's readings."""
    data, noise, run = scenario.data, scenario.noise, source_run(scenario)
    outcomes = scenario.outcomes
    first, truth = max(count - MOST_SHOWN, 0), None
    if run and run.model == model and count and revealed_run(scenario):
        misread = (int(run.hidden[:count], 2) ^ int(run.readings[:count], 2)).bit_count()
        truth = Truth(run.bias, run.hidden[first:count], misread)
    readings = readings_between(data, first, count)
    if first and count == data.trials and not data.readings:
        # Bare counts have no last readings. A fair sample, with no count, holds still in a drag.
        sample = Data(MOST_SHOWN, round(MOST_SHOWN * data.successes / count))
        readings, count = readings_between(sample, 0, MOST_SHOWN), MOST_SHOWN + 1
    return Experiment(
        model,
        count,
        readings,
        () if outcomes == UNNAMED else tuple(outcomes.name(bit, True) for bit in (0, 1)),
        bool(data.readings),
        noise.rates != (0, 0),
        scenario.denoising.tosses.revealed,
        run.model if run else None,
        truth,
    )

"""Everything that the Items page shows, for a file of items or for a budget of readings."""

from dataclasses import dataclass

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.items import ItemCounts
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.errors import InputError
from noisycoin.model.items.budget import Allocation, allocate, trade_off
from noisycoin.model.items.calls import Tally, tally
from noisycoin.model.items.fit import ItemsFit, fit_items, is_quick, remembered_fit
from noisycoin.model.items.patterns import Patterns, group
from noisycoin.model.items.result import PatternFit
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.progress import Progress, ignore_progress


@dataclass(frozen=True)
class FileAnalysis:
    scenario: Scenario
    counts: ItemCounts
    patterns: Patterns
    fit: ItemsFit | None = None
    tally: Tally | None = None
    refusal: str = ""
    """Why there is no fit."""


@dataclass(frozen=True)
class BudgetAnalysis:
    scenario: Scenario
    patterns: Patterns
    fit: PatternFit | None
    refusal: str
    theta: Posterior | None
    """The rate's posterior with 1 item, where that is possible."""
    phi: Posterior | None
    """The rate's posterior with N items."""
    trade_off: list[Allocation]
    """An uncertain error rate is taken at its prior mean here."""

    @property
    def chosen(self) -> Allocation:
        return next(
            allocation
            for allocation in self.trade_off
            if allocation.items == self.patterns.item_count
        )


def items_sharing(data: Data, wanted: int) -> int:
    """There are never more items than readings."""
    return max(min(wanted, data.trials), 1)


def _allocated(data: Data, items: int) -> Patterns:
    return allocate(data.trials, data.successes, items_sharing(data, items))


def is_analysis_quick(scenario: Scenario) -> bool:
    counts = scenario.items.counts
    patterns = group(counts)[0] if counts else _allocated(scenario.data, scenario.items.split)
    return is_quick(scenario.noise, patterns)


def _analyse_file(scenario: Scenario, counts: ItemCounts, progress: Progress) -> FileAnalysis:
    patterns = group(counts)[0]
    try:
        fit = fit_items(scenario.prior, scenario.noise, counts, progress)
    except InputError as error:
        return FileAnalysis(scenario, counts, patterns, refusal=str(error))
    return FileAnalysis(scenario, counts, patterns, fit, tally(fit.by_pattern, scenario.items.sure))


def _analyse_budget(scenario: Scenario, progress: Progress) -> BudgetAnalysis:
    prior, noise, data = scenario.prior, scenario.noise, scenario.data

    def attempt(items: int) -> tuple[PatternFit | None, str]:
        try:
            return remembered_fit(prior, noise, _allocated(data, items), progress), ""
        except InputError as error:
            return None, str(error)

    patterns = _allocated(data, scenario.items.split)
    theta, phi = (fit.rate if fit else None for fit, _ in map(attempt, (1, data.trials)))
    allocations = trade_off(
        prior, Channel.of(noise), data.trials, data.successes, patterns.item_count
    )
    return BudgetAnalysis(
        scenario, patterns, *attempt(scenario.items.split), theta, phi, allocations
    )


def analyse(
    scenario: Scenario, progress: Progress = ignore_progress
) -> FileAnalysis | BudgetAnalysis:
    if counts := scenario.items.counts:
        return _analyse_file(scenario, counts, progress)
    return _analyse_budget(scenario, progress)

"""Everything that the Items page shows, for a file of items or for a budget of readings."""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.items import ItemCounts
from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.errors import InputError
from noisycoin.model.items.budget import Allocation, allocate, trade_off
from noisycoin.model.items.calls import Tally, tally
from noisycoin.model.items.crowd import held_out, independent_log_odds
from noisycoin.model.items.evidence import gains
from noisycoin.model.items.fit import (
    ItemsFit,
    fit_as_set,
    is_approximate,
    is_quick,
    remembered_fit,
    tells_raters_apart,
)
from noisycoin.model.items.gold import Calibration, calibration
from noisycoin.model.items.patterns import Patterns, group
from noisycoin.model.items.result import PatternFit
from noisycoin.model.items.simulation import simulate
from noisycoin.model.numerics.arrays import Floats
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.progress import Progress, ignore_progress, stage


@dataclass(frozen=True)
class FileAnalysis:
    scenario: Scenario
    counts: ItemCounts
    patterns: Patterns
    fit: ItemsFit | None = None
    tally: Tally | None = None
    refusal: str = ""
    """Why there is no fit."""

    @cached_property
    def gains(self) -> Floats:
        """For each pattern, the bits that another reading would give."""
        assert self.fit
        return gains(self.scenario.noise, self.fit)


@dataclass(frozen=True)
class CrowdAnalysis:
    """The file's items, or without a file a simulated crowd's."""

    file: FileAnalysis
    is_simulated: bool
    scored: Calibration | None = None
    """On the simulated truths, or on gold labels that were held out."""
    scored_as_independent: Calibration | None = None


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
    if counts and is_approximate(scenario.noise, counts, scenario.items):
        return False
    patterns = group(counts)[0] if counts else _allocated(scenario.data, scenario.items.split)
    return is_quick(scenario.noise, patterns)


def is_crowd_quick(scenario: Scenario) -> bool:
    """Whether a simulated crowd's fit takes less than a frame."""
    simulation = scenario.items.simulation
    return not scenario.items.counts and simulation.items * simulation.raters <= 25_000


def analyse_file(scenario: Scenario, counts: ItemCounts, progress: Progress) -> FileAnalysis:
    patterns = group(counts)[0]
    try:
        fit = fit_as_set(scenario.prior, scenario.noise, counts, scenario.items, progress)
    except InputError as error:
        return FileAnalysis(scenario, counts, patterns, refusal=str(error))
    return FileAnalysis(scenario, counts, patterns, fit, tally(fit.by_pattern, scenario.items.sure))


def score_on_gold(file: FileAnalysis, progress: Progress) -> tuple[Calibration, Calibration]:
    """Held-out forecasts of the gold items: as set, and as if errors were independent."""
    scenario, block = file.scenario, file.scenario.items
    by_rater = tells_raters_apart(scenario.noise, file.counts, block.by_rater)
    correlations = (None if block.learn_correlation else block.correlation, 0.0)
    truths, forecasts = held_out(
        scenario.prior, scenario.noise, file.counts, by_rater, correlations, progress
    )
    return calibration(truths, forecasts[0]), calibration(truths, forecasts[1])


def analyse_crowd(scenario: Scenario, progress: Progress, *, scores: bool) -> CrowdAnalysis:
    if counts := scenario.items.counts:
        if not (scores and counts.gold):
            return CrowdAnalysis(analyse_file(scenario, counts, progress), False)
        file = analyse_file(scenario, counts, stage(progress, 0, 0.5))
        scored = score_on_gold(file, stage(progress, 0.5, 1)) if file.fit else ()
        return CrowdAnalysis(file, False, *scored)
    counts, truths = simulate(scenario.items.simulation)
    block, noise = replace(scenario.items, by_rater=True), Noise(UncertainRate(), UncertainRate())
    flat = Scenario(noise=noise, interval=scenario.interval, items=block)
    file = analyse_file(flat, counts, progress)
    if not (scores and file.fit):
        return CrowdAnalysis(file, True)
    independent = independent_log_odds(flat.prior, noise, counts, progress)
    forecasts = file.fit.by_pattern.log_odds, independent
    return CrowdAnalysis(file, True, *(calibration(truths, each) for each in forecasts))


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
        return analyse_file(scenario, counts, progress)
    return _analyse_budget(scenario, progress)

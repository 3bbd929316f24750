"""A scenario's survey, fitted, with the groups and the interval that the page asks about."""

from dataclasses import dataclass
from functools import cached_property

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.interval import Interval, region_of
from noisycoin.model.blocks.prevalence import Prevalence
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.denoising.predictive_check import beyond_rates
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.numerics.regions import Region
from noisycoin.model.prevalence.decisions import Decisions, decide
from noisycoin.model.prevalence.difference import Difference
from noisycoin.model.prevalence.estimates import Estimate, estimates
from noisycoin.model.prevalence.fit import PrevalenceFit, fit_survey
from noisycoin.model.prevalence.planning import Plan, plan
from noisycoin.model.prevalence.sample_size import SampleSize, sample_size
from noisycoin.model.prevalence.survey import Group, Survey
from noisycoin.model.progress import Progress, ignore_progress, stage
from noisycoin.model.text import formatting


def chosen_groups(block: Prevalence, count: int) -> tuple[int, int]:
    """The group on show, and the one that is compared with it: another, if there is one."""
    first, second = min(block.group, count - 1), min(block.versus, count - 1)
    return first, second if second != first else (first + 1) % count


@dataclass(frozen=True)
class Analysis:
    block: Prevalence
    interval: Interval
    fit: PrevalenceFit

    @property
    def survey(self) -> Survey:
        return self.fit.survey

    @property
    def pair(self) -> tuple[int, int]:
        return chosen_groups(self.block, len(self.fit.groups))

    @property
    def index(self) -> int:
        return self.pair[0]

    @property
    def group(self) -> Group:
        return self.survey.groups[self.index]

    @property
    def posterior(self) -> Posterior:
        return self.fit.groups[self.index].prevalence

    @property
    def share(self) -> str:
        return formatting.percent(self.interval.mass)

    @cached_property
    def regions(self) -> list[Region]:
        return [region_of(group.prevalence, self.interval) for group in self.fit.groups]

    @cached_property
    def estimates(self) -> dict[str, Estimate | None]:
        return estimates(self.fit, self.index, self.interval)

    @cached_property
    def decisions(self) -> Decisions:
        return decide(self.fit, self.index, self.block.threshold)

    @cached_property
    def misfit(self) -> str:
        """ "few" or "many" if no prevalence accounts for the positives of the group on show."""
        return beyond_rates(self.survey.noise, Data(self.group.tested, self.group.positive))

    @property
    def difference(self) -> Difference | None:
        return self.fit.difference(*self.pair) if len(self.fit.groups) > 1 else None

    def ends_of(self, difference: Difference) -> tuple[float, float]:
        is_shortest = self.interval.kind == "highest_density"
        return (difference.shortest if is_shortest else difference.equal_tailed)(self.interval.mass)


def analyse(
    scenario: Scenario, progress: Progress = ignore_progress, *, any_test: bool = False
) -> Analysis:
    """With `any_test`, one that is no better than chance is fitted too, to show what it does."""
    survey = Survey.of(scenario)
    if not any_test:
        survey.check_informative()
    return Analysis(scenario.prevalence, scenario.interval, fit_survey(survey, progress))


def plan_ahead(
    found: Analysis, progress: Progress = ignore_progress
) -> tuple[Plan, SampleSize | None]:
    """What more tests would do for the group on show."""
    planned = plan(found.fit, found.index, found.interval.mass, stage(progress, 0, 0.6))
    if not found.group.sample.tested:
        return planned, None
    return planned, sample_size(planned.outlook, found.block.wanted_width, stage(progress, 0.6, 1))


def is_plain(scenario: Scenario) -> bool:
    """Whether the fits with other rates take no longer than a frame or two."""
    survey = Survey.of(scenario)
    return is_quick(scenario) and not (survey.whole.is_pooled or survey.stated.is_stretched)


def is_quick(scenario: Scenario) -> bool:
    """Whether the fit takes no longer than a frame or two."""
    survey = Survey.of(scenario)
    return len(survey.rows) == 1 and (
        not survey.stated.is_uncertain or survey.rows[0].tested <= 5000
    )

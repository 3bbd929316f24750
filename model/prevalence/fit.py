"""The posterior of a survey, and `estimate_prevalence`, which gives it."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from noisycoin.model.blocks.checks import check_type
from noisycoin.model.blocks.noise import Noise, UncertainRate, error_rate
from noisycoin.model.blocks.prevalence import SurveyRow, check_survey
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.rate_text import parse_rate
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.denoising.uncertain.large_sample import lone_phi_posterior
from noisycoin.model.denoising.uncertain.latent_counts import LatentCounts, latent_counts_of
from noisycoin.model.denoising.uncertain.marginals import rate_posteriors
from noisycoin.model.denoising.uncertain.rate_grid import MOST_NODES, RateGrid, fit_rates
from noisycoin.model.denoising.uncertain.rates import latent_rate_posteriors
from noisycoin.model.denoising.uncertain.samples import Sample
from noisycoin.model.errors import InputError
from noisycoin.model.numerics.linear_factors import cached_update_beta
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.numerics.special import log_beta_kernel
from noisycoin.model.progress import Progress, ignore_progress, stage

from .difference import Difference, difference
from .survey import Group, Survey, as_readings, shown_by_gold

Rate = float | str | tuple[int, int]
"""How often a test is right: a number, (read correctly, tested), or text such as "0.6..1"."""


def _latent_counts(
    sample: Sample, noise: Noise, progress: Progress = ignore_progress
) -> LatentCounts | None:
    """For a sample that has that route: no pools, and uncertain rates with plain betas."""
    if (plain := as_readings(sample)) and noise.is_uncertain and not noise.is_stretched:
        return latent_counts_of(plain[0], noise, plain[1], progress)
    return None


def phi_alone(
    sample: Sample, noise: Noise, progress: Progress = ignore_progress, most_nodes: int = MOST_NODES
) -> Posterior:
    """A sample's prevalence when no other shares the test, by the quickest exact route."""
    if latent := _latent_counts(sample, noise, progress):
        return latent.phi
    if (plain := as_readings(sample)) and not noise.is_uncertain:
        counts, ratios = (plain[1].successes, plain[1].failures), Channel.of(noise).log_ratios
        return cached_update_beta(sample.alpha, sample.beta, counts, ratios).posterior
    return lone_phi_posterior(fit_rates(noise, [sample], progress, most_nodes=most_nodes), sample)


@dataclass(frozen=True)
class GroupFit:
    name: str
    tested: int
    positive: int
    prevalence: Posterior


@dataclass(frozen=True)
class PrevalenceFit:
    """The posterior of each group's prevalence, and of the test that they share."""

    survey: Survey = field(repr=False)
    groups: list[GroupFit]
    """In the order that their names first appear."""
    _grid: RateGrid | None = field(repr=False, compare=False)
    _differences: dict[tuple[int, int], Difference] = field(repr=False, default_factory=dict)

    @property
    def prevalence(self) -> Posterior:
        """The prevalence of the only group."""
        if len(self.groups) > 1:
            raise ValueError(f"there are {len(self.groups)} groups, so use `groups`")
        return self.groups[0].prevalence

    @cached_property
    def grid(self) -> RateGrid:
        return self._grid or fit_rates(self.survey.noise, [g.sample for g in self.survey.groups])

    @property
    def _latent(self) -> LatentCounts | None:
        return (
            None if self._grid else _latent_counts(self.survey.groups[0].sample, self.survey.noise)
        )

    @cached_property
    def error_rates(self) -> dict[str, Posterior]:
        """The posterior of each uncertain error rate, under its name in `Noise`."""
        latent = self._latent
        return latent_rate_posteriors(latent) if latent else rate_posteriors(self.grid)

    def _index(self, group: int | str) -> int:
        names = [each.name for each in self.groups]
        if group not in (*names, *range(len(names))):
            raise ValueError(f"there is no group {group!r}")
        return names.index(group) if isinstance(group, str) else group

    def difference(self, first: int | str = 0, second: int | str = 1) -> Difference:
        """The second group's prevalence less the first's. Give each by its name or index."""
        pair = one, other = self._index(first), self._index(second)
        if one == other:
            raise ValueError("a difference needs two different groups")
        if pair not in self._differences:
            self._differences[pair] = difference(
                self.grid,
                (self.survey.groups[one].sample, self.survey.groups[other].sample),
                (self.groups[one].prevalence, self.groups[other].prevalence),
            )
        return self._differences[pair]

    @cached_property
    def log_bayes_factor_common(self) -> float:
        """The log Bayes factor for one prevalence in all groups, over one for each."""
        survey = self.survey
        common = fit_rates(survey.noise, [survey.whole.sample], for_mixtures=False)
        of_gold = _log_gold(survey.prior, survey.whole)
        of_gold -= sum(_log_gold(survey.prior, group) for group in survey.groups)
        return common.log_evidence - self.grid.log_evidence + of_gold

    def predictive_values(self, group: int | str = 0) -> tuple[float, float]:
        """For a new subject: P(truly positive | positive), and P(truly negative | negative)."""
        sample, latent = self.survey.groups[self._index(group)].sample, self._latent
        if latent:
            nodes = latent.conditional_means()
        else:
            nodes = iter([(self.grid.weights, self.grid.given[sample].mean, self.grid.rates)])
        cells = [rates * np.array([1 - phi, phi] * 2) @ weights for weights, phi, rates in nodes]
        false_one, true_one, true_zero, false_zero = np.sum(cells, axis=0).tolist()
        return true_one / (true_one + false_one or 1), true_zero / (true_zero + false_zero or 1)


def _log_gold(prior: Prior, group: Group) -> float:
    """The log probability of a group's gold truths, in order."""
    if not group.gold.tested:
        return 0.0
    a, b = group.sample.alpha, group.sample.beta
    p, q = a / (a + b), b / (a + b)
    before, after = log_beta_kernel(p, q, [prior.alpha, a], [prior.beta, b]).tolist()
    return float((a - prior.alpha) * math.log(p) + (b - prior.beta) * math.log(q) + before - after)


def fit_survey(survey: Survey, progress: Progress = ignore_progress) -> PrevalenceFit:
    """Fits a survey with any test, even one that is no better than chance."""
    latest = _latest(survey)
    if latest:
        return latest[0]
    survey.check_possible()
    noise, samples = survey.noise, [group.sample for group in survey.groups]
    grid = None
    if noise.is_uncertain and (len(samples) > 1 or noise.is_stretched or survey.whole.is_pooled):
        grid = fit_rates(noise, samples, stage(progress, 0, 0.6))
    phis = {}
    for index, sample in enumerate(dict.fromkeys(samples)):
        part = stage(
            progress, 0.6 + 0.4 * index / len(samples), 0.6 + 0.4 * (index + 1) / len(samples)
        )
        part(0)
        phis[sample] = lone_phi_posterior(grid, sample) if grid else phi_alone(sample, noise, part)
    groups = [GroupFit(g.name, g.tested, g.positive, phis[g.sample]) for g in survey.groups]
    latest.append(PrevalenceFit(survey, groups, grid))
    return latest[0]


@lru_cache(maxsize=1)
def _latest(survey: Survey) -> list[PrevalenceFit]:
    """Holds the latest survey's fit, which the views and the report share."""
    return []


def _error_rate(name: str, rate: Rate | None, is_learned: bool) -> float | UncertainRate:
    if rate is None:
        if not is_learned:
            raise TypeError(f"`{name}` must be given, unless a gold subset shows it")
        return UncertainRate()
    if not isinstance(rate, str):
        return error_rate(name, rate)
    try:
        return parse_rate(rate)
    except InputError as error:
        raise InputError(f"`{name}`: {error}") from None


def estimate_prevalence(
    groups: Iterable[SurveyRow] | Mapping[str, tuple[int, int]] | None = None,
    *,
    positive: int | None = None,
    tested: int | None = None,
    pool_size: int = 1,
    sensitivity: Rate | None = None,
    specificity: Rate | None = None,
    prior: Prior = Prior(),  # noqa: B008
    progress: Progress = ignore_progress,
) -> PrevalenceFit:
    """The true prevalence behind an imperfect test's results, with no sampling.

    Give `positive` and `tested`, or `groups`: either {name: (positive, tested)} or `SurveyRow`s,
    which can hold mixed pools and a gold subset. The model is that of Joseph, Gyorkos and Coupal
    (1995), with groups that share the test.

        >>> rates = {"sensitivity": "0.6..1", "specificity": "0.75..1"}
        >>> fit = estimate_prevalence(positive=142, tested=742, **rates)
        >>> round(fit.prevalence.mean, 3)
        0.133
    """
    if groups is None and positive is not None and tested is not None:
        groups = {"all": (positive, tested)}
    elif groups is None or positive is not None or tested is not None:
        raise TypeError("give either `groups`, or both `positive` and `tested`")
    if isinstance(groups, Mapping):
        groups = [SurveyRow(str(name), n, s, pool_size) for name, (s, n) in groups.items()]
    elif pool_size != 1:
        raise TypeError("each `SurveyRow` has its own `pool_size`")
    rows = tuple(groups)
    check_type("prior", prior, Prior)
    for row in rows:
        check_type("groups", row, SurveyRow)
    shown = shown_by_gold(rows)
    noise = Noise(
        _error_rate("specificity", specificity, shown["specificity"]),
        _error_rate("sensitivity", sensitivity, shown["sensitivity"]),
    )
    check_survey(noise, rows)
    survey = Survey(prior, noise, rows)
    survey.check_informative()
    return fit_survey(survey, progress)

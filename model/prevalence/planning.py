"""What more data would buy: the interval's width against N, and the best use of further tests."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from noisycoin.model.blocks.fields import MAX_TRIALS
from noisycoin.model.blocks.noise import MAX_UNCERTAIN_TRIALS, Noise
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.denoising.uncertain.further_tests import joint_nodes
from noisycoin.model.denoising.uncertain.rate_grid import fit_rates
from noisycoin.model.numerics.jacobi import ORDER
from noisycoin.model.progress import Progress, ignore_progress, stage
from noisycoin.model.text import formatting

from .few_sizes import with_few_sizes
from .fit import PrevalenceFit
from .next_tests import FURTHER_TESTS, NextTests, next_tests, use_names
from .outlook import Outlook
from .survey import Survey
from .widths import ENDLESS, has_limit, interval_widths, known_noise_widths, rough_nodes


@dataclass(frozen=True)
class Widths:
    """Widths of φ's equal-tailed interval at other sample sizes, with the same share of ones."""

    tested: int
    share: float
    trials: list[int]
    widths: list[float]
    known_noise: list[float]
    """The same if each rate were known to equal its mean."""
    now: float
    limiting_width: float
    is_limit: bool
    """Whether `limiting_width` is for endless tests, and not just the most that can be fitted."""

    @property
    def vanishes(self) -> bool:
        """Whether `limiting_width` is too small to be worth naming or drawing."""
        return self.limiting_width < 1e-3 * self.now


@dataclass(frozen=True)
class Plan:
    outlook: Outlook
    widths: Widths
    next_tests: NextTests
    sentences: tuple[str, str]
    """One about the widths, and one about the next tests."""


def _other_sizes(tested: int, share: float, most: int, *, only_more: bool) -> list[int]:
    """About a dozen numbers of tests, from a few positives to ten times the present number."""
    rare = min(share, 1 - share)
    top = min(max(10 * tested, 10_000), most)
    first = min(max(1 / rare if rare else tested / 4, tested / 300, 1), top / 100)
    if only_more and tested:
        first = min(tested, top / 1.5)
    sizes = np.geomspace(first, top, 11).round().astype(int).tolist()
    sizes = [size for size in sizes if not tested / 1.4 < size < tested * 1.4]
    return sorted({*sizes, tested} - {0})


def _widths(outlook: Outlook, progress: Progress) -> Widths:
    sample, noise, others, now = outlook.sample, outlook.noise, outlook.others, outlook.width
    tested = round(sample.tested)
    if not tested:
        sample = outlook.with_more(1)
    share = sum(pools.ones for pools in sample.pools) / sample.tested
    most = MAX_UNCERTAIN_TRIALS if noise.is_uncertain else MAX_TRIALS
    # The other groups' likelihood is known only where the present results leave the rates.
    trials = _other_sizes(tested, share, most, only_more=bool(others))
    times = np.divide(trials, sample.tested)
    widths = known = known_noise_widths(sample, noise, times, outlook.mass).tolist()
    limit, is_limit = 0.0 if Channel.of(noise).gain else now, True
    if noise.is_uncertain:
        is_limit = has_limit(sample, noise, others)
        factors = [*times.tolist(), (ENDLESS if is_limit else most) / sample.tested]
        cases = [(sample.scaled(factor), noise) for factor in factors]
        *widths, limit = interval_widths(cases, outlook.mass, others, progress).tolist()
    widths = [now if size == tested else width for size, width in zip(trials, widths, strict=True)]
    return Widths(tested, share, trials, widths, known, now, limit, is_limit)


def points(width: float) -> str:
    """A width or an sd, in percentage points."""
    return f"{formatting.number(100 * width)} points"


def _width_sentence(widths: Widths, noise: Noise, mass: float, unit: str) -> str:
    now, limit = points(widths.now), points(widths.limiting_width)
    opening = f"The {formatting.percent(mass)} interval is {now} wide"
    if not noise.is_uncertain:
        if widths.limiting_width:
            return f"{opening}, and readings this noisy can never narrow it."
        return f"{opening}. With exact rates, enough {unit}s shrink it to nothing."
    if not widths.is_limit:
        return f"{opening}. With {MAX_UNCERTAIN_TRIALS:,} tests it would be {limit}."
    if widths.vanishes:
        return f"{opening}. At this share of positives, enough {unit}s shrink it to almost nothing."
    if widths.limiting_width > 1.01 * widths.now:
        return f"{opening}. Endless {unit}s at this share of positives would widen it, to {limit}."
    return f"{opening}, and endless {unit}s would still leave {limit}."


def cut_text(cut: float) -> str:
    if cut < 1e-5:
        return "under 0.001%"
    return f"{formatting.number(100 * cut, 2 if cut < 0.99 else 6)}%"


def _advice(tests: NextTests, unit: str) -> str:
    if tests.best is None:
        return f"No use of {FURTHER_TESTS} more tests is expected to narrow it."
    cut = cut_text(tests.sd_cut(tests.best))
    advice = (
        f"Spend the next {FURTHER_TESTS} tests on {use_names(unit)[tests.best].lower()}: "
        f"they should cut its sd by {cut}"
    )
    if tests.best == "subjects":
        return f"{advice}."
    return f"{advice}, against {cut_text(tests.sd_cut('subjects'))} for {unit}s."


def plan(fit: PrevalenceFit, index: int, mass: float, progress: Progress = ignore_progress) -> Plan:
    """The width of a group's interval of this `mass` at other N, and the best use of further tests.

    Further pools are of the group's commonest size.
    """
    latest = _latest(fit.survey, index, mass)
    if latest:
        return latest[0]
    sample, noise = fit.survey.groups[index].sample, fit.survey.noise
    phi = fit.groups[index].prevalence
    few = with_few_sizes(sample, phi.mean)
    others = fit.grid.without(sample) if len(fit.groups) > 1 and noise.is_uncertain else None
    part, most = stage(progress, 0, 0.2), rough_nodes(few)
    grid = fit_rates(noise, [few], part, for_mixtures=False, most_nodes=most, others=others)
    nodes = joint_nodes(grid, few, ORDER)
    outlook = Outlook.of(grid, nodes, others, mass, phi.equal_tailed(mass).width)
    tests = next_tests(grid, nodes, sample.commonest.size, phi.sd)
    widths, unit = _widths(outlook, stage(progress, 0.2, 1)), fit.survey.groups[index].unit
    sentences = _width_sentence(widths, noise, mass, unit), _advice(tests, unit)
    latest.append(Plan(outlook, widths, tests, sentences))
    return latest[0]


@lru_cache(maxsize=1)
def _latest(survey: Survey, index: int, mass: float) -> list[Plan]:
    """Holds the latest plan, which a change of the wanted width leaves as it is."""
    return []

"""What more data would buy: the interval's width against N, and the best use of further tests."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from noisycoin.model.blocks.fields import MAX_TRIALS
from noisycoin.model.blocks.noise import MAX_UNCERTAIN_TRIALS, Noise, mean_rate
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.denoising.uncertain.samples import Pools, Sample
from noisycoin.model.progress import Progress, ignore_progress, stage
from noisycoin.model.text import formatting

from .few_sizes import with_few_sizes
from .fit import phi_alone
from .next_tests import FURTHER_TESTS, USES, NextTests, next_tests
from .widths import ENDLESS, interval_widths, most_tests, rough_nodes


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


@dataclass(frozen=True)
class Plan:
    estimate: float
    """The posterior mean now."""
    widths: Widths
    next_tests: NextTests
    sentences: tuple[str, str]
    """One about the widths, and one about the next tests."""


def _other_sizes(tested: int, share: float, most: int) -> list[int]:
    """About a dozen numbers of tests, from a few positives to ten times the present number."""
    rare = min(share, 1 - share)
    top = min(max(10 * tested, 10_000), most)
    first = min(max(1 / rare if rare else 1, tested / 300), top / 100)
    sizes = np.geomspace(first, top, 11).round().astype(int).tolist()
    sizes = [size for size in sizes if not tested / 1.4 < size < tested * 1.4]
    return sorted({*sizes, tested} - {0})


def _widths(sample: Sample, noise: Noise, now: float, mass: float, progress: Progress) -> Widths:
    channel, tested = Channel.of(noise), round(sample.tested)
    if not tested:
        prior_mean = sample.alpha / (sample.alpha + sample.beta)
        expected = channel.reading_chances(prior_mean, 1 - prior_mean)
        sample = replace(sample, pools=(Pools(sample.commonest.size, *expected),))
    share = sum(pools.ones for pools in sample.pools) / sample.tested
    trials = _other_sizes(tested, share, MAX_UNCERTAIN_TRIALS if noise.is_uncertain else MAX_TRIALS)
    samples = [sample.scaled(size / sample.tested) for size in trials]
    exact = Noise(*map(mean_rate, noise.rates))
    known = interval_widths([(other, exact) for other in samples], mass).tolist()
    widths, limit = known, 0.0 if channel.gain else now
    most = most_tests(sample, noise)
    if noise.is_uncertain:
        cases = [(other, noise) for other in (*samples, sample.scaled(most / sample.tested))]
        *widths, limit = interval_widths(cases, mass, progress).tolist()
    widths = [now if size == tested else width for size, width in zip(trials, widths, strict=True)]
    return Widths(tested, share, trials, widths, known, now, limit, most == ENDLESS)


def points(width: float) -> str:
    """A width or an sd, in percentage points."""
    return f"{formatting.number(100 * width)} points"


def _width_sentence(widths: Widths, noise: Noise, mass: float) -> str:
    now, limit = points(widths.now), points(widths.limiting_width)
    opening = f"The {formatting.percent(mass)} interval is {now} wide"
    if not noise.is_uncertain:
        if widths.limiting_width:
            return f"{opening}, and readings this noisy can never narrow it."
        return f"{opening}. With exact rates, enough subjects shrink it to nothing."
    if not widths.is_limit:
        return f"{opening}. With {MAX_UNCERTAIN_TRIALS:,} tests it would be {limit}."
    if widths.limiting_width < 1e-3 * widths.now:
        return (
            f"{opening}. At this share of positives, enough subjects shrink it to almost nothing."
        )
    if widths.limiting_width > 1.01 * widths.now:
        return f"{opening}. Endless subjects at this share of positives would widen it, to {limit}."
    return f"{opening}, and endless subjects would still leave {limit}."


def cut_text(cut: float) -> str:
    if cut < 1e-5:
        return "under 0.001%"
    return f"{formatting.number(100 * cut, 2 if cut < 0.99 else 6)}%"


def _advice(tests: NextTests) -> str:
    if tests.best is None:
        return f"No use of {FURTHER_TESTS} more tests is expected to narrow it."
    cut = cut_text(tests.sd_cut(tests.best))
    advice = (
        f"Spend the next {FURTHER_TESTS} tests on {USES[tests.best].lower()}: "
        f"they should cut its sd by {cut}"
    )
    if tests.best == "subjects":
        return f"{advice}."
    return f"{advice}, against {cut_text(tests.sd_cut('subjects'))} for subjects."


def plan(sample: Sample, noise: Noise, mass: float, progress: Progress = ignore_progress) -> Plan:
    """The width of φ's interval of this `mass` at other N, and the best use of further tests.

    Further pools are of the sample's commonest size.
    """
    latest = _latest(sample, noise, mass)
    if not latest:
        latest.append(_planned(sample, noise, mass, progress))
    return latest[0]


@lru_cache(maxsize=1)
def _latest(sample: Sample, noise: Noise, mass: float) -> list[Plan]:
    """Holds the latest plan, which a change of the wanted width leaves as it is."""
    return []


def _planned(sample: Sample, noise: Noise, mass: float, progress: Progress) -> Plan:
    phi = phi_alone(sample, noise, stage(progress, 0, 0.2), 6 * rough_nodes(sample))
    few, now = with_few_sizes(sample, phi.mean), phi.equal_tailed(mass).width
    tests = next_tests(few, noise, sample.commonest.size, phi.sd, stage(progress, 0.2, 0.4))
    widths = _widths(few, noise, now, mass, stage(progress, 0.4, 1))
    return Plan(phi.mean, widths, tests, (_width_sentence(widths, noise, mass), _advice(tests)))

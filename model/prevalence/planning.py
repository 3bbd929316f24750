"""What more data would buy: the interval's width against N, and the best use of further tests."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.fields import MAX_TRIALS
from noisycoin.model.blocks.noise import MAX_UNCERTAIN_TRIALS, Noise, uncertain_rates
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.denoising.uncertain.forecast import Forecast
from noisycoin.model.denoising.uncertain.further_tests import further_controls, further_pools
from noisycoin.model.denoising.uncertain.latent_counts import FURTHER_TESTS
from noisycoin.model.denoising.uncertain.rate_grid import fit_rates
from noisycoin.model.denoising.uncertain.samples import Pools, Sample
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.progress import Progress, ignore_progress, stage
from noisycoin.model.text import formatting

from .estimates import known_noise_phi
from .few_sizes import with_few_sizes
from .fit import phi_alone
from .limiting_width import limiting_width
from .sample_size import rough_nodes, rough_width
from .survey import as_readings

USES = {
    "subjects": "Subjects",
    "negative_controls": "Known negatives",
    "positive_controls": "Known positives",
}
CONTROLS = {"false_positive": "negative_controls", "false_negative": "positive_controls"}
_NO_GAIN = 1e-12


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
    """As the number of tests grows without limit."""


@dataclass(frozen=True)
class NextTests:
    sd: float
    """φ's posterior sd now."""
    gains: dict[str, float]
    """The share of φ's variance that each of `USES` is expected to remove."""

    def expected_sd(self, use: str) -> float:
        return self.sd * math.sqrt(1 - self.gains[use])

    def sd_cut(self, use: str) -> float:
        return self.gains[use] / (1 + math.sqrt(1 - self.gains[use]))

    @property
    def best(self) -> str | None:
        use = max(self.gains, key=lambda use: self.gains[use])
        return use if self.gains[use] else None


@dataclass(frozen=True)
class Plan:
    estimate: float
    """The posterior mean now."""
    widths: Widths
    next_tests: NextTests
    sentences: tuple[str, str]
    """One about the widths, and one about the next tests."""


def _other_sizes(data: Data, share: float, most: int) -> list[Data]:
    """Data sets about a factor of 2 apart, each as near the share as whole counts allow."""
    rare = min(share, 1 - share)
    top = min(max(10 * data.trials, 10_000), most)
    first = min(max(1 / rare if rare else 1, data.trials / 300), top / 100)
    sizes = {data.trials: data.successes} if data.trials else {}
    # Large sets are slow and the curve is flat there, so they are spaced more widely.
    gap = 4 if most / 10 <= data.trials <= MAX_UNCERTAIN_TRIALS else 1.4
    for size in (top * (first / top) ** (np.linspace(0, 1, 11) ** 0.8)).tolist():
        count = round(size * rare)
        trials = min(round(count / rare if count else size), most)
        if not data.trials / gap < trials < data.trials * gap:
            sizes[trials] = count if share < 0.5 else trials - count
    return [Data(trials, sizes[trials]) for trials in sorted(sizes)]


def _widths(
    sample: Sample, noise: Noise, phi: Posterior, mass: float, progress: Progress
) -> Widths:
    channel, prior_mean = Channel.of(noise), sample.alpha / (sample.alpha + sample.beta)
    data = Data(round(sample.tested), round(sum(pools.ones for pools in sample.pools)))
    expected = channel.reading_chances(prior_mean, 1 - prior_mean)[0]
    share = data.successes / data.trials if data.trials else expected
    plain = as_readings(sample)
    most = MAX_TRIALS if plain and not noise.is_uncertain else MAX_UNCERTAIN_TRIALS
    sets = _other_sizes(data, share, most)
    trials = [other.trials for other in sets]
    samples = [
        sample.scaled(other.trials / data.trials)
        if len(sample.pools) > 1 and data.trials
        else replace(sample, pools=(Pools(sample.pools[0].size, other.successes, other.failures),))
        for other in sets
    ]
    known = [known_noise_phi(other, noise).equal_tailed(mass).width for other in samples]
    now = phi.equal_tailed(mass).width
    if not noise.is_uncertain:
        return Widths(data.trials, share, trials, known, known, now, 0.0 if channel.gain else now)
    done, widths = np.cumsum([0, *trials]) / sum(trials), []
    for other, size, start, end in zip(samples, trials, done[:-1], done[1:], strict=True):
        progress(start)
        part = stage(progress, start, end)
        fitted = phi if size == data.trials else phi_alone(other, noise, part, rough_nodes(other))
        widths.append(fitted.equal_tailed(mass).width)
    if plain and not noise.is_stretched:
        limit = limiting_width(plain[0], noise, share, mass, stage(progress, 1, 1))
    else:
        limit = rough_width(samples[-1].scaled(100 * most / trials[-1]), noise, mass)
    if share in (0, 1):
        # The limit is taken at a share just inside (0, 1), which overstates it for a tiny shape.
        limit = min(limit, widths[-1])
    return Widths(data.trials, share, trials, widths, known, now, limit)


def _next_tests(phi: Posterior, forecasts: dict[str, Forecast]) -> NextTests:
    """Ranks the uses of further tests, by the law of total variance.

    The expected fall in φ's variance equals the variance of its future posterior mean.
    """
    gains = dict.fromkeys(USES, 0.0)
    for use, forecast in forecasts.items():
        shifts = forecast.means - forecast.chances @ forecast.means
        gain = float(forecast.chances @ shifts**2) / phi.sd**2
        gains[use] = min(gain, 1.0) if gain > _NO_GAIN else 0.0
    return NextTests(phi.sd, gains)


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
    if widths.limiting_width < 1e-9 * widths.now:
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
    size = max(sample.pools, key=lambda pools: pools.ones + pools.zeros).size
    sample = with_few_sizes(sample, phi.mean)
    grid = fit_rates(noise, [sample], stage(progress, 0.2, 0.4), most_nodes=rough_nodes(sample))
    forecasts = {"subjects": further_pools(grid, sample, FURTHER_TESTS, size)}
    for key in uncertain_rates(noise):
        positive = key == "false_negative"
        forecasts[CONTROLS[key]] = further_controls(grid, sample, FURTHER_TESTS, positive=positive)
    widths = _widths(sample, noise, phi, mass, stage(progress, 0.4, 1))
    tests = _next_tests(phi, forecasts)
    return Plan(phi.mean, widths, tests, (_width_sentence(widths, noise, mass), _advice(tests)))

"""A survey's rows, gathered into groups that share one test."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import astuple, replace

from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.fields import MAX_SHAPE, MAX_TRIALS
from noisycoin.model.blocks.noise import Noise, UncertainRate, mean_rate
from noisycoin.model.blocks.prevalence import Gold, SurveyRow
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.blocks.scenario import Scenario
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.denoising.uncertain.samples import Pools, Sample
from noisycoin.model.errors import InputError
from noisycoin.model.text import formatting


@dataclass(frozen=True)
class Group:
    name: str
    tested: int
    positive: int
    """Both count tests, so pools where there are pools, and include the gold subset."""
    gold: Gold
    sample: Sample
    """The other tests, with the gold subset's truths added to the prior."""

    @property
    def pool_sizes(self) -> list[int]:
        return [pools.size for pools in self.sample.pools]

    @property
    def is_pooled(self) -> bool:
        return max(self.pool_sizes) > 1

    @property
    def unit(self) -> str:
        """What each test is of."""
        return "pool" if self.is_pooled else "subject"


def as_readings(sample: Sample) -> tuple[Prior, Data] | None:
    """A sample as the denoising models take it, or None if it has pools."""
    (size, ones, zeros), *others = sample.pools
    if others or size > 1 or ones % 1 or zeros % 1:
        return None
    prior = Prior(min(sample.alpha, MAX_SHAPE), min(sample.beta, MAX_SHAPE))
    return prior, Data(int(ones + zeros), int(ones))


def with_controls(rate: float | UncertainRate, wrong: int, right: int) -> float | UncertainRate:
    """The rate after further controls. A known one stays as it is."""
    if not isinstance(rate, UncertainRate):
        return rate
    tested = min(rate.tested + wrong + right, MAX_TRIALS)
    return replace(rate, tested=tested, correct=min(rate.correct + right, tested))


def shown_by_gold(rows: tuple[SurveyRow, ...]) -> dict[str, bool]:
    """Whether a gold subset bears on each rate, so that it need not be stated."""
    return {
        "sensitivity": any(row.gold.true_positive + row.gold.false_negative for row in rows),
        "specificity": any(row.gold.false_positive + row.gold.true_negative for row in rows),
    }


def _gathered(name: str, rows: list[SurveyRow], prior: Prior) -> Group:
    gold = Gold(*map(sum, zip(*(astuple(row.gold) for row in rows), strict=True)))
    ones: Counter[int] = Counter()
    zeros: Counter[int] = Counter()
    for row in rows:
        ones[row.pool_size] += row.positive - row.gold.positive
        zeros[row.pool_size] += row.negative - (row.gold.tested - row.gold.positive)
    sample = Sample(
        prior.alpha + gold.true_positive + gold.false_negative,
        prior.beta + gold.false_positive + gold.true_negative,
        tuple(Pools(size, ones[size], zeros[size]) for size in sorted(ones)),
    )
    return Group(name, sum(r.tested for r in rows), sum(r.positive for r in rows), gold, sample)


@dataclass(frozen=True)
class Survey:
    prior: Prior
    """Of each group's prevalence."""
    stated: Noise
    """The test's rates, before the gold subset."""
    rows: tuple[SurveyRow, ...]

    @classmethod
    def of(cls, scenario: Scenario) -> "Survey":
        """The survey that the Prevalence page shows."""
        block = scenario.prevalence
        if block.source == "shared":
            return cls.of_readings(scenario)
        return cls(scenario.prior, block.noise, block.rows)

    @classmethod
    def of_readings(cls, scenario: Scenario) -> "Survey":
        """The data and noise that the other pages share."""
        row = SurveyRow("all", scenario.data.trials, scenario.data.successes)
        return cls(scenario.prior, scenario.noise, (row,))

    @cached_property
    def groups(self) -> list[Group]:
        """In the order that their names first appear."""
        named: dict[str, list[SurveyRow]] = {}
        for row in self.rows:
            named.setdefault(row.name, []).append(row)
        return [_gathered(name, rows, self.prior) for name, rows in named.items()]

    @cached_property
    def whole(self) -> Group:
        """Every row, as if one prevalence held for all."""
        return _gathered("all", list(self.rows), self.prior)

    @cached_property
    def noise(self) -> Noise:
        """The test's rates, with the gold subset counted among their controls."""
        gold = self.whole.gold
        return Noise(
            with_controls(self.stated.false_positive, gold.false_positive, gold.true_negative),
            with_controls(self.stated.false_negative, gold.false_negative, gold.true_positive),
        )

    def check_possible(self) -> None:
        """Raises an `InputError` if a rate of exactly 0 or 1 rules the data out."""
        whole, rates = self.whole, self.stated.rates
        if (rates == (0, 1) and whole.positive) or (
            rates == (1, 0) and whole.tested > whole.positive
        ):
            raise InputError("These data are impossible: such a test always gives the same result.")
        gold = whole.gold
        for rate, name, wrong, right in (
            (rates[0], "specificity", gold.false_positive, gold.true_negative),
            (rates[1], "sensitivity", gold.false_negative, gold.true_positive),
        ):
            if (rate == 0 and wrong) or (rate == 1 and right):
                stated = formatting.percent(1 - rate)
                raise InputError(f"The gold subset contradicts a {name} of exactly {stated}.")

    def check_informative(self) -> None:
        """Raises an `InputError` unless the test is expected to be better than chance."""
        if Channel.of(self.noise).gain > 1e-12:
            return
        if UncertainRate() in self.noise.rates:
            raise InputError(
                "The test could be no better than chance, as a rate may be anything. "
                "Give its sensitivity and specificity, or a gold subset. "
                "A test that never errs has 1 for both."
            )
        specificity, sensitivity = (f"{1 - mean_rate(rate):.1%}" for rate in self.noise.rates)
        raise InputError(
            f"The test is no better than chance: sensitivity ({sensitivity}) and specificity "
            f"({specificity}) must add up to more than 100%. Each is how often the test is right."
        )

"""The Prevalence page's survey, and the questions that are asked of it."""

from typing import Annotated, Literal

from msgspec import Meta

from .checks import check_counts, check_type
from .fields import MAX_NAME, MAX_TRIALS, Block, Count, Name, Probability, slider
from .noise import MAX_UNCERTAIN_TRIALS, Noise, UncertainRate

MAX_GROUPS = 1000
MAX_ROWS = 1500
MAX_POOL_SIZE = 1000
MAX_POOLED_ROWS, MAX_POOL_SIZES = 500, 100


class Gold(Block, frozen=True):
    """Those among the tested whose truth is also known, by result and truth."""

    true_positive: Annotated[
        Count, Meta(title="True pos.", description="Tested positive, and truly positive")
    ] = 0
    false_negative: Annotated[
        Count, Meta(title="False neg.", description="Tested negative, but truly positive")
    ] = 0
    false_positive: Annotated[
        Count, Meta(title="False pos.", description="Tested positive, but truly negative")
    ] = 0
    true_negative: Annotated[
        Count, Meta(title="True neg.", description="Tested negative, and truly negative")
    ] = 0

    def __post_init__(self) -> None:
        check_counts(self, self.__struct_fields__)

    @property
    def tested(self) -> int:
        return self.positive + self.false_negative + self.true_negative

    @property
    def positive(self) -> int:
        return self.true_positive + self.false_positive


class SurveyRow(Block, frozen=True):
    """`positive` results in `tested` tests, each of `pool_size` subjects.

    Rows with the same `name` are one group. `gold` is a part of these counts, not an addition.
    """

    name: Annotated[Name, Meta(title="Group", description="Rows of one name make a group")]
    tested: Annotated[
        Count,
        Meta(title="Tested", description="How many subjects, or pools, were tested"),
        slider(0, 1e5, log=True),
    ]
    positive: Annotated[Count, Meta(title="Positive", description="How many tested positive")]
    pool_size: Annotated[
        int,
        Meta(ge=1, le=MAX_POOL_SIZE, title="Pool", description="Subjects pooled in each test"),
        slider(1, 50),
    ] = 1
    gold: Gold = Gold()

    def __post_init__(self) -> None:
        check_type("name", self.name, str)
        check_type("gold", self.gold, Gold)
        check_counts(self, ("tested", "positive", "pool_size"))
        gold = self.gold
        if len(self.name) > MAX_NAME:
            raise ValueError(f"`name` can have {MAX_NAME} characters at most")
        if not 1 <= self.pool_size <= MAX_POOL_SIZE:
            raise ValueError(f"`pool_size` must be from 1 to {MAX_POOL_SIZE:,}")
        if self.positive > self.tested:
            raise ValueError(f"more are positive ({self.positive:,}) than tested ({self.tested:,})")
        if gold.positive > self.positive or gold.tested - gold.positive > self.negative:
            raise ValueError("the gold subset has more positive or negative results than its row")
        if gold.tested and self.pool_size > 1:
            raise ValueError("a gold subset needs single subjects, and this row is of pools")

    @property
    def negative(self) -> int:
        return self.tested - self.positive


def check_survey(noise: Noise, rows: tuple[SurveyRow, ...]) -> None:
    """Raises a `ValueError` unless the rows are within the limits."""
    if not rows:
        raise ValueError("a survey needs at least one row")
    if len({row.name for row in rows}) > MAX_GROUPS:
        raise ValueError(f"there are more groups than the limit of {MAX_GROUPS:,}")
    if len(rows) > MAX_ROWS:
        raise ValueError(
            f"there are more pairs of group and pool size than the limit of {MAX_ROWS:,}"
        )
    sizes = [row.pool_size for row in rows if row.pool_size > 1]
    if len(sizes) > MAX_POOLED_ROWS or len(set(sizes)) > MAX_POOL_SIZES:
        raise ValueError(
            f"pools can take {MAX_POOLED_ROWS} rows and {MAX_POOL_SIZES} sizes at most"
        )
    most = MAX_UNCERTAIN_TRIALS if noise.is_uncertain else MAX_TRIALS
    if sum(row.tested for row in rows) > most:
        condition = "with an uncertain rate, " * noise.is_uncertain
        raise ValueError(f"{condition}a survey can have {most:,} tests at most")


_Group = Annotated[int, Meta(ge=0, le=MAX_GROUPS - 1)]


class Prevalence(Block, frozen=True):
    """The defaults are the Santa Clara survey, as analysed by Gelman and Carpenter (2020)."""

    view: Literal["estimate", "groups", "noise", "decisions", "planning"] = "estimate"
    source: Annotated[
        Literal["survey", "shared"],
        Meta(title="Data", description="This page's survey, or the other pages' data and noise"),
    ] = "survey"
    rows: Annotated[
        tuple[SurveyRow, ...], Meta(title="groups", description="The groups that were tested")
    ] = (SurveyRow("Santa Clara", 3330, 50),)
    noise: Noise = Noise(
        UncertainRate(tested=401, correct=399), UncertainRate(tested=122, correct=103)
    )
    rates_from: Annotated[str, Meta(max_length=200)] = ""
    """The title of the example whose counts were replaced. Rates that are still its say so."""
    group: Annotated[_Group, Meta(title="Show", description="The group that is on show")] = 0
    versus: Annotated[
        _Group, Meta(title="Compare", description="The group that is compared with it")
    ] = 1
    threshold: Annotated[
        Probability,
        Meta(title="Threshold", description="Gives the chance that prevalence is under this"),
        slider(0.001, 1, log=True),
    ] = 0.02
    wanted_width: Annotated[
        float,
        Meta(ge=1e-6, le=1, title="Width", description="How wide an interval would be good enough"),
        slider(0.001, 1, log=True),
    ] = 0.01

    def __post_init__(self) -> None:
        check_survey(self.noise, self.rows)

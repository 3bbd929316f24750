"""M items, each with its own hidden bit, drawn at one rate and read some number of times."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Literal

import numpy as np
from scipy.special import expit

from noisycoin.model.blocks.checks import check_type, checked_number
from noisycoin.model.blocks.data import Data
from noisycoin.model.blocks.items import ItemCounts, Items
from noisycoin.model.blocks.noise import Noise, UncertainRate
from noisycoin.model.blocks.prior import Prior
from noisycoin.model.denoising.channel import Channel
from noisycoin.model.denoising.fresh_bits import fit_fresh_bits
from noisycoin.model.denoising.single_bit import fit_single_bit
from noisycoin.model.errors import InputError
from noisycoin.model.numerics.arrays import Floats, Ints
from noisycoin.model.numerics.posterior import Posterior
from noisycoin.model.progress import Progress, ignore_progress
from noisycoin.model.text.formatting import counted

from .crowd import Crowd, fit_crowd
from .gold import with_gold
from .known_noise import fit_known, log_ratios, unread_log_odds
from .learned_noise import fit_learned
from .patterns import Patterns, group
from .raters import Raters
from .result import Moments, PatternFit

MAX_PATTERNS, MAX_LEARNED_PATTERNS = 50_000, 20_000
ITEM_COLUMNS = ("item", "readings", "successes", "p_true")


class ImpossiblePattern(InputError):
    """No value of an item can give these readings."""

    def __init__(self, patterns: Patterns, index: int, item: str = "An item") -> None:
        super().__init__(
            f"{item} has {counted(patterns.ones[index], 'one')} in "
            f"{counted(patterns.readings[index], 'reading')}, "
            "which these error rates make impossible."
        )
        self.index = index


@dataclass(frozen=True, eq=False)
class ItemsFit:
    """The posterior of the items' hidden bits, and of the rate at which they are 1."""

    by_pattern: PatternFit
    pattern_of: Ints
    """For each item, the index of its pattern of counts."""
    crowd: Crowd | None = None
    """The rest of an approximate fit, which allows for raters or for correlated errors."""

    def __repr__(self) -> str:
        return f"<ItemsFit: {len(self.pattern_of):,} items, rate {self.rate}>"

    @property
    def learned_rates(self) -> dict[str, Moments]:
        """Both error rates, with `mean`, `sd` and `interval`. Empty unless repeats taught them."""
        if not self.by_pattern.learned:
            return {}
        c0, c1 = self.by_pattern.learned
        return {"false_positive": c0, "false_negative": c1.complement()}

    @property
    def correlation(self) -> float:
        """The correlation between the errors in one item's readings, as given or as learned."""
        return self.crowd.correlation if self.crowd else 0.0

    @property
    def raters(self) -> Raters | None:
        """Each rater's sensitivity and specificity, where they were told apart."""
        return self.crowd.raters if self.crowd and self.crowd.raters.names else None

    @property
    def rate(self) -> Posterior:
        """The posterior of the rate at which items are truly 1."""
        return self.by_pattern.rate

    @property
    def p_true(self) -> Floats:
        """Each item's posterior probability of being truly 1, in the order of the counts."""
        return np.asarray(expit(self.by_pattern.log_odds)[self.pattern_of])


def has_repeats(patterns: Patterns) -> bool:
    """Whether these are neither one item nor single readings, which are the Denoising models."""
    return bool(patterns.trials > patterns.readings.max() > 1)


def can_learn_noise(counts: ItemCounts) -> bool:
    return has_repeats(group(counts)[0]) or set(counts.gold) >= {"0", "1"}


def is_unpinned(noise: Noise, counts: ItemCounts) -> bool:
    """Whether no amount of such data could settle the rates: that takes three readings, or gold."""
    is_flat = noise.false_positive == noise.false_negative == UncertainRate()
    return is_flat and group(counts)[0].readings.max() < 3 and not set(counts.gold) >= {"0", "1"}


def is_quick(noise: Noise, patterns: Patterns) -> bool:
    """Whether the fit takes less than a frame."""
    return not noise.is_uncertain and len(patterns.items) <= 2_000


def _fit_as_denoising(
    prior: Prior, noise: Noise, patterns: Patterns, progress: Progress
) -> PatternFit:
    """Uncertain noise without repeats across items. As on that page, no order is imposed."""
    data = Data(patterns.trials, patterns.successes)
    if patterns.readings.max() > 1:
        single = fit_single_bit(prior, noise, data, progress)
        assert single, "an uncertain rate can give any readings"
        rate, log_odds = single.theta, np.full(len(patterns.items), single.log_odds)
    else:
        fresh = fit_fresh_bits(prior, noise, data, progress)
        assert fresh, "an uncertain rate can give any readings"
        given = (fresh.log_odds_given_negative, fresh.log_odds_given_positive)
        rate, log_odds = fresh.phi, np.array(given, float)[patterns.ones]
    return PatternFit(patterns, rate, np.where(patterns.readings, log_odds, unread_log_odds(rate)))


def _check_size(noise: Noise, patterns: Patterns) -> None:
    most = MAX_LEARNED_PATTERNS if noise.is_uncertain else MAX_PATTERNS
    if len(patterns.items) > most:
        raise InputError(
            f"The items have {len(patterns.items):,} different pairs of counts. With "
            f"{'uncertain' if noise.is_uncertain else 'known'} noise the limit is {most:,}."
        )


def _possible_ratios(noise: Noise, patterns: Patterns) -> Floats:
    ratios = log_ratios(Channel.of(noise), patterns)
    if np.isnan(ratios).any():
        raise ImpossiblePattern(patterns, int(np.isnan(ratios).argmax()))
    return ratios


def fit_patterns(
    prior: Prior, noise: Noise, patterns: Patterns, progress: Progress = ignore_progress
) -> PatternFit:
    """Fits items that are grouped by their counts, by the method that suits the noise."""
    _check_size(noise, patterns)
    if noise.is_uncertain:
        fit = fit_learned if has_repeats(patterns) else _fit_as_denoising
        return fit(prior, noise, patterns, progress)
    return fit_known(prior, patterns, _possible_ratios(noise, patterns))


@lru_cache(maxsize=8)
def _remembered(prior: Prior, noise: Noise, patterns: Patterns) -> list[PatternFit]:
    """A slot for a fit. `progress` differs from call to call, so it cannot be in the key."""
    return []


def remembered_fit(
    prior: Prior, noise: Noise, patterns: Patterns, progress: Progress
) -> PatternFit:
    slot = _remembered(prior, noise, patterns)
    if not slot:
        slot.append(fit_patterns(prior, noise, patterns, progress))
    return slot[0]


def tells_raters_apart(noise: Noise, counts: ItemCounts, by_rater: bool) -> bool:
    """Rates that are stated as numbers are everyone's."""
    return by_rater and bool(counts.raters) and noise.is_uncertain and any(counts.readings)


def is_approximate(noise: Noise, counts: ItemCounts, settings: Items) -> bool:
    """Whether the fit allows for raters or for correlation, which the exact one cannot."""
    is_correlated = settings.learn_correlation or settings.correlation > 0
    return tells_raters_apart(noise, counts, settings.by_rater) or bool(
        is_correlated and group(counts)[0].readings.max() > 1
    )


def _fit_exactly(prior: Prior, noise: Noise, counts: ItemCounts, progress: Progress) -> ItemsFit:
    patterns, pattern_of = group(counts)
    try:
        if not counts.gold:
            return ItemsFit(remembered_fit(prior, noise, patterns, progress), pattern_of)
        fit = with_gold(prior, noise, counts, partial(fit_patterns, progress=progress))
    except ImpossiblePattern as error:
        name = counts.names[int((pattern_of == error.index).argmax())]
        raise ImpossiblePattern(patterns, error.index, f"Item “{name}”") from None
    return ItemsFit(fit, pattern_of)


def fit_as_set(
    prior: Prior, noise: Noise, counts: ItemCounts, settings: Items, progress: Progress
) -> ItemsFit:
    """`fit_items`, with the settings of the Items page."""
    if not is_approximate(noise, counts, settings):
        return _fit_exactly(prior, noise, counts, progress)
    by_rater = tells_raters_apart(noise, counts, settings.by_rater)
    correlation = None if settings.learn_correlation else settings.correlation
    return ItemsFit(*fit_crowd(prior, noise, counts, by_rater, correlation, progress))


def fit_items(
    prior: Prior,
    noise: Noise | None,
    counts: ItemCounts,
    progress: Progress = ignore_progress,
    *,
    correlation: float | Literal["learn"] | None = None,
) -> ItemsFit:
    """Fits items that each have a hidden bit, and share the rate of ones.

    `prior` is on that rate, and `counts` holds each item's readings. A `noise` of None is learned.
    Where `counts` has raters, each has their own value of any rate that is uncertain.
    `correlation` is that of the errors within an item. By default it is learned if `noise` is None
    or there are raters to tell apart, and is otherwise 0.

    Without raters or correlation the fit is exact, by quadrature. With either it is a
    deterministic approximation. Raises `InputError`, naming an item, where the data are impossible.
    """
    check_type("prior", prior, Prior)
    check_type("counts", counts, ItemCounts)
    given = Noise(UncertainRate(), UncertainRate()) if noise is None else noise
    check_type("noise", given, Noise)
    if noise is None and not can_learn_noise(counts):
        raise InputError("Learning the noise takes several items with repeats, or gold labels.")
    if correlation is None:
        correlation = "learn" if noise is None or tells_raters_apart(given, counts, True) else 0
    if correlation == "learn":
        settings = Items(learn_correlation=True)
    else:
        settings = Items(correlation=checked_number("correlation", correlation, 0, 1))
    return fit_as_set(prior, given, counts, settings, progress)


def item_rows(counts: ItemCounts, fit: ItemsFit) -> list[tuple[str, int, int, float]]:
    """A row an item, in the file's order, under `ITEM_COLUMNS`."""
    columns = (counts.names, counts.readings, counts.successes, fit.p_true.tolist())
    return list(zip(*columns, strict=True))

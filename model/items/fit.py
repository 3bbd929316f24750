"""M items, each with its own hidden bit, drawn at one rate and read some number of times."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from ..arrays import Floats, Ints
from ..blocks.items import ItemCounts
from ..blocks.noise import Noise
from ..blocks.prior import Prior
from ..channel import Channel
from ..engine.posterior import Posterior
from ..errors import InputError
from ..progress import Progress, ignore_progress
from .known_noise import fit_known, log_ratios
from .patterns import Patterns, group
from .result import PatternFit

MAX_PATTERNS = 50_000
ITEM_COLUMNS = ("item", "readings", "successes", "p_true")


class ImpossiblePattern(InputError):
    """No value of an item can give these readings."""

    def __init__(self, patterns: Patterns, index: int, item: str = "An item") -> None:
        super().__init__(
            f"{item} reads 1 in {patterns.ones[index]:,} of {patterns.readings[index]:,} "
            "readings, which these error rates make impossible."
        )
        self.index = index


@dataclass(frozen=True, eq=False)
class ItemsFit:
    by_pattern: PatternFit
    pattern_of: Ints

    @property
    def rate(self) -> Posterior:
        return self.by_pattern.rate

    @property
    def p_true(self) -> Floats:
        """P(the item is truly 1 | all the data), an item each."""
        return np.asarray(expit(self.by_pattern.log_odds)[self.pattern_of])


def fit_patterns(
    prior: Prior, noise: Noise, patterns: Patterns, progress: Progress = ignore_progress
) -> PatternFit:
    ratios = log_ratios(Channel.of(noise), patterns)
    if np.isnan(ratios).any():
        raise ImpossiblePattern(patterns, int(np.isnan(ratios).argmax()))
    return fit_known(prior, patterns, ratios)


def fit_items(
    prior: Prior, noise: Noise, counts: ItemCounts, progress: Progress = ignore_progress
) -> ItemsFit:
    """The exact fit. Raises `InputError`, naming an item, where the data are impossible."""
    patterns, pattern_of = group(counts)
    try:
        return ItemsFit(fit_patterns(prior, noise, patterns, progress), pattern_of)
    except ImpossiblePattern as error:
        name = counts.names[int((pattern_of == error.index).argmax())]
        raise ImpossiblePattern(patterns, error.index, f"Item “{name}”") from None


def item_rows(counts: ItemCounts, fit: ItemsFit) -> list[tuple[str, int, int, float]]:
    """A row an item, in the file's order, under `ITEM_COLUMNS`."""
    columns = (counts.names, counts.readings, counts.successes, fit.p_true.tolist())
    return list(zip(*columns, strict=True))
